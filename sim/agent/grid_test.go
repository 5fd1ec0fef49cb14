package agent

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestASimplexHoldsItsState(t *testing.T) {
	g, random := newGrid([]Variable{{Low: -1, High: 3}, {High: 7, Wraps: true}, {Low: 5, High: 6}}, 7), rand.New(rand.NewPCG(1, 1))
	vertices, at := make([]vertex, 4), make([]float64, 3)
	for range 1000 {
		state := []float64{4*random.Float64() - 1, 21*random.Float64() - 7, 5 + random.Float64()}
		g.simplex(vertices, state)
		offset, total := make([]float64, 3), 0.0
		for _, v := range vertices {
			g.state(at, int(v.node))
			total += math.Abs(float64(v.weight))
			for i, variable := range g.variables {
				offset[i] += float64(v.weight) * variable.change(state[i], at[i])
			}
		}
		if math.Abs(total-1)+math.Abs(offset[0])+math.Abs(offset[1])+math.Abs(offset[2]) > 1e-6 {
			t.Fatalf("the simplex %v has its centre %v away from %v", vertices, offset, state)
		}
	}
}
