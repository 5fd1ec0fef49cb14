package render

import (
	_ "embed" // for the shader
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

//go:embed ink.kage
var inkShader []byte

// pen draws lines, ellipses and text. It gathers shapes into one batch of quads
// for a shader, which is a hundred times faster than Ebiten's vector paths.
type pen struct {
	scene.Look
	dense    bool // whether the screen's pixels are too fine to show jagged edges
	shader   *ebiten.Shader
	labels   *labels
	screen   *ebiten.Image
	clipped  *ebiten.Image
	vertices []ebiten.Vertex
	indices  []uint32
	texts    []placedText
}

// point is a place on the screen, in device pixels.
type point struct{ x, y float32 }

func (p point) plus(dx, dy float32) point { return point{p.x + dx, p.y + dy} }

// box is a rectangle on the screen.
type box struct{ left, top, right, bottom float32 }

func boxOf(r image.Rectangle) box {
	return box{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

func (b box) width() float32  { return b.right - b.left }
func (b box) height() float32 { return b.bottom - b.top }

// at is the point at shares of the box's width and height, from its lower left.
func (b box) at(u, v float32) point { return point{b.left + u*b.width(), b.bottom - v*b.height()} }

// fitted is the largest box in the middle of b that has the proportions of two axes.
func (b box) fitted(x, y snapshot.Axis) box {
	across, up := float32(max(x.High-x.Low, 1)), float32(max(y.High-y.Low, 1))
	size := max(min(b.width()/across, b.height()/up), 1)
	left, top := b.left+(b.width()-size*across)/2, b.top+(b.height()-size*up)/2
	return box{left, top, left + size*across, top + size*up}
}

func (b box) grown(by float32) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

func (b box) rectangle() image.Rectangle {
	return image.Rect(int(round(b.left)), int(round(b.top)), int(round(b.right)), int(round(b.bottom)))
}

// paint is a colour with an opacity.
type paint struct {
	palette.RGB
	opacity float32
}

func solid(c palette.RGB) paint { return paint{c, 1} }

func newPen(typeset func(string, float32, bool) *image.RGBA) (*pen, error) {
	shader, err := ebiten.NewShader(inkShader)
	return &pen{shader: shader, labels: newLabels(typeset)}, err
}

// begin starts a panel on blank paper.
func (p *pen) begin(screen *ebiten.Image, bounds image.Rectangle, look scene.Look) {
	p.Look, p.screen, p.dense = look, screen, look.Pixel >= 1.5
	p.Pixel = max(look.Pixel, look.Type/12) // lines thicken with the type, for projectors
	p.clip(boxOf(bounds))
	p.fillBox(boxOf(bounds), solid(look.Paper))
}

// clip keeps what is drawn from now on inside b.
func (p *pen) clip(b box) {
	p.flush()
	p.clipped = p.screen.SubImage(b.rectangle()).(*ebiten.Image)
}

// flush draws the shapes so far.
func (p *pen) flush() {
	if len(p.indices) > 0 {
		p.clipped.DrawTrianglesShader32(p.vertices, p.indices, p.shader, nil)
	}
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

// finish draws the shapes so far, and all text over them. Text waits for this,
// because each change of shader costs a dozen calls to the browser.
func (p *pen) finish() {
	p.flush()
	for i := range p.texts {
		t := &p.texts[i]
		t.on.DrawImage(t.image, &t.how)
	}
	p.texts = p.texts[:0]
	p.labels.trim()
}

// quad adds a rectangle about centre, reaching ±along in the direction
// (cos, sin) and ±across at right angles to it. ink.kage explains shape.
func (p *pen) quad(centre point, cos, sin, along, across float32, c paint, shape [4]float32) {
	first := uint32(len(p.vertices))
	p.vertices = slices.Grow(p.vertices, 4)[:first+4]
	r, g, b := c.R*c.opacity, c.G*c.opacity, c.B*c.opacity
	for i := range uint32(4) {
		// Field by field, because WebAssembly copies a whole vertex by a call.
		v, x, y := &p.vertices[first+i], along*(float32(i&1*2)-1), across*(float32(i&2)-1)
		v.SrcX, v.SrcY, v.DstX, v.DstY = x, y, centre.x+x*cos-y*sin, centre.y+x*sin+y*cos
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = r, g, b, c.opacity
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = shape[0], shape[1], shape[2], shape[3]
	}
	p.indices = append(p.indices, first, first+1, first+2, first+1, first+3, first+2)
}

// line joins two points. Widths and radii are in CSS pixels throughout.
func (p *pen) line(a, b point, width float32, c paint) {
	dx, dy := b.x-a.x, b.y-a.y
	length := hypot(dx, dy)
	if !(length < math.MaxFloat32) {
		return // an end is undefined
	}
	cos, sin := float32(1), float32(0)
	if length > 0 {
		cos, sin = dx/length, dy/length
	}
	half := width * p.Pixel / 2
	p.quad(a.plus(dx/2, dy/2), cos, sin, length/2+half+1, half+1, c, [4]float32{length / 2, half})
}

// rule is a level or upright hairline, moved on to whole pixels to be sharp.
func (p *pen) rule(a, b point, c palette.RGB) {
	thick := max(1, round(p.Pixel))
	left, top := round(min(a.x, b.x)-thick/2), round(min(a.y, b.y)-thick/2)
	p.fillBox(box{left, top, left + round(abs(b.x-a.x)) + thick, top + round(abs(b.y-a.y)) + thick}, solid(c))
}

func (p *pen) path(points []point, width float32, c paint) {
	for i := 1; i < len(points); i++ {
		p.line(points[i-1], points[i], width, c)
	}
}

// dashes draws a path as a broken line.
func (p *pen) dashes(points []point, width float32, c paint) {
	const longest = 1e5
	dash, period := 3.5*p.Pixel, (6+width)*p.Pixel
	var phase float32
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		length := hypot(b.x-a.x, b.y-a.y)
		if !(length > 0 && length < longest) {
			continue
		}
		at := func(d float32) point { return a.plus((b.x-a.x)*d/length, (b.y-a.y)*d/length) }
		for start := -phase; start < length; start += period {
			if start+dash > 0 {
				p.line(at(max(start, 0)), at(min(start+dash, length)), width, c)
			}
		}
		phase = float32(math.Mod(float64(phase+length), float64(period)))
	}
}

func (p *pen) dot(at point, radius float32, c paint) { p.line(at, at, 2*radius, c) }

// ellipse draws an outline, and fills it with a share of the outline's opacity.
// Its radii are in device pixels, and the first lies along angle, anticlockwise
// as seen. Only the part within reach of the centre is drawn.
func (p *pen) ellipse(centre point, a, b, angle, reach, width, fill float32, c paint) {
	const thinnest, longest = 0.4, 1e5
	a, b = clamp(a, thinnest, longest), clamp(b, thinnest, longest)
	width *= p.Pixel
	sin, cos := math.Sincos(float64(angle))
	margin := width/2 + 1
	// The screen's y runs downwards.
	p.quad(centre, float32(cos), float32(-sin), min(a+margin, reach), min(b+margin, reach), c, [4]float32{a, b, width, fill})
}

// fill paints a convex polygon.
func (p *pen) fill(c paint, corners ...point) {
	first := uint32(len(p.vertices))
	for i, corner := range corners {
		p.vertices = append(p.vertices, ebiten.Vertex{
			DstX: corner.x, DstY: corner.y, Custom2: -1,
			ColorR: c.R * c.opacity, ColorG: c.G * c.opacity, ColorB: c.B * c.opacity, ColorA: c.opacity,
		})
		if i >= 2 {
			p.indices = append(p.indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

func (p *pen) fillBox(b box, c paint) { p.fill(c, b.at(0, 0), b.at(1, 0), b.at(1, 1), b.at(0, 1)) }

func (p *pen) outline(b box, c palette.RGB) {
	p.rule(b.at(0, 0), b.at(1, 0), c)
	p.rule(b.at(0, 1), b.at(1, 1), c)
	p.rule(b.at(0, 0), b.at(0, 1), c)
	p.rule(b.at(1, 0), b.at(1, 1), c)
}

// marker tells lanes apart without colour: a circle, a square, a triangle and
// a diamond for lanes a to d.
func (p *pen) marker(lane string, at point, radius float32, c paint) {
	var corners []point
	switch lane {
	case "b":
		corners = []point{{-0.75, -0.75}, {0.75, -0.75}, {0.75, 0.75}, {-0.75, 0.75}}
	case "c":
		corners = []point{{0, -1}, {1, 0.75}, {-1, 0.75}}
	case "d":
		corners = []point{{0, -1.1}, {1.1, 0}, {0, 1.1}, {-1.1, 0}}
	default:
		p.dot(at, radius, c)
		return
	}
	for i, corner := range corners {
		corners[i] = at.plus(corner.x*radius*p.Pixel, corner.y*radius*p.Pixel)
	}
	p.fill(c, corners...)
	p.path(append(corners, corners[0]), 1, c)
}
