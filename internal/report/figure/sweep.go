package figure

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/picture/chart"
	"fieldlab/internal/picture/snapshot"
)

// Sweep is one chart of errors, with a series for each lane.
type Sweep struct {
	// Measure names the upright axis, unless the Title does.
	Title, Measure string
	Series         []snapshot.Series
}

// Sweeps draws charts side by side, on one scale of errors. Their lanes and seeds are the experiment's.
func Sweeps(e *experiment.Experiment, format Format, sweeps ...Sweep) ([]byte, error) {
	return compose(e, sweepPanels(e, sweeps...), format)
}

func sweepPanels(e *experiment.Experiment, sweeps ...Sweep) (panels []*panel) {
	errors := openAxis("", !sweeps[0].Series[0].Linear)
	for _, sweep := range sweeps {
		across, series := chart.Across(sweep.Series)
		errors.hold(chart.Upright(series, errors.log, snapshot.Axis{}))
		p := &panel{title: sweep.Title, x: sweptAxis(across, series[0].Along)}
		// Bands lie under all lines, and notes keep off the markers of all lanes.
		var lines, notes []func(area)
		for i, s := range series {
			style := draw.LineStyle{Color: laneColours[e.Lanes[i].ID], Width: 0.8}
			if s.Level {
				style.Dashes = dashed
				p.keys = append(p.keys, key{label: "not swept", line: draw.LineStyle{Color: grey, Width: 0.8, Dashes: dashed}})
			}
			p.add(func(a area) {
				_, lower, upper := a.trace(s)
				a.between(faded(laneColours[e.Lanes[i].ID], 0.2), lower, upper)
			})
			lines = append(lines, func(a area) {
				line, _, _ := a.trace(s)
				a.line(style, line)
				for _, at := range line {
					if !s.Level {
						a.marker(style.Color, at)
					}
				}
			})
			notes = append(notes, func(a area) {
				line, _, _ := a.trace(s)
				for _, k := range chart.EndsFirst(len(s.Notes)) {
					a.note(style.Color, line[k], s.Notes[k])
				}
			})
		}
		p.marks = append(append(p.marks, lines...), notes...)
		panels = append(panels, p.banded(e))
	}
	errors.widen(0.1)
	for i, p := range panels {
		p.y = errors
		p.y.label = sweeps[i].Measure
	}
	return panels
}

// sweptAxis marks each swept value, and labels those for which there is room.
func sweptAxis(r chart.Range, along snapshot.Along) axis {
	a := axis{label: along.Name, low: r.Low, high: r.High, log: r.Log}
	var scale plot.Normalizer = plot.LinearScale{}
	if a.log {
		scale = plot.LogScale{}
	}
	free := vg.Length(-side)
	for i, at := range along.At {
		tick := plot.Tick{Value: float64(at)}
		middle, half := vg.Length(side*scale.Normalize(a.low, a.high, tick.Value)), lettering(7).Width(along.Labels[i])/2
		if middle-half >= free {
			tick.Label, free = along.Labels[i], middle+half+2
		}
		a.marks = append(a.marks, tick)
	}
	return a
}
