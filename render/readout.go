package render

import (
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/snapshot"
)

// drawReadout gives the curves' values at the sample under the pointer.
func (r *Renderer) drawReadout(area box, curves []curve, place func(c curve, i int) point) {
	type row struct {
		curve
		text string
	}
	pen := r.pen
	em, wanted := pen.Type, r.scene.Readout.U*float32(r.target().Total)
	var rows []row
	var sample float32
	x := area.at(r.scene.Readout.U, 0).x
	for _, c := range curves {
		i, _ := slices.BinarySearch(c.X, wanted)
		if c.earlier || i == len(c.X) {
			continue
		}
		at := place(c, i)
		sample, x = c.X[i], at.x
		pen.dot(at, 4.5, solid(pen.Paper))
		pen.dot(at, 3, solid(c.lane.Colour))
		rows = append(rows, row{c, readout(c, i)})
	}
	pen.rule(point{x, area.top}, point{x, area.bottom}, pen.Muted)
	if len(rows) == 0 {
		return
	}

	lineHeight := 1.3 * em
	rows = rows[:min(len(rows), max(1, int(area.height()/lineHeight)-1))]
	heading := "at " + words.Brief(float64(sample), 7)
	width := pen.measure(heading, false)
	for _, row := range rows {
		width = max(width, pen.measure(row.text, false)+em)
	}
	width += em
	card := box{x + 0.6*em, area.top, x + 0.6*em + width, area.top + lineHeight*float32(len(rows)+1) + 0.3*em}
	if card.right > area.right {
		card.left = max(area.left, x-0.6*em-width)
		card.right = card.left + width
	}
	pen.finish() // the card covers labels too
	pen.fillBox(card, paint{pen.Paper, 0.94})
	pen.outline(card, pen.Rule)
	at := point{card.left + 0.5*em, card.top + 0.8*em}
	pen.text(heading, at, style{colour: pen.Muted, anchor: toRight})
	for _, row := range rows {
		at.y += lineHeight
		pen.marker(row.lane.ID, at.plus(0.35*em, 0), 0.28*em/pen.Pixel, solid(row.lane.Colour))
		pen.text(row.text, at.plus(em, 0), style{colour: pen.Ink, anchor: toRight})
	}
}

func readout(c curve, i int) string {
	digits := 3
	if c.Name == snapshot.Fields {
		digits = 5
	}
	text := words.Brief(float64(c.Y[i]), digits)
	if i < len(c.Spread) {
		text += " ± " + words.Brief(float64(c.Spread[i]), 2)
	}
	switch {
	case c.Name == snapshot.TestError:
		return text + " test"
	case c.Label != "":
		return text + "  " + c.Label
	}
	return text
}
