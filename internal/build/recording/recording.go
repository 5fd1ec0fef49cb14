// Package recording records the first seconds of a run of two inputs, small enough for the page to play
// while its WebAssembly arrives. web/src/stage/playback.ts declares the same types, and draws them.
package recording

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/chart"
	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
	"fieldlab/internal/report/observe"
)

const (
	// A frame comes after each of so many samples, up to the last: over three seconds at the opening run's speed.
	gap, last = 1000, 17000
	// side is the number of grid points along each axis.
	side = 41
)

// Recording is a target, and its lanes at some samples.
type Recording struct {
	Side    int       `json:"side"`
	Target  []byte    `json:"target"`
	Across  Axis      `json:"across"`
	Up      Axis      `json:"up"`
	Height  Axis      `json:"height"`
	Samples Axis      `json:"samples"`
	Ends    [2]string `json:"ends"`
	// Colours are the scales of heights, as 256 triples of bytes: a surface's, and a map's in each theme.
	Colours map[string][]byte `json:"colours"`
	Frames  []Frame           `json:"frames"`
}

// Axis has its ticks by their labels, each at a share of its length.
type Axis struct {
	Name  string             `json:"name"`
	Ticks map[string]float64 `json:"ticks"`
}

// Frame is one moment. Its Axes are the upright ones of the curves, by the series' names.
type Frame struct {
	Sample int             `json:"sample"`
	Lanes  []Lane          `json:"lanes"`
	Axes   map[string]Axis `json:"axes"`
}

// Lane is one learner at one moment.
type Lane struct {
	Fields int      `json:"fields"`
	MAE    *float64 `json:"mae"`
	// Heights are 0 on uncovered ground. Elsewhere their axis runs from 28 to 228.
	Heights []byte `json:"heights"`
	// Ellipses have six bytes each: u and v from −0.1 to 1.1, each radius r as 24·log₂(r) + 230,
	// the angle from 0 to π, and the weight.
	Ellipses []byte `json:"ellipses"`
	// Curves are pairs of thousandths of their axes.
	Curves map[string][]int `json:"curves"`
}

// Make runs a link, and gives its recording as gzipped JSON.
func Make(link string) ([]byte, error) {
	e, err := new(experiment.Resolver).Parse(link)
	if err != nil {
		return nil, err
	}
	var runs []*run.Run
	for _, lane := range e.Lanes {
		r, err := run.New(e, lane, e.Seeds()[0])
		if err != nil {
			return nil, err
		}
		runs = append(runs, r)
	}
	observer := observe.New(e)
	target := observer.Target()
	recording := Recording{
		Side: side, Target: heights(target, target.Height),
		Across: evenAxis(target.Across, 3), Up: evenAxis(target.Up, 3), Height: evenAxis(target.Height, 3),
		Samples: evenAxis(snapshot.Axis{Name: "samples", High: float64(e.Samples())}, 5),
		Ends:    [2]string{words.Brief(target.Height.Low, 3), words.Brief(target.Height.High, 3)},
		Colours: map[string][]byte{
			"surface": triples(palette.Heights), "light": triples(palette.MapOn(palette.Hex(0xffffff)).Heights), "dark": triples(palette.MapOn(palette.Hex(0)).Heights),
		},
	}
	// The first samples change the most, so their frames come sooner.
	for sample := 0; sample <= last; sample += min(gap, max(250, sample)) {
		recording.Frames = append(recording.Frames, frameAt(sample, runs, observer, target.Height))
	}
	var zipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zipped, gzip.BestCompression) // the level is valid
	err = errors.Join(json.NewEncoder(w).Encode(recording), w.Close())
	return zipped.Bytes(), err
}

func frameAt(sample int, runs []*run.Run, observer *observe.Observer, height snapshot.Axis) Frame {
	frame := Frame{Sample: sample, Axes: map[string]Axis{}}
	var pictures []*snapshot.Snapshot
	series := map[string][]snapshot.Series{}
	for _, r := range runs {
		r.Advance(sample, math.MaxInt64)
		s, measured := observer.Run(r, side), r.Measure(0)
		pictures = append(pictures, s)
		frame.Lanes = append(frame.Lanes, Lane{measured.Fields, measured.MAE, heights(s, height), ellipses(s), map[string][]int{}})
		for _, one := range s.Series {
			series[one.Name] = append(series[one.Name], one)
		}
	}
	for _, name := range []string{snapshot.Error, snapshot.Fields, snapshot.Volume} {
		upright := chart.Upright(series[name], name != snapshot.Fields, height).Rounded()
		if !upright.Log {
			upright.Low = 0
		}
		share := func(value float64) float64 { return (value - upright.Low) / (upright.High - upright.Low) }
		if frame.Axes[name] = evenAxis(snapshot.Axis{Low: upright.Low, High: upright.High}, 5); upright.Log {
			share = func(value float64) float64 { return math.Log(value/upright.Low) / math.Log(upright.High/upright.Low) }
			frame.Axes[name] = Axis{Ticks: label(ticks.Powers(upright.Low, upright.High, 1, 1, 3), share)}
		}
		for i, s := range pictures {
			for _, one := range s.Series {
				for k := 0; k < len(one.X) && one.Name == name; k++ {
					frame.Lanes[i].Curves[name] = append(frame.Lanes[i].Curves[name], 1000*int(one.X[k])/s.Total, int(1000*share(float64(one.Y[k]))))
				}
			}
		}
	}
	return frame
}

func evenAxis(a snapshot.Axis, most float64) Axis {
	values, _ := ticks.Even(a.Low, a.High, most)
	return Axis{a.Name, label(values, func(value float64) float64 { return (value - a.Low) / (a.High - a.Low) })}
}

func label(values []float64, share func(float64) float64) map[string]float64 {
	labels := map[string]float64{}
	for _, value := range values {
		labels[words.Brief(value, 3)] = math.Round(1000*share(value)) / 1000
	}
	return labels
}

func toByte(value float64) byte { return byte(min(max(math.Round(value), 0), 255)) }

// heights takes the recording's grid from a snapshot's, which may be a whole number of times finer.
func heights(s *snapshot.Snapshot, axis snapshot.Axis) (grid []byte) {
	stride := (s.Side - 1) / (side - 1)
	for i := range side * side {
		at := stride * (i/side*s.Side + i%side)
		height := max(4, toByte(28+200*(float64(s.Heights[at])-axis.Low)/(axis.High-axis.Low)))
		if at < len(s.Confidence) && math.IsInf(float64(s.Confidence[at]), 1) {
			height = 0
		}
		grid = append(grid, height)
	}
	return grid
}

// ellipses are sorted, and their weights rounded, so that gzip finds most of them again in the frame before.
func ellipses(s *snapshot.Snapshot) []byte {
	place := func(u float32) byte { return toByte(255 * (float64(u) + 0.1) / 1.2) }
	radius := func(r float32) byte { return toByte(24*math.Log2(float64(r)) + 230) }
	var all [][]byte
	for _, e := range s.Ellipses {
		angle := math.Mod(math.Mod(float64(e.Angle), math.Pi)+math.Pi, math.Pi)
		if radius(e.A) == radius(e.B) {
			angle = 0
		}
		all = append(all, []byte{place(e.U), place(e.V), radius(e.A), radius(e.B), toByte(255 * angle / math.Pi), 51 * toByte(5*float64(e.Weight))})
	}
	slices.SortFunc(all, bytes.Compare)
	return bytes.Join(all, nil)
}

func triples(scale *palette.Scale) (colours []byte) {
	for _, c := range scale {
		colours = append(colours, toByte(255*float64(c.R)), toByte(255*float64(c.G)), toByte(255*float64(c.B)))
	}
	return colours
}
