package problem

import "math/rand/v2"

// Classifying is a function whose one output is the index of one of some classes.
func (p *Problem) Classifying(classes []string) *Problem {
	q := *p
	q.Classes, q.Outputs = classes, []Axis{{Name: "class", High: float64(len(classes) - 1)}}
	return &q
}

// addNoise makes a sample of a function's outputs at x. A class is taken from a
// point that the noise has moved instead, so that classes overlap along their borders.
func (p *Problem) addNoise(y, x []float64, turned, noise float64, random *rand.Rand) {
	switch {
	case noise == 0:
	case p.Classes == nil:
		for k := range y {
			y[k] += float64(noise * random.NormFloat64())
		}
	default:
		moved := make([]float64, len(x))
		for i := range moved {
			moved[i] = x[i] + float64(noise*random.NormFloat64())
		}
		p.fill(y, moved, turned)
	}
}

// indicators gives a column of 0 or 1 for each class, or for the second of two.
func indicators(classes []float64, count int) [][]float64 {
	if count == 2 {
		return [][]float64{classes}
	}
	columns := make([][]float64, count)
	for k := range columns {
		columns[k] = make([]float64, len(classes))
	}
	for i, class := range classes {
		columns[int(class)][i] = 1
	}
	return columns
}
