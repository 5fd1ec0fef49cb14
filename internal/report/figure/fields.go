package figure

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
)

// fieldPanels shows the target, and what each lane's first run made of it.
func fieldPanels(done *task.Done) (panels []*panel) {
	e, observer := done.Experiment, observe.New(done.Experiment)
	target := observer.At(e.Stop()).Target()
	flat := target.Inputs == 1
	// With one input the target stands behind each lane, and needs a panel only if asked for.
	if chosen(e, scene.Target) && e.View.World() == nil && (!flat || e.View.ChoosesPanels()) {
		panels = append(panels, targetPanel(target))
	}
	fit := fitPanel(target)
	for _, r := range done.Firsts {
		s := observer.Run(r, map[bool]int{false: observe.Coarse, true: observe.Fine}[e.Problem.Classes != nil])
		if s.Height = target.Height; !flat {
			s.Height = target.Shades()
		}
		var own []*panel
		if chosen(e, scene.Arm) && e.View.HasArm() {
			own = append(own, armPanel(r, s.Arm))
		}
		acts := e.View.World() != nil
		if chosen(e, scene.World) && acts {
			own = append(own, worldPanel(r, s.World))
		}
		// A learner without shapes has only its answers to show.
		shapes := acts || !flat && (len(s.Paths) > 0 || r.Lane.Draw > 0)
		if chosen(e, scene.Surface) || chosen(e, scene.Map) && !shapes {
			own = append(own, answerPanel(r, target, s))
		}
		if chosen(e, scene.Map) && shapes {
			own = append(own, shapePanel(r, s).withPolicy(r, s).withClasses(s, 0.9))
		}
		if chosen(e, scene.Fit) && s.Classes.Confusions != nil {
			own = append(own, confusionPanel(r.Lane.Kind.Label, &s.Classes, laneColours[r.Lane.ID]))
		}
		for _, p := range own {
			if r.Failure != "" {
				p.title = fmt.Sprintf("%s: diverged at sample %d", r.Lane.Kind.Label, r.Seen()+1)
			}
			if len(e.Lanes) > 1 && e.LaneName(r.Lane) != r.Lane.Kind.Label {
				p.title = "(" + r.Lane.ID + ") " + p.title
			}
		}
		panels = append(panels, own...)
		fit.add(func(a area) { a.fit(s.Points, laneColours[r.Lane.ID]) })
	}
	if chosen(e, scene.Fit) && e.Problem.Data != nil && e.Problem.Classes == nil {
		panels = append(panels, fit)
	}
	return panels
}

// counted names a run's learner, with its number of fields if it has any.
func counted(r *run.Run) string {
	if r.Lane.Kind.Noun == "" {
		return r.Lane.Kind.Label
	}
	return r.Lane.Kind.Label + ": " + words.Count(r.Shown().Learner.Summary().Fields, strings.TrimSuffix(r.Lane.Kind.Noun, "s"))
}

func targetPanel(target *snapshot.Snapshot) *panel {
	if target.Inputs > 1 && target.Classes.Names != nil {
		return classPanel("Target", target)
	} else if target.Inputs > 1 {
		return heightMap("Target", target)
	}
	p := &panel{title: "Target", x: axisOf(target.Across), y: axisOf(target.Height), shaded: true}
	p.add(func(a area) { a.profile(target, &snapshot.Snapshot{Points: target.Points}, ink) })
	return p
}

func answerPanel(r *run.Run, target, s *snapshot.Snapshot) *panel {
	if target.Inputs > 1 && target.Classes.Names != nil {
		return classPanel(r.Lane.Kind.Label, s)
	} else if target.Inputs > 1 {
		name := r.Lane.Kind.Label
		if r.Acting() != nil {
			name += "'s values"
		}
		return heightMap(name, &snapshot.Snapshot{Across: s.Across, Up: s.Up, Height: s.Height, Side: s.Side, Heights: s.Heights})
	}
	p := &panel{title: counted(r), x: axisOf(s.Across), y: axisOf(s.Height)}
	if len(target.Heights) > 0 {
		p.keys = []key{{label: "target", line: targetLine}}
	}
	p.add(func(a area) { a.profile(target, s, laneColours[r.Lane.ID]) })
	return p
}

func shapePanel(r *run.Run, s *snapshot.Snapshot) *panel {
	p, colour := &panel{title: counted(r), x: axisOf(s.Across), y: axisOf(s.Up), keys: tintKeys(s.Tint)}, laneColours[r.Lane.ID]
	if s.Classes.Names != nil { // A lane's colour would pass for a class's.
		colour = faded(ink, 0.6)
	}
	if r.Lane.Drawn != nil {
		p.title += ", one tree's drawn"
	}
	if len(s.Paths) > 0 {
		p.add(func(a area) { a.cells(s.Paths, colour, tinted(s, color.NRGBA{})) })
		return p
	}
	if r.Lane.Draw != 1 {
		p.title += fmt.Sprintf(" at %.0f%% size", 100*r.Lane.Draw)
	}
	p.add(func(a area) { a.ellipses(s.Ellipses, r.Lane.Draw, tinted(s, colour)) })
	return p
}

func fitPanel(target *snapshot.Snapshot) *panel {
	p := &panel{title: "Predicted against actual", x: axisOf(target.Height), y: axisOf(target.Height)}
	p.x.label, p.y.label = "actual "+p.x.label, "predicted"
	p.add(func(a area) {
		a.line(draw.LineStyle{Color: grey, Width: 0.5, Dashes: dashed}, []point{{a.x.low, a.y.low}, {a.x.high, a.y.high}})
	})
	return p
}

// fit shows the held-out rows, which come first, or without any the training rows.
func (a area) fit(rows []snapshot.Point, colour color.NRGBA) {
	for _, row := range rows {
		if row.HeldOut == rows[0].HeldOut {
			a.dot(faded(colour, 0.5), 0.9, point{float64(row.Height), a.y.pin(float64(row.Predicted))})
		}
	}
}

func axisOf(a snapshot.Axis) axis { return axis{label: a.Name, low: a.Low, high: a.High} }

func (a axis) at(share float64) float64 { return a.low + share*(a.high-a.low) }

// onMap turns a snapshot's place into a point.
func (a area) onMap(u, v float64) point { return point{a.x.at(u), a.y.at(v)} }

// onMapAll does so for places that are given as pairs.
func (a area) onMapAll(pairs []float32) (line []point) {
	for pair := range slices.Chunk(pairs, 2) {
		line = append(line, a.onMap(float64(pair[0]), float64(pair[1])))
	}
	return line
}

func heightMap(name string, target *snapshot.Snapshot) *panel {
	shades := target.Shades()
	low, high := shades.Low, shades.High
	shade := func(height float32) color.Color {
		if math.IsNaN(float64(height)) {
			return color.White
		}
		return opaque(palette.Heights.At(float32((float64(height) - low) / (high - low))))
	}
	p := &panel{
		title: fmt.Sprintf("%s: %s (dark) to %s", name, words.Typeset(low, 3), words.Typeset(high, 3)),
		x:     axisOf(target.Across), y: axisOf(target.Up), shaded: true,
	}
	p.add(func(a area) {
		if n := target.Side; n > 0 {
			picture := image.NewNRGBA(image.Rect(0, 0, n, n))
			for i, height := range target.Heights {
				picture.Set(i%n, n-1-i/n, shade(height))
			}
			a.DrawImage(a.Rectangle, picture)
		}
		for _, row := range target.Points {
			if !target.Window.Hides(row) {
				a.dot(shade(row.Height), 1.2, a.onMap(float64(row.U), float64(row.V)))
			}
		}
	})
	return p
}

func (a area) ellipses(ellipses []snapshot.Ellipse, size float64, colour func(value float32) color.NRGBA) {
	const corners = 40
	outline := make([]point, corners+1)
	for _, e := range ellipses {
		sin, cos := math.Sincos(float64(e.Angle))
		for i := range outline {
			across, along := math.Sincos(2 * math.Pi * float64(i) / corners)
			along, across = size*float64(e.A)*along, size*float64(e.B)*across
			outline[i] = a.onMap(float64(e.U)+along*cos-across*sin, float64(e.V)+along*sin+across*cos)
		}
		a.line(draw.LineStyle{Color: faded(colour(e.Value), float64(e.Weight)), Width: 0.3}, outline)
	}
}

func (a area) cells(cells []snapshot.Path, colour color.NRGBA, inside func(value float32) color.NRGBA) {
	for _, cell := range cells {
		outline := a.onMapAll(cell.Pairs)
		if fill := inside(cell.Value); fill.A > 0 {
			a.FillPolygon(fill, a.place(outline...))
		}
		a.line(draw.LineStyle{Color: colour, Width: 0.3}, outline)
	}
}

var targetLine = draw.LineStyle{Color: ink, Width: 0.5}

// profile is the view of one input: the confidence band, the samples, the
// target, the local models, and their mixed prediction.
func (a area) profile(target, s *snapshot.Snapshot, colour color.NRGBA) {
	across := func(heights []float32) (line []point) {
		for i, height := range heights {
			line = append(line, point{a.x.at(float64(i) / float64(len(heights)-1)), float64(height)})
		}
		return line
	}
	prediction := across(s.Heights)
	a.band(faded(colour, 0.15), prediction, s.Confidence)
	for _, sample := range s.Points {
		a.dot(faded(grey, 0.7), 0.7, point{a.x.at(float64(sample.U)), float64(sample.Height)})
	}
	a.line(targetLine, across(target.Heights))
	// As in the page, a few models stand out over a paler mix.
	few := len(s.Paths) > 1 && len(s.Paths) <= 12
	if few {
		a.line(draw.LineStyle{Color: faded(colour, 0.45), Width: 2.2}, prediction)
	}
	for _, model := range s.Paths {
		var line []point
		for pair := range slices.Chunk(model.Pairs, 2) {
			line = append(line, point{a.x.at(float64(pair[0])), float64(pair[1])})
		}
		if few {
			a.line(draw.LineStyle{Color: colour, Width: 0.7}, line)
		} else {
			a.line(draw.LineStyle{Color: faded(colour, 0.55*float64(model.Weight)), Width: 0.4}, line)
		}
	}
	if !few {
		a.line(draw.LineStyle{Color: colour, Width: 1.1}, prediction)
	}
}
