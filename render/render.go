// Package render draws snapshots with Ebiten: surfaces, fields and curves.
//
// The page lays out empty slots and describes them in a Scene. A Renderer draws
// a panel into each slot, and draws it again only when something in it has
// changed. It knows snapshots, and no learner.
package render

import (
	"image"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// Renderer holds the latest snapshots and draws them.
type Renderer struct {
	scene     scene.Scene
	snapshots map[string]*snapshot.Snapshot
	pen       *pen
	mesh      *mesh
	maps      map[string]*ebiten.Image
	// shades is the part of the target's heights over which colours run.
	shades                    scale
	groundShader, solidShader *ebiten.Shader
	// stale tells which of the scene's panels must be drawn again, and turn which of them has waited longest.
	stale []urgency
	turn  int
	// wipe asks for a blank screen, and warm tells that the shaders have been used.
	wipe, warm bool
}

// urgency is how soon a panel must be drawn.
type urgency int

const (
	never urgency = iota
	soon          // it has a new snapshot, which nobody misses for a frame
	now           // it follows a hand, or a body moves in it
)

func (r *Renderer) mark(panel int, changed bool, u urgency) {
	if changed {
		r.stale[panel] = max(r.stale[panel], u)
	}
}

// New makes a renderer. It has no font: typeset must draw a line of text in
// white on nothing, at a size in pixels.
func New(typeset func(text string, size float32, bold bool) *image.RGBA) (*Renderer, error) {
	p, err := newPen(typeset)
	if err != nil {
		return nil, err
	}
	m, err := newMesh()
	if err != nil {
		return nil, err
	}
	r := &Renderer{snapshots: map[string]*snapshot.Snapshot{}, pen: p, mesh: m, maps: map[string]*ebiten.Image{}}
	if r.groundShader, err = ebiten.NewShader(groundShader); err != nil {
		return nil, err
	}
	r.solidShader, err = ebiten.NewShader(solidShader)
	return r, err
}

// SetScene says what to draw, and where.
func (r *Renderer) SetScene(s scene.Scene) {
	old := r.scene
	r.scene = s
	if !s.SameLayout(old) {
		r.stale, r.wipe = make([]urgency, len(s.Panels)), true
		return
	}
	for i, p := range s.Panels {
		switch p.Kind {
		case scene.Surface:
			r.mark(i, s.Camera != old.Camera || s.Cursor != old.Cursor || r.isMap(p) && s.Window != old.Window, now)
		case scene.Arm, scene.World:
		case scene.Cube:
			r.mark(i, s.Camera != old.Camera, now)
		case scene.Map, scene.Line:
			r.mark(i, s.Cursor != old.Cursor || s.Window != old.Window, now)
		default:
			r.mark(i, s.Readout != old.Readout, now)
		}
	}
}

// SetSnapshot stores an encoded snapshot under one of the keys that package
// scene lists. No bytes remove it.
func (r *Renderer) SetSnapshot(key string, data []byte) error {
	old := r.layer(key, "")
	delete(r.snapshots, key)
	if len(data) > 0 {
		s, err := snapshot.Decode(data)
		if err != nil {
			return err
		}
		if r.snapshots[key] = s; key == scene.Target {
			r.shades = linear(s.Shades())
		}
	}
	lane, layer, _ := strings.Cut(key, ".")
	// A run's curves gain a point far less often than it sends a snapshot.
	curvesRest := layer == "" && sameCurves(old, r.layer(key, ""))
	for i, p := range r.scene.Panels {
		if layer == scene.Moving {
			r.mark(i, p.Lane == lane && (p.Kind == scene.Arm || p.Kind == scene.World), now)
			r.mark(i, p.Lane == lane && p.Kind == scene.Map && len(r.layer(lane, "").Policy) > 0, soon)
			continue
		}
		shared := p.Lane == "" && layer != scene.Focus && (!curvesRest || p.Kind == scene.Fit)
		r.mark(i, key == scene.Target || p.Lane == lane || shared, soon)
	}
	return nil
}

// Draw brings the screen up to date. The screen must keep its pixels between
// calls, or else be drawn with all set.
//
// Once a deadline has passed, panels that can wait are left for the next call, so that a slow
// device still answers its user. Draw reports whether any were.
func (r *Renderer) Draw(screen *ebiten.Image, all bool, deadline time.Time) (behind bool) {
	if !r.warm {
		r.warmUp(screen)
	}
	if all = r.follow() || all || r.wipe; all {
		screen.Clear()
		for i := range r.stale {
			r.stale[i] = now
		}
	}
	behind = r.eachDue(deadline, func(p scene.Panel) { r.drawPanel(screen, p) })
	r.pen.finish()
	r.wipe = false
	return behind
}

// warmUp draws a speck with each of the usual shaders. The browser compiles them at their first use,
// and can do that while the learners are still being downloaded.
func (r *Renderer) warmUp(screen *ebiten.Image) {
	speck, blank := []ebiten.Vertex{{}, {DstX: 2}, {DstY: 2}}, ebiten.NewImage(1, 1)
	defer blank.Deallocate()
	for _, shader := range []*ebiten.Shader{r.pen.shader, r.mesh.shader, r.groundShader} {
		screen.DrawTrianglesShader32(speck, []uint32{0, 1, 2}, shader, &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{blank}})
	}
	screen.DrawImage(blank, &ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: true})
	r.wipe, r.warm = true, true
}

// eachDue visits the panels that cannot wait. Of those that can it visits one, and more until the deadline.
func (r *Renderer) eachDue(deadline time.Time, visit func(scene.Panel)) (behind bool) {
	for i, u := range r.stale {
		if u == now {
			visit(r.scene.Panels[i])
			r.stale[i] = never
		}
	}
	first := true
	for range r.stale {
		if r.turn %= len(r.stale); r.stale[r.turn] == soon {
			if !first && time.Now().After(deadline) {
				return true
			}
			visit(r.scene.Panels[r.turn])
			r.stale[r.turn], first = never, false
		}
		r.turn++
	}
	return false
}

// Locate finds the place (u, v) under a pixel of a map, a line or a curve.
func (r *Renderer) Locate(panel int, x, y float32) (u, v float32) {
	if panel < 0 || panel >= len(r.scene.Panels) {
		return -1, -1
	}
	area := r.plotArea(r.scene.Panels[panel])
	return (x - area.left) / area.width(), (area.bottom - y) / area.height()
}

func (r *Renderer) drawPanel(screen *ebiten.Image, p scene.Panel) {
	const smallest = 40
	if min(p.Bounds.Dx(), p.Bounds.Dy()) < smallest {
		return
	}
	r.pen.begin(screen, p.Bounds, r.scene.Look)
	if r.target() == nil {
		return
	}
	switch p.Kind {
	case scene.Surface:
		if r.isMap(p) {
			r.drawMap(p)
		} else {
			r.drawSurface(p)
		}
	case scene.Map:
		r.drawMap(p)
	case scene.Cube:
		r.drawCube(p)
	case scene.Line:
		r.drawLine(p)
	case scene.Arm:
		r.drawArm(p)
	case scene.World:
		r.drawWorld(p)
	case scene.Fit:
		if r.classes() != nil {
			r.drawConfusions(p)
		} else {
			r.drawFit(p)
		}
	default:
		r.drawCurves(p)
	}
	r.drawHeading(p)
}

func (r *Renderer) target() *snapshot.Snapshot { return r.snapshots[scene.Target] }

// layer is one of a lane's snapshots, or an empty one.
func (r *Renderer) layer(lane, layer string) *snapshot.Snapshot {
	if layer != "" {
		lane += "." + layer
	}
	if s := r.snapshots[lane]; s != nil {
		return s
	}
	return &snapshot.Snapshot{}
}
