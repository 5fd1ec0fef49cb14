package figure

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/summary"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/picture/chart"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
)

// curvePanel is a panel of curves against the number of samples.
type curvePanel struct {
	title  string
	series []string
	log    bool
}

var allCurves = []curvePanel{
	{"Return", []string{snapshot.Return}, false},
	{"Mean absolute error", []string{snapshot.Error, snapshot.TestError}, true},
	{"Number of fields", []string{snapshot.Fields}, false},
	{"Mean volume, share of domain", []string{snapshot.Volume}, true},
	{"Mean projections", []string{snapshot.Projections}, false},
	{"Weights", []string{snapshot.Weights}, false},
	{"Estimated squared error", []string{snapshot.Estimates}, true},
}

// curvePanels gives the chosen panels that have a curve to show.
func curvePanels(done *task.Done) (panels []*panel) {
	e := done.Experiment
	curves := map[string][]snapshot.Series{}
	var tested bool
	for _, lane := range e.Lanes {
		curves[lane.ID] = observe.Curves(done.Experiment, lane, summary.OfLane(done.Outcomes, lane.ID))
		tested = tested || slices.ContainsFunc(curves[lane.ID], func(s snapshot.Series) bool { return s.Name == snapshot.TestError })
	}
	heights := observe.New(e).Target().Height
	for _, c := range allCurves {
		if !chosen(e, c.series[0]) {
			continue
		}
		if c.series[0] == snapshot.Error && e.Problem.Classes != nil {
			c.title, c.log = "Share of wrong answers", false
		}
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
			panels = append(panels, p.changed(e).banded(e))
		}
	}
	return panels
}

// changed marks the samples over which the target changes, if it does.
func (p *panel) changed(e *experiment.Experiment) *panel {
	s := e.Problem.Schedule
	if !e.Problem.Changes() || s.Change >= e.Stop() {
		return p
	}
	style := draw.LineStyle{Color: ink, Width: 0.6, Dashes: dotted}
	p.keys = append(p.keys, key{label: "the target changes", line: style})
	p.add(func(a area) {
		for _, sample := range []int{s.Change, s.Change + s.Over} {
			a.line(style, []point{{float64(sample), a.y.low}, {float64(sample), a.y.high}})
		}
	})
	return p
}

// banded explains a panel's bands, if it has any.
func (p *panel) banded(e *experiment.Experiment) *panel {
	if runs := len(e.Seeds()); runs > 1 {
		p.keys = append(p.keys, key{label: "± 1 s.d. over " + words.Count(runs, "run"), line: draw.LineStyle{Color: faded(grey, 0.3), Width: 6}})
	}
	return p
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
		p.keys = append(p.keys, key{label: "test error", line: draw.LineStyle{Color: grey, Width: 0.9, Dashes: dashed}})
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
		p.keys = append(p.keys, key{label: cmp.Or(map[string]string{snapshot.Return: "solved"}[s.Name], "optimum"), line: draw.LineStyle{Color: grey, Width: 0.9, Dashes: dotted}})
		p.add(func(a area) {
			a.line(draw.LineStyle{Color: grey, Width: 0.6, Dashes: dotted}, []point{{a.x.low, best}, {a.x.high, best}})
		})
	}
}
