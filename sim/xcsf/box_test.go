package xcsf

import (
	"flag"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/learner"
)

var long = flag.Bool("long", false, "run the multiplexers on ten seeds")

// multiplexer is 1 or −1, as the data input that the first inputs address is above 0.5 or not.
func multiplexer(x []float64) float64 {
	address, bits := 0, map[int]int{6: 2, 11: 3}[len(x)]
	for _, v := range x[:bits] {
		address = 2*address + int(2*v)
	}
	return float64(2*int(2*x[bits+address]) - 1)
}

// intervals reads a box from its Borders.
func intervals(f *learner.Field) (lower, upper []float64) {
	n := len(f.Centre)
	for pair := range slices.Chunk(f.Borders, 2*(n+1)) {
		i := len(lower)
		lower, upper = append(lower, pair[n]/pair[i]), append(upper, pair[2*n+1]/pair[n+1+i])
	}
	return lower, upper
}

// ternary writes a box in XCS's alphabet, where each bound is within 0.05 of 0, ½ or 1.
func ternary(f *learner.Field) (text string) {
	lower, upper := intervals(f)
	for i := range lower {
		symbol := "?"
		for s, want := range map[string][2]float64{"0": {0, 0.5}, "1": {0.5, 1}, "#": {0, 1}} {
			if math.Abs(lower[i]-want[0]) < 0.05 && math.Abs(upper[i]-want[1]) < 0.05 {
				symbol = s
			}
		}
		text += symbol
	}
	return text
}

func solveMultiplexer(t *testing.T, inputs, samples int, seed uint64) (l *Learner, accuracy float64) {
	s := Defaults()
	for _, row := range s.Rows(setting.Facts{Inputs: inputs, Classes: 2, Samples: samples, Reach: 0.07 * float64(inputs), Height: 1}) {
		row.Default()
	}
	l = mustNew(t, inputs, s, seed)
	train(t, l, multiplexer, samples, seed)
	rng, x := rand.New(rand.NewPCG(seed, 2)), make([]float64, inputs)
	for range 5000 {
		if p, _ := l.Predict(randomPoint(x, rng)); p.Value*multiplexer(x) > 0 {
			accuracy += 1.0 / 5000
		}
	}
	return l, accuracy
}

func multiplexerSeeds() (seeds, mayFail uint64) {
	if *long {
		return 10, 2
	}
	return 1, 0
}

func TestBoxesFindTheRulesOfTheMultiplexer(t *testing.T) {
	trueRule := regexp.MustCompile(`^(00[01]###|01#[01]##|10##[01]#|11###[01])$`)
	seeds, mayFail := multiplexerSeeds()
	var failed uint64
	for seed := range seeds {
		l, accuracy := solveMultiplexer(t, 6, 67_000, 101+seed)
		var fields []learner.Field
		for f := range l.Fields() {
			fields = append(fields, f.Clone())
		}
		slices.SortFunc(fields, func(a, b learner.Field) int { return b.Copies - a.Copies })
		leading := map[string]bool{}
		for _, f := range fields[:min(8, len(fields))] {
			if text := ternary(&f); trueRule.MatchString(text) && (f.Weights[0] > 0) == strings.HasSuffix(strings.TrimRight(text, "#"), "1") {
				leading[text] = true
			}
		}
		t.Logf("seed %d: %.1f%% right, with %d true rules among the leading eight of %d", 101+seed, 100*accuracy, len(leading), len(fields))
		if accuracy <= 0.99 || len(leading) < 8 {
			failed++
		}
	}
	if failed > mayFail {
		t.Errorf("%d of %d seeds fail", failed, seeds)
	}
}

func TestBoxesSolveTheMultiplexerOfElevenInputs(t *testing.T) {
	seeds, _ := multiplexerSeeds()
	for seed := range seeds {
		l, accuracy := solveMultiplexer(t, 11, 100_000, 101+seed)
		t.Logf("seed %d: %.1f%% right, with %d rules", 101+seed, 100*accuracy, l.count())
		if accuracy <= 0.98 {
			t.Errorf("seed %d gets %v right", 101+seed, accuracy)
		}
	}
}

func TestABoxMatchesWithinItsBorders(t *testing.T) {
	for inputs := 1; inputs <= 3; inputs++ {
		l := mustNew(t, inputs, variants()["boxes"], 1)
		train(t, l, ridge, 1000, 1)
		rng, x, volume := rand.New(rand.NewPCG(2, 2)), make([]float64, inputs), 0.0
		for round := range 200 {
			if randomPoint(x, rng); round < 2 {
				x[0] = float64(round) // the ends of the range lie inside
			}
			var want, got []int
			for f := range l.Fields() {
				lower, upper := intervals(f)
				holds, size := true, float64(f.Copies)/float64(l.copies)/200
				for i, v := range x {
					holds, size = holds && lower[i] < v && v < upper[i], size*(upper[i]-lower[i])
				}
				if volume += size; holds {
					want = append(want, f.ID)
				}
			}
			votes, _ := l.Explain(x)
			for _, v := range votes {
				got = append(got, v.Field)
			}
			if p, _ := l.Predict(x); p.Covered != (want != nil) || p.Covered && !slices.Equal(got, want) {
				t.Fatalf("at %v the rules %v vote, and %v hold", x, got, want)
			}
		}
		if got := l.Summary().Volume; math.Abs(got/volume-1) > 1e-6 {
			t.Errorf("%d inputs: the volume is %v, and the borders give %v", inputs, got, volume)
		}
	}
}

func TestABoxSubsumesOnlyWhatItContains(t *testing.T) {
	g, outer := newGenome(2, Box), []float64{0.1, 0.2, 0.6, 0.7}
	for i := range outer {
		for _, step := range []float64{-0.01, 0, 0.01} {
			inner := slices.Clone(outer)
			inner[i] += step
			if want := step == 0 || (step > 0) == (i < 2); g.containsBox(outer, inner) != want {
				t.Errorf("%v contains %v: %v", outer, inner, !want)
			}
		}
	}
}
