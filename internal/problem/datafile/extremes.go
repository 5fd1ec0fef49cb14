package datafile

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
)

// Values far from all the others of a column. One that is plainly a code for
// "missing", such as -999, is read as that. Of the rest the user is warned.

// Extreme is a column's values that lie far from all its others, and may or may not be measurements.
type Extreme struct {
	Column string
	Values []float64
	Rows   int
	// Low and High are the range of the other values.
	Low, High float64
}

// Extremes looks through the columns of numbers that are in use.
func (s *Selection) Extremes() (found []Extreme) {
	for _, v := range s.used {
		if v.Levels != nil || v.column.dates {
			continue
		}
		if e := extremeOf(v.values); e.Rows > 0 {
			e.Column = v.Column
			found = append(found, e)
		}
	}
	return found
}

// frequency is a value, and how many rows have it.
type frequency struct {
	value float64
	rows  int
}

// mostOutliers is how many different values may be outliers.
const mostOutliers = 5

// tails are a column's lowest and highest few different values, from the outside in.
type tails struct {
	ends [2][]frequency
	rows int
}

func tailsOf(values []float64) (t tails) {
	const kept = mostOutliers + 2
	for _, value := range values {
		if math.IsNaN(value) {
			continue
		}
		t.rows++
		for side, sign := range [2]float64{1, -1} {
			end := t.ends[side]
			at := len(end)
			for at > 0 && sign*end[at-1].value >= sign*value {
				at--
			}
			if at < len(end) && end[at].value == value {
				end[at].rows++
			} else if at < kept {
				t.ends[side] = slices.Insert(end[:min(len(end), kept-1)], at, frequency{value, 1})
			}
		}
	}
	return t
}

// without takes some of the lowest and highest values apart from the others.
func (t tails) without(low, high int) (e Extreme) {
	for _, f := range slices.Concat(t.ends[0][:low], t.ends[1][:high]) {
		e.Values, e.Rows = append(e.Values, f.value), e.Rows+f.rows
	}
	e.Low, e.High = t.ends[0][low].value, t.ends[1][high].value
	return e
}

// gap is how far the values lie from the range of the others, at the least.
func (e Extreme) gap() float64 {
	gap := math.Inf(1)
	for _, value := range e.Values {
		gap = min(gap, max(e.Low-value, value-e.High))
	}
	return gap
}

// codes finds the values at a column's ends that are spelled as codes are, and are out of place.
func codes(values []float64) Extreme {
	t := tailsOf(values)
	// Take the most that can be, since one code hides another: beside 99999, -999 is not far out.
	for count := min(3, len(t.ends[0])-1); count > 0; count-- {
		for low := range count + 1 {
			e := t.without(low, count-low)
			if !slices.ContainsFunc(slices.Concat(t.ends[0][:low], t.ends[1][:count-low]), func(f frequency) bool { return !t.isCode(f, e) }) {
				return e
			}
		}
	}
	return Extreme{}
}

// isCode reports whether one of the extreme's values cannot well be a measurement.
func (t tails) isCode(f frequency, e Extreme) bool {
	const enoughRows = 10
	gap, span, nines := max(e.Low-f.value, f.value-e.High), e.High-e.Low, countNines(f.value)
	switch {
	case f.value > 0 && span == 0: // a switch that is 0 or 65535
		return false
	case isFill(f.value):
		return t.rows-e.Rows > 2 && gap > 4*span && gap > math.Abs(f.value)/2 && max(e.High, -e.Low) < 1e12
	case nines >= 3 && f.value <= -999 && (e.Low >= 0 || gap > span/2 && gap > -f.value/2):
		return true
	case nines == 0 || t.rows-e.Rows < enoughRows:
		return false
	case f.value < 0 && e.Low >= 0:
		return nines > 1 && (f.rows > 1 || nines > 2 || f.value <= -99) || f.value == -9 && (f.rows > 1 || gap > span)
	}
	next := e.High
	if f.value < 0 {
		next = e.Low
	}
	// Prices end in nines too. The fewer the nines and the rows, the likelier is a long tail that ends there by chance.
	switch {
	case nines < 2 || math.Abs(f.value) < 9.5 || strings.HasSuffix(words.Exact(next), "99") || gap < math.Abs(f.value)/4:
		return false
	case nines > 2 && f.rows > 2:
		return true
	case nines > 2 || f.rows > 1:
		return gap > span
	}
	return gap > 4*span
}

// countNines counts the digits of a number such as -99.9 or 0.99. It is 0 if any other is among them.
func countNines(value float64) int {
	digits := strings.Replace(strings.TrimPrefix(fmt.Sprintf("%.15g", math.Abs(value)), "0."), ".", "", 1)
	if strings.Trim(digits, "9") != "" {
		return 0
	}
	return len(digits)
}

// isFill knows the ends of the types of integers, and the fill values of netCDF, GRIB and GIS rasters.
func isFill(value float64) bool {
	size := math.Abs(value)
	return size >= 1e20 || slices.Contains([]float64{1<<15 - 1, 1 << 15, 1<<16 - 1, 1<<31 - 1, 1 << 31, 1<<32 - 1}, size) || value == -8888 || value == -7777
}

// dropCodes makes a column's codes missing.
func (c *Column) dropCodes() {
	e := codes(c.Values)
	c.drop(e.Values)
	c.codes = e.Values
}

func (c *Column) drop(numbers []float64) {
	for row := 0; len(numbers) > 0 && row < len(c.Values); row++ {
		if slices.Contains(numbers, c.Values[row]) {
			c.Values[row] = math.NaN()
		}
	}
}

// noteCodes tells of the codes in some columns, and spells them as Options.Missing does.
func noteCodes(columns []*Column) (entries, notes []string) {
	var told []string
	for _, c := range columns {
		var spelled []string
		for _, code := range c.codes {
			spelled, entries = append(spelled, words.Exact(code)), append(entries, c.Name+"="+words.Exact(code))
		}
		if spelled != nil {
			told = append(told, strings.Join(spelled, " and ")+" in "+quote(c.Name))
		}
	}
	if told == nil {
		return nil, nil
	}
	return entries, []string{fmt.Sprintf("Read as codes for a missing value: %s. With missing=none they are numbers.", shortList(told))}
}

// extremeOf finds a whole number that many rows share far from the others, or a few outliers.
func extremeOf(values []float64) Extreme {
	const narrow, rare = 0.2, 0.02
	t := tailsOf(values)
	lows, highs := t.ends[0], t.ends[1]
	if len(lows) < 5 || t.rows < 10 {
		return Extreme{}
	}
	for side, end := range t.ends {
		e, f := t.without(1-side, side), end[0]
		loneMinusOne := f.value == -1 && e.Low >= 0 && e.gap() >= 2*math.Abs(end[2].value-end[1].value)
		if f.rows > 1 && f.value == math.Trunc(f.value) && (e.gap() > 4*(e.High-e.Low) || loneMinusOne) {
			return e
		}
	}
	for count := 1; count <= min(mostOutliers, len(lows)-2); count++ {
		for low := range count + 1 {
			e := t.without(low, count-low)
			span := e.High - e.Low
			if float64(e.Rows) <= max(1, rare*float64(t.rows)) && span < narrow*(highs[0].value-lows[0].value) && e.gap() >= span/2 {
				return e
			}
		}
	}
	return Extreme{}
}
