package cells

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
func (tr *Tree) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Point(x, tr.basis.inputs); err != nil {
		return learner.Prediction{}, err
	}
	if tr.root == nil {
		return learner.Prediction{Confidence: math.Inf(1)}, nil
	}
	x = tr.bound(x)
	home := tr.root.locate(x)
	c, blended := home.cell, tr.blend(home, x)
	value, kept := tr.shrink(blended, x)
	// A fit is less sure far from its samples. In the cell's own frame the
	// leverage of a point is about |φ|² over the number of samples.
	phi := tr.work.members[0].terms[:tr.basis.fitted]
	spread := c.Variance
	if spread == 0 && tr.effectiveCount(c) <= float64(len(phi)+1) {
		spread = tr.largest * tr.largest // too few samples to show any error
	}
	confidence := math.Sqrt(spread) * math.Sqrt(1+vector.Dot(phi, phi)/max(1, tr.effectiveCount(c)))
	if kept < 1 { // The fit says nothing here.
		confidence = max(min(confidence, 2*tr.largest), tr.largest)
	}
	return learner.Prediction{Value: value, Confidence: max(confidence, LeastConfidence(tr.largest, tr.samples)), Covered: true}, nil
}

// Explain lists the cell that holds x, and then those blended with it.
func (tr *Tree) Explain(x []float64) ([]learner.Vote, error) {
	if err := check.Point(x, tr.basis.inputs); err != nil || tr.root == nil {
		return nil, err
	}
	x = tr.bound(x)
	blended := tr.blend(tr.root.locate(x), x)
	value, kept := tr.shrink(blended, x)
	var votes []learner.Vote
	for _, v := range tr.work.members {
		if kept < 1 { // All the answers shrink alike.
			v.value = value + float64(kept*(v.value-blended))
		}
		if v.share > 0 {
			votes = append(votes, learner.Vote{Field: v.leaf.cell.ID, Value: v.value, Share: v.share})
		}
	}
	return votes, nil
}

// Gradient mixes the cells' slopes at x as Predict mixes their answers.
func (tr *Tree) Gradient(x []float64) ([]float64, error) {
	if err := check.Point(x, tr.basis.inputs); err != nil {
		return nil, err
	}
	gradient := make([]float64, len(x))
	if tr.root != nil {
		x = tr.bound(x)
		_, kept := tr.shrink(tr.blend(tr.root.locate(x), x), x)
		for _, v := range tr.work.members {
			tr.addSlope(gradient, kept*v.share, v.leaf.cell, v.terms)
		}
	}
	return gradient, nil
}

// addSlope adds share × the slope of c's polynomial, where its terms are phi.
func (tr *Tree) addSlope(gradient []float64, share float64, c *cell, phi []float64) {
	slope := tr.basis.differentiate(tr.work.product, c.Weights, phi)
	c.Axes.SolveTransposed(slope)
	for i, g := range slope {
		gradient[i] += float64(share * bounded(g, largestSum))
	}
}

// PredictField is one cell's polynomial at x, inside the cell or not.
func (tr *Tree) PredictField(id int, x []float64) (float64, bool) {
	i, found := tr.find(id)
	if !found || check.Point(x, tr.basis.inputs) != nil {
		return 0, false
	}
	return tr.answer(tr.leaves[i].cell, tr.bound(x), tr.work.terms), true
}

// Summary counts the cells, and gives the mean volume of their ellipsoids.
func (tr *Tree) Summary() learner.Summary {
	mean := 0.0
	for _, leaf := range tr.leaves {
		mean += tr.ellipsoid(leaf.cell).volume() / float64(len(tr.leaves))
	}
	return learner.Summary{Fields: len(tr.leaves), Volume: mean}
}

// volume is that of f's unit ball.
func (f frame) volume() float64 {
	n := len(f.Origin)
	volume := 1 + float64(n%2) // from that in 0 or 1 dimensions
	for k := 2 + n%2; k <= n; k += 2 {
		volume *= 2 * math.Pi / float64(k)
	}
	for i := range n {
		volume *= f.Axes.Row(i)[i]
	}
	return bounded(volume, 1e300)
}

// ellipsoid finds the frame whose unit ball, filled evenly, has the mean and
// covariance of c's samples.
func (tr *Tree) ellipsoid(c *cell) frame {
	f := tr.shape(c.frame, c.Sums, 0)
	vector.Scale(f.Axes, math.Sqrt(float64(tr.basis.inputs+2)))
	return f
}

// Fields visits the cells, oldest first. A cell's Borders are all the cuts on
// the way to it, so the outer cells are unbounded and the first has none. Its
// Weights multiply the raw inputs, by rising degree: 1, x, y, x², xy, y², x³….
func (tr *Tree) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		var f learner.Field
		raw := newFrame(tr.basis.inputs)
		for _, leaf := range tr.leaves {
			tr.describe(&f, leaf, raw)
			if !yield(&f) {
				return
			}
		}
	}
}

// describe fills f, whose slices it reuses. The frame raw is that of the inputs.
func (tr *Tree) describe(f *learner.Field, leaf *node, raw frame) {
	c := leaf.cell
	f.ID, f.Error, f.Fitness, f.Experience, f.Copies = c.ID, meanAbsolute(c.Variance), 1, c.Experience, 1

	f.Weights = append(f.Weights[:0], c.Weights...)
	tr.convertWeights(f.Weights, raw, c.Weights, c.frame)

	shape := c.frame
	if count(c.Sums) > 0 {
		shape = tr.ellipsoid(c)
	}
	shape.outline(f)
	f.Borders = f.Borders[:0]
	for child := leaf; child.parent != nil; child = child.parent {
		addBorder(f, child.parent.cut.Normal, child.parent.cut.Offset, child == child.parent.sides[1])
	}
}

// outline gives a field the frame's unit ball for its ellipsoid.
func (f frame) outline(field *learner.Field) {
	n := len(f.Origin)
	field.Centre, field.Metric = append(field.Centre[:0], f.Origin...), field.Metric[:0]
	for i := range n {
		field.Metric = append(field.Metric, make([]float64, n)...)
		row := field.Metric[i*n:] // of (Axes·Axesᵀ)⁻¹
		row[i] = 1
		f.Axes.Solve(row)
		f.Axes.SolveTransposed(row)
		for j := range i {
			field.Metric[j*n+i] = row[j]
		}
	}
}

// addBorder bounds f to one side of a cut.
func addBorder(f *learner.Field, normal []float64, offset float64, above bool) {
	start := len(f.Borders)
	f.Borders = append(append(f.Borders, normal...), offset)
	if above {
		vector.Scale(f.Borders[start:], -1)
	}
}
