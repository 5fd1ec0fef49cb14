package datafile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"fieldlab/internal/kit/words"
)

// Dates whose reading depends on the order of their parts: 1/2/24, and numbers such as 20241231.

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
		if number = float64(1e4*year) + float64(100*first) + second; max(first, second) > 31 || year < 1800 {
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

var dateNames = strings.Fields("date datetime timestamp day month year yr period yyyymmdd yyyymm ymd datum fecha")

// readCompactDates makes dates of a column of numbers such as 20241231, if all are dates in the given order.
// Without one they must be so in only one order, and beyond chance: eight digits with the year
// first, or six different values, or under a name such as "date".
func (c *Column) readCompactDates(given string, l *layout) {
	const enoughDates = 6
	orders := []string{"ymd", "dmy", "mdy"}
	if given != "" {
		orders = []string{given}
	}
	orders = slices.DeleteFunc(orders, func(order string) bool {
		return slices.ContainsFunc(c.Values, func(v float64) bool { return !math.IsNaN(v) && math.IsNaN(compactDate(v, order)) })
	})
	if len(orders) == 0 {
		return
	}
	p := profileOf(c.Values)
	different, _ := countDistinct(c.Values)
	hasDay := orders[0] == "ymd" && 1900_01_01 <= p.low && p.high <= 2100_12_31
	switch certain := hasDay || different >= enoughDates && !isKey(c.Name) || hasName(c.Name, dateNames) && p.whole; {
	case different == 0 || given == "" && !certain:
	case len(orders) > 1:
		c.Kind, c.Values, c.Faulty, c.dates = Text, nil, true, true
		c.Problem = fmt.Sprintf("column %s looks like dates, such as %08.0f, with the day or the month first; give dates=dmy or dates=mdy, or dates=none for numbers", quote(c.Name), p.low)
	default:
		c.Kind, c.dates, c.order = Date, true, orders[0]
		for row, v := range c.Values {
			c.Values[row] = compactDate(v, c.order)
		}
		l.note("Column %s is read as dates: %s is %s. With dates=none it is numbers.", quote(c.Name), words.Exact(p.low), WriteDate(compactDate(p.low, c.order)))
	}
}
