// Package chart decides what a chart of curves shows, for the page's view and
// for the command line's figures alike: how far its axis reaches, where a band
// ends, and where a label stands.
//
// An axis holds every point and every band. The one exception is an error that collapses or
// runs away, or a very poor return, which would flatten all other curves. It is drawn
// along the edge, and its Strays say where it went.
package chart

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
)

// Band gives the edges of the band round a series' point i: one standard
// deviation to each side. Without a spread, both are the point's value.
//
// A logarithmic axis has no zero for a wide band to reach. There, once the lower
// edge is at half the mean, it halves again each time the deviation doubles.
func Band(s snapshot.Series, i int, log bool) (low, high float64) {
	y := float64(s.Y[i])
	if i >= len(s.Spread) {
		return y, y
	}
	spread := float64(s.Spread[i])
	switch {
	case log && spread > y/2:
		return y * y / (4 * spread), y + spread
	case s.Name != snapshot.Weights && y >= 0:
		return max(y-spread, 0), y + spread // counts and errors have no sign
	}
	return y - spread, y + spread
}

// Range is a stretch of an axis. It is empty while Low is above High.
type Range struct {
	Low, High float64
	Log       bool
}

// Hold gives the least range that holds all the values that such an axis can show.
func Hold(log bool, values ...float32) Range {
	r := Range{math.Inf(1), math.Inf(-1), log}
	for _, value := range values {
		r.Include(float64(value))
	}
	return r
}

// Shows reports whether an axis of this kind has a place for a value.
func (r Range) Shows(value float64) bool { return vector.Finite(value) && (!r.Log || value > 0) }

// Include widens the range to a value, if it can be shown.
func (r *Range) Include(value float64) {
	if r.Shows(value) {
		r.Low, r.High = min(r.Low, value), max(r.High, value)
	}
}

// Pin moves a value beyond the range to its edge. NaN stays NaN.
func (r Range) Pin(value float64) float64 { return min(max(value, r.Low), r.High) }

// How far an error may go, as a factor, before the axis stops following it.
const (
	dip        = 1e-3 // of a curve's middle value, unless it ends there
	rounding   = 1e-9 // of the target's span: what is left of an exact fit
	runaway    = 1e3  // of the target's span, or of the least first error if noise makes that larger
	poorReturn = 8    // of a negative return that counts as solved
)

// Upright gives the range of the upright axis for some series of one measure, with
// their bands and optima. The target's heights tell which errors are out of all proportion.
func Upright(series []snapshot.Series, log bool, heights snapshot.Axis) Range {
	limits := Range{math.Inf(-1), math.Inf(1), log}
	if log && len(series) > 0 {
		switch span := heights.High - heights.Low; series[0].Name {
		case snapshot.Error, snapshot.TestError:
			limits = proportionate(series, rounding*span, span)
		case snapshot.Estimates:
			limits = proportionate(series, rounding*rounding*span*span, span*span)
		}
	}
	held, all := Hold(log), Hold(log)
	if len(series) > 0 && series[0].Name == snapshot.Return {
		solved := float64(series[0].Optimum[0])
		limits.Low = min(0, poorReturn*solved)
		all.Include(min(0, 2*solved)) // or a curve that has not moved yet would fill the axis
	}
	for _, s := range series {
		for i := range s.X {
			low, high := Band(s, i, log)
			for _, value := range [...]float64{low, float64(s.Y[i]), high} {
				if all.Include(value); limits.Pin(value) == value {
					held.Include(value)
				}
			}
		}
	}
	if held.Low > held.High && log {
		return all
	}
	// The edge stands clear of the other curves, so that a stray is not taken for one of them.
	const clearance = 5
	if log {
		held.Low, held.High = max(all.Low, held.Low/clearance), min(all.High, held.High*clearance)
	} else {
		held.Low = max(all.Low, limits.Low)
	}
	for _, s := range series {
		for _, best := range s.Optimum {
			if !log || float64(best) >= limits.Low*dip {
				held.Include(float64(best))
			}
		}
	}
	return held
}

// proportionate gives the limits within which an axis follows some errors.
func proportionate(series []snapshot.Series, least, span float64) Range {
	firsts, floor := Hold(true), math.Inf(1)
	for _, s := range series {
		var lows []float64
		for i := range s.X {
			if low, _ := Band(s, i, true); firsts.Shows(low) {
				lows = append(lows, low)
			}
		}
		if len(lows) > 0 {
			firsts.Include(lows[0])
			last := lows[len(lows)-1]
			slices.Sort(lows)
			floor = min(floor, last, dip*lows[len(lows)/2])
		}
	}
	return Range{max(floor, least), runaway * max(span, firsts.Low), true}
}

// Stray is a point beyond its axis, and the words that say so.
type Stray struct {
	Index int
	Text  string
}

// Strays gives a series' last point beneath a range, and its last point above it.
func Strays(s snapshot.Series, r Range) (strays []Stray) {
	for _, side := range []struct {
		arrow  string
		beyond func(float64) bool
	}{{"↓ ", func(y float64) bool { return y < r.Low }}, {"↑ ", func(y float64) bool { return y > r.High }}} {
		for i, y := range slices.Backward(s.Y[:len(s.X)]) {
			if side.beyond(float64(y)) {
				strays = append(strays, Stray{i, side.arrow + words.Brief(float64(y), 2)})
				break
			}
		}
	}
	return strays
}

// Rounded is a range with round ends that holds this one.
func (r Range) Rounded() Range {
	low, high := r.Low, r.High
	if low > high {
		low, high = 0.01, 1
	}
	if r.Log {
		return Range{ticks.RoundDown(min(low/1.01, high/3)), ticks.RoundUp(high * 1.01), true}
	}
	step := ticks.RoundUp(max(high-low, math.Abs(high)/100, 1e-9) / 8)
	return Range{step * math.Floor(low/step-0.1), step * math.Ceil(high/step+0.1), false}
}
