package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// panel is a pair of axes with marks inside them.
type panel struct {
	title string
	x, y  axis
	marks []func(area)
	// written is where notes stand on the page.
	written []vg.Rectangle
}

// point is a place in the units of a panel's axes.
type point struct{ x, y float64 }

// area is the inside of a panel's axes.
type area struct {
	draw.Canvas
	*panel
	plot *plot.Plot
}

func (p *panel) add(mark func(area)) { p.marks = append(p.marks, mark) }

// draw puts the axes round a given rectangle, so that panels line up whatever their labels.
func (p *panel) draw(page draw.Canvas, inside vg.Rectangle) {
	axes := plot.New()
	axes.BackgroundColor = nil
	p.x.style(&axes.X)
	p.y.style(&axes.Y)
	outside := draw.Canvas{Canvas: page.Canvas, Rectangle: inside}
	for range 3 { // the room that labels take depends a little on the size
		got := axes.DataCanvas(outside)
		outside.Min, outside.Max = outside.Min.Add(inside.Min.Sub(got.Min)), outside.Max.Add(inside.Max.Sub(got.Max))
	}
	within := area{draw.Canvas{Canvas: page.Canvas, Rectangle: inside}, p, axes}
	for _, mark := range p.marks {
		mark(within)
	}
	page.SetLineStyle(draw.LineStyle{Color: ink, Width: 0.5})
	page.Stroke(inside.Path())
	axes.Draw(outside)

	heading := lettering(8)
	heading.XAlign = text.XCenter
	page.FillText(heading, vg.Point{X: inside.Min.X + side/2, Y: inside.Max.Y + 3}, fitted(heading, p.title, side+2*right))
}

func (a axis) style(on *plot.Axis) {
	on.Min, on.Max, on.Padding, on.Width, on.Color = a.low, a.high, 0, 0, color.Transparent
	if a.log {
		on.Scale = plot.LogScale{}
	}
	on.Label.TextStyle.Font, on.Label.Padding = lettering(7.5).Font, 2
	on.Label.Text = fitted(on.Label.TextStyle, a.label, side)
	on.Tick.Label.Font, on.Tick.Marker = lettering(7).Font, a
	on.Tick.Length, on.Tick.Width, on.Tick.Color = 3, 0.5, ink
}

// place finds points on the page, leaving out those that the axes cannot show.
func (a area) place(points ...point) (placed []vg.Point) {
	const far = 1e6 // sides away: clipping needs finite numbers
	for _, p := range points {
		if a.x.shows(p.x) && a.y.shows(p.y) {
			u, v := a.plot.X.Norm(p.x), a.plot.Y.Norm(p.y)
			placed = append(placed, vg.Point{X: a.X(min(max(u, -far), far)), Y: a.Y(min(max(v, -far), far))})
		}
	}
	return placed
}

func (a area) line(style draw.LineStyle, points []point) {
	if placed := a.place(points...); len(placed) > 1 {
		a.StrokeLines(style, a.ClipLinesXY(placed)...)
	}
}

// band fills the space within some spread above and below a line.
func (a area) band(colour color.Color, line []point, spread []float32) {
	outline := make([]point, 2*len(spread))
	for i, s := range spread {
		x, y := line[i].x, line[i].y
		outline[i] = point{x, min(max(y+float64(s), a.y.low), a.y.high)}
		outline[len(outline)-1-i] = point{x, min(max(y-float64(s), a.y.low), a.y.high)}
	}
	a.FillPolygon(colour, a.place(outline...))
}

func (a area) dot(colour color.Color, radius vg.Length, at point) {
	for _, placed := range a.place(at) {
		a.DrawGlyph(draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}, placed)
	}
}

// note writes just above a point, or failing that as near as it finds room.
func (a area) note(colour color.Color, at point, words string) {
	const gap, height = 2, 6
	style := lettering(height)
	style.Color = colour
	width := style.Width(words)
	for _, placed := range a.place(at) {
		for _, shift := range []vg.Point{
			{X: gap, Y: 1}, {X: -gap - width, Y: 1}, {X: gap, Y: -gap - height}, {X: -gap - width, Y: -gap - height},
			{X: -3*gap - 2*width, Y: 1}, {X: -3*gap - 2*width, Y: -gap - height},
		} {
			box := vg.Rectangle{Min: placed.Add(shift), Max: placed.Add(shift).Add(vg.Point{X: width, Y: height})}
			if a.Contains(box.Min) && a.Contains(box.Max) && !slices.ContainsFunc(a.written, func(old vg.Rectangle) bool { return overlap(old, box) }) {
				a.written = append(a.written, box)
				a.FillText(style, box.Min, words)
				return
			}
		}
	}
}

func overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}
