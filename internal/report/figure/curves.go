package figure

import (
	"image/color"

	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
)

// chart is a panel of curves against the number of samples.
type chart struct {
	title  string
	series []string
	log    bool
}

func charts(e *experiment.Experiment) []chart {
	all := []chart{{"Mean absolute error", []string{snapshot.Error, snapshot.TestError}, true}}
	if e.Tells(snapshot.Fields) {
		all = append(all,
			chart{"Number of fields", []string{snapshot.Fields}, false},
			chart{"Mean volume, share of domain", []string{snapshot.Volume}, true})
	}
	if len(e.Problem.Inputs) > 2 {
		all = append(all, chart{"Mean projections", []string{snapshot.Projections}, false})
	}
	return append(all,
		chart{"Weights", []string{snapshot.Weights}, false},
		chart{"Estimated squared error", []string{snapshot.Estimates}, true})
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

	for _, c := range charts(e) {
		p := &panel{title: c.title, x: axis{label: "samples", high: float64(max(e.Stop(), 1))}, y: openAxis("", c.log)}
		if c.series[0] == snapshot.Fields {
			p.y.include(0)
		}
		for _, name := range c.series {
			for _, lane := range e.Lanes {
				for _, s := range curves[lane.ID] {
					if s.Name == name {
						p.addCurve(s, laneColours[lane.ID], tested)
					}
				}
			}
		}
		if p.y.widen(0.06); len(p.marks) > 0 {
			panels = append(panels, p)
		}
	}
	if e.Sweep != nil {
		panels = append(panels, sweepPanel(done))
	}
	return panels, keys
}

// include makes room for a series, and gives its points. A band may run off the
// bottom of a logarithmic axis.
func (p *panel) include(s snapshot.Series) (line []point) {
	for i, y := range s.Y {
		line = append(line, point{float64(s.X[i]), float64(y)})
		p.x.include(float64(s.X[i]))
		p.y.include(float64(y))
	}
	for i, spread := range s.Spread {
		p.y.include(float64(s.Y[i] + spread))
		if !p.y.log || spread < s.Y[i]/2 {
			p.y.include(float64(s.Y[i] - spread))
		}
	}
	return line
}

// addCurve lets the online error step back where there is a test error.
func (p *panel) addCurve(s snapshot.Series, colour color.NRGBA, tested bool) {
	line, style := p.include(s), draw.LineStyle{Color: colour, Width: 0.9}
	if s.Name == snapshot.TestError {
		style.Dashes = dashed
	} else if s.Name == snapshot.Error && tested {
		style.Color, style.Width = faded(colour, 0.45), 0.4
	}
	p.add(func(a area) {
		a.band(faded(colour, 0.2), line, s.Spread)
		a.line(style, line)
		if len(line) == 1 {
			a.dot(colour, 1.5, line[0])
		}
		if s.Label != "" {
			a.note(colour, line[len(line)-1], s.Label)
		}
	})
	for _, optimum := range s.Optimum {
		best := float64(optimum)
		if p.y.log && best < 1e-20 {
			continue // 0, but for rounding
		}
		p.y.include(best)
		p.add(func(a area) {
			a.line(draw.LineStyle{Color: grey, Width: 0.6, Dashes: dotted}, []point{{a.x.low, best}, {a.x.high, best}})
		})
	}
}

func sweepPanel(done *task.Done) *panel {
	sweep := done.Experiment.Sweep
	p := &panel{title: "Error as " + sweep.Key + " varies", x: openAxis("fields", true), y: openAxis("", true)}
	for _, lane := range sweep.Lanes {
		s, colour := observe.Sweep(done.Report.Sweep, lane.ID), laneColours[lane.ID]
		line, style := p.include(s), draw.LineStyle{Color: colour, Width: 0.7}
		p.add(func(a area) {
			a.line(style, line)
			for i, spread := range s.Spread {
				x, y := line[i].x, line[i].y
				a.line(style, []point{{x, max(y-float64(spread), a.y.low)}, {x, y + float64(spread)}})
			}
			for i, at := range line {
				a.dot(colour, 1.6, at)
				a.note(ink, at, s.Notes[i])
			}
		})
	}
	p.x.widen(0.12)
	p.y.widen(0.12)
	return p
}
