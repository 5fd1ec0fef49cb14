package datafile

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// "48 kW", "9:30" and "2024Q1" are values in a column of their like, and words
// anywhere else: in a header, or among labels such as "12B".

// What stands for the unit of a worded value that has none.
const (
	hoursMinutes = "h:mm"
	hoursSeconds = "h:mm:ss"
	lapTime      = "m:ss.s"
	period       = "date"
)

var clockMarks = strings.NewReplacer(",", ".", "a.m.", "am", "p.m.", "pm")

func isClock(unit string) bool { return strings.Contains(unit, ":") }

var currencies = strings.Fields("USD EUR GBP CHF JPY CNY CAD AUD NZD INR BRL SEK NOK DKK PLN US$ R$ A$ C$ Rs. Rs kr. kr Fr.")

func readWorded(cell string) (v value, ok bool) {
	if !strings.ContainsAny(cell, "0123456789") {
		return v, false
	}
	if year := readRareDate(cell); !math.IsNaN(year) {
		v = value{kind: Date, readings: [2]float64{year, year}, unit: period}
	} else if time, form := readTime(cell); form != "" {
		v = value{kind: Number, readings: [2]float64{time, time}, unit: form}
	} else {
		number, unit := cutUnit(cell)
		if v = readNumber(strings.TrimSpace(number)); unit == "" || v.unit != "" {
			return v, false
		}
		v.unit = unit
	}
	v.worded = true
	return v, v.makesSense(english) || v.makesSense(continental)
}

// cutUnit takes a currency off the front of a number, or any unit off its end.
func cutUnit(cell string) (number, unit string) {
	for _, currency := range currencies {
		if rest, found := strings.CutPrefix(cell, currency); found {
			return rest, currency
		}
	}
	for at, r := range cell {
		isExponent := (r == 'e' || r == 'E') && strings.IndexAny(cell[at+1:], "+-0123456789") == 0
		switch {
		case at == 0 && unicode.Is(unicode.Sc, r):
			return cell[utf8.RuneLen(r):], cell[:utf8.RuneLen(r)]
		case isExponent || !inUnit(r):
		case isUnit(cell[at:]):
			return cell[:at], cell[at:]
		default:
			return cell, ""
		}
	}
	return cell, ""
}

func inUnit(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.So, unicode.Sc) || r == '‰' || r == '"'
}

// isUnit accepts kW, °C, m/s², kg m-3 and sq.ft.
func isUnit(text string) bool {
	const longest = 16
	stem := strings.TrimSuffix(strings.TrimRight(text, "23²³"), "-1")
	return len(text) <= longest && !strings.ContainsFunc(stem, func(r rune) bool { return !inUnit(r) && !strings.ContainsRune("/^·.- ²³", r) })
}

// sameUnit lets "1 day" stand among "2 days", but not "1 m" among "2 ms".
func sameUnit(a, b string) bool {
	return a == b || min(len(a), len(b)) > 2 && strings.TrimSuffix(a, "s") == strings.TrimSuffix(b, "s")
}

// readTime reads 9:30, 9:30:00 PM or 125:00:00.5 as hours, and 1:23.4 as minutes. Its form is "" for anything else.
func readTime(cell string) (time float64, form string) {
	whole, digits, rest := cutInteger(cell)
	if digits == 0 || !strings.HasPrefix(rest, ":") {
		return 0, ""
	}
	form = hoursMinutes
	if strings.Count(rest, ":") > 1 {
		form = hoursSeconds
	} else if seconds, err := strconv.ParseFloat(strings.Replace(rest[1:], ",", ".", 1), 64); err == nil && strings.IndexAny(rest, ".,") == 3 && 0 <= seconds && seconds < 60 {
		return float64(whole) + seconds/60, lapTime
	}
	days := 0
	if whole > 24 {
		days, cell = whole/24, strconv.Itoa(whole%24)+rest
	}
	clock, ok := readClock(" " + clockMarks.Replace(cell))
	if !ok {
		return 0, ""
	}
	return float64(24*days) + clock.Hours(), form
}

// settleWorded makes words of the worded values that are not like most of their column, and counts each row's numbers.
func settleWorded(rows []sampled) {
	type form struct {
		column int
		unit   string
	}
	alike, filled := map[form]int{}, map[int]int{}
	for _, r := range rows {
		for i, v := range r.values {
			if v.worded {
				alike[form{i, strings.TrimSuffix(v.unit, "s")}]++
			}
			if !v.missing {
				filled[i]++
			}
		}
	}
	for n, r := range rows {
		for i, v := range r.values {
			if count := alike[form{i, strings.TrimSuffix(v.unit, "s")}]; v.worded && (2*count < filled[i] || count == 1 && n == 0 && len(rows) > 1) {
				r.values[i] = word
			}
		}
		rows[n].numbers = len(slices.DeleteFunc(slices.Clone(r.values), func(v value) bool { return !v.numeric() }))
	}
}
