package xcsf

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"fieldlab/sim/learner"
)

// variants are small settings that between them take every path.
func variants() map[string]Settings {
	all := map[string]Settings{}
	for name, change := range map[string]func(*Settings){
		"paper":    func(*Settings) {},
		"compact":  func(s *Settings) { s.Compact = true },
		"holes":    func(s *Settings) { s.Compact, s.Closest, s.Condense, s.CoverRadius = true, false, false, 0.1 },
		"one":      func(s *Settings) { s.PopulationLimit, s.BreedingInterval = 1, 0 },
		"specks":   func(s *Settings) { s.CoverRadius, s.DeletionFitness = 1e-6, 1e-9 },
		"boxes":    func(s *Settings) { s.Shape, s.Compact = Box, true },
		"fallback": func(s *Settings) { s.Fallback, s.Memory = true, 500 },
		"kalman":   func(s *Settings) { s.Local.Update, s.Local.Estimate = learner.Kalman, learner.Exact },
		"inverse": func(s *Settings) {
			s.Local.Update, s.Local.Form, s.Local.Mix, s.Shape = learner.Kalman, learner.Inverse, learner.MixLikelihood, Sphere
		},
		"graded": func(s *Settings) {
			s.Local.Update, s.Local.Form, s.Local.Graded, s.Local.Features = learner.Kalman, learner.SquareRoot, true, learner.Radial
		},
		"nlms": func(s *Settings) {
			s.Local.Update, s.Local.Mix, s.Local.Nu, s.Shape = learner.NLMS, learner.MixError, math.Inf(1), AxisParallel
		},
	} {
		s := Defaults()
		s.PopulationLimit, s.EndAt, s.BreedingInterval, s.CoverRadius, s.TargetError = 300, 1200, 10, 0.4, 0.05
		change(&s)
		all[name] = s
	}
	return all
}

func state(t testing.TB, l learner.Learner) []byte {
	t.Helper()
	data, err := l.MarshalJSON()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Each twin differs from the first in a way that must not matter.
func TestTwinsRunAlike(t *testing.T) {
	for name, s := range variants() {
		for inputs := 1; inputs <= 3; inputs++ {
			l, plain, narrated := mustNew(t, inputs, s, 7), mustNew(t, inputs, s, 7), mustNew(t, inputs, s, 7)
			plain.index, plain.boxes, plain.planar = nil, nil, false
			resumed := l.Clone()
			rng, x := rand.New(rand.NewPCG(1, 1)), make([]float64, inputs)
			for i := range 1600 {
				randomPoint(x, rng)[0] *= 1.1 // sometimes outside the index's box
				y := ridge(x)
				p, _ := l.Predict(x)
				if q, _ := plain.Predict(x); q != p || p.Covered == math.IsInf(p.Confidence, 1) {
					t.Fatalf("%s, %d inputs, sample %d: predicted %v, and without the fast paths %v", name, inputs, i, p, q)
				}
				if value, _ := l.PredictValue(x); value != p.Value {
					t.Fatalf("%s, %d inputs, sample %d: predicted %v, and the value alone is %v", name, inputs, i, p, value)
				}
				twins := []learner.Learner{l, plain, resumed, narrated}
				if i%50 == 49 {
					_, _, _ = narrated.Narrate(x, y, learner.Units{Scale: 1})
					twins = twins[:3]
				}
				for k, twin := range twins {
					if got, err := twin.Learn(x, y); got != p.Value || err != nil {
						t.Fatalf("%s, %d inputs, sample %d: twin %d gave %v, %v; want %v", name, inputs, i, k, got, err, p.Value)
					}
				}
				if l.copies > s.PopulationLimit {
					t.Fatalf("%s: %d copies", name, l.copies)
				}
				if i%400 == 399 {
					loaded, err := Load(state(t, resumed))
					if err != nil {
						t.Fatalf("%s: %v", name, err)
					}
					resumed = loaded
				} else if i%100 == 0 {
					resumed = resumed.Clone()
				}
			}
			for k, twin := range []learner.Learner{plain, resumed, narrated} {
				if !bytes.Equal(state(t, l), state(t, twin)) {
					t.Errorf("%s, %d inputs: twin %d ends in another state", name, inputs, k)
				}
			}
		}
	}
}

// One run cannot show Table 2's means, but it lies within three of its standard
// deviations.
func TestSineAsInThePaper(t *testing.T) {
	l := mustNew(t, 2, Defaults(), 1)
	mae := train(t, l, sine, 100000, 1)
	if math.Abs(mae-0.0045) > 3*0.0011 || math.Abs(float64(l.count())-462.4) > 3*13 || math.Abs(shortRadius(l)/0.0196-1) > 0.1 {
		t.Errorf("MAE %v with %d classifiers of short radius %v", mae, l.count(), shortRadius(l))
	}
}

func TestKalmanIsAsUsableAsRLS(t *testing.T) {
	s := Defaults()
	rls := train(t, mustNew(t, 2, s, 1), ridge, 100000, 1)
	s.Local.Update, s.Local.Estimate = learner.Kalman, learner.Exact
	if kalman := train(t, mustNew(t, 2, s, 1), ridge, 100000, 1); kalman > 1.25*rls {
		t.Errorf("MAE %v, against %v for RLS", kalman, rls)
	}
}

func TestDeletionOddsAreExact(t *testing.T) {
	l := mustNew(t, 2, variants()["paper"], 3)
	train(t, l, ridge, 1100, 3)
	const draws = 400000
	drawn := map[int32]float64{}
	for range draws {
		drawn[l.selectForDeletion()]++
	}
	votes, total, raised := map[int32]float64{}, 0.0, 0
	for _, slot := range l.usedSlots() {
		cl := &l.classifiers[slot]
		votes[slot] = l.settings.deletionVote(cl, l.fitness/float64(l.copies))
		total += votes[slot]
		if votes[slot] > cl.SetSize*float64(cl.Copies) {
			raised++
		}
	}
	chi2, n := 0.0, float64(len(votes))
	for slot, vote := range votes {
		want := draws * vote / total
		chi2 += (drawn[slot] - want) * (drawn[slot] - want) / want
	}
	if raised == 0 || chi2 > n+4*math.Sqrt(2*n) {
		t.Errorf("χ² is %.0f over %.0f classifiers, %d of them unfit", chi2, n, raised)
	}
}

func TestTournamentOdds(t *testing.T) {
	l := mustNew(t, 1, Defaults(), 1)
	l.classifiers = []classifier{{Fitness: 0.6, Copies: 3}, {Fitness: 0.5, Copies: 2}}
	l.set = []member{{slot: 0, copyFitness: 0.6 / 3}, {slot: 1, copyFitness: 0.5 / 2}}
	wins := 0.0
	for range 100000 {
		wins += float64(l.tournament()) / 100000
	}
	// The second is fitter to a copy, and wins whenever one of its two enters.
	if want := (1 - 0.6*0.6) / (1 - math.Pow(0.6, 5)); math.Abs(wins-want) > 0.006 {
		t.Errorf("it wins %v of the time, want %v", wins, want)
	}
}

func TestShapes(t *testing.T) {
	e := make(ellipsoid, 6)
	newGenome(2, Rotating).express(e, []float64{0.5, 0.5, 0.4, 0.1, math.Pi / 6})
	if d := e.distance([]float64{0.5 + 0.4*math.Cos(math.Pi/6), 0.5 + 0.4*math.Sin(math.Pi/6)}, 2); math.Abs(d-1) > 1e-12 {
		t.Errorf("the first axis ends at d² = %v", d)
	}
	for n, ball := range map[int]float64{1: 2, 2: math.Pi, 3: 4 * math.Pi / 3, 4: math.Pi * math.Pi / 2, 5: 8 * math.Pi * math.Pi / 15} {
		for _, shape := range []Shape{Rotating, AxisParallel, Sphere} {
			s := Defaults()
			s.Shape = shape
			l := mustNew(t, n, s, 1)
			train(t, l, ridge, 500, 1)
			want := 0.0
			for f := range l.Fields() {
				want += ball / math.Sqrt(mat.Det(mat.NewDense(n, n, f.Metric))) * float64(f.Copies) / float64(l.copies)
			}
			if got := l.Summary().Volume; math.Abs(got/want-1) > 1e-9 {
				t.Errorf("%s, %d inputs: volume %v, but the metrics give %v", shape, n, got, want)
			}
		}
	}
}

func TestDriftingRadiiStayInvertible(t *testing.T) {
	s := Defaults()
	s.PopulationLimit, s.BreedingInterval, s.Mutations, s.Subsumption, s.EndAt = 10, 0, 5, false, math.MaxInt
	l := mustNew(t, 2, s, 1)
	reached := false
	for round := range uint64(50) {
		train(t, l, func([]float64) float64 { return 1 }, 1000, round)
		for _, slot := range l.usedSlots() {
			reached = reached || slices.Contains(l.classifiers[slot].Genes, maxRadius)
		}
		for f := range l.Fields() {
			if !new(mat.Cholesky).Factorize(mat.NewSymDense(2, f.Metric)) {
				t.Fatalf("metric %v", f.Metric)
			}
		}
	}
	if !reached {
		t.Error("no radius drifted to its bound")
	}
}

func TestClosestMatchingTakesTheClosest(t *testing.T) {
	s := variants()["paper"]
	l := mustNew(t, 2, s, 1)
	train(t, l, ridge, 1500, 1)
	rng := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		x := []float64{2*rng.Float64() - 0.5, 2*rng.Float64() - 0.5}
		distance := func(slot int32) float64 { return l.shape(slot).distance(x, math.Inf(1)) }
		order := slices.Clone(l.usedSlots())
		slices.SortStableFunc(order, func(a, b int32) int { return int(math.Copysign(1, distance(a)-distance(b))) })
		var want, got []int
		for i, copies := 0, 0; copies < s.ClosestCount; i++ {
			want, copies = append(want, l.classifiers[order[i]].ID), copies+l.classifiers[order[i]].Copies
		}
		votes, _ := l.Explain(x)
		sum := 0.0
		for _, v := range votes {
			got, sum = append(got, v.Field), sum+v.Share*v.Value
			if own, ok := l.PredictField(v.Field, x); !ok || own != v.Value {
				t.Fatalf("classifier %d votes %v but predicts %v", v.Field, v.Value, own)
			}
		}
		p, _ := l.Predict(x)
		if !slices.Equal(got, want) || p.Covered != (distance(order[0]) <= 4) || math.Abs(sum-p.Value) > 1e-12 {
			t.Fatalf("at %v: %+v from %v (sum %v), want %v", x, p, got, sum, want)
		}
	}
}

func TestCompactionKeepsTheCopies(t *testing.T) {
	s := variants()["compact"]
	l := mustNew(t, 2, s, 1)
	train(t, l, ridge, s.EndAt-1, 1)
	before := l.count()
	if _, err := l.Learn([]float64{0.5, 0.5}, 1.25); err != nil {
		t.Fatal(err)
	}
	copies := 0
	for f := range l.Fields() {
		copies += f.Copies
	}
	if copies != s.PopulationLimit || l.count() > before/2 {
		t.Errorf("%d of %d classifiers are left, with %d copies", l.count(), before, copies)
	}
}

func TestBadSamplesChangeNothing(t *testing.T) {
	l := mustNew(t, 2, Defaults(), 1)
	train(t, l, ridge, 100, 1)
	before := state(t, l)
	for _, s := range [][]float64{{0, 0}, {0, math.NaN(), 0}, {0, 0, math.Inf(1)}, {1e300, 0, 9}, {0, 0, 1e300}} {
		if _, err := l.Learn(s[:len(s)-1], s[len(s)-1]); !errors.Is(err, learner.ErrSample) {
			t.Errorf("%v: %v", s, err)
		}
	}
	if p, err := l.Predict([]float64{1e308, -1e308}); err != nil || p.Covered || p.Value == 0 || math.IsInf(p.Value, 0) {
		t.Errorf("far away: %+v, %v", p, err)
	}
	if !bytes.Equal(before, state(t, l)) {
		t.Error("the state changed")
	}
}

func TestEveryNumberIsValidated(t *testing.T) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Settings]()) {
		s := Defaults()
		switch v := reflect.ValueOf(&s).Elem().FieldByIndex(field.Index); {
		case v.CanInt():
			v.SetInt(-1)
		case v.CanFloat():
			v.SetFloat(math.NaN())
		case v.Kind() == reflect.Bool:
			continue
		default:
			v.SetZero()
		}
		if _, err := New(2, s, 1); !errors.Is(err, learner.ErrSettings) {
			t.Errorf("%s: %v", field.Name, err)
		}
	}
}

func TestDivergenceIsReportedAndLeavesFiniteNumbers(t *testing.T) {
	s := Defaults()
	s.Local.Update, s.Local.StepSize = learner.LMS, 100
	l, rng, x := mustNew(t, 2, s, 1), rand.New(rand.NewPCG(1, 1)), make([]float64, 2)
	var err error
	for i := 0; i < 1000 && err == nil; i++ {
		_, err = l.Learn(randomPoint(x, rng), ridge(x))
	}
	if !errors.Is(err, learner.ErrDiverged) || !strings.Contains(err.Error(), "step size 100") {
		t.Fatal(err)
	}
	if l, err = Load(state(t, l)); err != nil {
		t.Fatal(err)
	}
	if _, err := l.Learn(x, 0); !errors.Is(err, learner.ErrDiverged) {
		t.Errorf("after loading: %v", err)
	}
	exercise(t, l)
}

func TestNarration(t *testing.T) {
	want := []string{"match", "cover", "predict", "update", "select parents", "breed", "subsume", "delete"}
	s := variants()["compact"]
	l, rng, x := mustNew(t, 2, s, 1), rand.New(rand.NewPCG(1, 1)), make([]float64, 2)
	shown, units := map[string]bool{}, learner.Units{Offset: 100, Scale: 10}
	for range s.EndAt + 50 {
		p, stages, err := l.Narrate(randomPoint(x, rng), ridge(x), units)
		if err != nil || len(stages) != len(want) || !strings.Contains(stages[predictStage].Caption, units.Value(p)) {
			t.Fatal(p, stages, err)
		}
		for i, stage := range stages {
			if stage.Name != want[i] || !strings.HasSuffix(stage.Caption, ".") || strings.Contains(stage.Caption, "%!") {
				t.Fatalf("stage %d is %q: %q", i, stage.Name, stage.Caption)
			}
			if len(stage.Fields) > 0 {
				shown[stage.Name] = true
			}
		}
	}
	if len(shown) != len(want) {
		t.Errorf("only these stages ever showed a field: %v", shown)
	}
}

func TestNoAllocationOnceWarm(t *testing.T) {
	for name, s := range variants() {
		s.EndAt = math.MaxInt
		l, rng, x := mustNew(t, 2, s, 1), rand.New(rand.NewPCG(1, 1)), make([]float64, 2)
		train(t, l, ridge, 3000, 1)
		if n := testing.AllocsPerRun(500, func() {
			_, _ = l.Predict(randomPoint(x, rng))
			_, _ = l.Learn(x, ridge(x))
		}); n > 0 {
			t.Errorf("%s: %v allocations a sample", name, n)
		}
	}
}
