package lesson_test

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
)

var update = flag.Bool("update", false, "trace the menu's picture of each new or changed lesson")

// sketch is a lesson's picture in the menu: two squares, traced from its own run.
// web/src/features/sketches.ts draws it.
type sketch struct {
	Link  string     `json:"link"`
	Tiles [][]stroke `json:"tiles"`
}

type stroke struct {
	Lane     string  `json:"lane"`
	Ellipses [][]int `json:"ellipses,omitempty"`
	Lines    [][]int `json:"lines,omitempty"`
}

const (
	sketches    = "../../../web/src/protocol/sketches.json"
	sketchSide  = 200
	mostMarks   = 220
	fewEllipses = 10
)

func TestEveryLessonHasItsPicture(t *testing.T) {
	have := map[string]sketch{}
	if text, err := os.ReadFile(sketches); err != nil || json.Unmarshal(text, &have) != nil {
		t.Log("the pictures cannot be read:", err)
	}
	var lines []string
	for _, l := range lesson.All() {
		if have[l.ID].Link != l.Link && *update {
			have[l.ID] = trace(t, l)
		}
		if have[l.ID].Link != l.Link {
			t.Errorf("%s has no picture of its link; run go test ./internal/lab/lesson -run Picture -update", l.ID)
		}
		text, _ := json.Marshal(have[l.ID]) // it holds only whole numbers and text
		lines = append(lines, `"`+l.ID+`":`+string(text))
	}
	if *update {
		if err := os.WriteFile(sketches, []byte("{\n"+strings.Join(lines, ",\n")+"\n}\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// trace draws the last lane's fields. Beside them go those of the first, where
// that is another and there is a map to compare, and otherwise the errors.
func trace(t *testing.T, l lesson.Lesson) sketch {
	e := open(t, l)
	var fields [][]stroke
	var ends []*snapshot.Snapshot
	var episodes []stroke
	zoom := 1.0
	for _, lane := range e.Lanes {
		r, err := run.New(e, lane, e.Seeds()[0])
		if err != nil {
			t.Fatal(err)
		}
		r.Brief = true
		r.Advance(e.Samples(), time.Hour)
		if e.Facts.Acts() && episodes == nil {
			episodes = traceEpisodes(r)
		}
		end := observe.New(e).Run(r, observe.Coarse)
		if ends = append(ends, end); r.Failure != "" {
			end.Ellipses, end.Paths = nil, nil
		}
		// Of many fields only a corner is shown, the same in each lane, so that each can be seen.
		zoom = max(zoom, math.Sqrt(float64(max(len(end.Paths), len(end.Ellipses)))/mostMarks))
	}
	if episodes != nil {
		return sketch{l.Link, [][]stroke{episodes, traceErrors(e, ends)}}
	}
	for i, end := range ends {
		// Among many inputs a slice may meet hardly any fields.
		tile := traceFields(e, e.Lanes[i], end, zoom)
		if own := tile[len(tile)-1]; len(own.Ellipses) > fewEllipses || len(own.Lines) > 0 {
			fields = append(fields, tile)
		}
	}
	switch last := len(fields) - 1; {
	case last < 0:
		return sketch{l.Link, [][]stroke{traceErrors(e, ends)}}
	case last > 0 && len(e.Problem.Inputs) == 2:
		return sketch{l.Link, [][]stroke{fields[0], fields[last]}}
	default:
		return sketch{l.Link, [][]stroke{fields[last], traceErrors(e, ends)}}
	}
}

// place turns shares of the axes into a place on the square.
func place(u, v float64) []int {
	onto := func(share float64) int { return int(math.Round(sketchSide * min(max(share, -1), 2))) }
	return []int{onto(u), onto(1 - v)}
}

func traceFields(e *experiment.Experiment, lane *experiment.Lane, end *snapshot.Snapshot, zoom float64) []stroke {
	own, height := stroke{Lane: lane.ID}, snapshot.Axis{High: 1}
	var strokes []stroke
	share := func(h float32) float64 { return (float64(h) - height.Low) / (height.High - height.Low) }
	if end.Inputs == 1 {
		target := observe.New(e).Target()
		height, zoom = target.Height, 1
		var line []int
		for i := 0; i < target.Side; i += max(1, target.Side/50) {
			line = append(line, place(float64(i)/float64(target.Side-1), share(target.Heights[i]))...)
		}
		strokes = append(strokes, stroke{Lines: [][]int{line}})
	}
	for _, path := range end.Paths {
		var line []int
		for pair := range slices.Chunk(path.Pairs, 2) {
			line = append(line, place(zoom*float64(pair[0]), zoom*share(pair[1]))...)
		}
		if line != nil && (zoom*float64(max(path.Pairs[0], path.Pairs[1])) < 1.2 || end.Inputs == 1) {
			own.Lines = append(own.Lines, line)
		}
	}
	for _, f := range end.Ellipses {
		radius := func(r float32) int { return max(1, int(math.Round(min(zoom*lane.Draw*float64(r), 2)*sketchSide))) }
		if len(end.Paths) == 0 && zoom*float64(max(f.U, f.V)) < 1.05 {
			own.Ellipses = append(own.Ellipses, append(place(zoom*float64(f.U), zoom*float64(f.V)), radius(f.A), radius(f.B), -int(f.Angle*180/math.Pi)))
		}
	}
	return append(strokes, own)
}

// traceEpisodes draws some of the greedy policy's paths across the first two state variables.
func traceEpisodes(r *run.Run) []stroke {
	w, axes, own := r.Experiment.Problem.World, r.Experiment.Problem.Inputs, stroke{Lane: r.Lane.ID}
	for number, marks := 0, 0; marks < mostMarks; number++ {
		var line []int
		for e := w.TrialStart(number); !w.Over(e); marks++ {
			at := place(axes[0].Share(e.State[0]), axes[1].Share(e.State[1]))
			if len(line) > 0 && math.Abs(float64(at[0]-line[len(line)-2])) > sketchSide/2 { // an angle has wrapped
				own.Lines, line = append(own.Lines, line), nil
			}
			action, _ := r.Model.Agent().Act(e.State)
			w.Step(&e, action)
			line = append(line, at...)
		}
		own.Lines = append(own.Lines, line)
	}
	return []stroke{own}
}

// traceErrors draws each lane's error on one logarithmic axis, or its return, as means over a few points.
func traceErrors(e *experiment.Experiment, ends []*snapshot.Snapshot) (strokes []stroke) {
	const smoothing, margin = 5, 0.1
	curves := make([][][2]float64, len(ends))
	low, high := math.Inf(1), math.Inf(-1)
	name, scale := snapshot.Error, func(y float64) float64 { return math.Log(min(max(y, 1e-6), 1e3)) }
	if e.Facts.Acts() {
		name, scale = snapshot.Return, func(y float64) float64 { return y }
	}
	for i, end := range ends {
		series := end.Series[slices.IndexFunc(end.Series, func(s snapshot.Series) bool { return s.Name == name })]
		for from := 0; from+smoothing <= len(series.Y); from += smoothing {
			var y float64
			for _, value := range series.Y[from : from+smoothing] {
				y += scale(float64(value)) / smoothing
			}
			low, high = min(low, y), max(high, y)
			curves[i] = append(curves[i], [2]float64{float64(series.X[from]) / float64(e.Samples()), y})
		}
	}
	for i, curve := range curves {
		var line []int
		for _, p := range curve {
			line = append(line, place(margin+(1-2*margin)*p[0], margin+(1-2*margin)*(p[1]-low)/max(high-low, 1))...)
		}
		strokes = append(strokes, stroke{Lane: e.Lanes[i].ID, Lines: [][]int{line}})
	}
	return strokes
}
