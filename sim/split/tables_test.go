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

// The cuts were tuned on the paper's functions alone. The blend was designed
// with these in view as well.
var familiar = []string{"franke", "ripple", "saddle", "cliff", "pyramid", "arm", "disc"}

// unseen are functions on which nothing was tuned.
var unseen = []struct {
	name string
	eval func(x, y float64) float64
}{
	{"bowl", func(x, y float64) float64 { return 0.5*x*x + 0.3*x*y + 0.4*y*y }},
	{"harmonic", func(x, y float64) float64 { return math.Exp(1.5*x) * math.Cos(1.5*y) / 4 }},
	{"eggbox", func(x, y float64) float64 { return math.Sin(5*x) * math.Cos(4*y) }},
	{"chirp", func(x, y float64) float64 { u := 0.8*x + 0.35*y + 1.2; return math.Sin(3 * u * u) }},
	{"valley", func(x, y float64) float64 { return math.Log1p(20*(y-x*x)*(y-x*x)+(1-x)*(1-x)) / 4 }},
	{"cone", func(x, y float64) float64 { return math.Hypot(x-0.2, y+0.3) }},
	{"spike", func(x, y float64) float64 { return 1 / (1 + 100*((x+0.4)*(x+0.4)+(y-0.1)*(y-0.1))) }},
	{"fault", func(x, y float64) float64 { return 0.3*math.Sin(2*x+y) + math.Copysign(0.4, y-0.6*x-0.1) }},
}

func TestTableFamiliarFunctions(t *testing.T) {
	var tasks []task
	for _, name := range familiar {
		tasks = append(tasks, named(t, name))
	}
	mustHalveTheError(t, familiar, tasks)
}

func TestTableUnseenFunctions(t *testing.T) {
	var names []string
	var tasks []task
	for _, f := range unseen {
		names = append(names, f.name)
		tasks = append(tasks, task{inputs: 2, eval: func(x []float64) float64 { return f.eval(x[0], x[1]) }})
	}
	mustHalveTheError(t, names, tasks)
}

// mustHalveTheError wants split never to lose, and to have at most half the
// better rival's error in the geometric mean.
func mustHalveTheError(t *testing.T, names []string, tasks []task) {
	t.Helper()
	onlyForTables(t)
	product := 1.0
	for i, name := range names {
		rival, ours := raceAll(t, name, tasks[i])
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

// These are the races that split is known to lose to LWPR. It must still beat
// one cell by far.
func TestTableSmoothAndNoisy(t *testing.T) {
	onlyForTables(t)
	for _, name := range []string{"franke", "ripple", "saddle", "arm"} {
		k := named(t, name).noisy()
		if _, ours := raceAll(t, name, k); ours.mae > raceSplit(t, k, 1, learner.Linear).mae/10 {
			t.Errorf("%s: split has hardly learned", name)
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
