package snapshot

// Window is the square part of the whole slice that a picture shows: its lower left
// corner and its side, as shares of the whole. The zero Window is the whole.
type Window struct{ U, V, Size float32 }

// Side is the window's side, from 0 to 1.
func (w Window) Side() float32 {
	if w.Size == 0 {
		return 1
	}
	return w.Size
}

// Within gives the window in the shares of another.
func (w Window) Within(other Window) Window {
	return Window{(w.U - other.U) / other.Side(), (w.V - other.V) / other.Side(), w.Side() / other.Side()}
}

// Hides reports whether a sample lies outside a window that has been zoomed.
func (w Window) Hides(q Point) bool { return w.Side() < 1 && (min(q.U, q.V) < 0 || max(q.U, q.V) > 1) }

// Part is a stretch of an axis, given by shares of it.
func (a Axis) Part(from, length float32) Axis {
	span := a.High - a.Low
	return Axis{a.Name, a.Low + span*float64(from), a.Low + span*(float64(from)+float64(length))}
}

// Cube is the whole domain of three inputs, with the fields in it. Its places
// are (u, v, h), each from 0 to 1, and the slice lies level in it.
type Cube struct {
	Across, Up, Height Axis
	// Level is the h of the slice.
	Level  float32
	Solids []Solid
}

// Solid is an ellipsoid: its Centre, plus every sum of its three Arms whose
// factors' squares add up to 1 at most. The arms need not be at right angles.
type Solid struct {
	Centre        [3]float32
	Arms          [3][3]float32
	Weight, Value float32
}

// Turnover is the fields that have just been born or have died, in a run that is slow enough to follow.
type Turnover struct {
	// Born and Died have a Weight that falls from 1 as they recede into the past.
	Born, Died []Ellipse
	// Sample holds the sample that is being learned. It is empty if the run is not being followed.
	Sample []Point
}

func (s *Snapshot) codeWindow(c *coder) {
	c.floats(&s.Window.U, &s.Window.V, &s.Window.Size, &s.Cube.Level)
	c.axes(&s.Tint, &s.Cube.Across, &s.Cube.Up, &s.Cube.Height)
	list(c, &s.Cube.Solids, func(e *Solid) {
		for _, v := range [...]*[3]float32{&e.Centre, &e.Arms[0], &e.Arms[1], &e.Arms[2]} {
			c.floats(&v[0], &v[1], &v[2])
		}
		c.floats(&e.Weight, &e.Value)
	})
	list(c, &s.Turnover.Born, c.ellipse)
	list(c, &s.Turnover.Died, c.ellipse)
	list(c, &s.Turnover.Sample, func(p *Point) { c.floats(&p.U, &p.V, &p.Height) })
}

func (c *coder) ellipse(e *Ellipse) { c.floats(&e.U, &e.V, &e.A, &e.B, &e.Angle, &e.Weight, &e.Value) }
