package datafile

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// readRareDate reads what readDate does not, as a decimal year, or gives NaN: a
// period, 20241231T235900, or a named month with a weekday, a time or a two-digit year.
func readRareDate(cell string) float64 {
	if year := readPeriod(cell); !math.IsNaN(year) {
		return year
	}
	if day, clock, found := strings.Cut(strings.TrimSuffix(cell, "Z"), "T"); found && len(day) == len("20241231") {
		if number, err := strconv.ParseUint(day+clock, 10, 64); err == nil {
			return compactDate(float64(number), "ymd")
		}
	}
	if weekday, rest, found := strings.Cut(cell, ", "); found && len(weekday) >= 3 {
		for day := range time.Weekday(7) {
			if strings.HasPrefix(day.String(), weekday) {
				cell = rest
			}
		}
	}
	var clock time.Duration
	if colon := strings.IndexByte(cell, ':'); colon >= 0 {
		start, ok := max(strings.LastIndexByte(cell[:colon], ' '), 0), false
		if clock, ok = readClock(strings.TrimSuffix(cell[start:], " GMT")); !ok {
			return math.NaN()
		}
		cell = strings.TrimSuffix(cell[:start], ",")
	}
	// Excel writes 31-Dec-24.
	if n := len(cell); (n == 8 || n == 9) && isDigit(cell[0]) && cell[n-3] == '-' && cell[n-7] == '-' {
		if year, digits, _ := cutInteger(cell[n-2:]); digits == 2 {
			cell = cell[:n-2] + strconv.Itoa(fullYear(year))
		}
	}
	return readNamedMonth(cell, clock)
}

// readPeriod reads 2024Q1, Q1 2024, 2024M12, 12/2024 or 2024-W52 as the decimal year at which it starts, or gives NaN.
func readPeriod(cell string) float64 {
	year, digits, part := cutInteger(cell)
	if digits < 4 && len(cell) > 4 {
		year, digits, _ = cutInteger(cell[len(cell)-4:])
		if part = cell[:len(cell)-4]; len(part) == len("12/") && strings.HasSuffix(part, "/") && year >= 1800 {
			part = "M" + part
		}
	}
	if part = strings.Trim(part, " -/"); digits != 4 || part == "" {
		return math.NaN()
	}
	switch n, length, rest := cutInteger(part[1:]); {
	case rest != "":
	case part[0] == 'Q' && length == 1:
		return decimalYear(year, 3*n-2, 1, 0)
	case part[0] == 'M' && length == 2:
		return decimalYear(year, n, 1, 0)
	case part[0] == 'W' && length == 2 && 1 <= n && n <= 53:
		// Week 1 is that of 4 January, and starts on a Monday.
		sinceMonday := int(time.Date(year, 1, 4, 0, 0, 0, 0, time.UTC).Weekday()+6) % 7
		return decimalYear(year, 1, 4, time.Duration(7*(n-1)-sinceMonday)*24*time.Hour)
	}
	return math.NaN()
}
