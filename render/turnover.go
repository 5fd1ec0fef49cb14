package render

import (
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// drawTurnover shows births, deaths and the sample in hand. Shape tells them apart, and not colour alone.
func (r *Renderer) drawTurnover(area, frame box, turnover snapshot.Turnover, lane scene.Lane) {
	if len(turnover.Sample) == 0 {
		return
	}
	pen := r.pen
	for _, e := range turnover.Died {
		r.drawEllipse(frame, e, lane.Scale, 1.2, 0.3, paint{pen.Muted, e.Weight})
		pen.cross(frame.at(e.U, e.V), e.Weight)
	}
	bright := lane.Colour.Mix(pen.Paper, 0.1)
	for _, e := range turnover.Born {
		r.drawEllipse(frame, e, lane.Scale, 4.5, 0, paint{pen.Paper, e.Weight})
		r.drawEllipse(frame, e, lane.Scale, 1, 0.7, paint{bright, e.Weight})
		r.drawEllipse(frame, e, lane.Scale, 1.8, 0, paint{pen.Ink, e.Weight})
	}
	r.drawSample(frame.at(turnover.Sample[0].U, turnover.Sample[0].V))
	r.drawTurnoverKey(area, bright)
}

func (p *pen) cross(at point, opacity float32) {
	arm := 3 * p.Pixel
	for i, c := range []palette.RGB{p.Paper, p.Ink} {
		p.line(at.plus(-arm, -arm), at.plus(arm, arm), 3.6-2*float32(i), paint{c, opacity})
		p.line(at.plus(-arm, arm), at.plus(arm, -arm), 3.6-2*float32(i), paint{c, opacity})
	}
}

// drawTurnoverKey lies along the top of the map, so that the map need not move for it.
func (r *Renderer) drawTurnoverKey(area box, born palette.RGB) {
	pen := r.pen
	em := pen.Type
	entries := []struct {
		name string
		mark func(point)
	}{
		{"born", func(at point) {
			pen.ellipse(at, 0.5*em, 0.27*em, 0.7, em, 1, 1, solid(born))
			pen.ellipse(at, 0.5*em, 0.27*em, 0.7, em, 1.2, 0, solid(pen.Ink))
		}},
		{"died", func(at point) { pen.cross(at, 1) }},
		{"sample", r.drawSample},
	}
	width := 0.3 * em
	for i, entry := range entries {
		wider := width + 1.6*em + pen.measure(entry.name, false)
		if wider > area.width() {
			entries = entries[:i]
			break
		}
		width = wider
	}
	pen.fillBox(box{area.left, area.top, area.left + width, area.top + 1.4*em}, paint{pen.Paper, 0.88})
	at := point{area.left + 0.8*em, area.top + 0.7*em}
	for _, entry := range entries {
		entry.mark(at)
		pen.text(entry.name, at.plus(0.6*em, 0), style{colour: pen.Ink, anchor: toRight})
		at.x += 1.6*em + pen.measure(entry.name, false)
	}
}
