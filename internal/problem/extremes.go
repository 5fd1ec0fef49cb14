package problem

import (
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
)

// Extreme is a column's values that lie far from all its others.
type Extreme struct {
	Column string
	Values []float64
	Rows   int
	// Code is set if the one value looks like a code for "missing", such as -999.
	Code bool
	// Others is the range of the rest.
	Others Axis
}

// Extremes looks through the table's columns.
func (d *Data) Extremes() (found []Extreme) {
	look := func(names []string, values []float64) {
		for i, name := range names {
			if e := extremeOf(values[i:], len(names)); e.Rows > 0 {
				e.Column = name
				found = append(found, e)
			}
		}
	}
	look(d.Inputs, d.X)
	look(d.Outputs, d.Y)
	return found
}

// level is a value, and how many rows have it.
type level struct {
	value float64
	rows  int
}

// mostStrays is how many different values at each end may be outliers.
const mostStrays = 5

// lowest finds the first few different values of every stride-th, or with a sign of -1 the last.
func lowest(values []float64, stride int, sign float64) (levels []level) {
	const kept = mostStrays + 2
	for i := 0; i < len(values); i += stride {
		at := len(levels)
		for at > 0 && sign*levels[at-1].value >= sign*values[i] {
			at--
		}
		if at < len(levels) && levels[at].value == values[i] {
			levels[at].rows++
		} else if at < kept {
			levels = slices.Insert(levels, at, level{values[i], 1})
			levels = levels[:min(len(levels), kept)]
		}
	}
	return levels
}

func extremeOf(values []float64, stride int) Extreme {
	const sliver, rare = 0.2, 0.02
	lows, highs, rows := lowest(values, stride, 1), lowest(values, stride, -1), (len(values)+stride-1)/stride
	if len(lows) < 3 {
		return Extreme{}
	}
	// Among few different values, only the usual codes stand out.
	few := len(lows) < 5
	without := func(low, high int) (e Extreme) {
		for _, l := range slices.Concat(lows[:low], highs[:high]) {
			e.Values, e.Rows = append(e.Values, l.value), e.Rows+l.rows
		}
		e.Others = Axis{Low: lows[low].value, High: highs[high].value}
		return e
	}
	for i, end := range [][]level{lows, highs} {
		if e := without(1-i, i); isCode(end, e.Others) && (!few || isNines(end[0].value) && math.Abs(end[0].value) > 9) {
			e.Code = true
			return e
		}
	}
	for strays := 1; !few && strays <= min(mostStrays, len(lows)-2); strays++ {
		for low := range strays + 1 {
			e := without(low, strays-low)
			span := e.Others.High - e.Others.Low
			near := func(value float64) bool { return max(e.Others.Low-value, value-e.Others.High) < span/2 }
			if rows >= 10 && float64(e.Rows) <= max(1, rare*float64(rows)) && span < sliver*(highs[0].value-lows[0].value) && !slices.ContainsFunc(e.Values, near) {
				return e
			}
		}
	}
	return Extreme{}
}

// isCode looks at the value at one end of a column: is it all nines and out of
// place, or a whole number that many rows share, far from the others?
func isCode(end []level, others Axis) bool {
	value, span := end[0].value, others.High-others.Low
	gap, nextGap := math.Abs(value-end[1].value), math.Abs(end[1].value-end[2].value)
	loneNegative := value < 0 && others.Low >= 0 && (gap >= 2*nextGap || gap > 1 && end[0].rows > 2*end[1].rows)
	if isNines(value) {
		return loneNegative || math.Abs(value) > 9 && gap > span/2 && gap >= 2*nextGap
	}
	return end[0].rows > 1 && value == math.Trunc(value) && (gap > 4*span || loneNegative && value == -1)
}

func isNines(value float64) bool {
	return value != 0 && strings.Trim(strings.TrimPrefix(words.Exact(math.Abs(value)), "0"), "9.") == ""
}
