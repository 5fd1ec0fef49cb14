package render

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
)

// wash is how far a map's colours fade into the paper, so that ellipses stand out.
const wash = 0.7

// ground is what a map shows beneath its fields.
type ground struct {
	scale   scale
	colours *palette.Scale
	// values is a grid, and value the same for one of a table's rows.
	values *snapshot.Snapshot
	grid   []float32
	value  func(snapshot.Point) float32
}

func (r *Renderer) ground(s *snapshot.Snapshot) ground {
	t := r.target()
	g := ground{r.shades, palette.Heights, s, s.Heights, func(q snapshot.Point) float32 { return q.Height }}
	switch r.scene.Beneath {
	case scene.ShowTarget:
		g.values, g.grid = t, t.Heights
		g.scale.Name = "target"
	case scene.ShowError:
		top := ticks.RoundDown((r.shades.High - r.shades.Low) / 5)
		g.scale = logarithmic(snapshot.Axis{Name: "error", Low: top / 100, High: top})
		g.colours, g.grid = palette.Errors, s.Misses
		g.value = func(q snapshot.Point) float32 { return abs(q.Height - q.Predicted) }
	default:
		g.scale.Name = "prediction"
	}
	return g
}

// drawMap draws a lane's fields from above.
func (r *Renderer) drawMap(p scene.Panel) {
	pen, t, s := r.pen, r.target(), r.layer(p.Lane, "")
	lane, area, g := r.scene.Lane(p.Lane), r.plotArea(p), r.ground(s)
	focus := r.layer(p.Lane, scene.Focus)

	pen.clip(area)
	r.drawGround(p.Lane, area, g)
	r.drawUncovered(area, s)
	for _, q := range s.Points {
		pen.dot(area.at(q.U, q.V), 0.8*dotRadius(len(s.Points)), paint{g.colours.At(g.scale.of(g.value(q))), 0.6})
	}
	strength := float32(1)
	if len(focus.Ellipses)+len(focus.Paths)+len(s.Arrows) > 0 {
		strength = 0.3
	}
	r.drawFields(area, s, lane, strength)
	r.drawArrows(area, s.Arrows)
	r.drawFocus(area, focus, lane)
	r.drawCursor(area)

	pen.clip(boxOf(p.Bounds))
	pen.outline(area, pen.Rule.Mix(pen.Muted, 0.4))
	pen.axes(area, linear(t.Across), linear(t.Up), false)
	r.drawGroundKey(area, g)
}

func (r *Renderer) drawGround(lane string, area box, g ground) {
	side := g.values.Side
	if len(g.grid) == 0 {
		return
	}
	pixels := make([]byte, 0, 4*len(g.grid))
	for _, value := range g.grid {
		c := g.colours.At(g.scale.of(value)).Mix(r.pen.Paper, wash)
		pixels = append(pixels, byteOf(c.R), byteOf(c.G), byteOf(c.B), 255)
	}
	img := r.maps[lane]
	if img == nil || img.Bounds().Dx() != side {
		if img != nil {
			img.Deallocate()
		}
		img = ebiten.NewImage(side, side)
		r.maps[lane] = img
	}
	img.WritePixels(pixels)
	// The outermost pixels' centres lie on the map's edges, and v runs upwards.
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true}
	op.GeoM.Translate(-0.5, -0.5)
	op.GeoM.Scale(float64(area.width())/float64(side-1), -float64(area.height())/float64(side-1))
	op.GeoM.Translate(float64(area.left), float64(area.bottom))
	r.pen.clipped.DrawImage(img, &op)
}

// drawUncovered blanks out and hatches the ground that no field covers.
func (r *Renderer) drawUncovered(area box, s *snapshot.Snapshot) {
	if !slices.Contains(s.Confidence, float32(math.Inf(1))) {
		return
	}
	pen, step := r.pen, 1/float32(s.Side-1)
	every := max(2, s.Side/24)
	for _, hatch := range []bool{false, true} {
		for cell := range s.Confidence {
			i, j := cell%s.Side, cell/s.Side
			if !uncovered(s, cell) || hatch && (i-j)%every != 0 {
				continue
			}
			from, to := area.at((float32(i)-0.5)*step, (float32(j)-0.5)*step), area.at((float32(i)+0.5)*step, (float32(j)+0.5)*step)
			if hatch {
				pen.line(from, to, 1, solid(pen.Rule))
			} else {
				pen.fillBox(box{from.x, to.y, to.x, from.y}, solid(pen.Paper))
			}
		}
	}
}

// drawFields draws a whole population. The more ink it would take, the fainter.
func (r *Renderer) drawFields(area box, s *snapshot.Snapshot, lane scene.Lane, strength float32) {
	var outline, inside float32
	for _, e := range s.Ellipses {
		a, b := min(e.A*lane.Scale, 0.6), min(e.B*lane.Scale, 0.6)
		outline += e.Weight * 4 * hypot(a, b)
		inside += e.Weight * math.Pi * a * b
	}
	inked := outline * r.pen.Pixel / area.width() // the share of the map under outlines
	opacity := strength * clamp(0.55/inked, 0.12, 0.95)
	fill := clamp(0.16/(inside*opacity), 0, 0.22)
	for _, path := range s.Paths {
		r.pen.path(pairs(path, area.at), 0.8, paint{lane.Colour.Mix(r.pen.Ink, 0.3), 0.7 * strength})
	}
	if len(s.Paths) > 0 {
		opacity /= 2
	}
	for _, e := range s.Ellipses {
		r.drawEllipse(area, e, lane.Scale, 1, fill, paint{lane.Colour, opacity * e.Weight})
	}
}

// drawFocus draws the inspected or narrated fields, always at their true size.
func (r *Renderer) drawFocus(area box, focus *snapshot.Snapshot, lane scene.Lane) {
	pen := r.pen
	for _, e := range focus.Ellipses {
		if e.Weight >= 1 {
			r.drawEllipse(area, e, 1, 4, 0.25, solid(pen.Paper))
		}
		r.drawEllipse(area, e, 1, 0.8+1.2*e.Weight, 0.12*e.Weight, paint{lane.Colour.Mix(pen.Ink, 0.25), 0.25 + 0.75*e.Weight})
	}
	for _, path := range focus.Paths {
		pen.path(pairs(path, area.at), 0.8+1.2*path.Weight, solid(lane.Colour.Mix(pen.Ink, 0.25)))
	}
	for _, q := range focus.Points {
		r.drawSample(area.at(q.U, q.V))
	}
}

func (r *Renderer) drawEllipse(area box, e snapshot.Ellipse, size, width, fill float32, c paint) {
	side := area.width()
	reach := side * (hypot(e.U-0.5, e.V-0.5) + 0.75) // past the farthest corner
	r.pen.ellipse(area.at(e.U, e.V), e.A*size*side, e.B*size*side, e.Angle, reach, width, fill, c)
}

// drawSample marks the sample that is being narrated.
func (r *Renderer) drawSample(at point) {
	r.pen.dot(at, 6, solid(r.pen.Paper))
	r.pen.dot(at, 4, solid(r.pen.Ink))
}

func (r *Renderer) drawCursor(area box) {
	if !r.scene.Cursor.Set {
		return
	}
	pen, at := r.pen, area.at(r.scene.Cursor.U, r.scene.Cursor.V)
	arm := 7 * pen.Pixel
	for i, c := range []paint{solid(pen.Paper), solid(pen.Ink)} {
		width := 4 - 2.5*float32(i)
		pen.line(at.plus(-arm, 0), at.plus(arm, 0), width, c)
		pen.line(at.plus(0, -arm), at.plus(0, arm), width, c)
	}
}

// drawGroundKey draws the colour bar beneath a map, between its end values.
func (r *Renderer) drawGroundKey(area box, g ground) {
	pen := r.pen
	em, y := pen.Type, area.bottom+3.45*pen.Type
	least, high := words.Brief(g.scale.Low, 3), words.Brief(g.scale.High, 3)
	if whole := r.target().Height; !g.scale.log {
		least, high = map[bool]string{true: "≤"}[whole.Low < g.scale.Low]+least, map[bool]string{true: "≥"}[whole.High > g.scale.High]+high
	}
	low := g.scale.Name + "  " + least
	bar := box{area.left - em + pen.measure(low, false) + 0.3*em, y - 0.22*em, area.right - pen.measure(high, false) - 0.3*em, y + 0.22*em}
	if bar.width() < 1.5*em {
		low = least
		bar.left = area.left - em + pen.measure(low, false) + 0.3*em
	}
	pen.colourBar(bar, func(share float32) palette.RGB { return g.colours.At(share).Mix(pen.Paper, wash) })
	pen.text(low, point{bar.left - 0.3*em, y}, style{colour: pen.Muted, anchor: toLeft})
	pen.text(high, point{bar.right + 0.3*em, y}, style{colour: pen.Muted, anchor: toRight})
}

// pairs places a path's points.
func pairs(path snapshot.Path, place func(a, b float32) point) []point {
	points := make([]point, len(path.Pairs)/2)
	for i := range points {
		points[i] = place(path.Pairs[2*i], path.Pairs[2*i+1])
	}
	return points
}
