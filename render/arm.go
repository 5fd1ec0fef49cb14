package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

var handErrors = logarithmic(snapshot.HandErrors)

// armArea is the frame in which an arm moves, above its key.
func (r *Renderer) armArea(p scene.Panel) box {
	b, a := r.body(p), r.layer(p.Lane, "").Arm
	b.bottom -= 1.5 * r.scene.Look.Type
	return b.fitted(a.Across, a.Up)
}

// drawArm draws a lane's arm over its workspace.
func (r *Renderer) drawArm(p scene.Panel) {
	s := r.layer(p.Lane, "")
	a := &r.layer(p.Lane, scene.Moving).Arm
	if len(a.Joints) == 0 {
		a = &s.Arm
	}
	if len(a.Joints) == 0 {
		return
	}
	pen, area, colour := r.pen, r.armArea(p), r.scene.Lane(p.Lane).Colour
	// unit is a hundredth of the arm's length, in CSS pixels.
	unit := area.width() / float32(a.Across.High-a.Across.Low) / 100 / pen.Pixel
	joints := pairs(snapshot.Path{Pairs: a.Joints}, area.at)
	tip, goal := joints[len(joints)-1], area.at(a.Goal[0], a.Goal[1])
	predicted := area.at(clamp(a.Predicted[0], 0, 1), clamp(a.Predicted[1], 0, 1))

	r.drawWorkspace(area, s.Arm.Ground)
	pen.dashes(pairs(snapshot.Path{Pairs: a.Route}, area.at), 1.2, paint{pen.Ink, 0.6})
	r.drawBody(joints, a.HasTool, unit, colour)
	trail := pairs(snapshot.Path{Pairs: a.Trail}, area.at)
	for i := 1; i < len(trail); i++ {
		if age := float32(i) / float32(len(trail)); hypot(trail[i].x-trail[i-1].x, trail[i].y-trail[i-1].y) > 0.1 {
			pen.line(trail[i-1], trail[i], max(1.2, unit*(0.4+0.8*age)), paint{colour.Mix(pen.Ink, 0.25), 0.15 + 0.7*age})
		}
	}
	pen.dashes([]point{tip, predicted}, 1, solid(colour))
	r.drawGoal(goal, max(9, 6.2*unit), a.Touches)
	r.drawPredicted(predicted, max(6, 4*unit), colour)
	r.drawHand(tip, max(2.5, 1.7*unit), colour)
	r.drawArmWords(p, area, a, colour)
}

// shadeOfError leaves small errors grey, so that the ground calms down as the arm learns.
func (r *Renderer) shadeOfError(share float32) palette.RGB {
	if !(share > 0) {
		share = 0
	}
	share = min(share, 1)
	return r.pen.Paper.Mix(r.pen.Rule, 0.35).Mix(palette.Errors.At(0.1+0.35*share), 0.52*share*share)
}

func (r *Renderer) drawWorkspace(area box, ground []snapshot.Point) {
	const across = snapshot.ArcSpots
	if len(ground) == 0 {
		return
	}
	pen, at := r.pen, func(i int) point { return area.at(ground[i].U, ground[i].V) }
	first := uint32(len(pen.vertices))
	for i, spot := range ground {
		c, here := r.shadeOfError(handErrors.of(spot.Height)), first+uint32(i)
		pen.vertices = append(pen.vertices, ebiten.Vertex{DstX: at(i).x, DstY: at(i).y, Custom2: -1, ColorR: c.R, ColorG: c.G, ColorB: c.B, ColorA: 1})
		if i >= across && i%across > 0 {
			pen.indices = append(pen.indices, here, here-1, here-across, here-1, here-across, here-across-1)
		}
	}
	edge := solid(pen.Rule.Mix(pen.Muted, 0.15))
	for i := 1; i < across; i++ {
		pen.line(at(i-1), at(i), 1.2, edge)
		pen.line(at(len(ground)-i-1), at(len(ground)-i), 1.2, edge)
	}
	for i := across; i < len(ground); i += across {
		if at(i).y-at(i+across-1).y > 1 || at(i-across).y-at(i-1).y > 1 { // else the arcs are whole circles
			pen.line(at(i-across), at(i), 1.2, edge)
			pen.line(at(i-1), at(i+across-1), 1.2, edge)
		}
	}
}

// drawBody draws the base, the links from thick to thin, the joints, and a tool.
func (r *Renderer) drawBody(joints []point, tool bool, unit float32, colour palette.RGB) {
	pen, links := r.pen, len(joints)-1
	if tool {
		links--
		pen.line(joints[links], joints[links+1], 2.8*unit+2, solid(pen.Paper))
		pen.line(joints[links], joints[links+1], 2.8*unit, solid(pen.Ink))
	}
	size := unit * pen.Pixel
	steel := solid(pen.Muted.Mix(pen.Paper, 0.25))
	pen.fill(steel, joints[0].plus(0, -5*size), joints[0].plus(0, 5*size), joints[0].plus(-11*size, 9*size), joints[0].plus(-11*size, -9*size))
	pen.line(joints[0].plus(-11.5*size, -12*size), joints[0].plus(-11.5*size, 12*size), 2.6*unit, solid(pen.Muted))
	for i := range links {
		width := unit * (8.5 - 4*float32(i)/float32(max(links-1, 2)))
		pen.line(joints[i], joints[i+1], width+2, solid(pen.Paper))
		pen.line(joints[i], joints[i+1], width, solid(colour))
		pen.dot(joints[i], 0.62*width+1, solid(pen.Paper))
		pen.dot(joints[i], 0.62*width, solid(colour.Mix(pen.Ink, 0.4)))
		pen.dot(joints[i], 0.24*width, solid(pen.Paper))
	}
}

func (r *Renderer) drawHand(at point, radius float32, colour palette.RGB) {
	r.pen.dot(at, radius+1.2, solid(r.pen.Paper))
	r.pen.dot(at, radius, solid(colour.Mix(r.pen.Ink, 0.55)))
}

func (r *Renderer) ring(at point, radius, width, fill float32, c paint) {
	radius *= r.pen.Pixel
	r.pen.ellipse(at, radius, radius, 0, math.MaxFloat32, width, fill, c)
}

func (r *Renderer) drawPredicted(at point, radius float32, colour palette.RGB) {
	r.ring(at, radius, 3.6, 0.45, paint{r.pen.Paper, 0.9})
	r.ring(at, radius, 1.6, 0.2, solid(colour))
}

// drawGoal draws cross-hairs, which close once the hand is there.
func (r *Renderer) drawGoal(at point, radius float32, touched bool) {
	pen := r.pen
	for _, d := range []point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		from, to := 0.75*radius*pen.Pixel, 1.45*radius*pen.Pixel
		pen.line(at.plus(from*d.x, from*d.y), at.plus(to*d.x, to*d.y), 1.6, solid(pen.Ink))
	}
	if touched {
		r.ring(at, radius, 2.4, 0, solid(pen.Ink))
	} else {
		r.ring(at, radius, 1, 0, paint{pen.Ink, 0.7})
	}
}

// drawArmWords says how near the hand is, and gives the key to the predicted hand and the ground.
func (r *Renderer) drawArmWords(p scene.Panel, area box, a *snapshot.Arm, colour palette.RGB) {
	pen, b := r.pen, r.body(p)
	em := pen.Type
	corner := point{b.left + 0.2*em, b.top + 0.8*em}
	state := style{colour: pen.Ink, anchor: toRight, bold: true}
	if a.Touches {
		pen.text("reached", corner, state)
	} else {
		at := pen.digits(words.Rounded(math.Round(100*float64(min(a.Miss, 9)))/100, 3), corner, state)
		pen.text(" to go", at, style{colour: pen.Muted, anchor: toRight})
	}
	if a.Blind {
		pen.text("eyes off", corner.plus(0, 1.3*em), style{colour: pen.Muted, anchor: toRight})
	}

	at := point{max(b.left, area.left-2*em) + 0.6*em, b.bottom - 0.7*em}
	right := min(b.right, area.right+2*em) - 0.2*em
	muted := style{colour: pen.Muted, anchor: toRight}
	low, high := words.Brief(handErrors.Low, 3), words.Brief(handErrors.High, 3)
	fits := func(texts ...string) bool {
		width := 5 * em
		for _, text := range texts {
			width += pen.measure(text, false)
		}
		return width < right-at.x
	}
	predicted, ground := "believed hand", handErrors.Name+" "+low
	if !fits(predicted, ground, high) {
		predicted, ground = "belief", "error "+low
	}
	r.drawPredicted(at, 0.35*em/pen.Pixel, colour)
	pen.text(predicted, at.plus(0.6*em, 0), muted)
	if !fits(predicted, ground, high) {
		return
	}
	end := right - pen.measure(high, false) - 0.3*em
	bar := box{max(at.x+pen.measure(predicted, false)+pen.measure(ground, false)+1.9*em, end-7*em), at.y - 0.25*em, end, at.y + 0.25*em}
	pen.colourBar(bar, r.shadeOfError)
	pen.text(ground, point{bar.left - 0.3*em, at.y}, style{colour: pen.Muted, anchor: toLeft})
	pen.text(high, point{bar.right + 0.3*em, at.y}, muted)
}
