package problem

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
)

// Points are inputs with their outputs.
type Points struct {
	// X has a row for each point, and Y a column for each output.
	X, Y [][]float64
}

// NoPoints is an empty list of points with so many outputs.
func NoPoints(outputs int) Points { return Points{Y: make([][]float64, outputs)} }

// Head is the first count points, or all if there are fewer.
func (p Points) Head(count int) Points {
	head := Points{X: p.X[:min(count, len(p.X))]}
	for _, column := range p.Y {
		head.Y = append(head.Y, column[:len(head.X)])
	}
	return head
}

// Add appends a point, and keeps x.
func (p *Points) Add(x, y []float64) {
	p.X = append(p.X, x)
	for k, value := range y {
		p.Y[k] = append(p.Y[k], value)
	}
}

// Online holds no row out. It is one pass in the file's order, in which each row is predicted before it is learned.
const Online Holding = "online"

// Split gives the rows of a table that a run with a seed trains on, and those that it is tested on.
func (p *Problem) Split(seed uint64) (train, test []int) {
	if p.TestSeed != nil {
		seed = *p.TestSeed
	}
	return p.Data.Split(seed)
}

// Cube is a flat function of so many inputs, each from −1 to 1. It tells how far apart evenly spread samples lie.
func Cube(inputs int) *Problem {
	return Function(numbered("x", inputs, 1), func([]float64) float64 { return 0 })
}

// TestPoints are what a learner is tested on: a test file, the rows that the seed
// holds out, or 10,000 fixed points with the noise-free target. They come in a random
// order, so that any Head is a fair sample.
func (p *Problem) TestPoints(seed uint64) Points {
	if p.Data != nil && p.Data.Test != nil {
		return (&Data{Selection: p.Data.Test}).Points(rand.New(rand.NewPCG(0, testStream)).Perm(p.Data.Test.Rows))
	}
	if p.Data != nil {
		_, test := p.Split(seed)
		return p.Data.Points(test)
	}
	if p.validating {
		return p.validationPoints(seed)
	}
	return p.fixedPoints(side * side)
}

// side² is the number of a function's test points.
const side = 100

// testCells is the order of the test points' grid, and the random numbers that follow it.
var testCells = sync.OnceValues(func() ([]int, rand.PCG) {
	source := rand.NewPCG(0, testStream)
	cells := rand.New(source).Perm(side * side)
	return cells, *source
})

// fixedPoints gives a function's first test points, less any where it is undefined.
func (p *Problem) fixedPoints(count int) Points {
	count = min(count, side*side)
	points, y := NoPoints(len(p.Outputs)), make([]float64, len(p.Outputs))
	n := len(p.Inputs)
	cells, source := testCells()
	random := rand.New(&source)
	unit, inputs := make([]float64, n), make([]float64, count*n)
	for i, cell := range cells[:count] {
		switch n {
		case 1:
			unit[0] = (float64(cell) + 0.5) / (side * side)
		case 2:
			unit[0], unit[1] = (float64(cell%side)+0.5)/side, (float64(cell/side)+0.5)/side
		default:
			for k := range unit {
				unit[k] = random.Float64()
			}
		}
		x := inputs[i*n : (i+1)*n]
		p.place(x, unit)
		if p.fill(y, x, p.turned) {
			points.Add(x, y)
		}
	}
	return points
}

// TestDiffers reports whether the test error tells something that the online
// error does not.
func (p *Problem) TestDiffers() bool {
	if p.validating {
		return false // only the end of such a run counts
	}
	if p.Data != nil {
		return p.Data.Tested() > 0 || p.Data.Holding == Online
	}
	return p.Noise > 0 || p.Sampling != Uniform || p.Classes != nil
}

// Points gathers the given rows.
func (d *Data) Points(rows []int) Points {
	points := NoPoints(len(d.Outputs))
	for _, row := range rows {
		points.Add(d.Row(row))
	}
	return points
}

// Typical gives up to count points that show where the samples fall, the same
// for every seed.
func (p *Problem) Typical(count int) Points {
	if p.Data == nil {
		return p.fixedPoints(count)
	}
	rows := rand.New(rand.NewPCG(0, testStream)).Perm(p.Data.Rows)
	return p.Data.Points(rows[:min(count, len(rows))])
}

// Reach is the radius of a ball that holds the given share of the samples,
// around a typical sample, with every input's range counted as 1. Defaults for
// data and for many inputs are derived from it.
func (p *Problem) Reach(share float64) float64 {
	const most, centres = 1000, 51
	points := p.Typical(most).X
	rank := min(max(1, int(share*float64(len(points)))), len(points)-1)
	var radii []float64
	squares := make([]float64, len(points))
	for _, centre := range points[:min(centres, len(points))] {
		for j, x := range points {
			squares[j] = 0
			for k, axis := range p.Bulk() {
				d := (x[k] - centre[k]) / (axis.High - axis.Low)
				squares[j] += float64(d * d)
			}
		}
		slices.Sort(squares)
		radii = append(radii, math.Sqrt(squares[rank]))
	}
	if len(radii) == 0 {
		return 1
	}
	slices.Sort(radii)
	return radii[len(radii)/2]
}
