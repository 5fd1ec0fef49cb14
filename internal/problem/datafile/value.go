package datafile

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// convention is one of the two ways to read a number or a date.
type convention int

const (
	english     convention = iota // 1,234.5 and 12/31/2024
	continental                   // 1.234,5 and 31/12/2024
)

// value is what a cell may mean.
type value struct {
	kind     Kind
	missing  bool
	readings [2]float64 // by convention; NaN where it makes no sense
	unit     string     // such as a percent or currency sign
	worded   bool       // see worded.go
	flagged  bool       // a footnote's mark follows the number
}

var word = value{kind: Text, readings: [2]float64{math.NaN(), math.NaN()}}

// either is a reading that makes sense, or NaN.
func (v value) either() float64 {
	if v.makesSense(english) {
		return v.readings[english]
	}
	return v.readings[continental]
}

func (v value) makesSense(c convention) bool { return !math.IsNaN(v.readings[c]) }

// ambiguous reports whether the conventions give two different readings.
func (v value) ambiguous() bool {
	return v.makesSense(english) && v.makesSense(continental) && v.readings[english] != v.readings[continental]
}

// hasDecimalPoint reports whether a currency's amounts are always written in the English convention.
func hasDecimalPoint(unit string) bool { return unit == "$" || unit == "£" }

// numeric and word are the two things that a cell can be if it is not missing.
func (v value) numeric() bool { return v.kind != Text }
func (v value) word() bool    { return v.kind == Text && !v.missing }

var (
	spreadsheetErrors = []string{"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!", "#WERT!", "#ZAHL!", "#BEZUG!"}
	missingMarks      = append([]string{
		"", "NA", "N/A", "n.a.", "<NA>", "NaN", "-NaN", "NaT", "null", "none", "nil", "missing", `\N`,
		"Inf", "+Inf", "-Inf", "Infinity", "-Infinity", "-nan(ind)", "1.#QNAN", "-1.#IND", "(null)", "undefined",
	}, spreadsheetErrors...)
	unitSigns = []string{"%", "$", "€", "£", "¥"}
)

func readValue(cell string) value {
	v := readCell(cell)
	if v.word() {
		if worded, ok := readWorded(cell); ok {
			return worded
		}
	}
	return v
}

func readCell(cell string) value {
	if v := readNumber(cell); v.makesSense(english) || v.makesSense(continental) {
		return v
	}
	if v := readDate(cell); v.makesSense(english) || v.makesSense(continental) {
		return v
	}
	v := word
	v.missing = strings.Trim(cell, "-–—−.…?*") == "" || slices.ContainsFunc(missingMarks, func(mark string) bool {
		return len(mark) == len(cell) && strings.EqualFold(mark, cell)
	})
	return v
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// readNumber takes off what surrounds a number, such as -$5, $(5), 5-, 5 %, 5* or Excel's ="5", and reads the rest.
func readNumber(cell string) value {
	v, sign := value{kind: Number}, 1.0
	if cell != "" && (!isDigit(cell[0]) || !isDigit(cell[len(cell)-1])) {
		cell = unwrap(cell, `="`, `"`)
		if bare := strings.TrimRight(cell, "*#†‡"); bare != cell {
			cell, v.flagged = strings.TrimSpace(bare), true
		}
		if rest, unit := cutUnitSign(cell); unit != "" && unit != "%" && rest == "-" {
			return value{kind: Number, unit: unit} // an accountant's zero
		}
		// The number's sign may stand outside its unit, or inside.
		cell, sign = cutAnySign(cell)
		if cell, v.unit = cutUnitSign(cell); v.unit != "" && sign > 0 {
			cell, sign = cutAnySign(cell)
		}
	}
	v.readings[english] = sign * readDigits(cell, '.', ',')
	v.readings[continental] = v.readings[english]
	if strings.IndexByte(cell, '.') >= 0 || strings.IndexByte(cell, ',') >= 0 {
		v.readings[continental] = sign * readDigits(cell, ',', '.')
	}
	return v
}

func cutUnitSign(cell string) (rest, unit string) {
	for _, unit := range unitSigns {
		rest, found := strings.CutSuffix(cell, unit)
		if !found && unit != "%" {
			rest, found = strings.CutPrefix(cell, unit)
		}
		if found {
			return strings.TrimSpace(rest), unit
		}
	}
	return cell, ""
}

// cutAnySign also knows an accountant's (5) and 5-.
func cutAnySign(cell string) (rest string, sign float64) {
	if inner := unwrap(cell, "(", ")"); inner != cell && !strings.ContainsAny(inner, "+-−–") {
		return strings.TrimSpace(inner), -1
	}
	if rest, found := strings.CutSuffix(cell, "-"); found {
		return rest, -1
	}
	return cutSign(cell)
}

func unwrap(cell, before, after string) string {
	if len(cell) > len(before)+len(after) && strings.HasPrefix(cell, before) && strings.HasSuffix(cell, after) {
		return cell[len(before) : len(cell)-len(after)]
	}
	return cell
}

func cutSign(cell string) (rest string, sign float64) {
	switch r, size := utf8.DecodeRuneInString(cell); r {
	case '-', '−', '–':
		return cell[size:], -1
	case '+':
		return cell[size:], 1
	}
	return cell, 1
}

// readDigits reads an unsigned number with the given decimal and thousands
// marks, or gives NaN. Spaces and apostrophes mark thousands too.
func readDigits(cell string, decimal, thousands rune) float64 {
	var buffer [32]byte
	plain := buffer[:0]
	group, groups := 0, 0 // digits since the last thousands mark, and such marks
	whole := true         // no decimal mark or exponent yet
	for _, r := range cell {
		switch {
		case '0' <= r && r <= '9':
			plain = append(plain, byte(r))
			if whole {
				group++
			}
		case r == decimal:
			plain, whole = append(plain, '.'), false
		case len(plain) == 0:
			return math.NaN()
		case r == 'e' || r == 'E' || r == 'D': // Fortran writes 1.5D+03
			if groups > 0 || r == 'D' && whole {
				return math.NaN()
			}
			plain, whole = append(plain, 'e'), false
		case (r == '+' || r == '-' || r == '−') && plain[len(plain)-1] == 'e':
			if r == '−' {
				r = '-'
			}
			plain = append(plain, byte(r))
		case r == thousands || strings.ContainsRune(" \u00a0\u202f\u2009'’", r):
			// Inner groups of two are India's: 1,23,456.
			if !whole || plain[0] == '0' || group > 3 || groups > 0 && group < 2 {
				return math.NaN()
			}
			group, groups = 0, groups+1
		default:
			return math.NaN()
		}
	}
	if len(plain) == 0 || groups > 0 && group != 3 {
		return math.NaN()
	}
	v, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return math.NaN()
	}
	return v
}
