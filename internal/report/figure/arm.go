package figure

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
)

// armPanel shows a lane's arm on its way to its goal, over its model's error in grey.
func armPanel(r *run.Run, s snapshot.Arm) *panel {
	colour := laneColours[r.Lane.ID]
	p := &panel{title: r.Lane.Kind.Label + ": " + words.Rounded(float64(s.Miss), 2) + " from its goal", x: axisOf(s.Across), y: axisOf(s.Up)}
	spare := (p.y.high - p.y.low - p.x.high + p.x.low) / 2 // the panel is square
	frame := area{panel: &panel{x: p.x, y: p.y}}
	p.x.low, p.x.high = p.x.low-spare, p.x.high+spare
	if s.Blind {
		p.title += ", blind"
	}
	scale := snapshot.HandErrors
	p.keys = append(p.keys, key{label: "model's error, " + words.Exact(scale.Low) + " (light) to " + words.Exact(scale.High), line: draw.LineStyle{Color: shade(0.5), Width: 6}})
	p.keys = append(p.keys, key{label: "trail; + goal; ○ believed hand", line: draw.LineStyle{Color: ink, Width: 0.5}})
	p.add(func(a area) {
		along := frame.onMapAll
		for i := snapshot.ArcSpots; i < len(s.Ground); i++ {
			if i%snapshot.ArcSpots == 0 {
				continue
			}
			var corners []point
			for _, k := range []int{i, i - 1, i - 1 - snapshot.ArcSpots, i - snapshot.ArcSpots, i} {
				corners = append(corners, frame.onMap(float64(s.Ground[k].U), float64(s.Ground[k].V)))
			}
			grey := shade(math.Log(float64(s.Ground[i].Height)/scale.Low) / math.Log(scale.High/scale.Low))
			a.FillPolygon(grey, a.place(corners...))
			a.line(draw.LineStyle{Color: grey, Width: 0.3}, corners) // or seams show
		}
		a.line(draw.LineStyle{Color: ink, Width: 0.4, Dashes: dotted}, along(s.Route))
		a.line(draw.LineStyle{Color: ink, Width: 0.5}, along(s.Trail))
		joints := along(s.Joints)
		if s.HasTool {
			a.line(draw.LineStyle{Color: ink, Width: 1.2}, joints[len(joints)-2:])
			joints = joints[:len(joints)-1]
		}
		a.line(draw.LineStyle{Color: colour, Width: 2.4}, joints)
		for _, joint := range joints[:len(joints)-1] {
			a.dot(colour, 2.2, joint)
			a.dot(color.White, 0.9, joint)
		}
		for _, at := range a.place(along(s.Predicted[:])...) {
			a.DrawGlyph(draw.GlyphStyle{Color: colour, Radius: 3, Shape: draw.RingGlyph{}}, at)
		}
		for _, at := range a.place(along(s.Goal[:])...) {
			a.DrawGlyph(draw.GlyphStyle{Color: ink, Radius: 4.5, Shape: draw.PlusGlyph{}}, at)
		}
	})
	return p
}

// shade is the grey of a share of the scale of errors, and white for NaN.
func shade(share float64) color.Gray {
	if math.IsNaN(share) {
		return color.Gray{255}
	}
	return color.Gray{uint8(244 - 100*min(max(share, 0), 1))}
}
