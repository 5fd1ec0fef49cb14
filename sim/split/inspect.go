package split

import (
	"iter"
	"math"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Predict answers with a blend of the cell that holds x and its neighbours.
// From the first sample on, the cells cover all of space. The confidence is that
// of the one cell's own fit, which a blend usually betters.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Point(x, l.basis.inputs); err != nil {
		return learner.Prediction{}, err
	}
	if l.root == nil {
		return learner.Prediction{Confidence: math.Inf(1)}, nil
	}
	x = l.bound(x)
	home := l.root.locate(x)
	c, value := home.cell, l.blend(home, x)
	// A fit is less sure far from its samples. In the cell's own frame the
	// leverage of a point is about |φ|² over the number of samples.
	phi := l.work.voices[0].terms[:l.basis.fitted]
	spread := c.Variance
	if spread == 0 && l.evidence(c) <= float64(len(phi)+1) {
		spread = l.largest * l.largest // too few samples to show any error
	}
	confidence := math.Sqrt(spread) * math.Sqrt(1+vector.Dot(phi, phi)/max(1, l.evidence(c)))
	return learner.Prediction{Value: value, Confidence: confidence, Covered: true}, nil
}

// Explain lists the cell that holds x, and then those blended with it.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	if err := check.Point(x, l.basis.inputs); err != nil || l.root == nil {
		return nil, err
	}
	x = l.bound(x)
	l.blend(l.root.locate(x), x)
	var votes []learner.Vote
	for _, v := range l.work.voices {
		if v.share > 0 {
			votes = append(votes, learner.Vote{Field: v.leaf.cell.ID, Value: v.value, Share: v.share})
		}
	}
	return votes, nil
}

// PredictField is one cell's polynomial at x, inside the cell or not.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	i, found := l.find(id)
	if !found || check.Point(x, l.basis.inputs) != nil {
		return 0, false
	}
	return l.answer(l.leaves[i].cell, l.bound(x), l.work.terms), true
}

// Summary counts the cells, and gives the mean volume of their ellipsoids.
func (l *Learner) Summary() learner.Summary {
	n := l.basis.inputs
	ball := 1 + float64(n%2) // the volume of the unit ball, from that in 0 or 1 dimensions
	for k := 2 + n%2; k <= n; k += 2 {
		ball *= 2 * math.Pi / float64(k)
	}
	mean := 0.0
	for _, leaf := range l.leaves {
		volume, axes := ball, l.ellipsoid(leaf.cell).Axes
		for i := range n {
			volume *= axes.row(i)[i]
		}
		mean += bounded(volume, 1e300) / float64(len(l.leaves))
	}
	return learner.Summary{Fields: len(l.leaves), Volume: mean}
}

// ellipsoid finds the frame whose unit ball, filled evenly, has the mean and
// covariance of c's samples.
func (l *Learner) ellipsoid(c *cell) frame {
	f := l.shape(c.frame, c.Sums, 0)
	scale(f.Axes, math.Sqrt(float64(l.basis.inputs+2)))
	return f
}

// Fields visits the cells, oldest first. A cell's Borders are all the cuts on
// the way to it, so the outer cells are unbounded and the first has none. Its
// Weights multiply the raw inputs, by rising degree: 1, x, y, x², xy, y², x³….
func (l *Learner) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		var f learner.Field
		raw := newFrame(l.basis.inputs)
		for _, leaf := range l.leaves {
			l.describe(&f, leaf, raw)
			if !yield(&f) {
				return
			}
		}
	}
}

// describe fills f, whose slices it reuses. The frame raw is that of the inputs.
func (l *Learner) describe(f *learner.Field, leaf *node, raw frame) {
	c, n := leaf.cell, l.basis.inputs
	f.ID, f.Error, f.Fitness, f.Experience, f.Copies = c.ID, meanAbsolute(c.Variance), 1, c.Experience, 1

	f.Weights = append(f.Weights[:0], c.Weights...)
	l.convertWeights(f.Weights, raw, c.Weights, c.frame)

	shape := c.frame
	if count(c.Sums) > 0 {
		shape = l.ellipsoid(c)
	}
	f.Centre, f.Metric = append(f.Centre[:0], shape.Origin...), f.Metric[:0]
	for i := range n {
		f.Metric = append(f.Metric, make([]float64, n)...)
		row := f.Metric[i*n:] // of (Axes·Axesᵀ)⁻¹
		row[i] = 1
		shape.Axes.solve(row)
		shape.Axes.solveTransposed(row)
		for j := range i {
			f.Metric[j*n+i] = row[j]
		}
	}

	f.Borders = f.Borders[:0]
	for child := leaf; child.parent != nil; child = child.parent {
		cut, start := child.parent.cut, len(f.Borders)
		f.Borders = append(append(f.Borders, cut.Normal...), cut.Offset)
		if child == child.parent.sides[1] {
			scale(f.Borders[start:], -1)
		}
	}
}
