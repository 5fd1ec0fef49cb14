package experiment_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/problem"
)

// synthetic is a table of a noisy function of inputs from 0 to 1, written in
// units that differ by many orders of magnitude.
func synthetic(rows, inputs int, noise float64, f func(x []float64) float64) *setup.File {
	random := rand.New(rand.NewPCG(1, 2))
	var b strings.Builder
	x := make([]float64, inputs)
	for range rows {
		for k := range x {
			x[k] = random.Float64()
			fmt.Fprintf(&b, "%g,", (3+x[k])*math.Pow(30, float64(k-2)))
		}
		fmt.Fprintf(&b, "%g\n", 5000+200*(f(x)+noise*random.NormFloat64()))
	}
	return setup.NewFile("synthetic.csv", []byte(b.String()))
}

// linearRMSE is the test error of the least-squares plane through the training points.
func linearRMSE(t *testing.T, train, test problem.Points) float64 {
	design := func(p problem.Points) *mat.Dense {
		m := mat.NewDense(len(p.X), len(p.X[0])+1, nil)
		for i, x := range p.X {
			m.SetRow(i, append([]float64{1}, x...))
		}
		return m
	}
	var weights, misses mat.VecDense
	if err := weights.SolveVec(design(train), mat.NewVecDense(len(train.X), train.Y[0])); err != nil {
		t.Fatal(err)
	}
	misses.MulVec(design(test), &weights)
	misses.SubVec(&misses, mat.NewVecDense(len(test.X), test.Y[0]))
	return misses.Norm(2) / math.Sqrt(float64(len(test.X)))
}

// beatsALine checks each run's test error against a share of the linear fit's.
func beatsALine(t *testing.T, file *setup.File, text string, share float64) []run.Outcome {
	pairs := link.Parse(text + "&a=xcsf&b=lwpr")
	if file != nil {
		pairs = file.Attach(pairs)
	}
	e := experiment.NewResolver(file).Resolve(pairs)
	outcomes, err := batch.Batch{}.Do(t.Context(), batch.Jobs(e))
	if e.Err() != nil || err != nil {
		t.Fatal(e.Err(), err)
	}
	for _, o := range outcomes {
		r, test := o.Result, e.Problem.TestPoints(o.Result.Seed)
		train := test
		if d := e.Problem.Data; d != nil {
			rows, _ := d.Split(r.Seed)
			train = d.Points(rows)
		}
		if r.Diverged != "" {
			t.Fatal(r.Diverged)
		}
		if got := *r.TestRMSE / linearRMSE(t, train, test); got > share {
			t.Errorf("%s, seed %d: the error is %.2f of the linear fit's, and should be below %g", r.Learner, r.Seed, got, share)
		}
	}
	return outcomes
}

func TestDerivedDefaultsBeatALinearFit(t *testing.T) {
	wave := func(x []float64) float64 { return math.Sin(7 * x[0]) }
	hills := func(x []float64) float64 { return math.Sin(7*x[0]) * math.Cos(4*x[len(x)-1]) }
	t.Run("small and noisy", func(t *testing.T) { beatsALine(t, synthetic(130, 1, 0.2, wave), "runs=5", 0.7) })
	t.Run("a map", func(t *testing.T) { beatsALine(t, synthetic(600, 2, 0.05, hills), "runs=2", 0.5) })
	t.Run("wide", func(t *testing.T) { beatsALine(t, synthetic(500, 6, 0.05, hills), "", 0.8) })
	t.Run("large outputs", func(t *testing.T) { beatsALine(t, nil, "formula=1e4*sin(3*x1)*x2+x4&samples=15000", 0.4) })
	t.Run("irrelevant inputs", func(t *testing.T) {
		if got := beatsALine(t, nil, "fn=ridge20", 0.5)[1].Result.Projections; got < 2 || got > 2.3 {
			t.Errorf("LWPR has %g projections", got)
		}
	})
}

func TestADozenPointsAreFollowed(t *testing.T) {
	text := "x,y\n"
	for i := range 12 {
		x := float64(i) + 0.3*math.Sin(float64(i*i))
		text += fmt.Sprintf("%g,%g\n", x, math.Sin(x/2))
	}
	packed, _ := link.Pack([]byte(text))
	e, err := new(experiment.Resolver).Parse("a=xcsf&b=lwpr&holdout=0&runs=3&data=" + packed)
	if err != nil {
		t.Fatal(err)
	}
	between := func(_ int, r *run.Run) {
		for x := 0.0; x < 10.5; x += 0.1 {
			if p := r.Shown().At([]float64{x}); !p.Covered || math.Abs(p.Value-math.Sin(x/2)) > 0.2 {
				t.Errorf("%s, seed %d: at %.1f the curve is %.2f, and the prediction %+v", r.Lane.Kind.Label, r.Seed, x, math.Sin(x/2), p)
				return
			}
		}
	}
	if _, err := (batch.Batch{Ended: between}).Do(t.Context(), batch.Jobs(e)); err != nil {
		t.Fatal(err)
	}
}

func TestOneCellIsTheLinearFit(t *testing.T) {
	file := synthetic(300, 4, 0.1, func(x []float64) float64 { return x[0]*x[1] + x[3] })
	e := experiment.NewResolver(file).Resolve(file.Attach(link.Parse("a=split&a.pop=1")))
	outcomes, err := batch.Batch{}.Do(t.Context(), batch.Jobs(e))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := e.Problem.Data.Split(1)
	want := linearRMSE(t, e.Problem.Data.Points(rows), e.Problem.TestPoints(1))
	if got := *outcomes[0].Result.TestRMSE; math.Abs(got/want-1) > 0.005 {
		t.Errorf("one cell has an error of %v, and least squares of %v", got, want)
	}
}
