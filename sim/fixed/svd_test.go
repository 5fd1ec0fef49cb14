package fixed

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func TestOrthogonaliseAgreesWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		rows, size := 8+random.IntN(30), 1+random.IntN(6)
		a, columns := mat.NewDense(rows, size, nil), make([][]float64, size)
		for j := range columns {
			for i := range rows {
				a.Set(i, j, math.Pow(1+3*random.Float64(), float64(j)))
			}
			columns[j] = mat.Col(nil, j, a)
		}
		v := orthogonalise(columns)

		var svd mat.SVD
		svd.Factorize(a, mat.SVDNone)
		var singular []float64
		for j, column := range columns {
			singular = append(singular, floats.Norm(column, 2))
			var product mat.VecDense
			product.MulVec(a, mat.NewVecDense(size, v[j]))
			if !floats.EqualApprox(product.RawVector().Data, column, 1e-10) {
				t.Fatalf("trial %d: AV is not UΣ in column %d", trial, j)
			}
		}
		slices.Sort(singular)
		slices.Reverse(singular)
		if !floats.EqualApprox(singular, svd.Values(nil), 1e-10) {
			t.Fatalf("trial %d: singular values %v, and gonum's %v", trial, singular, svd.Values(nil))
		}
	}
}
