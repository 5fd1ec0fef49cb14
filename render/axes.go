package render

import (
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// body is a panel without its heading.
func (r *Renderer) body(p scene.Panel) box {
	b := boxOf(p.Bounds)
	if p.Title != "" {
		b.top += 1.9 * r.scene.Look.Type
	}
	return b
}

// plotArea is the part of a flat panel that lies inside its axes.
func (r *Renderer) plotArea(p scene.Panel) box {
	switch p.Kind {
	case scene.Arm:
		return r.armArea(p)
	case scene.World:
		return r.worldArea(p)
	}
	em, b := r.scene.Look.Type, r.body(p)
	b.top += 0.6 * em
	b.bottom -= 2.7 * em
	if r.squat(p) {
		b.bottom += 1.2 * em
	}
	if !r.isMap(p) {
		b.left += 4.2 * em
		b.right -= 1.1 * em
		return boxOf(b.rectangle())
	}
	// A map is square, with its colour bar beneath its axis.
	b.left += r.mapMargin()
	b.right -= 0.5 * em
	b.bottom -= 1.6 * em
	if r.layer(p.Lane, "").Tint.Name != "" {
		b.bottom -= keyRow * em
	}
	side := max(min(b.width(), b.height()), 1)
	left, top := b.left+(b.width()-side)/2, b.top+(b.height()-side)/2
	return boxOf(box{left, top, left + side, top + side}.rectangle())
}

// squat reports whether a panel of curves is too low to name its axis of samples.
func (r *Renderer) squat(p scene.Panel) bool {
	return p.Lane == "" && p.Kind != scene.Fit && p.Kind != snapshot.Sweep && float32(p.Bounds.Dy()) < 11*r.scene.Look.Type
}

// mapMargin is the room for the name and the ticks at a map's left.
func (r *Renderer) mapMargin() float32 {
	widest := 2
	if t := r.target(); t != nil && t.Inputs > 1 {
		// The ticks of a zoomed map would change its size as it moves.
		whole := snapshot.Window{}.Within(t.Window)
		for _, tick := range linear(t.Up.Part(whole.V, whole.Size)).ticks(mapTicks) {
			widest = max(widest, len([]rune(tick.label)))
		}
		if r.scene.Window.Side() < 1 {
			widest += 3
		}
	}
	return (1.6 + 0.6*float32(widest)) * r.scene.Look.Type
}

const mapTicks = 3

// axes draws ticks and names round an area, and with grid, rules across it.
func (p *pen) axes(area box, x, y scale, grid bool) {
	em := p.Type
	across, up := mapTicks, mapTicks
	if grid {
		across, up = int(area.width()/(5*em)), int(area.height()/(1.9*em))
	}
	muted := func(anchor point) style { return style{colour: p.Muted, anchor: anchor} }
	var widest float32
	for _, t := range y.ticks(up) {
		at := area.at(0, t.share)
		if grid {
			p.rule(at, area.at(1, t.share), p.Rule)
		} else {
			p.rule(at, at.plus(-0.25*em, 0), p.Muted)
		}
		p.text(t.label, at.plus(-0.4*em, 0), muted(toLeft))
		widest = max(widest, p.measure(t.label, false))
	}
	free := area.left - area.width() // where the last label ended
	for _, t := range x.ticks(across) {
		at, half := area.at(t.share, 0), p.measure(t.label, false)/2
		p.rule(at, at.plus(0, 0.25*em), p.Muted)
		if at.x-half >= free {
			p.text(t.label, at.plus(0, 0.25*em), muted(below))
			free = at.x + half + 0.3*em
		}
	}
	p.rule(area.at(0, 0), area.at(1, 0), p.Muted)
	p.text(p.shorten(x.Name, area.width(), false), area.at(0.5, 0).plus(0, 1.3*em), muted(below))
	if y.Name != "" {
		name := muted(toLeft)
		name.upright = true
		p.text(p.shorten(y.Name, area.height(), false), area.at(0, 0.5).plus(-widest-0.4*em, 0), name)
	}
}

// colourBar draws a scale of colours along a box, upwards if it is tall.
func (p *pen) colourBar(b box, colour func(share float32) palette.RGB) {
	const steps = 48
	for i := range steps {
		from, to := float32(i)/steps, float32(i+1)/steps
		step := box{b.at(from, 0).x, b.top, b.at(to, 0).x, b.bottom}
		if b.height() > b.width() {
			step = box{b.left, b.at(0, to).y, b.right, b.at(0, from).y}
		}
		p.fillBox(step, solid(colour((from+to)/2)))
	}
}

// drawHeading draws a panel's title, and the key to its lanes.
func (r *Renderer) drawHeading(p scene.Panel) {
	if p.Title == "" {
		return
	}
	pen, b := r.pen, boxOf(p.Bounds)
	em := pen.Type
	pen.clip(b)
	at := point{b.left + 0.4*em, b.top + em}
	heading := style{colour: pen.Ink, anchor: toRight, bold: true}
	if p.Lane != "" && p.Lane != scene.Target {
		heading.colour = r.scene.Lane(p.Lane).Colour
		pen.marker(p.Lane, at.plus(0.4*em, 0), 0.33*em/pen.Pixel, solid(heading.colour))
		at.x += 1.1 * em
	}
	title := pen.shorten(p.Title, b.right-at.x, true)
	pen.text(title, at, heading)
	if p.Lane == "" {
		r.drawKey(point{b.right - 0.4*em, at.y}, b.right-at.x-pen.measure(title, true)-em)
	}
}

// drawKey names the lanes, leftwards from a point. Where names do not fit it
// gives letters, and where those do not, nothing.
func (r *Renderer) drawKey(end point, room float32) {
	pen := r.pen
	gap := 1.9 * pen.Type
	for _, name := range []func(scene.Lane) string{
		func(l scene.Lane) string { return l.Name },
		func(l scene.Lane) string { return l.ID },
	} {
		var width float32
		for _, lane := range r.scene.Lanes {
			width += gap + pen.measure(name(lane), false)
		}
		if width > room {
			continue
		}
		at := end.plus(-width, 0)
		for _, lane := range r.scene.Lanes {
			pen.marker(lane.ID, at.plus(gap-0.6*pen.Type, 0), 0.3*pen.Type/pen.Pixel, solid(lane.Colour))
			pen.text(name(lane), at.plus(gap, 0), style{colour: pen.Ink, anchor: toRight})
			at.x += gap + pen.measure(name(lane), false)
		}
		return
	}
}
