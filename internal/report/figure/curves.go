package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/picture/chart"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
)

// measure is a panel of curves against the number of samples.
type measure struct {
	title  string
	series []string
	log    bool
}

func measures(e *experiment.Experiment) []measure {
	all := []measure{{"Mean absolute error", []string{snapshot.Error, snapshot.TestError}, true}}
	if e.Tells(snapshot.Fields) {
		all = append(all,
			measure{"Number of fields", []string{snapshot.Fields}, false},
			measure{"Mean volume, share of domain", []string{snapshot.Volume}, true})
	}
	if len(e.Problem.Inputs) > 2 {
		all = append(all, measure{"Mean projections", []string{snapshot.Projections}, false})
	}
	return append(all,
		measure{"Weights", []string{snapshot.Weights}, false},
		measure{"Estimated squared error", []string{snapshot.Estimates}, true})
}

// curvePanels gives the panels that have a curve to show, and their legend.
func curvePanels(done *task.Done) (panels []*panel, keys []key) {
	e := done.Experiment
	curves := map[string][]snapshot.Series{}
	var tested, optimal bool
	for _, lane := range e.Lanes {
		keys = append(keys, key{e.LaneName(lane), draw.LineStyle{Color: laneColours[lane.ID], Width: 1.5}})
		curves[lane.ID] = observe.Curves(lane, run.OfLane(done.Outcomes, lane.ID))
		for _, s := range curves[lane.ID] {
			tested, optimal = tested || s.Name == snapshot.TestError, optimal || len(s.Optimum) > 0
		}
	}
	if tested {
		keys = append(keys, key{"test error", draw.LineStyle{Color: grey, Width: 0.9, Dashes: dashed}})
	}
	if len(e.Problem.Inputs) == 1 && e.Problem.Data == nil {
		keys = append(keys, key{"target", targetLine})
	}
	if optimal {
		keys = append(keys, key{"optimum", draw.LineStyle{Color: grey, Width: 0.9, Dashes: dotted}})
	}
	if runs := len(e.Seeds()); runs > 1 {
		keys = append(keys, key{"± 1 s.d. over " + words.Count(runs, "run"), draw.LineStyle{Color: faded(grey, 0.3), Width: 6}})
	}

	heights := observe.New(e).Target().Height
	for _, c := range measures(e) {
		p := &panel{title: c.title, x: axis{label: "samples", high: float64(max(e.Stop(), 1))}, y: openAxis("", c.log)}
		if c.series[0] == snapshot.Fields {
			p.y.include(0)
		}
		var shown []snapshot.Series
		for _, name := range c.series {
			for _, lane := range e.Lanes {
				for _, s := range curves[lane.ID] {
					if s.Name == name {
						p.addCurve(s, laneColours[lane.ID], tested)
						shown = append(shown, s)
					}
				}
			}
		}
		p.y.hold(chart.Upright(shown, c.log, heights))
		if p.y.widen(0.06); len(p.marks) > 0 {
			panels = append(panels, p)
		}
	}
	if e.Sweep != nil {
		panels = append(panels, sweepPanel(done))
	}
	return panels, keys
}

// trace gives a series' points, and the edges of its band. What lies beyond the axis runs along its edge.
func (a area) trace(s snapshot.Series) (line, lower, upper []point) {
	for i, y := range s.Y {
		x := float64(s.X[i])
		line = append(line, point{x, a.y.pin(float64(y))})
		if i < len(s.Spread) {
			low, high := chart.Band(s, i, a.y.log)
			lower, upper = append(lower, point{x, a.y.pin(low)}), append(upper, point{x, a.y.pin(high)})
		}
	}
	return line, lower, upper
}

// addCurve lets the online error step back where there is a test error.
func (p *panel) addCurve(s snapshot.Series, colour color.NRGBA, tested bool) {
	style := draw.LineStyle{Color: colour, Width: 0.9}
	if s.Name == snapshot.TestError {
		style.Dashes = dashed
	} else if s.Name == snapshot.Error && tested {
		style.Color, style.Width = faded(colour, 0.45), 0.4
	}
	p.add(func(a area) {
		line, lower, upper := a.trace(s)
		a.between(faded(colour, 0.2), lower, upper)
		a.line(style, line)
		if len(line) == 1 {
			a.dot(colour, 1.5, line[0])
		}
		for _, stray := range chart.Strays(s, chart.Range{Low: a.y.low, High: a.y.high}) {
			a.note(colour, line[stray.Index], stray.Text)
		}
		if s.Label != "" {
			a.note(colour, line[len(line)-1], s.Label)
		}
	})
	for _, optimum := range s.Optimum {
		best := float64(optimum)
		p.add(func(a area) {
			a.line(draw.LineStyle{Color: grey, Width: 0.6, Dashes: dotted}, []point{{a.x.low, best}, {a.x.high, best}})
		})
	}
}

func sweepPanel(done *task.Done) *panel {
	sweep := done.Experiment.Sweep
	p := &panel{title: "Error as " + sweep.Key + " varies", x: openAxis("fields", true), y: openAxis("", true)}
	var notes []func(area) // they keep off the markers of all lanes
	for _, lane := range sweep.Lanes {
		s, colour := observe.Sweep(done.Report.Sweep, lane.ID), laneColours[lane.ID]
		style := draw.LineStyle{Color: colour, Width: 0.7}
		p.x.hold(chart.Hold(true, s.X...))
		p.y.hold(chart.Upright([]snapshot.Series{s}, true, snapshot.Axis{}))
		p.add(func(a area) {
			line, lower, upper := a.trace(s)
			a.line(style, line)
			for i := range lower {
				a.line(style, []point{lower[i], upper[i]})
			}
			for _, at := range line {
				a.marker(colour, at)
			}
		})
		notes = append(notes, func(a area) {
			line, _, _ := a.trace(s)
			for _, i := range chart.EndsFirst(len(line)) {
				a.note(colour, line[i], s.Notes[i])
			}
		})
	}
	p.marks = append(p.marks, notes...)
	p.x.widen(0.12)
	p.y.widen(0.12)
	return p
}
