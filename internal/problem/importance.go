package problem

import (
	"cmp"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/forest"
	"fieldlab/sim/learner"
)

// Importance shares out among a table's inputs how much they tell of the outputs, whatever the
// lanes are. It is the permutation importance under a small forest, on up to 2000 rows. Each output
// has an equal say, and the shares add up to 1 at most.
func (p *Problem) Importance() []float64 {
	points, shares := p.Typical(2000), make([]float64, len(p.Inputs))
	if p.Classes != nil { // each class is an output, so many have fewer rows
		points = points.Head(max(400, 6000/len(p.Classes)))
		points.Y = indicators(points.Y[0], len(p.Classes))
	}
	for _, y := range points.Y {
		rises, total := permutationRises(points.X, y), 0.0
		for _, rise := range rises {
			total += max(rise, 0)
		}
		say := 1 / float64(len(points.Y))
		if len(p.Classes) > 2 { // a class's is its share of the rows
			say = vector.Dot(y, y) / float64(len(y))
		}
		for i, rise := range rises {
			shares[i] += say * max(rise, 0) / cmp.Or(total, 1)
		}
	}
	return shares
}

// permutationRises gives for each input how much a forest's squared error rises when that input is
// taken from another row. The later rows are tested, each before it is learned.
// The result is nil if the forest refuses the rows.
func permutationRises(xs [][]float64, ys []float64) []float64 {
	const mostTested = 500
	settings := forest.Settings{Trees: 2, CellLimit: 48, Features: learner.Linear, Keep: max(10, len(xs))}
	f, err := forest.New(len(xs[0]), settings, 1)
	rises := make([]float64, len(xs[0]))
	for row := 0; err == nil && row < len(xs); row++ {
		squaredError := func(x []float64) float64 {
			answer, _ := f.Predict(x) // Learn refuses the same points
			return float64((answer.Value - ys[row]) * (answer.Value - ys[row]))
		}
		if row >= max(len(xs)/4, len(xs)-mostTested) {
			x, own := slices.Clone(xs[row]), squaredError(xs[row])
			for i, other := range xs[row/2] {
				x[i] = other
				rises[i] += squaredError(x) - own
				x[i] = xs[row][i]
			}
		}
		_, err = f.Learn(xs[row], ys[row])
	}
	if err != nil {
		return nil
	}
	return rises
}
