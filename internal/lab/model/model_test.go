package model

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/lab/kinds"
	"fieldlab/sim/learner"
	"fieldlab/sim/split"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newModel is a Split whose scalings are all learned from its samples.
func newModel(inputs Columns) *Model {
	features := len(inputs.Features())
	return must(New(Design{
		Kind: kinds.Named("split"), Inputs: inputs, Outputs: Numbers("y"), Scalings: make([]Scaling, features+1), Bounded: true,
		NewLearner: func(int) (learner.Learner, error) { return split.New(features, split.Defaults()) },
	}))
}

func TestAModelIsMadeTrainedSavedAndLoadedByItself(t *testing.T) {
	m := newModel(Columns{{Name: "fired", Type: Date, Order: "dmy"}, {Name: "clay", Type: Category, Levels: []string{"red", "grey", "blå"}}, {Name: "heat", Type: Number}})
	teach := func(m *Model, from, to uint64) {
		for i := from; i < to; i++ {
			random := rand.New(rand.NewPCG(i, 1))
			year, clay, heat := 2020+4*random.Float64(), random.IntN(3), random.Float64()
			x := must(m.Inputs.Code([]string{m.Inputs[0].Write(year), m.Inputs[1].Levels[clay], m.Inputs[2].Write(heat)}))
			must(m.Take(x, []float64{year - 2020 + 10*float64(clay) + heat}))
		}
	}
	teach(m, 0, 100)
	loaded := must(Decode(must(m.Encode())))
	teach(m, 100, 300)
	if teach(loaded, 100, 300); !bytes.Equal(must(m.Encode()), must(loaded.Encode())) {
		t.Error("saving midway changes the model")
	}
	for _, cells := range [][]string{{"2022-01-01", "blå", "0.3"}, {"20220101", " Blå", "0,3"}, {"1/1/22", "bla\u030a", "3e-1"}, {"2022", "blå", ".3"}} {
		if got := must(loaded.Predict(must(loaded.Inputs.Code(cells))))[0].Value; math.Abs(got-22.3) > 1e-3 {
			t.Errorf("%q gives %v", cells, got)
		}
	}
	for _, cells := range [][]string{{"soon", "red", "1"}, {"2022", "pink", "1"}, {"2022", "red", "1,234"}, {"2022", "red", ""}, {"2022"}} {
		if _, err := loaded.Inputs.Code(cells); !errors.Is(err, learner.ErrSample) {
			t.Errorf("%q gives %v", cells, err)
		}
	}
}

func TestAwayFromItsDataAnAnswerStaysSaneAndLessSure(t *testing.T) {
	m, random := newModel(Numbers("x")), rand.New(rand.NewPCG(1, 1))
	for range 200 {
		x := random.Float64()
		must(m.Take([]float64{x}, []float64{x * x * x}))
	}
	surest := 0.0
	for _, x := range []float64{0.5, 1.1, 2, 1e6} {
		p := must(m.Predict([]float64{x}))[0]
		if p.Value > 3.3 || p.Confidence <= surest || p.Covered != (x < 3) {
			t.Errorf("at %v the answer is %+v", x, p)
		}
		surest = p.Confidence
	}
}

func TestCompressedTailsKeepTheirOrderAndTheirSlope(t *testing.T) {
	s := Scale("x", Range{10, 20}, kinds.AboutZero).Compressing(Range{10, 20})
	var seen []float64
	for _, x := range []float64{-1e9, 0, 10.5, 17, 25, 1e4} {
		slope := (s.In(x+1e-3) - s.In(x-1e-3)) / 2e-3
		if seen = append(seen, s.In(x)); math.Abs(s.In(x)) >= 2 || math.Abs(slope-1/s.stretch(x)) > 1e-6 {
			t.Errorf("%v becomes %v, with a slope of %v and not %v", x, s.In(x), 1/s.stretch(x), slope)
		}
	}
	if !slices.IsSorted(seen) {
		t.Error("the order is", seen)
	}
}

func TestRowsThatRecurByChanceAreEvidence(t *testing.T) {
	for _, kinds := range []int{4, 30, 500} {
		var r repeats
		skipped, random := 0, rand.New(rand.NewPCG(2, 1))
		for range 5000 {
			if r.comesAgain([]float64{float64(random.IntN(kinds))}) {
				skipped++
			}
		}
		if skipped > 200 {
			t.Errorf("of %d possible rows, %d draws are taken for a second pass", kinds, skipped)
		}
	}
}

func TestAStreamThatBeganAtRestIsScaledWhenItMoves(t *testing.T) {
	m, random := newModel(Numbers("x")), rand.New(rand.NewPCG(3, 1))
	for i := range 4000 {
		x := 0.3 + 1e-5*random.NormFloat64()
		if i >= 2000 {
			x = random.Float64()
		}
		must(m.Take([]float64{x}, []float64{math.Sin(6*x) + 0.001*random.NormFloat64()}))
	}
	if p := m.Predictors[0]; math.Abs(p.Inputs[0].Scale-0.5) > 0.05 || math.Abs(p.Value([]float64{0.8})-math.Sin(4.8)) > 0.02 {
		t.Errorf("scaled as %+v, it predicts %v", p.Inputs, p.Value([]float64{0.8}))
	}
}
