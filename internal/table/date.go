package table

import (
	"math"
	"strings"
	"time"
)

// readDate reads 2024-12-31, 2024/12/31, 2024-12, 31.12.2024, 31/12/2024 or
// 12/31/2024, perhaps followed by a time, or 31 Dec 2024, as a decimal year.
func readDate(cell string) value {
	v := value{kind: Date, readings: [2]float64{math.NaN(), math.NaN()}}
	if t, ok := readNamedMonth(cell); ok {
		year := decimalYear(t.Year(), int(t.Month()), t.Day(), 0)
		return value{kind: Date, readings: [2]float64{year, year}}
	}
	first, firstDigits, rest := cutInteger(cell)
	if firstDigits == 0 || rest == "" || strings.IndexByte("-/.", rest[0]) < 0 {
		return v
	}
	mark := rest[0]
	second, secondDigits, rest := cutInteger(rest[1:])
	third, thirdDigits := 1, 0
	switch {
	case rest != "" && rest[0] == mark:
		third, thirdDigits, rest = cutInteger(rest[1:])
	case rest != "" || mark == '.' || secondDigits != 2:
		return v
	}
	clock, ok := readClock(rest)
	switch {
	case !ok:
	case firstDigits == 4:
		year := decimalYear(first, second, third, clock)
		v.readings = [2]float64{year, year}
	case thirdDigits == 4:
		v.readings[continental] = decimalYear(third, second, first, clock)
		if mark != '.' {
			v.readings[english] = decimalYear(third, first, second, clock)
		}
	}
	return v
}

var namedMonthLayouts = []string{"2 Jan 2006", "2-Jan-2006", "Jan 2, 2006", "Jan 2006", "2 January 2006", "January 2, 2006", "January 2006"}

func readNamedMonth(cell string) (time.Time, bool) {
	// Failing to parse is dear, so most text is turned away first.
	if n := len(cell); n >= len("Jan 2006") && isDigit(cell[n-1]) && isDigit(cell[n-4]) && strings.IndexByte(" -", cell[n-5]) >= 0 {
		for _, layout := range namedMonthLayouts {
			if t, err := time.ParseInLocation(layout, cell, time.UTC); err == nil {
				return t, true
			}
		}
	}
	return time.Time{}, false
}

// cutInteger takes up to four digits off the front of text.
func cutInteger(text string) (n, digits int, rest string) {
	for digits < min(len(text), 4) && isDigit(text[digits]) {
		n, digits = 10*n+int(text[digits]-'0'), digits+1
	}
	return n, digits, text[digits:]
}

var clockLayouts = []string{
	"15:04:05", "15:04:05Z07:00", "15:04", "15:04:05Z0700", "15:04:05Z07", "15:04Z07:00",
	"15:04:05 Z0700", "15:04:05 UTC", "3:04:05 PM", "3:04 PM",
}

// readClock reads what follows a date as the time since midnight in UTC.
func readClock(text string) (time.Duration, bool) {
	if text == "" {
		return 0, true
	}
	if text[0] == 'T' || text[0] == ' ' {
		for _, layout := range clockLayouts {
			if t, err := time.ParseInLocation(layout, text[1:], time.UTC); err == nil {
				return t.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)), true
			}
		}
	}
	return 0, false
}

// decimalYear is the year plus the share of it that has passed, or NaN if there is no such day.
func decimalYear(year, month, day int, clock time.Duration) float64 {
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(t.Month()) != month || t.Day() != day {
		return math.NaN()
	}
	t = t.Add(clock)
	start := time.Date(t.Year(), 1, 1, 0, 0, 0, 0, time.UTC)
	return float64(t.Year()) + float64(t.Sub(start))/float64(start.AddDate(1, 0, 0).Sub(start))
}
