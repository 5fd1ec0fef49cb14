package snapshot

import (
	"encoding/binary"
	"errors"
	"math"
)

// Encode writes the snapshot for its trip from a worker to the view. Both are
// built together, so the format has no version.
func (s *Snapshot) Encode() []byte {
	const room = 4096
	c := coder{data: make([]byte, 0, room+12*len(s.Heights)+28*len(s.Ellipses)+56*len(s.Cube.Solids))}
	s.code(&c)
	return c.data
}

// Decode reverses Encode.
func Decode(data []byte) (*Snapshot, error) {
	s := new(Snapshot)
	c := coder{data: data, reading: true}
	s.code(&c)
	if c.short || len(c.data) > 0 {
		return nil, errors.New("snapshot: wrong length")
	}
	return s, nil
}

// code lists the snapshot's parts once, for reading and writing alike.
func (s *Snapshot) code(c *coder) {
	for _, n := range []*int{&s.Sample, &s.Total, &s.Inputs, &s.Side, &s.EndPhase, &s.Change, &s.Over} {
		c.int(n)
	}
	c.string(&s.EndPhaseName)
	c.axes(&s.Across, &s.Up, &s.Height)
	c.grids(&s.Before, &s.After)
	c.floats(&s.Turned)
	s.Arm.code(c)
	s.Classes.code(c)
	s.World.code(c)
	list(c, &s.Arrows, func(a *Arrow) { c.floats(&a.U, &a.V, &a.AlongU, &a.AlongV) })
	c.grids(&s.Heights, &s.Confidence, &s.Misses, &s.Disagreement, &s.Policy)
	list(c, &s.Ellipses, c.ellipse)
	s.codeWindow(c)
	list(c, &s.Paths, func(p *Path) {
		c.grids(&p.Pairs)
		c.floats(&p.Weight, &p.Value)
	})
	point := func(p *Point) {
		c.floats(&p.U, &p.V, &p.Height, &p.Predicted, &p.Disagreement)
		c.bool(&p.HeldOut)
	}
	list(c, &s.Points, point)
	list(c, &s.Patch, point)
	list(c, &s.Series, func(r *Series) {
		c.string(&r.Name)
		c.string(&r.Label)
		c.grids(&r.X, &r.Y, &r.Spread, &r.Optimum)
		list(c, &r.Notes, c.string)
		c.string(&r.Along.Name)
		c.bool(&r.Along.Log)
		c.grids(&r.Along.At)
		list(c, &r.Along.Labels, c.string)
		c.bool(&r.Level)
		c.bool(&r.Linear)
	})
}

// coder moves 32-bit words between values and bytes, in one direction.
type coder struct {
	data           []byte
	reading, short bool
}

// word writes w, or reads a word in its place.
func (c *coder) word(w uint32) uint32 {
	switch {
	case !c.reading:
		c.data = binary.LittleEndian.AppendUint32(c.data, w)
	case len(c.data) < 4:
		c.short = true
	default:
		w, c.data = binary.LittleEndian.Uint32(c.data), c.data[4:]
	}
	return w
}

func (c *coder) int(n *int) { *n = int(c.word(uint32(*n))) }

func (c *coder) bool(b *bool) {
	var w uint32
	if *b {
		w = 1
	}
	*b = c.word(w) == 1
}

func (c *coder) floats(values ...*float32) {
	for _, v := range values {
		*v = math.Float32frombits(c.word(math.Float32bits(*v)))
	}
}

func (c *coder) float64(v *float64) {
	bits := math.Float64bits(*v)
	*v = math.Float64frombits(uint64(c.word(uint32(bits>>32)))<<32 | uint64(c.word(uint32(bits))))
}

func (c *coder) axes(axes ...*Axis) {
	for _, a := range axes {
		c.string(&a.Name)
		c.float64(&a.Low)
		c.float64(&a.High)
	}
}

func (c *coder) string(s *string) {
	letters := []rune(*s)
	list(c, &letters, func(r *rune) { *r = rune(c.word(uint32(*r))) })
	*s = string(letters)
}

func (c *coder) grids(grids ...*[]float32) {
	for _, grid := range grids {
		for i, v := range sized(c, grid) {
			(*grid)[i] = math.Float32frombits(c.word(math.Float32bits(v)))
		}
	}
}

func list[T any](c *coder, items *[]T, code func(*T)) {
	for i := range sized(c, items) {
		code(&(*items)[i])
	}
}

// sized writes a list's length, or reads one and makes room for it.
func sized[T any](c *coder, items *[]T) []T {
	n := int(c.word(uint32(len(*items))))
	switch {
	case c.reading && n > len(c.data)/4:
		c.short = true
	case c.reading && n > 0:
		*items = make([]T, n)
	}
	return *items
}
