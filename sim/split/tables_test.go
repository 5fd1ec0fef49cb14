package split_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"fieldlab/sim/learner"
	"fieldlab/sim/lwpr"
	"fieldlab/sim/split"
	"fieldlab/sim/xcsf"
)

var tables = flag.Bool("tables", false, "measure the whole tables of docs/algorithms/split.md, over ten seeds")

// outcome is a mean over seeds.
type outcome struct{ mae, fields float64 }

func (o outcome) String() string { return fmt.Sprintf("%.3g (%.0f)", o.mae, o.fields) }

// race trains a learner for each seed on 100,000 samples: ten seeds for the
// tables, and otherwise the quick number.
func race(t *testing.T, k task, quick uint64, start func(seed uint64) (learner.Learner, error)) (mean outcome) {
	t.Helper()
	seeds := quick
	if *tables {
		seeds = 10
	}
	for seed := uint64(1); seed <= seeds; seed++ {
		l, err := start(seed)
		if err != nil {
			t.Fatal(err)
		}
		train(t, l, k.stream(seed), 100_000)
		mean.mae += k.testMAE(t, l) / float64(seeds)
		mean.fields += float64(l.Summary().Fields) / float64(seeds)
	}
	return mean
}

func raceSplit(t *testing.T, k task, cells int, features learner.Features) outcome {
	t.Helper()
	return race(t, k, 2, func(uint64) (learner.Learner, error) {
		return split.New(k.inputs, split.Settings{CellLimit: cells, Features: features})
	})
}

// unitBox shows a learner its inputs in [0,1], as XCSF expects them.
type unitBox struct{ learner.Learner }

func shifted(x []float64) []float64 { return []float64{x[0]/2 + 0.5, x[1]/2 + 0.5} }

func (u unitBox) Learn(x []float64, y float64) (float64, error) {
	return u.Learner.Learn(shifted(x), y)
}

func (u unitBox) Predict(x []float64) (learner.Prediction, error) {
	return u.Learner.Predict(shifted(x))
}

// raceAll races XCSF and LWPR as the paper sets them, and then linear split with
// no more cells than the better of them has fields. It prints a row of a table.
func raceAll(t *testing.T, name string, k task) (rival, ours outcome) {
	t.Helper()
	evolved := race(t, k, 1, func(seed uint64) (learner.Learner, error) {
		s := xcsf.Defaults()
		if name == "sinsine" {
			s.PopulationLimit = 3950
		}
		l, err := xcsf.New(2, s, seed)
		return unitBox{l}, err
	})
	projected := race(t, k, 1, func(uint64) (learner.Learner, error) { return lwpr.New(2, lwpr.Defaults()) })
	if rival = evolved; projected.mae < rival.mae {
		rival = projected
	}
	ours = raceSplit(t, k, int(rival.fields), learner.Linear)
	t.Logf("| %s | %v | %v | %v | %.2f |", name, evolved, projected, ours, ours.mae/rival.mae)
	return rival, ours
}

func onlyForTables(t *testing.T) {
	t.Helper()
	if !*tables {
		t.Skip("takes minutes: run with -tables")
	}
}

func TestTablePaperFunctions(t *testing.T) {
	for _, row := range []struct {
		name              string
		cells             int
		linear, quadratic float64
	}{
		{"ridge", 435, 0.0010, 0.0003},
		{"sine", 462, 0.0002, 0.00005},
		{"sinsine", 543, 0.0080, 0.0008},
	} {
		k := named(t, row.name)
		linear, quadratic := raceSplit(t, k, row.cells, learner.Linear), raceSplit(t, k, row.cells, learner.Quadratic)
		t.Logf("| %s | %v | %v |", row.name, linear, quadratic)
		if linear.mae > row.linear || quadratic.mae > row.quadratic {
			t.Errorf("%s: want errors of at most %g and %g", row.name, row.linear, row.quadratic)
		}
	}
}

// No constant of the method was chosen on these functions.
func TestTableUnseenFunctions(t *testing.T) {
	onlyForTables(t)
	names, product := []string{"franke", "ripple", "saddle", "cliff", "pyramid", "arm", "disc"}, 1.0
	for _, name := range names {
		rival, ours := raceAll(t, name, named(t, name))
		if ours.mae > rival.mae {
			t.Errorf("%s: split loses", name)
		}
		product *= ours.mae / rival.mae
	}
	mean := math.Pow(product, 1/float64(len(names)))
	t.Logf("geometric mean of the ratios: %.2f", mean)
	if mean > 0.5 {
		t.Error("want at most 0.5")
	}
}

func TestTableNoise(t *testing.T) {
	names := []string{"ridge", "sine", "sinsine", "plane"}
	if !*tables {
		names = []string{"sine"}
	}
	for _, name := range names {
		if rival, ours := raceAll(t, name, named(t, name).noisy()); ours.mae > rival.mae {
			t.Errorf("%s: split loses", name)
		}
	}
}

func TestTableUnseenNoise(t *testing.T) {
	onlyForTables(t)
	for _, name := range []string{"franke", "ripple", "saddle", "cliff", "pyramid", "arm", "disc"} {
		if rival, ours := raceAll(t, name, named(t, name).noisy()); ours.mae > rival.mae {
			t.Errorf("%s: split loses", name)
		}
	}
}

func TestTableRandomWalk(t *testing.T) {
	onlyForTables(t)
	for _, name := range []string{"ridge", "sine", "sinsine"} {
		if rival, ours := raceAll(t, name, named(t, name).walking()); ours.mae > rival.mae {
			t.Errorf("%s: split loses", name)
		}
	}
}

func TestNoisyPlaneStaysUnderTenCells(t *testing.T) {
	for _, features := range []learner.Features{learner.Linear, learner.Quadratic} {
		if got := raceSplit(t, named(t, "plane").noisy(), 450, features); got.fields >= 10 {
			t.Errorf("%s: %v cells", features, got.fields)
		}
	}
}
