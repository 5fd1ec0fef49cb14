package datafile

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"fieldlab/internal/kit/words"
)

// A cell that is typed alone is read by the same code as a file's cells. It has
// no column to settle its convention, so more is ambiguous.

// ErrMissing is the error for a cell that is empty, or says so, as NA does.
var ErrMissing = errors.New("the value is missing")

// ReadNumber reads a number such as 0,3 or 1 234,5, or a time of day as hours.
// A lone point is a decimal point, but 1,234 is refused as ambiguous.
func ReadNumber(text string) (float64, error) {
	text = strings.TrimSpace(text)
	switch v := readValue(text); {
	case v.missing:
		return 0, ErrMissing
	case v.kind != Number:
		return 0, fmt.Errorf("%s is not a number", quote(text))
	case v.worded && !isClock(v.unit):
		return 0, fmt.Errorf("%s is not a number; leave out its unit", quote(text))
	case v.ambiguous() && strings.Contains(text, ",") && !hasDecimalPoint(v.unit):
		return 0, fmt.Errorf("%s is ambiguous: write %v or %v", quote(text), v.readings[english], v.readings[continental])
	default:
		return v.either(), nil
	}
}

// ReadDate reads a date as a decimal year, which it takes too. The order, "dmy",
// "mdy" or "ymd", settles dates such as 1/2/24; without one they are refused.
func ReadDate(text, order string) (float64, error) {
	text = strings.TrimSpace(text)
	d := (&Options{Dates: order}).declaration()
	d.date = true
	v := d.value(text)
	switch {
	case v.missing:
		return 0, ErrMissing
	case v.kind != Date:
		return 0, fmt.Errorf("%s is not a date such as 2024-12-31", quote(text))
	case v.ambiguous():
		return 0, fmt.Errorf("%s is ambiguous: write %s or %s", quote(text), WriteDate(v.readings[english]), WriteDate(v.readings[continental]))
	}
	return v.either(), nil
}

// numberAsDate reads 20241231, 31122024 or a decimal year.
func numberAsDate(number float64, order string) value {
	year := math.NaN()
	if order != "" {
		year = compactDate(number, order)
	}
	switch {
	case !math.IsNaN(year):
	case 1000 <= number && number < 10000:
		year = number
	default:
		year = compactDate(number, "ymd")
	}
	if math.IsNaN(year) {
		return value{kind: Date, readings: [2]float64{compactDate(number, "mdy"), compactDate(number, "dmy")}}
	}
	return value{kind: Date, readings: [2]float64{year, year}}
}

// WriteDate spells a decimal year as ISO 8601 does, to the millisecond, and without the time if that is midnight.
func WriteDate(year float64) string {
	if !(0 <= year && year < 9999) {
		return words.Exact(year)
	}
	whole, share := math.Modf(year)
	start := time.Date(int(whole), 1, 1, 0, 0, 0, 0, time.UTC)
	t := start.Add(time.Duration(share * float64(start.AddDate(1, 0, 0).Sub(start)))).Round(time.Millisecond)
	return strings.TrimSuffix(t.Format("2006-01-02T15:04:05.999"), "T00:00:00")
}

// Word spells a name or a category's level as Read does: without outer spaces, and with its accents composed (NFC).
func Word(text string) string { return norm.NFC.String(strings.TrimSpace(text)) }
