package figure

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/snapshot"
)

var paper = palette.Hex(0xffffff)

func opaque(c palette.RGB) color.NRGBA {
	return color.NRGBA{uint8(255 * c.R), uint8(255 * c.G), uint8(255 * c.B), 255}
}

func rgb(c color.NRGBA) palette.RGB {
	return palette.Hex(uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B))
}

// worldPanel draws a lane's world as its episode stands. The drawing has no scale, so the panel has no axes.
func worldPanel(r *run.Run, w snapshot.World) *panel {
	p := &panel{title: r.Lane.Kind.Label + ": " + w.Title, x: axisOf(w.Across), y: axisOf(w.Up), bare: true}
	width := p.x.high - p.x.low
	spare := (width - p.y.high + p.y.low) / 2 // the panel is square
	p.y.low, p.y.high = p.y.low-spare, p.y.high+spare
	p.add(func(a area) {
		for _, s := range w.Shapes {
			var places []point
			for pair := range slices.Chunk(s.Pairs, 2) {
				places = append(places, point{float64(pair[0]), float64(pair[1])})
			}
			colour := faded(opaque(s.Tone.Colour(rgb(laneColours[r.Lane.ID]), rgb(ink), paper)), float64(s.Opacity))
			style := draw.LineStyle{Color: colour, Width: max(0.4, vg.Length(float64(s.Width)/width*side))}
			switch {
			case s.Filled:
				a.FillPolygon(colour, a.ClipPolygonXY(a.place(places...)))
			case s.Dashed:
				style.Dashes = dashed
				a.line(style, places)
			case len(places) <= 2:
				a.capsule(style, places[0], places[len(places)-1])
			default:
				a.line(style, places)
			}
		}
	})
	return p
}

// capsule is a line with round ends, which gonum/plot does not have.
func (a area) capsule(style draw.LineStyle, from, to point) {
	const corners = 16
	ends := a.place(from, to)
	heading := math.Atan2(to.y-from.y, to.x-from.x)
	var outline []vg.Point
	for end, centre := range ends {
		for i := range corners + 1 {
			sin, cos := math.Sincos(heading + math.Pi*(0.5+float64(end)+float64(i)/corners))
			outline = append(outline, centre.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(style.Width/2)))
		}
	}
	a.FillPolygon(style.Color, a.ClipPolygonXY(outline))
}

// withPolicy puts the chosen actions beneath a map's marks, and the episode's path over them, if it is a world's.
func (p *panel) withPolicy(r *run.Run, s *snapshot.Snapshot) *panel {
	const n = snapshot.PolicySide
	if len(s.Policy) == 0 {
		return p
	}
	if p.title = r.Lane.Kind.Label + ": policy"; len(s.Ellipses)+len(s.Paths) > 0 {
		p.title += "; " + r.Lane.Kind.Noun + " of " + s.World.Actions[r.Experiment.View.Action].Name
	}
	shade := func(action int) color.NRGBA {
		return opaque(snapshot.ActionColour(action, len(s.World.Actions), paper))
	}
	for i, action := range s.World.Actions {
		p.keys = append(p.keys, key{label: action.Name, line: draw.LineStyle{Color: shade(i), Width: 6}})
	}
	path := draw.LineStyle{Color: ink, Width: 0.7}
	p.keys = append(p.keys, key{label: "the latest episode", line: path})
	p.marks = slices.Insert(p.marks, 0, func(a area) {
		picture := image.NewNRGBA(image.Rect(0, 0, n, n))
		for i, action := range s.Policy {
			if picture.Set(i%n, n-1-i/n, color.White); action >= 0 {
				picture.Set(i%n, n-1-i/n, shade(int(action)))
			}
		}
		a.DrawImage(a.Rectangle, picture)
	})
	p.add(func(a area) {
		var line []point
		for _, piece := range s.World.Path {
			line = a.onMapAll(piece.Pairs)
			a.line(path, line)
		}
		if end := line[len(line)-1]; a.Contains(a.place(end)[0]) {
			a.dot(ink, 1.8, end)
		}
	})
	return p
}
