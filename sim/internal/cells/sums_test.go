package cells

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

func randomise(r *rand.Rand, v []float64) []float64 {
	for i := range v {
		v[i] = r.NormFloat64()
	}
	return v
}

// randomCell has a random frame and baseline, and empty sums.
func randomCell(tr *Tree, r *rand.Rand) *cell {
	c := tr.newCell()
	randomise(r, c.Origin)
	randomise(r, c.Baseline)
	for i := range c.Origin {
		row := c.Axes.Row(i)
		if !tr.basis.separate {
			vector.Scale(randomise(r, row), 0.3)
		}
		row[i] = 1 + r.Float64()
	}
	return c
}

func TestTermsAreInTheDocumentedOrder(t *testing.T) {
	for _, c := range []struct {
		inputs []float64
		degree int
		want   []float64
	}{
		{[]float64{2, 3}, 3, []float64{1, 2, 3, 4, 6, 9, 8, 12, 18, 27}},
		{[]float64{2, 3, 5}, 2, []float64{1, 2, 3, 5, 4, 6, 10, 9, 15, 25}},
		{[]float64{2, 3, 4, 5, 6}, 3, []float64{1, 2, 3, 4, 5, 6, 4, 9, 16, 25, 36, 8, 27, 64, 125, 216}},
	} {
		b := newBasis(len(c.inputs), c.degree)
		phi := make([]float64, b.terms)
		copy(phi[1:], c.inputs)
		if b.expand(phi); !slices.Equal(phi, c.want) {
			t.Errorf("degree %d of %v: got %v, want %v", c.degree, c.inputs, phi, c.want)
		}
	}
}

func TestSolverAgreesWithGonum(t *testing.T) {
	const terms, samples = 6, 40
	r := rand.New(rand.NewPCG(1, 1))
	data := mat.NewDense(samples, terms+1, randomise(r, make([]float64, samples*(terms+1))))
	s, one := make(sums, vector.TriangleSize(terms+1)), make(sums, vector.TriangleSize(terms+1))
	for i := range samples {
		data.Set(i, 0, 1)
		setOuter(one, data.RawRowView(i))
		vector.AddScaled(s, 1, one)
	}
	var want, errs mat.VecDense
	if err := want.SolveVec(data.Slice(0, samples, 0, terms), data.ColView(terms)); err != nil {
		t.Fatal(err)
	}
	errs.MulVec(data.Slice(0, samples, 0, terms), &want)
	errs.SubVec(&errs, data.ColView(terms))

	got, v := make([]float64, terms), solver{factor: one}
	left := v.fit(s, got, 0)
	if !mat.EqualApprox(mat.NewVecDense(terms, got), &want, 1e-9) || math.Abs(left-mat.Dot(&errs, &errs)) > 1e-8 {
		t.Errorf("got %v leaving %v, want %v leaving %v", got, left, want.RawVector().Data, mat.Dot(&errs, &errs))
	}
}

// A cell's children inherit sums, so converting them must be as good as having
// seen the samples in the new frame.
func TestConvertedSumsEqualSumsKeptDirectly(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for _, inputs := range []int{1, 2, 4, 9} {
		for _, features := range []learner.Features{learner.Constant, learner.Linear, learner.Quadratic, learner.Cubic} {
			tr := New(inputs, Settings{CellLimit: 1, Features: features})
			from, direct := randomCell(tr, r), randomCell(tr, r)
			converted := direct.clone()
			for range 30 {
				x, y := randomise(r, make([]float64, inputs)), r.NormFloat64()
				for _, c := range []*cell{from, direct} {
					tr.answer(c, x, tr.work.terms)
					tr.update(c, x, tr.work.terms, y)
				}
			}
			tr.convert(converted, 1, from.Sums, from)
			for i, want := range direct.Sums {
				if got := converted.Sums[i]; math.Abs(got-want) > 1e-8*(1+math.Abs(want)) {
					t.Fatalf("%d inputs, %s: sum %d is %v, want %v", inputs, features, i, got, want)
				}
			}
		}
	}
}
