package observe

import (
	"math"

	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
)

// cube is the empty cube of three inputs.
func (o *Observer) cube() snapshot.Cube {
	upright := o.experiment.View.Upright()
	height := o.problem.Bulk()[upright]
	return snapshot.Cube{
		Across: snapshot.Axis(o.whole.Across), Up: snapshot.Axis(o.whole.Up), Height: snapshot.Axis(height),
		Level: narrow((o.whole.Origin[upright] - height.Low) / (height.High - height.Low)),
	}
}

// solid places a field's ellipsoid in the cube.
func (sh shapes) solid(f *learner.Field, weight float64) snapshot.Solid {
	// order lists the inputs along u, v and h, and sides the cube's sides in the learner's units.
	var order [3]int
	var sides [3]float64
	s := snapshot.Solid{Weight: float32(weight), Value: sh.value(f)}
	for i, column := range sh.model.Inputs {
		k, input := 2, sh.problem.Bulk()[i]
		if sh.whole.U[i] != 0 {
			k = 0
		} else if sh.whole.V[i] != 0 {
			k = 1
		}
		order[k], sides[k] = i, (input.High-input.Low)/column.Scale
		s.Centre[k] = narrow((column.Out(f.Centre[i]) - input.Low) / (input.High - input.Low))
	}
	// With the metric as RᵀR, the columns of R⁻¹ are arms. A direction without end gets a long one.
	const longest = 1e3
	m := func(i, j int) float64 { return f.Metric[3*order[i]+order[j]] * sides[i] * sides[j] }
	root := func(square float64) float64 { return math.Sqrt(max(square, 1/(longest*longest))) }
	r00 := root(m(0, 0))
	r01, r02 := m(0, 1)/r00, m(0, 2)/r00
	r11 := root(m(1, 1) - r01*r01)
	r12 := (m(1, 2) - r01*r02) / r11
	r22 := root(m(2, 2) - r02*r02 - r12*r12)
	s.Arms = [3][3]float32{
		{narrow(1 / r00)},
		{narrow(-r01 / (r00 * r11)), narrow(1 / r11)},
		{narrow((r01*r12 - r02*r11) / (r00 * r11 * r22)), narrow(-r12 / (r11 * r22)), narrow(1 / r22)},
	}
	return s
}

// elsewhere gives the target's heights on slices other than the one shown, so that
// its scale holds still while the slice is zoomed or, in a cube, moved.
func (o *Observer) elsewhere() (heights []float32) {
	e := o.experiment
	look := func(slice problem.Slice, side int) {
		for _, samples := range []int{0, e.Samples()} {
			if other := New(e).At(samples); samples == 0 || e.Problem.Changes() {
				other.slice = slice
				heights = append(heights, other.truth(side)...)
			}
		}
	}
	if e.View.Moved() {
		look(e.View.MiddleSlice(), Fine)
	}
	if e.View.Cube {
		const levels, side = 12, 25
		for level := range levels + 1 {
			slice := e.View.MiddleSlice()
			slice.Origin[e.View.Upright()] = e.Problem.Bulk()[e.View.Upright()].At(float64(level) / levels)
			look(slice, side)
		}
	}
	return heights
}
