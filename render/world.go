package render

import (
	"math"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// world is the moment that a lane's pictures show: that of slow motion, of an episode in motion, or of the run.
func (r *Renderer) world(lane string) *snapshot.World {
	for _, layer := range []string{scene.Focus, scene.Moving} {
		if w := &r.layer(lane, layer).World; len(w.Shapes) > 0 {
			return w
		}
	}
	return &r.layer(lane, "").World
}

// worldRow is the height, in ems, of the line of words above a world and of the one beneath it.
const worldRow = 1.5

// worldArea is the frame in which a world moves.
func (r *Renderer) worldArea(p scene.Panel) box {
	b, w, row := r.body(p), r.world(p.Lane), worldRow*r.scene.Look.Type
	return box{b.left, b.top + row, b.right, b.bottom - row}.fitted(w.Across, w.Up)
}

// drawWorld draws a lane's world, between how its episode stands and what its actions are worth.
func (r *Renderer) drawWorld(p scene.Panel) {
	w := r.world(p.Lane)
	if len(w.Shapes) == 0 {
		return
	}
	pen, area, lane := r.pen, r.worldArea(p), r.scene.Lane(p.Lane)
	across, up := linear(w.Across), linear(w.Up)
	unit := area.width() / float32(w.Across.High-w.Across.Low) / pen.Pixel
	pen.clip(area)
	for _, s := range w.Shapes {
		points := pairs(snapshot.Path{Pairs: s.Pairs}, func(x, y float32) point { return area.at(across.share(float64(x)), up.share(float64(y))) })
		c, width := paint{s.Tone.Colour(lane.Colour, pen.Ink, pen.Paper), s.Opacity}, max(s.Width*unit, 1)
		switch {
		case s.Filled:
			pen.fill(c, points...)
		case s.Dashed:
			pen.dashes(points, width, c)
		case len(points) == 1:
			pen.dot(points[0], width/2, c)
		default:
			pen.path(points, width, c)
		}
	}

	b, em := r.body(p), pen.Type
	pen.clip(b)
	room := area.grown(max(0, 22*em-area.width()) / 2)
	room.left, room.right = max(room.left, b.left+0.2*em), min(room.right, b.right-0.2*em)
	r.drawScores(room, area.top-worldRow/2*em, w)
	r.drawActionValues(room, area.bottom+worldRow/2*em, w.Actions, lane)
}

// drawScores sets an episode's scores from the right, as many as fit beside its title.
func (r *Renderer) drawScores(room box, y float32, w *snapshot.World) {
	pen, right := r.pen, room.right
	left := room.left + pen.measure(w.Title, false)
	pen.text(w.Title, point{room.left, y}, style{colour: pen.Muted, anchor: toRight})
	for _, score := range w.Scores {
		// Room for four digits keeps the names still while the numbers run.
		number := words.Typeset(math.Round(float64(score.Value)), 9)
		digits := max(pen.measureDigits(number, true), pen.measureDigits("−000", true))
		if right -= digits + pen.measure(score.Name, false) + 0.7*pen.Type; right < left {
			return
		}
		at := point{right + 0.5*pen.Type, y}
		pen.text(score.Name, at, style{colour: pen.Muted, anchor: toRight})
		pen.digits(number, at.plus(pen.measure(score.Name, false)+0.2*pen.Type, 0), style{colour: pen.Ink, anchor: toRight, bold: true})
	}
}

// drawActionValues gives each action's sign, with its value if there is room, and marks the chosen one.
func (r *Renderer) drawActionValues(room box, y float32, actions []snapshot.Action, lane scene.Lane) {
	pen, em := r.pen, r.pen.Type
	each := min(room.width()/float32(len(actions)), 5.6*em)
	at := point{room.left + (room.width()-each*float32(len(actions)))/2, y}
	for _, a := range actions {
		how, value := style{colour: pen.Muted, anchor: toRight}, " "+words.Typeset(math.Round(10*float64(a.Value))/10, 3)
		if each < 4.2*em {
			value = ""
		}
		if a.Chosen {
			how.colour = pen.Ink
			pen.line(at.plus(0.7*em, 0), at.plus(each-0.7*em, 0), 1.25*em/pen.Pixel, paint{lane.Colour, 0.18})
		}
		pen.digits(a.Symbol+value, at.plus((each-pen.measureDigits(a.Symbol+value, false))/2, 0), how)
		at.x += each
	}
}

// showsPolicy reports whether a map's ground is the chosen action.
func (r *Renderer) showsPolicy(s *snapshot.Snapshot) bool {
	return len(s.Policy) > 0 && r.scene.Beneath == scene.ShowAction
}

// drawPolicy colours a map by the action that is chosen at each place, a run of equal ones at a time.
func (r *Renderer) drawPolicy(frame box, s *snapshot.Snapshot) {
	const side, step = snapshot.PolicySide, 1.0 / (snapshot.PolicySide - 1)
	for cell := 0; cell < len(s.Policy); {
		first, action := cell, s.Policy[cell]
		for cell++; cell%side > 0 && s.Policy[cell] == action; {
			cell++
		}
		u, v := (float32(first%side)-0.5)*step, (float32(first/side)-0.5)*step
		low, high := frame.at(u, v), frame.at(u+float32(cell-first)*step, v+step)
		if action >= 0 {
			r.pen.fillBox(box{low.x, high.y, high.x, low.y}, solid(snapshot.ActionColour(int(action), len(s.World.Actions), r.pen.Paper)))
		}
	}
}

// drawEpisode draws, over a map, the signs of the chosen actions and the path that has led to the present state.
func (r *Renderer) drawEpisode(frame box, s *snapshot.Snapshot, w *snapshot.World) {
	const side = snapshot.PolicySide
	pen := r.pen
	signs := int(clamp(frame.width()/(2.3*pen.Type), 3, 12))
	for k := 0; k < signs*signs && len(s.Policy) > 0; k++ {
		u, v := (float32(k%signs)+0.5)/float32(signs), (float32(k/signs)+0.5)/float32(signs)
		if action := s.Policy[int(v*side)*side+int(u*side)]; action >= 0 {
			pen.text(s.World.Actions[int(action)].Symbol, frame.at(u, v), style{colour: pen.Muted.Mix(pen.Ink, 0.4), anchor: point{0.5, 0.5}})
		}
	}
	// The latest steps stand out, or a balancing pole's path would be a blot.
	const recent = 30
	var age int
	for _, piece := range w.Path {
		age += len(piece.Pairs) / 2
	}
	for _, piece := range w.Path {
		points := pairs(piece, frame.at)
		for i, at := range points {
			age--
			fresh := max(0, 1-float32(age)/recent)
			pen.line(points[max(i-1, 0)], at, 1+0.8*fresh, paint{pen.Ink, 0.45 + 0.55*fresh})
			if age == 0 {
				r.drawSample(at)
			}
		}
	}
}

// drawPolicyKey says which colour is which action: by name, or by sign where the names do not fit.
func (r *Renderer) drawPolicyKey(room box, y float32, actions []snapshot.Action) {
	pen, em := r.pen, r.pen.Type
	for _, named := range []bool{true, false} {
		var labels []string
		width := -0.6 * em
		for _, a := range actions {
			labels = append(labels, map[bool]string{true: a.Name, false: a.Symbol}[named])
			width += pen.measure(labels[len(labels)-1], false) + 1.6*em
		}
		if named && width > room.width() {
			continue
		}
		x := room.left + (room.width()-width)/2
		for i, label := range labels {
			swatch := box{x, y - 0.38*em, x + 0.76*em, y + 0.38*em}
			pen.fillBox(swatch, solid(snapshot.ActionColour(i, len(actions), pen.Paper)))
			pen.outline(swatch, pen.Rule.Mix(pen.Muted, 0.3))
			pen.text(label, point{x + em, y}, style{colour: pen.Muted, anchor: toRight})
			x += pen.measure(label, false) + 1.6*em
		}
		return
	}
}
