package problem

import "fieldlab/internal/kit/vector"

// Slice is the plane through a problem's inputs that pictures show; with one
// input, the line. A place on it is (u, v), both from 0 to 1.
type Slice struct {
	Across, Up Axis
	// The inputs at (u, v) are Origin + u·U + v·V.
	Origin, U, V []float64
}

// Slice shows two inputs, counted from 0, and holds the others at their middle,
// which for data is their mean. A twisted function is always shown in the plane
// of its two real inputs.
func (p *Problem) Slice(across, up int) Slice {
	n := len(p.Inputs)
	s := Slice{Origin: make([]float64, n), U: make([]float64, n), V: make([]float64, n)}
	if p.twist != nil {
		s.Across, s.Up = Axis{"hidden 1", -1, 1}, Axis{"hidden 2", -1, 1}
		for i := range n {
			s.U[i], s.V[i] = 2*p.twist.basis[0][i], 2*p.twist.basis[1][i]
			s.Origin[i] = -(s.U[i] + s.V[i]) / 2
		}
		return s
	}
	for i := range n {
		s.Origin[i] = p.Middle(i)
	}
	s.Across = p.Bulk()[across]
	s.Origin[across], s.U[across] = s.Across.Low, s.Across.High-s.Across.Low
	if n > 1 {
		s.Up = p.Bulk()[up]
		s.Origin[up], s.V[up] = s.Up.Low, s.Up.High-s.Up.Low
	}
	return s
}

// Hides reports whether the problem is twisted, so that its slice is not along any inputs.
func (p *Problem) Hides() bool { return p.twist != nil }

// Middle is the middle of an input's range, for data its mean, and for a function of classes its lower quartile.
func (p *Problem) Middle(input int) float64 {
	if p.Data == nil && p.Classes != nil { // whose borders run through the middle
		return p.Inputs[input].At(0.25)
	} else if p.Data == nil {
		return p.Inputs[input].At(0.5)
	}
	sum, bulk := 0.0, p.Bulk()[input]
	for i := input; i < len(p.Data.X); i += len(p.Inputs) {
		sum += min(max(p.Data.X[i], bulk.Low), bulk.High)
	}
	return sum / float64(p.Data.Rows)
}

// Part is the square of the slice that has its lower left corner at (u, v).
func (s Slice) Part(u, v, side float64) Slice {
	if side == 1 {
		return s
	}
	part := Slice{
		Across: Axis{s.Across.Name, s.Across.At(u), s.Across.At(u + side)}, Up: Axis{s.Up.Name, s.Up.At(v), s.Up.At(v + side)},
		Origin: s.Place(make([]float64, len(s.Origin)), u, v),
	}
	for i := range s.Origin {
		part.U, part.V = append(part.U, side*s.U[i]), append(part.V, side*s.V[i])
	}
	return part
}

// Through is the parallel slice that holds x.
func (s Slice) Through(x []float64) Slice {
	u, v := s.Project(x)
	s.Origin = x
	s.Origin = s.Place(make([]float64, len(x)), -u, -v)
	return s
}

// Place writes the inputs at (u, v) into x, and returns it.
func (s Slice) Place(x []float64, u, v float64) []float64 {
	for i, origin := range s.Origin {
		x[i] = origin + float64(u*s.U[i]) + float64(v*s.V[i])
	}
	return x
}

// Project finds the place on the slice that is nearest to x.
func (s Slice) Project(x []float64) (u, v float64) {
	along := func(direction []float64) float64 {
		length := vector.Dot(direction, direction)
		if length == 0 {
			return 0
		}
		sum := 0.0
		for i, d := range direction {
			sum += float64(d * (x[i] - s.Origin[i]))
		}
		return sum / length
	}
	return along(s.U), along(s.V)
}
