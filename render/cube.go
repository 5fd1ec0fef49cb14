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
)

//go:embed solid.kage
var solidShader []byte

// figure is an ellipsoid as the camera sees it, in pixels. Its outline has the radii
// a and b, the first along (cos, sin) with y upwards. solid.kage explains its depths.
type figure struct {
	*snapshot.Solid
	centre            point
	a, b, cos, sin    float32
	depth, bulge      float32
	alongA, alongB    float32
	lowest, uppermost float32 // its reach along h
}

// see gives a direction of the cube as seen: to the right, upwards, and towards the viewer.
func (c *camera) see(d [3]float32) [3]float32 {
	right, away := c.turn(d[0], d[1])
	return [3]float32{right, away*c.sinTilt + d[2]*c.cosTilt, d[2]*c.sinTilt - away*c.cosTilt}
}

// figure projects an ellipsoid, drawn at a share of its size.
func (c *camera) figure(e *snapshot.Solid, size float32) figure {
	// The arms' products, as seen, add up to the inverse of the ellipsoid's metric.
	var xx, xy, yy, xz, yz, zz, hh float64
	for _, arm := range e.Arms {
		d, scale := c.see(arm), float64(size*c.zoom)
		x, y, z := scale*float64(d[0]), scale*float64(d[1]), scale*float64(d[2])
		xx, xy, yy, xz, yz, zz, hh = xx+x*x, xy+x*y, yy+y*y, xz+x*z, yz+y*z, zz+z*z, hh+float64(arm[2])*float64(arm[2])
	}
	const thinnest = 0.6
	mean, spread := (xx+yy)/2, math.Sqrt((xx-yy)*(xx-yy)/4+xy*xy)
	a, b := math.Sqrt(max(mean+spread, thinnest*thinnest)), math.Sqrt(max(mean-spread, thinnest*thinnest))
	double := (xx - yy) / 2 / max(spread, math.SmallestNonzeroFloat64) // the cosine of twice the angle
	sin, cos := math.Copysign(math.Sqrt(max(1-double, 0)/2), xy), math.Sqrt(max(1+double, 0)/2)
	alongA, alongB := (xz*cos+yz*sin)/a, (yz*cos-xz*sin)/b
	tall := size * float32(math.Sqrt(hh))
	return figure{
		Solid: e, centre: c.project(e.Centre[0], e.Centre[1], e.Centre[2]),
		a: float32(a), b: float32(b), cos: float32(cos), sin: float32(sin),
		depth: c.zoom * c.see([3]float32{e.Centre[0] - 0.5, e.Centre[1] - 0.5, e.Centre[2] - 0.5})[2],
		bulge: float32(math.Sqrt(max(zz-alongA*alongA-alongB*alongB, 0))), alongA: float32(alongA), alongB: float32(alongB),
		lowest: e.Centre[2] - tall, uppermost: e.Centre[2] + tall,
	}
}

// legibleSize halves the share of their size at which ellipsoids are drawn until they
// would cover a face of the cube only so many times over. More would be a solid block, and slow to draw.
func legibleSize(solids []snapshot.Solid, size float32) float32 {
	const mostLayers, mostHalvings = 40, 8
	faces := make([]float32, len(solids)) // the largest section of each
	for i, e := range solids {
		var squares [3]float32
		for k, arm := range &e.Arms {
			squares[k] = arm[0]*arm[0] + arm[1]*arm[1] + arm[2]*arm[2]
		}
		faces[i] = math.Pi * sqrt(max(squares[0]*squares[1], squares[0]*squares[2], squares[1]*squares[2]))
	}
	for range mostHalvings {
		var layers float32
		for _, face := range faces {
			layers += min(face*size*size, 1)
		}
		if layers <= mostLayers {
			break
		}
		size /= 2
	}
	return size
}

// figures projects all ellipsoids, the farthest first: Ebiten has no depth buffer.
func (c *camera) figures(solids []snapshot.Solid, size float32) []*figure {
	all, sorted := make([]figure, len(solids)), make([]*figure, len(solids))
	// Each key is a depth, then a place in all. Numbers sort without the calls that WebAssembly makes dear.
	const stepsPerPixel = 256
	keys := make([]int64, len(solids))
	for i := range solids {
		all[i] = c.figure(&solids[i], size)
		keys[i] = int64(all[i].depth*stepsPerPixel)<<32 | int64(i)
	}
	slices.Sort(keys)
	for i, key := range keys {
		sorted[i] = &all[uint32(key)]
	}
	return sorted
}

// solid adds an ellipsoid's quad, for solid.kage. Only the part within reach of its centre is drawn.
func (p *pen) solid(f *figure, reach float32, c paint) {
	first := len(p.vertices)
	p.quad(f.centre, f.cos, -f.sin, min(f.a+1, reach), min(f.b+1, reach), paint{}, [4]float32{f.alongA, f.alongB, f.bulge, f.depth})
	for i := range p.vertices[first:] {
		v := &p.vertices[first+i]
		v.SrcX, v.SrcY = v.SrcX/f.a, -v.SrcY/f.b
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = c.R, c.G, c.B, c.opacity
	}
}

// drawCube draws a lane's ellipsoids in the domain of three inputs, cut by the slice that its map shows.
func (r *Renderer) drawCube(p scene.Panel) {
	pen, s, lane, cube := r.pen, r.layer(p.Lane, ""), r.scene.Lane(p.Lane), r.layer(p.Lane, "").Cube
	if cube.Height.Name == "" {
		return // the snapshot is from before the cube was asked for
	}
	em, area, marks := pen.Type, r.body(p), linear(cube.Height).ticks(2)
	var widest float32
	for _, t := range marks {
		widest = max(widest, pen.measure(t.label, false))
	}
	area.left += widest + 1.6*em
	area.right -= 0.8 * em
	area.top += 0.3 * em
	area.bottom -= 1.5 * em
	if s.Tint.Name != "" {
		area.bottom -= keyRow * em
	}
	c := aimAtBox(r.scene.Camera, area, 1)
	r.drawFloor(c, cube.Across, cube.Up)
	r.drawEdges(c, cube.Level, false)

	size := legibleSize(cube.Solids, lane.Scale)
	figures := c.figures(cube.Solids, size)
	if size != lane.Scale {
		pen.text("drawn at "+words.Brief(100*float64(size), 2)+"%", r.body(p).at(1, 1), style{colour: pen.Muted, anchor: point{1, 0}})
	}
	r.drawSolids(c, s, lane, figures, 0, cube.Level)
	r.drawPlane(c, s, p.Lane)
	r.drawSolids(c, s, lane, figures, cube.Level, 1)
	r.drawEdges(c, cube.Level, true)

	foot := c.leftmost()
	if tall := c.zoom * c.cosTilt; tall > 3*em {
		for _, t := range marks {
			pen.text(t.label, foot.plus(-0.3*em, -tall*t.share), style{colour: pen.Muted, anchor: toLeft})
		}
		pen.text(pen.shorten(cube.Height.Name, tall, false), foot.plus(-widest-0.3*em, -tall/2), style{colour: pen.Muted, anchor: toLeft, upright: true})
	}
	u, v := c.near()
	r.drawTintKey(area, min(c.project(u, v, 0).y+2.6*em, area.bottom+2.1*em), s)
}

// drawEdges draws the cube's edges that lie behind its content, or those before it.
func (r *Renderer) drawEdges(c camera, level float32, front bool) {
	pen := r.pen
	nearU, nearV := c.near()
	corners, ink := []point{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}, paint{pen.Muted, 0.5}
	for i, at := range corners[:4] {
		next, nearest := corners[i+1], at.x == nearU && at.y == nearV
		if nearest == front {
			pen.line(c.project(at.x, at.y, 0), c.project(at.x, at.y, 1), 1, ink)
		}
		if front {
			pen.line(c.project(at.x, at.y, 1), c.project(next.x, next.y, 1), 1, ink)
		}
		// The slice's edges.
		if (nearest || next == point{nearU, nearV}) == front {
			pen.line(c.project(at.x, at.y, level), c.project(next.x, next.y, level), 1.6, solid(pen.Ink))
		}
	}
}

// drawPlane draws the slice where it lies, with the map's ground on the part that the map shows.
func (r *Renderer) drawPlane(c camera, s *snapshot.Snapshot, lane string) {
	w := s.Window
	place := func(u, v float32) point { return c.project(w.U+u*w.Side(), w.V+v*w.Side(), s.Cube.Level) }
	r.drawGround(lane, r.ground(s), 0.45, place)
}

// drawSolids draws what lies between two levels.
func (r *Renderer) drawSolids(c camera, s *snapshot.Snapshot, lane scene.Lane, figures []*figure, low, high float32) {
	pen := r.pen
	pen.flush()
	colour := r.tinted(s, lane.Colour.Mix(palette.Hex(0xffffff), 0.2))
	for _, f := range figures {
		if f.uppermost <= low || f.lowest >= high {
			continue
		}
		// Haze tells near from far, unless colours are to be read.
		shade := colour(f.Value)
		if s.Tint.Name == "" {
			shade = shade.Mix(pen.Paper, clamp(0.22-0.32*f.depth/c.zoom, 0, 0.5))
		}
		pen.solid(f, hypot(f.centre.x-c.centre.x, f.centre.y-c.centre.y)+c.zoom, paint{shade, min(1, 2*f.Weight*f.Weight+0.1)})
	}
	if corner := pen.clipped.Bounds().Min; len(pen.indices) > 0 {
		pen.clipped.DrawTrianglesShader32(pen.vertices, pen.indices, r.solidShader, &ebiten.DrawTrianglesShaderOptions{Uniforms: map[string]any{
			"Centre": []float32{c.centre.x - float32(corner.X), c.centre.y - float32(corner.Y)}, "Side": c.zoom, "Slab": []float32{low, high},
			"U": c.see([3]float32{1, 0, 0}), "V": c.see([3]float32{0, 1, 0}), "H": c.see([3]float32{0, 0, 1}),
		}})
	}
	pen.vertices, pen.indices = pen.vertices[:0], pen.indices[:0]
}
