package figure

import (
	"math"
	"strings"

	"gonum.org/v1/plot"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/kit/words"
)

// axis is a range that grows to hold what is drawn along it.
type axis struct {
	label     string
	low, high float64
	log       bool
}

func openAxis(label string, log bool) axis { return axis{label, math.Inf(1), math.Inf(-1), log} }

func (a *axis) shows(value float64) bool { return vector.Finite(value) && (!a.log || value > 0) }

func (a *axis) include(value float64) {
	if a.shows(value) {
		a.low, a.high = min(a.low, value), max(a.high, value)
	}
}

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

// Ticks implements plot.Ticker.
func (a axis) Ticks(_, _ float64) (ticks []plot.Tick) {
	if a.log && a.high > 10*a.low {
		return a.decades()
	}
	const mostSteps = 5.5
	least := (a.high - a.low) / mostSteps
	step := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range []float64{1, 2, 5, 10} {
		if factor*step >= least {
			step *= factor
			break
		}
	}
	first := math.Ceil(a.low/step - 1e-6)
	for i := 0.0; i <= mostSteps && (first+i)*step <= a.high+1e-6*step; i++ {
		value := (first + i) * step
		label := numeral(value)
		if step >= 1e4 && value != 0 && math.Abs(value) < 1e7 {
			label = numeral(value/1000) + "k"
		}
		ticks = append(ticks, plot.Tick{Value: min(max(value, a.low), a.high), Label: label})
	}
	return ticks
}

// decades marks powers of ten, and over a short range their doubles and halves too.
func (a axis) decades() (ticks []plot.Tick) {
	span := math.Log10(a.high / a.low)
	stride := int(span/7) + 1
	for power := int(math.Floor(math.Log10(a.low))); math.Pow10(power) <= a.high; power++ {
		for digit := 1.0; digit <= 9; digit++ {
			tick := plot.Tick{Value: digit * math.Pow10(power)}
			if digit == 1 && power%stride == 0 || span < 2 && (digit == 2 || digit == 5) {
				tick.Label = numeral(tick.Value)
			}
			if a.low <= tick.Value && tick.Value <= a.high && (digit == 1 || stride == 1) {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

func numeral(value float64) string { return strings.ReplaceAll(words.Rounded(value, 12), "-", "−") }
