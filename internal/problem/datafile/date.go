package datafile

import (
	"math"
	"strings"
	"time"
)

// readDate reads 2024-12-31, 2024/12/31, 2024-12, 31.12.2024, 31/12/2024 or
// 12/31/2024, perhaps followed by a time, or 31 Dec 2024, as a decimal year.
func readDate(cell string) value {
	v := value{kind: Date, readings: [2]float64{math.NaN(), math.NaN()}}
	if year := readNamedMonth(cell, 0); !math.IsNaN(year) {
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

// readNamedMonth reads 31 Dec 2024, 31-Dec-2024, December 31, 2024 or Dec 2024, or gives NaN.
func readNamedMonth(cell string, clock time.Duration) float64 {
	const marks = " -,."
	year, digits, _ := cutInteger(cell[max(len(cell)-4, 0):])
	if digits != 4 {
		return math.NaN()
	}
	day, digits, name := cutInteger(cell[:len(cell)-4])
	if i := strings.IndexAny(name, "0123456789"); digits == 0 && i >= 0 {
		var rest string
		if day, _, rest = cutInteger(name[i:]); rest == "" || strings.Trim(rest, marks) != "" {
			return math.NaN()
		}
		name = name[:i]
	} else if digits == 0 {
		day = 1
	}
	name = strings.Trim(name, marks)
	for month := time.January; month <= time.December && len(name) >= 3; month++ {
		if full := month.String(); len(name) <= len(full) && strings.EqualFold(name, full[:len(name)]) {
			return decimalYear(year, int(month), day, clock)
		}
	}
	return math.NaN()
}

// cutInteger takes up to four digits off the front of text.
func cutInteger(text string) (n, digits int, rest string) {
	for digits < min(len(text), 4) && isDigit(text[digits]) {
		n, digits = 10*n+int(text[digits]-'0'), digits+1
	}
	return n, digits, text[digits:]
}

// readClock reads what follows a date, such as "T10:30:05.2+01:00" or
// " 9:30 PM", as the time since midnight in UTC. time.Parse would add its
// time-zone reader to the browser's download.
func readClock(text string) (time.Duration, bool) {
	if text == "" || text[0] != 'T' && text[0] != ' ' {
		return 0, text == ""
	}
	hours, digits, rest := cutInteger(text[1:])
	if digits == 0 || hours > 24 || !strings.HasPrefix(rest, ":") {
		return 0, false
	}
	minutes, digits, rest := cutInteger(rest[1:])
	seconds := 0.0
	if after, found := strings.CutPrefix(rest, ":"); found {
		rest = strings.TrimLeft(after, "0123456789.")
		seconds = readDigits(after[:len(after)-len(rest)], '.', ',')
	}
	if digits != 2 || minutes > 59 || !(seconds < 61) {
		return 0, false
	}
	offset, ok := 0, true
	switch rest = strings.TrimSpace(rest); rest {
	case "", "Z", "UTC":
	case "AM", "am":
		hours, ok = hours%12, hours <= 12
	case "PM", "pm":
		hours, ok = hours%12+12, hours <= 12
	default:
		offset, ok = readOffset(rest)
	}
	return time.Duration(60*hours+minutes-offset)*time.Minute + time.Duration(seconds*float64(time.Second)), ok
}

// readOffset reads +01, +0100 or +01:00 as minutes.
func readOffset(text string) (minutes int, ok bool) {
	unsigned, sign := cutSign(text)
	n, digits, rest := cutInteger(strings.Replace(unsigned, ":", "", 1))
	if digits == 2 {
		n *= 100
	}
	return int(sign) * (n/100*60 + n%100), unsigned != text && rest == "" && (digits == 2 || digits == 4) && n <= 1400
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
