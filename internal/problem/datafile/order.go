package datafile

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Some dates can be read only once Options.Dates gives the order of their parts.

// inOrder rewrites a date such as 1/2/24 with the year first. Anything else stays as it is.
func inOrder(cell, order string) string {
	var parts [3]int
	var digits [3]int
	rest := cell
	for i := range parts {
		if parts[i], digits[i], rest = cutInteger(rest); digits[i] == 0 || i < 2 && strings.IndexAny(rest, "-/.") != 0 {
			return cell
		}
		if i < 2 {
			rest = rest[1:]
		}
	}
	y, m, d := strings.IndexByte(order, 'y'), strings.IndexByte(order, 'm'), strings.IndexByte(order, 'd')
	if digits[y]%2 != 0 || digits[m] > 2 || digits[d] > 2 {
		return cell
	}
	if digits[y] == 2 {
		parts[y] = fullYear(parts[y])
	}
	return fmt.Sprintf("%04d-%02d-%02d%s", parts[y], parts[m], parts[d], rest)
}

// fullYear gives a two-digit year its century, as POSIX does.
func fullYear(year int) int { return 1969 + (year+31)%100 }

// compactDate reads a number such as 31122024 as a decimal year, or gives NaN.
// With the year first it may also be 202412, 2024.12 or 202412312359.
func compactDate(number float64, order string) float64 {
	if months := math.Round(100 * number); order == "ymd" && number < 2101 && months/100 == number {
		number = months
	}
	if number < 1800_01 || number > 2100_1231_235959 || number != math.Trunc(number) {
		return math.NaN()
	}
	if first, second, year := math.Floor(number/1e6), math.Mod(math.Floor(number/1e4), 100), math.Mod(number, 1e4); order != "ymd" {
		if order == "dmy" {
			first, second = second, first
		}
		if number = 1e4*year + 100*first + second; max(first, second) > 31 || year < 1800 {
			return math.NaN()
		}
	}
	text := strconv.FormatFloat(number, 'f', 0, 64)
	year, _ := strconv.Atoi(text[:4])
	parts := [5]int{1, 1} // the month, and on to the second
	for i := 0; 6+2*i <= len(text); i++ {
		parts[i], _ = strconv.Atoi(text[4+2*i : 6+2*i])
	}
	if len(text)%2 != 0 || year < 1800 || year > 2100 || parts[2] > 24 || max(parts[3], parts[4]) > 59 {
		return math.NaN()
	}
	return decimalYear(year, parts[0], parts[1], time.Duration(3600*parts[2]+60*parts[3]+parts[4])*time.Second)
}

// isCompactDates reports whether every one of a column's numbers could be a date.
func (c *Column) isCompactDates(order string) (seen bool) {
	for _, v := range c.Values {
		if !math.IsNaN(v) {
			if seen = true; c.Kind != Number || math.IsNaN(compactDate(v, order)) {
				return false
			}
		}
	}
	return seen
}

// compactOrder is the first order in which a column's numbers are all dates, or "".
func (c *Column) compactOrder() string {
	for _, order := range []string{"ymd", "dmy", "mdy"} {
		if c.isCompactDates(order) {
			return order
		}
	}
	return ""
}

func (t *Table) readCompactDates(order string) {
	for i := range t.Columns {
		if c := &t.Columns[i]; c.isCompactDates(order) {
			c.Kind, c.dates, c.order = Date, true, order
			for row, v := range c.Values {
				c.Values[row] = compactDate(v, order)
			}
			t.Notes = append(t.Notes, fmt.Sprintf("Column %s is read as dates.", quote(c.Name)))
		}
	}
}
