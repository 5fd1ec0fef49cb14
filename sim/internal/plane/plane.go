// Package plane fits a plane by least squares, one sample at a time, with no
// prior. It uses Givens rotations without square roots (Gentleman, 1973), which
// never form the normal equations, and so keep their accuracy where inputs are
// far from zero or nearly repeat each other.
package plane

import (
	"errors"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
)

// rounding is the share of a term's sum of squares that is taken for rounding.
// A term that the earlier ones explain so well is left out of the fit.
const rounding = 1e-22

// Fit holds the samples' terms X, which are 1 and the inputs, as X′X = R′DR.
type Fit struct {
	// Rows holds the unit triangle R without its diagonal, row by row. Each row
	// ends with its part of the outputs.
	Rows []float64 `json:"rows"`
	// Spreads is the diagonal D: what the earlier terms leave of each term's Squares.
	Spreads []float64 `json:"spreads"`
	Squares []float64 `json:"squares"`
	// Floors bound Spreads from below, once they have faded.
	Floors []float64 `json:"floors,omitempty"`
	// Residual is the plane's sum of squared errors.
	Residual float64 `json:"residual"`

	terms []float64
}

// New makes a fit of no samples.
func New(inputs int) *Fit {
	n := inputs + 1
	return &Fit{Rows: make([]float64, n*(n+1)/2), Spreads: make([]float64, n), Squares: make([]float64, n), terms: make([]float64, n+1)}
}

// Set copies another fit of as many inputs, which may come from a file.
func (f *Fit) Set(from *Fit) error {
	switch {
	case len(from.Rows) != len(f.Rows) || len(from.Spreads) != len(f.Spreads) || len(from.Squares) != len(f.Squares),
		from.Floors != nil && len(from.Floors) != len(f.Spreads):
		return errors.New("its sums do not fit its inputs")
	case min(slices.Min(from.Spreads), slices.Min(from.Squares), from.Residual) < 0:
		return errors.New("it has a negative sum of squares")
	}
	copy(f.Rows, from.Rows)
	copy(f.Spreads, from.Spreads)
	copy(f.Squares, from.Squares)
	f.Floors, f.Residual = slices.Clone(from.Floors), from.Residual
	return nil
}

// Fade scales the weight of all the samples so far. To prevent wind-up, it leaves
// each input a hundredth of the largest spread that it has had, or 0.1 if that is
// less. The slope along an input that is held still then stays as it was.
func (f *Fit) Fade(factor float64) {
	const leastShare, enough = 0.01, 0.1
	if f.Floors == nil {
		f.Floors = make([]float64, len(f.Spreads))
	}
	for i, spread := range f.Spreads {
		f.Floors[i] = max(f.Floors[i], min(leastShare*spread, enough))
		f.Spreads[i] = max(factor*spread, f.Floors[i])
		f.Squares[i] *= factor
	}
	f.Residual *= factor
}

// Add takes in a sample.
func (f *Fit) Add(x []float64, y float64) { f.rotate(f.load(x, y), 1) }

// Shrink adds weight × slope² to the error for every input, as ridge regression does.
func (f *Fit) Shrink(weight float64) {
	for i := 1; i < len(f.Spreads); i++ {
		clear(f.terms)
		f.terms[i] = 1
		f.rotate(f.terms, weight)
	}
}

func (f *Fit) load(x []float64, y float64) []float64 {
	f.terms[0], f.terms[len(x)+1] = 1, y
	copy(f.terms[1:], x)
	return f.terms
}

// rotate folds a row of terms and its output into the triangle, a term at a time.
func (f *Fit) rotate(terms []float64, weight float64) {
	for i := range f.Squares {
		f.Squares[i] += float64(weight * terms[i] * terms[i])
	}
	rows := f.Rows
	for i, before := range f.Spreads {
		t, rest := terms[i], terms[i+1:]
		row := rows[:len(rest)]
		rows = rows[len(rest):]
		after := before + float64(weight*t*t)
		if after <= rounding*f.Squares[i] {
			continue
		}
		keep, take := before/after, weight*t/after
		for k, r := range row {
			row[k], rest[k] = float64(keep*r)+float64(take*rest[k]), rest[k]-float64(t*r)
		}
		f.Spreads[i], weight = after, weight*keep
	}
	miss := terms[len(f.Spreads)]
	f.Residual += float64(weight * miss * miss)
}

// Solve sets weights to the best plane's, the intercept first.
func (f *Fit) Solve(weights []float64) {
	end := len(f.Rows)
	for i := len(weights) - 1; i >= 0; i-- {
		later := weights[i+1:]
		row := f.Rows[end-len(later)-1 : end]
		weights[i], end = row[len(later)]-vector.Dot(later, row), end-len(row)
	}
}

// Weight is the sum of the samples' weights.
func (f *Fit) Weight() float64 { return f.Spreads[0] }

// Noise estimates the variance about the plane. It is +Inf until there are more
// samples than weights that they decide.
func (f *Fit) Noise() float64 {
	free := f.Weight()
	for _, spread := range f.Spreads {
		if spread > 0 {
			free--
		}
	}
	if free <= 0 {
		return math.Inf(1)
	}
	return f.Residual / free
}

// Leverage is φ′(X′X)⁻¹φ for the terms φ of x: the variance of the plane's own
// height there, as a multiple of the noise.
func (f *Fit) Leverage(x []float64) float64 {
	terms, rows, sum := f.load(x, 0), f.Rows, 0.0
	for i, spread := range f.Spreads {
		t, rest := terms[i], terms[i+1:]
		if spread > 0 {
			sum += t * t / spread
			vector.AddScaled(rest, -t, rows[:len(rest)])
		}
		rows = rows[len(rest):]
	}
	return sum
}

// Mean is the weighted mean of the inputs. It must not be changed.
func (f *Fit) Mean() []float64 { return f.Rows[:len(f.Spreads)-1] }
