package render

import (
	"math"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
)

// scale maps values to shares of an axis.
type scale struct {
	snapshot.Axis
	log bool
	// marks, unless nil, are its ticks.
	marks []tick
}

func linear(a snapshot.Axis) scale { return scale{Axis: a} }

func logarithmic(a snapshot.Axis) scale { return scale{Axis: a, log: true} }

func (s scale) share(value float64) float32 {
	if s.log {
		return float32(math.Log(max(value, s.Low/10)/s.Low) / math.Log(s.High/s.Low))
	}
	return float32((value - s.Low) / (s.High - s.Low))
}

// of is share for a snapshot's numbers, kept near enough to the axis to draw.
func (s scale) of(value float32) float32 { return clamp(s.share(float64(value)), -10, 10) }

type tick struct {
	share float32
	label string
}

// ticks chooses round values along the axis: at least two, and about most at most.
func (s scale) ticks(most int) []tick {
	if s.marks != nil {
		return s.marks
	}
	most = max(most, 2)
	if s.log {
		return s.logTicks(most)
	}
	var marks []tick
	values, step := ticks.Even(s.Low, s.High, float64(most))
	for _, value := range values {
		label := words.Brief(value, 9)
		if s.High >= 1e4 && step >= 1e3 && strings.HasSuffix(label, "000") && len(label) == len("5000") {
			label = label[:1] + "k" // as its neighbours have it
		}
		marks = append(marks, tick{s.share(value), label})
	}
	return marks
}

func (s scale) logTicks(most int) (marks []tick) {
	decades := math.Log10(s.High / s.Low)
	factors, stride := []float64{1}, int(math.Ceil(decades/float64(most)))
	switch {
	case 3*decades <= float64(most) || decades < 1:
		factors = []float64{1, 2, 5}
	case 2*decades <= float64(most) || decades < 2:
		factors = []float64{1, 3}
	}
	for _, value := range ticks.Powers(s.Low, s.High, stride, factors...) {
		marks = append(marks, tick{s.share(value), words.Brief(value, 3)})
	}
	return marks
}
