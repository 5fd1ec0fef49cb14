package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/picture/chart"
)

// panel is a pair of axes with marks inside them.
type panel struct {
	title string
	x, y  axis
	marks []func(area)
	// keys explain its marks, beyond the lanes' colours.
	keys []key
	// shaded marks a map of heights, in which the lanes' colours mean nothing.
	shaded bool
	// bare marks a drawing, which has no ticks.
	bare bool
}

// point is a place in the units of a panel's axes.
type point struct{ x, y float64 }

// area is the inside of a panel's axes.
type area struct {
	draw.Canvas
	*panel
	plot   *plot.Plot
	labels *chart.Labels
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
	room := chart.Box{X: float64(inside.Min.X), Y: float64(inside.Min.Y), Width: side, Height: side}
	within := area{draw.Canvas{Canvas: page.Canvas, Rectangle: inside}, p, axes, &chart.Labels{Room: room, Upwards: true}}
	for _, mark := range p.marks {
		mark(within)
	}
	page.SetLineStyle(draw.LineStyle{Color: ink, Width: 0.5})
	page.Stroke(inside.Path())
	if !p.bare {
		axes.Draw(outside)
	}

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
	var lower, upper []point
	for i, s := range spread {
		x, y := line[i].x, line[i].y
		lower, upper = append(lower, point{x, a.y.pin(y - float64(s))}), append(upper, point{x, a.y.pin(y + float64(s))})
	}
	a.between(colour, lower, upper)
}

// between fills the space between two lines.
func (a area) between(colour color.Color, lower, upper []point) {
	outline := slices.Clone(lower)
	slices.Reverse(outline)
	a.FillPolygon(colour, a.place(append(outline, upper...)...))
}

func (a area) dot(colour color.Color, radius vg.Length, at point) {
	for _, placed := range a.place(at) {
		a.DrawGlyph(draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}, placed)
	}
}

// marker is a dot that notes keep off.
func (a area) marker(colour color.Color, at point) {
	const radius = 1.6
	a.dot(colour, radius, at)
	for _, placed := range a.place(at) {
		a.labels.Avoid(float64(placed.X), float64(placed.Y), radius)
	}
}

// note writes beside a point, if there is room.
func (a area) note(colour color.Color, at point, words string) {
	const gap, height = 2, 6
	style := lettering(height)
	style.Color = colour
	for _, placed := range a.place(at) {
		if room, found := a.labels.Beside(float64(placed.X), float64(placed.Y), gap, float64(style.Width(words)), height+1); found {
			a.FillText(style, vg.Point{X: vg.Length(room.X), Y: vg.Length(room.Y)}, words)
		}
	}
}
