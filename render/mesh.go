package render

import (
	_ "embed" // for the shader
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/snapshot"
)

//go:embed surface.kage
var surfaceShader []byte

// overshoot is how far a wild prediction may rise above the box, or sink below.
const overshoot = 0.12

// mesh draws a grid of heights. Ebiten has no depth buffer, so the cells are
// drawn from back to front.
type mesh struct {
	shader   *ebiten.Shader
	vertices []ebiten.Vertex
	heights  []float32
	orders   map[order][]uint32
	// large takes the surface at twice its size, to smooth its edges.
	large *ebiten.Image
}

// order is what the order of a grid's cells depends on.
type order struct {
	side         int
	nearU, nearV float32
}

func newMesh() (*mesh, error) {
	shader, err := ebiten.NewShader(surfaceShader)
	return &mesh{shader: shader, orders: map[order][]uint32{}}, err
}

// indices lists the grid's triangles, the farthest first.
func (o order) indices() []uint32 {
	cells := o.side - 1
	indices := make([]uint32, 0, 6*cells*cells)
	for row := range cells {
		for column := range cells {
			i, j := column, row
			if o.nearU == 0 {
				i = cells - 1 - i
			}
			if o.nearV == 0 {
				j = cells - 1 - j
			}
			a, side := uint32(j*o.side+i), uint32(o.side)
			indices = append(indices, a, a+1, a+side, a+1, a+side+1, a+side)
		}
	}
	return indices
}

func (m *mesh) draw(p *pen, s *snapshot.Snapshot, height, shades scale, c camera) {
	p.flush()
	nearU, nearV := c.near()
	o := order{s.Side, nearU, nearV}
	if m.orders[o] == nil {
		m.orders[o] = o.indices()
	}
	if p.dense {
		m.place(p, s, height, shades, c)
		p.clipped.DrawTrianglesShader32(m.vertices, m.orders[o], m.shader, nil)
		return
	}
	bounds := p.clipped.Bounds()
	large := m.canvas(bounds.Size().Mul(2))
	c.centre = point{2 * (c.centre.x - float32(bounds.Min.X)), 2 * (c.centre.y - float32(bounds.Min.Y))}
	c.zoom *= 2
	m.place(p, s, height, shades, c)
	large.DrawTrianglesShader32(m.vertices, m.orders[o], m.shader, nil)
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	op.GeoM.Scale(0.5, 0.5)
	op.GeoM.Translate(float64(bounds.Min.X), float64(bounds.Min.Y))
	p.clipped.DrawImage(large, &op)
}

// canvas gives a blank image of the given size.
func (m *mesh) canvas(size image.Point) *ebiten.Image {
	area := image.Rectangle{Max: size}
	if m.large == nil || !area.In(m.large.Bounds()) {
		room := area
		if m.large != nil {
			room = room.Union(m.large.Bounds())
			m.large.Deallocate()
		}
		m.large = ebiten.NewImageWithOptions(room, &ebiten.NewImageOptions{Unmanaged: true})
	}
	canvas := m.large.SubImage(area).(*ebiten.Image)
	canvas.Clear()
	return canvas
}

// place projects, colours and lights the grid's points.
func (m *mesh) place(p *pen, s *snapshot.Snapshot, height, shades scale, c camera) {
	const gridLines = 20
	m.heights, m.vertices = m.heights[:0], slices.Grow(m.vertices[:0], len(s.Heights))[:len(s.Heights)]
	low, gain := float32(height.Low), float32(1/(height.High-height.Low))
	for _, h := range s.Heights {
		if !finite(h) {
			h = low
		}
		m.heights = append(m.heights, clamp((h-low)*gain, -overshoot, 1+overshoot))
	}
	lightest, darkest := height.share(shades.High), height.share(shades.Low)
	last := s.Side - 1
	step := 1 / float32(last)
	bare := p.Paper.Mix(p.Muted, 0.3)
	for j := range s.Side {
		row, south, north := j*s.Side, max(j-1, 0), min(j+1, last)
		for i := range s.Side {
			west, east := max(i-1, 0), min(i+1, last)
			slopeU := (m.heights[row+east] - m.heights[row+west]) / (float32(east-west) * step)
			slopeV := (m.heights[north*s.Side+i] - m.heights[south*s.Side+i]) / (float32(north-south) * step)
			u, v, h := float32(i)*step, float32(j)*step, m.heights[row+i]
			colour := palette.Heights.At((h - darkest) / (lightest - darkest))
			if uncovered(s, row+i) {
				colour = bare
			}
			at, light := c.project(u, v, h), c.light(slopeU, slopeV)
			to := &m.vertices[row+i] // field by field, as in pen.quad
			to.DstX, to.DstY, to.SrcX, to.SrcY = at.x, at.y, u*gridLines, v*gridLines
			to.ColorR, to.ColorG, to.ColorB, to.ColorA = colour.R*light, colour.G*light, colour.B*light, 1
		}
	}
}

// uncovered reports whether no field covers a grid point.
func uncovered(s *snapshot.Snapshot, i int) bool {
	return i < len(s.Confidence) && !finite(s.Confidence[i])
}
