package local

import (
	"encoding/json"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"fieldlab/sim/learner"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func kalman(form learner.Form) learner.Local {
	return learner.Local{
		Update: learner.Kalman, Form: form, Features: learner.Linear, Estimate: learner.Exact,
		StepSize: 0.2, Forgetting: 1, Prior: 1000, Mix: learner.MixError, Nu: 1,
	}
}

func fitter(s learner.Local, inputs int) *Fitter {
	return New(Config{Local: s, Inputs: inputs, ErrorRate: 0.2})
}

var forms = []learner.Form{learner.Covariance, learner.Inverse, learner.SquareRoot}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*(1+math.Abs(want))
}

// The batch problem has a row to each sample, scaled by the root of its weight,
// and for a prior a row to each weight. gonum solves it by SVD.
func TestLeastSquaresAgreeWithTheBatchSolution(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := kalman(rapid.SampledFrom(forms).Draw(t, "form"))
		s.Prior = rapid.Float64Range(0.1, 1e4).Draw(t, "prior")
		if rapid.IntRange(0, 3).Draw(t, "rule") == 3 {
			s.Update, s.Forgetting = learner.RLS, rapid.SampledFrom([]float64{1, 0.95}).Draw(t, "forgetting")
		}
		inputs, samples := rapid.IntRange(1, 5).Draw(t, "inputs"), rapid.IntRange(1, 60).Draw(t, "samples")
		graded, inherited := rapid.Bool().Draw(t, "graded"), rapid.Bool().Draw(t, "inherited")
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))

		f := fitter(s, inputs)
		m, n := f.NewModel(), f.Size()
		rows, outputs := mat.NewDense(samples+n, n, nil), mat.NewVecDense(samples+n, nil)
		if inherited {
			m.Weights[0], m.Weights[1] = 2, -1
			f.Restart(&m)
		}
		if inherited || f.method != inverse {
			root := math.Sqrt(math.Pow(s.Forgetting, float64(samples)) / s.Prior)
			for i, w := range m.Weights {
				rows.Set(samples+i, i, root)
				outputs.SetVec(samples+i, root*w)
			}
		}
		x, phi, count := make([]float64, inputs), make([]float64, n), 0.0
		for i := range samples {
			for j := range x {
				x[j] = rng.NormFloat64()
			}
			y, degree := math.Sin(x[0])+rng.NormFloat64(), 1.0
			if graded {
				degree = 0.1 + 0.9*rng.Float64()
			}
			f.Features(phi, x, nil, nil)
			f.Update(&m, phi, y, degree)
			weight := degree * math.Pow(s.Forgetting, float64(samples-1-i))
			floats.ScaleTo(rows.RawRowView(i), math.Sqrt(weight), phi)
			outputs.SetVec(i, math.Sqrt(weight)*y)
			count += weight
		}

		var svd mat.SVD
		var want, residuals mat.VecDense
		svd.Factorize(rows, mat.SVDFull)
		svd.SolveVecTo(&want, outputs, svd.Rank(1e-10))
		if !floats.EqualApprox(m.Weights, want.RawVector().Data, 1e-6) {
			t.Fatalf("weights %v, want %v", m.Weights, want.RawVector().Data)
		}
		residuals.MulVec(rows, &want)
		residuals.SubVec(&residuals, outputs)
		mse := mat.Dot(&residuals, &residuals) / max(count-1, 1) // Eq. 4, with the prior's rows if any
		if !near(f.MSE(&m), mse, 1e-7) {
			t.Fatalf("tracked error %v, want %v", f.MSE(&m), mse)
		}

		if samples < 2*n {
			return
		}
		var a, p mat.Dense
		a.Mul(rows.T(), rows)
		if err := p.Inverse(&a); err != nil {
			t.Fatal(err)
		}
		v := mat.NewVecDense(n, phi)
		if got, want := f.MSE(&m)*f.Leverage(&m, phi), mse*mat.Inner(v, &p, v); !near(got, want, 1e-6) {
			t.Fatalf("φ′Σφ is %v, want %v", got, want)
		}
		f.InflateCovariance(&m)
		if got, want := f.MSE(&m)*f.Leverage(&m, phi), mse*(mat.Inner(v, &p, v)+s.Prior*mat.Dot(v, v)); !near(got, want, 1e-6) {
			t.Fatalf("φ′Σφ after Loosen is %v, want %v", got, want)
		}
	})
}

func TestPseudoInverseOfExample42(t *testing.T) {
	f := fitter(kalman(learner.Inverse), 1)
	m := f.NewModel()
	for range 3 { // the same state again leaves the matrix singular
		f.Update(&m, []float64{1, 0.3}, 2, 1)
		if want := []float64{2 / 1.09, 0.6 / 1.09}; !floats.EqualApprox(m.Weights, want, 1e-12) {
			t.Fatalf("weights %v, want %v", m.Weights, want)
		}
	}
}

// Raw inputs within 0.001 of 1000 give E[φφ′] a condition number near 1e19.
func TestSquareRootFormSurvivesTenMillionIllConditionedUpdates(t *testing.T) {
	const updates, noise, prior = 10_000_000, 0.01, 1e9
	s := kalman(learner.SquareRoot)
	s.Prior = prior
	f, rng := fitter(s, 1), rand.New(rand.NewPCG(1, 2))
	m, phi := f.NewModel(), []float64{1, 0}
	for range updates {
		offset := 0.001 * rng.Float64()
		phi[1] = 1000 + offset
		f.Update(&m, phi, 5+3*offset+noise*(rng.Float64()-0.5), 1)
	}
	phi[1] = 1000.001
	variance := noise * noise / 12
	// At the end of a uniform range, a fitted line has the variance 4σ²/c.
	if u := f.MSE(&m) * f.Leverage(&m, phi); !near(m.Weights[1], 3, 0.005) || !near(m.Value(phi), 5.003, 2e-6) ||
		!near(f.MSE(&m)/variance, 1, 0.002) || !near(u/(4*variance/updates), 1, 0.005) {
		t.Errorf("model %+v with φ′Σφ = %v", m, u)
	}
}

func TestForgettingDoesNotWindUp(t *testing.T) {
	s := kalman(learner.Covariance)
	s.Update, s.Forgetting = learner.RLS, MinForgetting
	f := fitter(s, 1)
	m := f.NewModel()
	for range 10000 {
		f.Update(&m, []float64{1, 0}, 2, 1)
	}
	if !m.InRange() || !near(m.Weights[0], 2, 1e-6) {
		t.Errorf("%+v", m)
	}
}

func TestGradientRulesAndRunningErrors(t *testing.T) {
	s := kalman(learner.Covariance)
	for _, c := range []struct {
		update   learner.Update
		estimate learner.Estimate
		degree   float64
		weights  []float64
		error    float64
	}{
		{learner.LMS, learner.Squared, 1, []float64{1, 2}, 5},
		{learner.LMS, learner.Absolute, 0.5, []float64{0.5, 1}, 0.5},
		{learner.NLMS, learner.Absolute, 1, []float64{0.2, 0.4}, 1},
		{learner.NLMS, learner.Absolute, 0, []float64{0, 0}, 0},
		{learner.Gradient, learner.Squared, 1, []float64{0, 0}, 5},
	} {
		s.Update, s.Estimate = c.update, c.estimate
		f := fitter(s, 1)
		m := f.NewModel()
		f.Update(&m, []float64{1, 2}, 5, c.degree)
		if !floats.EqualApprox(m.Weights, c.weights, 1e-12) || !near(m.Error, c.error, 1e-12) ||
			!near(f.MAE(&m), math.Sqrt(2/math.Pi*f.MSE(&m)), 1e-12) {
			t.Errorf("%+v gave %+v", c, m)
		}
	}
}

func TestMAMAveragesAndThenTracks(t *testing.T) {
	s := kalman(learner.Covariance)
	s.Update, s.Estimate, s.Features, s.MAM = learner.LMS, learner.Squared, learner.Constant, true
	f := fitter(s, 1)
	m := f.NewModel()
	for i, want := range []float64{1, 1.5, 2, 2.5, 3, 3.6} {
		if f.Update(&m, []float64{1}, float64(i+1), 1); !near(m.Weights[0], want, 1e-12) {
			t.Errorf("after %d samples: %v, want %v", i+1, m.Weights[0], want)
		}
	}
}

// For sin over [0, π/2), steepest descent is stable below a step of 1.175.
func TestSteepestDescent(t *testing.T) {
	for step, converges := range map[float64]bool{1.17: true, 1.18: false} {
		s := kalman(learner.Covariance)
		s.Update, s.StepSize = learner.Gradient, step
		f := fitter(s, 1)
		m := f.NewModel()
		for range 3000 {
			f.Descend(&m, []float64{1, math.Pi / 4, math.Pi / 4, math.Pi * math.Pi / 12}, []float64{2 / math.Pi, 2 / math.Pi})
		}
		if floats.EqualApprox(m.Weights, []float64{0.114771, 0.664439}, 1e-6) != converges {
			t.Errorf("step %v: %v", step, m.Weights)
		}
	}
}

func TestFeatures(t *testing.T) {
	s := kalman(learner.Covariance)
	s.Centred = true
	for features, want := range map[learner.Features][]float64{
		learner.Constant:  {1},
		learner.Linear:    {1, 2, 3},
		learner.Quadratic: {1, 2, 3, 4, 6, 9},
		learner.Cubic:     {1, 2, 3, 4, 6, 9, 8, 12, 18, 27},
		learner.Radial:    {1, 0.5, 0.0625, 1, 0.25, 0.25},
	} {
		s.Features = features
		f := fitter(s, 2)
		phi := make([]float64, f.Size())
		f.Features(phi, []float64{3, 4}, []float64{1, 1}, []float64{1.0 / 3, 0, 3, -2})
		if !floats.EqualApprox(phi, want, 1e-12) {
			t.Errorf("%s: %v, want %v", features, phi, want)
		}
	}
	for _, c := range []struct {
		features     learner.Features
		inputs, size int
	}{{learner.Quadratic, 9, 55}, {learner.Quadratic, 10, 21}, {learner.Cubic, 5, 56}, {learner.Cubic, 20, 61}} {
		if size, _ := terms(c.features, c.inputs); size != c.size {
			t.Errorf("%+v: %d terms", c, size)
		}
	}
}

func TestSharesSumToOne(t *testing.T) {
	size := rapid.OneOf(rapid.Just(0.0), rapid.Float64Range(0, 1), rapid.Float64Range(0, 1e100))
	vote := rapid.Custom(func(t *rapid.T) Vote {
		return Vote{
			Value: rapid.Float64Range(-9, 9).Draw(t, "value"), MSE: size.Draw(t, "mse"), Leverage: size.Draw(t, "leverage"),
			Weight: float64(rapid.IntRange(0, 8).Draw(t, "eighths")) / 8, Young: rapid.Bool().Draw(t, "young"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		s := kalman(learner.Covariance)
		s.Mix = rapid.SampledFrom([]learner.Mix{learner.MixFitness, learner.MixError, learner.MixLikelihood}).Draw(t, "mix")
		s.Nu = rapid.OneOf(size, rapid.Just(math.Inf(1))).Draw(t, "nu")
		f, votes := fitter(s, 1), rapid.SliceOfN(vote, 1, 8).Draw(t, "votes")
		value, total, sum := f.Mix(votes), 0.0, 0.0
		for _, v := range votes {
			total, sum = total+math.Abs(v.Share), sum+v.Share*v.Value
		}
		if c := f.Confidence(votes, value); !near(total, 1, 1e-12) || !near(value, sum, 1e-12) || !(c >= 0 && c <= largest) {
			t.Fatalf("%+v mix to %v ± %v", votes, value, c)
		}
	})
}

func TestShares(t *testing.T) {
	for _, c := range []struct {
		mix  learner.Mix
		nu   float64
		want []float64
	}{
		{learner.MixError, 0, []float64{0.25, 0.25, 0.25, 0.25}},
		{learner.MixError, 0.5, []float64{0.4, 0.4, 0.2, 0}},
		{learner.MixError, 1, []float64{4.0 / 9, 4.0 / 9, 1.0 / 9, 0}},
		{learner.MixError, math.Inf(1), []float64{0.5, 0.5, 0, 0}},
		{learner.MixLikelihood, 7, []float64{4.0 / 7, 2.0 / 7, 1.0 / 7, 0}},
		{learner.MixAggregate, 1, []float64{1, 1, 1, 1}},
	} {
		s := kalman(learner.Covariance)
		s.Mix, s.Nu = c.mix, c.nu
		votes := []Vote{{MSE: 1, Weight: 1}, {MSE: 1, Leverage: 1, Weight: 1}, {MSE: 4, Weight: 1}, {Young: true, Weight: 1}}
		fitter(s, 1).Mix(votes)
		if !slices.EqualFunc(votes, c.want, func(v Vote, want float64) bool { return near(v.Share, want, 1e-12) }) {
			t.Errorf("%+v: %+v", c, votes)
		}
	}
	votes := []Vote{{Value: -2, MSE: 3, Leverage: 2.0 / 3, Weight: 1}, {Value: 2, MSE: 3, Leverage: 2.0 / 3, Weight: 1}}
	if f := fitter(kalman(learner.Covariance), 1); f.Confidence(votes, f.Mix(votes)) != 3 {
		t.Error("the mixture of N(−2, 5) and N(2, 5) has a standard deviation of 3")
	}
}

func TestRowsNameTheConflict(t *testing.T) {
	for change, want := range map[string]string{
		`{"update":"pls"}`:      `"pls"`,
		`{"stepSize":0}`:        "step size",
		`{"nu":-1}`:             "nu",
		`{"update":"gradient"}`: "it must be rls, nlms, lms or kalman",
		`{"mix":"aggregate"}`:   `mix) is "aggregate"`,
		`{"mix":"fitness"}`:     `mix) is "fitness"`,
		`{"update":"lms","estimate":"squared","mix":"likelihood"}`: `"likelihood": it only makes sense with update=rls or kalman`,
		`{"update":"nlms"}`:  `"exact": it only makes sense with update=rls or kalman`,
		`{"forgetting":0.9}`: "(forgetting) is 0.9: it only makes sense with update=rls",
		`{"mam":true}`:       "update=lms or nlms",
		`{"mam":true,"update":"lms","estimate":"squared"}`: "model=constant",
	} {
		s := kalman(learner.Covariance)
		if err := errors.Join(Rows(&s, new(int), nil, nil).Validate(), json.Unmarshal([]byte(change), &s)); err != nil {
			t.Fatal(err)
		}
		if err := Rows(&s, new(int), nil, nil).Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", change, err)
		}
	}
}

func TestNuSurvivesJSON(t *testing.T) {
	for _, nu := range []float64{0, 0.25, math.Inf(1)} {
		s, back := kalman(learner.Inverse), learner.Local{}
		s.Nu = nu
		data, err := json.Marshal(s)
		if err = errors.Join(err, json.Unmarshal(data, &back)); err != nil || back != s {
			t.Errorf("%s came back as %+v, %v", data, back, err)
		}
	}
}
