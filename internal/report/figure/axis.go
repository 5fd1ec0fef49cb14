package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/chart"
	"fieldlab/internal/picture/ticks"
)

// axis is a range that grows to hold what is drawn along it.
type axis struct {
	label     string
	low, high float64
	log       bool
	// marks, if there are any, are its ticks.
	marks []plot.Tick
}

func openAxis(label string, log bool) axis {
	return axis{label: label, low: math.Inf(1), high: math.Inf(-1), log: log}
}

func (a *axis) shows(value float64) bool { return vector.Finite(value) && (!a.log || value > 0) }

func (a *axis) include(value float64) {
	if a.shows(value) {
		a.low, a.high = min(a.low, value), max(a.high, value)
	}
}

func (a *axis) hold(r chart.Range) {
	if r.Low <= r.High {
		a.include(r.Low)
		a.include(r.High)
	}
}

func (a *axis) pin(value float64) float64 { return min(max(value, a.low), a.high) }

// widen adds a margin at both ends, and gives an empty range some width.
func (a *axis) widen(share float64) {
	if a.low > a.high {
		a.low, a.high = 1, 1
	}
	if a.log {
		margin := max(math.Pow(a.high/a.low, share), 1.1)
		a.low, a.high = a.low/margin, a.high*margin
		return
	}
	margin := share * (a.high - a.low)
	if a.high-a.low <= 1e-9*math.Abs(a.high) {
		margin = max(math.Abs(a.high)/10, 0.5)
	}
	if a.low != 0 {
		a.low -= margin
	}
	a.high += margin
}

// allDigits are as many as a tick's value has before its rounding error.
const allDigits = 12

// Ticks implements plot.Ticker.
func (a axis) Ticks(_, _ float64) (marks []plot.Tick) {
	if a.marks != nil {
		return a.marks
	}
	if a.log && a.high > 10*a.low {
		return a.decades()
	}
	const mostSteps = 5.5
	values, step := ticks.Even(a.low, a.high, mostSteps)
	for _, value := range values {
		label := words.Typeset(value, allDigits)
		if step >= 1e4 && value != 0 && math.Abs(value) < 1e7 {
			label = words.Typeset(value/1000, allDigits) + "k"
		} else if step >= 1e6 {
			label = words.Brief(value, allDigits)
		}
		marks = append(marks, a.tick(value, label))
	}
	return marks
}

// decades marks powers of ten, and over a short range their doubles and halves too.
func (a axis) decades() (marks []plot.Tick) {
	span := math.Log10(a.high / a.low)
	stride, labelled, marked := int(span/7)+1, []float64{1}, []float64{1}
	if span < 2 {
		labelled = []float64{1, 2, 5}
	}
	if stride == 1 {
		marked = []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}
	}
	major := ticks.Powers(a.low, a.high, stride, labelled...)
	for _, value := range ticks.Powers(a.low, a.high, 1, marked...) {
		label := ""
		if slices.Contains(major, value) {
			label = words.Typeset(value, allDigits)
		}
		marks = append(marks, a.tick(value, label))
	}
	return marks
}

// tick keeps a value on the axis, or gonum would drop one that rounding puts beyond its end.
func (a axis) tick(value float64, label string) plot.Tick {
	return plot.Tick{Value: a.pin(value), Label: label}
}
