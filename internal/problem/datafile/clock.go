package datafile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var (
	stampNames  = strings.Fields("timestamp stamp millis micros nanos nsec nsecs nanosec nanoseconds uptime tick ticks unix utc")
	timeNames   = strings.Fields("time t ts clock elapsed sec secs seconds ms zeit temps tiempo")
	stepNames   = strings.Fields("step steps count iter iteration i k n")
	timeFillers = strings.Fields("s us ns min h in since start boot sim rel relative log wall system sample field header")
)

// isTime tells "time_s" from "Curing time", and from T, which is a temperature.
func isTime(name string) bool { return onlyNames(name, timeNames, timeFillers) && name != "T" }

// timing tells whether a column is a clock or an elapsed time, or else a measurement. Dates days apart are measurements: they carry a trend.
func (c *Column) timing(p profile) role {
	const day = 1 / 365.25
	years, rising := c.yearsSpanned(p), p.falls == 0 && 2*p.rises > p.steps
	switch {
	case p.steps < enoughSteps:
	case years > 0 && (c.Kind == Date || 10*p.falls <= p.steps || 10*p.rises <= p.steps || hasName(c.Name, stampNames) || isTime(c.Name)):
		different, of := countDistinct(c.Values)
		if years < 1 && years < day/4*float64(different*(p.steps+1)/of-1) {
			return clock
		}
	case c.unit == hoursSeconds && p.falls <= 1 && 2*p.rises > p.steps: // it may pass midnight
		return clock
	case hasName(c.Name, stampNames) && 4*p.falls <= p.steps && p.rises > p.falls:
		return clock
	case rising && (isClock(c.unit) || isTime(c.Name) || p.even && !p.fromOne && onlyNames(c.Name, stepNames, timeFillers)):
		return elapsed
	}
	return measurement
}

// yearsSpanned is the range of dates, or of Unix times from 2001 to 2096 in seconds, ms, µs or ns. It is 0 for any other column.
func (c *Column) yearsSpanned(p profile) float64 {
	const secondsInYear = 365.25 * 86400
	if c.Kind == Date {
		return p.high - p.low
	}
	for unit := 1.0; unit <= 1e9; unit *= 1000 {
		if 1e9*unit <= p.low && p.high <= 4e9*unit {
			return (p.high - p.low) / unit / secondsInYear
		}
	}
	return 0
}

// hasTrend reports whether time explains over half of what a plane through the inputs
// leaves of the output: whether the square of their partial correlation is above a half.
func hasTrend(output, time *variable, inputs []*variable) bool {
	const mostRows = 2000
	all := slices.Concat(inputs[:min(len(inputs), MaxInputs)], []*variable{time, output})
	var columns [][]float64
	for row := 0; row < len(time.values); row += 1 + len(time.values)/mostRows {
		if !isComplete(all, row) {
			continue
		}
		x := []float64{1}
		for _, v := range all[:len(all)-1] {
			x = v.code(x, v.values[row])
		}
		for i, value := range append(x, output.values[row]) {
			if i == len(columns) {
				columns = append(columns, nil)
			}
			columns[i] = append(columns[i], value)
		}
	}
	if len(columns) == 0 || len(columns[0]) < 2*len(columns) {
		return false
	}
	// Modified Gram–Schmidt. A column of which only rounding is left is in the span of those before it.
	const rounding = 1e-20
	sizes := make([]float64, len(columns))
	for i, column := range columns {
		sizes[i] = dot(column, column)
	}
	n := len(columns) - 2
	for i, column := range columns[:n] {
		for _, later := range columns[i+1:] {
			if size := dot(column, column); size > rounding*sizes[i] {
				share := dot(column, later) / size
				for row := range later {
					later[row] -= float64(share * column[row])
				}
			}
		}
	}
	tt, ty, yy := dot(columns[n], columns[n]), dot(columns[n], columns[n+1]), dot(columns[n+1], columns[n+1])
	return tt > rounding*sizes[n] && yy > rounding*sizes[n+1] && 2*ty*ty > tt*yy
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// SortByTime puts the oldest rows first, if a column tells the time and the file is in another order.
func (s *Selection) SortByTime() {
	time := s.timeColumn()
	if time == nil {
		return
	}
	p := profileOf(time.Values)
	if p.falls == 0 {
		return
	}
	s.order = make([]int, s.table.Rows)
	for i := range s.order {
		s.order[i] = i
	}
	if p.rises == 0 {
		slices.Reverse(s.order) // rows of the same day run backwards too
	}
	slices.SortStableFunc(s.order, func(a, b int) int { return cmp.Compare(time.Values[a], time.Values[b]) })
	s.gather()
	s.Notes = append(s.Notes, fmt.Sprintf("The rows are sorted by %s, so that the newest are held out. test=end holds out the end of the file.", quote(time.Name)))
}

// timeColumn is the column that best tells when a row was measured, or nil: one that
// is sorted either way, else one in use, else the first. It has a value in most rows.
func (s *Selection) timeColumn() (best *Column) {
	rank := 0
	for i := 0; s.table != nil && i < len(s.table.Columns); i++ {
		c := &s.table.Columns[i]
		p := profileOf(c.Values)
		sorted, named := p.falls == 0 || p.rises == 0, hasName(c.Name, stampNames) || isTime(c.Name)
		isYear := hasName(c.Name, dateNames) && 1000 <= p.low && p.high <= 2200 && (sorted || slices.Contains([]string{"year", "yr", "date"}, strings.ToLower(c.Name)))
		tells := c.Kind == Date || isYear || named && (sorted || c.yearsSpanned(p) > 0)
		if !tells || p.low == p.high || 2*p.steps < s.table.Rows || uses(s.used[len(s.Columns):], c) {
			continue
		}
		switch {
		case sorted && rank < 3:
			best, rank = c, 3
		case uses(s.used, c) && rank < 2:
			best, rank = c, 2
		case rank < 1:
			best, rank = c, 1
		}
	}
	return best
}
