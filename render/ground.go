package render

import (
	_ "embed" // for the shader
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
)

//go:embed ground.kage
var groundShader []byte

// ground is what a map shows beneath its fields.
type ground struct {
	scale   scale
	colours *palette.Scale
	// values is a grid, and value the same for one of a table's rows.
	values *snapshot.Snapshot
	grid   []float32
	value  func(snapshot.Point) float32
	// faded tells that the colours give way to those of the fields.
	faded bool
}

func (r *Renderer) ground(s *snapshot.Snapshot) ground {
	t, colours := r.target(), palette.MapOn(r.scene.Look.Paper)
	g := ground{r.shades, colours.Heights, s, s.Heights, func(q snapshot.Point) float32 { return q.Height }, s.Tint.Name != ""}
	switch r.scene.Beneath {
	case scene.ShowTarget:
		g.values, g.grid = t, t.Heights
		g.scale.Name = "target"
	case scene.ShowError:
		top := ticks.RoundDown((r.shades.High - r.shades.Low) / 5)
		g.scale = logarithmic(snapshot.Axis{Name: "error", Low: top / 100, High: top})
		g.colours, g.grid = colours.Errors, s.Misses
		g.value = func(q snapshot.Point) float32 { return abs(q.Height - q.Predicted) }
	case scene.ShowDisagreement:
		top := ticks.RoundDown((r.shades.High - r.shades.Low) / 10)
		g.scale = logarithmic(snapshot.Axis{Name: "disagreement", Low: top / 100, High: top})
		g.colours, g.grid = colours.Errors, s.Disagreement
		g.value = func(q snapshot.Point) float32 { return q.Disagreement }
	default:
		if len(s.Policy) == 0 { // else it is a state's value, and named so
			g.scale.Name = "prediction"
		}
	}
	return g
}

// shade is the ground's colour at a share of its scale.
func (r *Renderer) shade(g ground, share float32) palette.RGB {
	c := g.colours.At(share)
	if !g.faded {
		return c
	}
	grey := (c.R + 2*c.G + c.B) / 4
	return palette.RGB{R: grey, G: grey, B: grey}.Mix(r.pen.Paper, 0.5)
}

// drawGround spreads the grid over a parallelogram.
func (r *Renderer) drawGround(lane string, g ground, opacity float32, place func(u, v float32) point) {
	side := g.values.Side
	if len(g.grid) == 0 {
		return
	}
	pixels := make([]byte, 4*len(g.grid))
	for i, value := range g.grid {
		if share := 255 * clamp(g.scale.of(value), 0, 1); share >= 0 { // and not NaN
			pixels[4*i], pixels[4*i+1], pixels[4*i+2] = byte(share), byte(255*(share-float32(byte(share)))), 255
		}
		pixels[4*i+3] = 255
	}
	img := r.gridImage(lane, side)
	img.WritePixels(pixels)

	var corners []ebiten.Vertex
	for _, corner := range []point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		// The outermost pixels' centres lie on the edges.
		at, last := place(corner.x, corner.y), float32(side-1)
		corners = append(corners, ebiten.Vertex{DstX: at.x, DstY: at.y, SrcX: 0.5 + corner.x*last, SrcY: 0.5 + corner.y*last, ColorA: opacity})
	}
	levels := float32(8)
	if g.scale.log {
		levels = 0 // errors are too rough for contours
	}
	r.pen.flush()
	r.pen.clipped.DrawTrianglesShader32(corners, []uint32{0, 1, 2, 1, 3, 2}, r.groundShader, &ebiten.DrawTrianglesShaderOptions{
		Images: [4]*ebiten.Image{img},
		Uniforms: map[string]any{
			"Low": parts(r.shade(g, 0)), "Middle": parts(r.shade(g, 0.5)), "High": parts(r.shade(g, 1)), "Line": parts(r.pen.Muted), "Levels": levels,
		},
	})
}

// gridImage is a square texture that is kept under a key.
func (r *Renderer) gridImage(key string, side int) *ebiten.Image {
	img := r.maps[key]
	if img == nil || img.Bounds().Dx() != side {
		if img != nil {
			img.Deallocate()
		}
		img = ebiten.NewImage(side, side)
		r.maps[key] = img
	}
	return img
}

func parts(c palette.RGB) []float32 { return []float32{c.R, c.G, c.B} }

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

// keyRow is the height of one key beneath a picture, in ems.
const keyRow = 1.3

// drawGroundKey draws the ground's colour bar in a row that is as wide as an area.
func (r *Renderer) drawGroundKey(area box, y float32, g ground) {
	least, most := words.Brief(g.scale.Low, 3), words.Brief(g.scale.High, 3)
	if whole := r.target().Height; !g.scale.log {
		least, most = map[bool]string{true: "≤"}[whole.Low < g.scale.Low]+least, map[bool]string{true: "≥"}[whole.High > g.scale.High]+most
	}
	r.pen.colourKey(area, y, g.scale.Name, least, most, func(share float32) palette.RGB { return r.shade(g, share) })
}

// colourKey draws a colour bar between its end values, after its name if there is room.
func (p *pen) colourKey(area box, y float32, name, least, most string, colour func(share float32) palette.RGB) {
	em := p.Type
	spare := max(0, area.width()-26*em) / 2
	left, right := area.left+spare-em, area.right-spare-p.measure(most, false)-0.3*em
	if named := name + "  " + least; right-left-p.measure(named, false) >= 1.8*em {
		least = named
	}
	bar := box{left + p.measure(least, false) + 0.3*em, y - 0.25*em, right, y + 0.25*em}
	p.colourBar(bar, colour)
	p.outline(bar, p.Rule.Mix(p.Muted, 0.3))
	p.text(least, point{bar.left - 0.3*em, y}, style{colour: p.Muted, anchor: toLeft})
	p.text(most, point{bar.right + 0.3*em, y}, style{colour: p.Muted, anchor: toRight})
}

// tinted gives the colour of a field with a value, in a lane's snapshot.
func (r *Renderer) tinted(s *snapshot.Snapshot, plain palette.RGB) func(value float32) palette.RGB {
	if s.Tint.Name == "" {
		return func(float32) palette.RGB { return plain }
	}
	colours := palette.MapOn(r.pen.Paper)
	return func(value float32) palette.RGB { return colours.Tint(float64(value), s.Tint.Low, s.Tint.High) }
}

// drawTintKey says what the fields' colours mean, if anything.
func (r *Renderer) drawTintKey(area box, y float32, s *snapshot.Snapshot) {
	if s.Tint.Name == "" {
		return
	}
	pen, colours := r.pen, palette.MapOn(r.pen.Paper)
	if s.HasUnmeasured() {
		const label = "none"
		area.right -= pen.measure(label, false) + 1.4*pen.Type
		pen.dot(point{area.right + 0.8*pen.Type, y}, 0.35*pen.Type/pen.Pixel, solid(colours.Tint(0, s.Tint.Low, s.Tint.High)))
		pen.text(label, point{area.right + 1.3*pen.Type, y}, style{colour: pen.Muted, anchor: toRight})
	}
	pen.colourKey(area, y, s.Tint.Name, "≤"+words.Brief(s.Tint.Low, 3), "≥"+words.Brief(s.Tint.High, 3), colours.Tints.At)
}
