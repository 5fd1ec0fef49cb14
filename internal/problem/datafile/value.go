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
	unit     string     // a percent or currency sign
}

func (v value) makesSense(c convention) bool { return !math.IsNaN(v.readings[c]) }

// numeric and word are the two things that a cell can be if it is not missing.
func (v value) numeric() bool { return v.kind != Text }
func (v value) word() bool    { return v.kind == Text && !v.missing }

var (
	spreadsheetErrors = []string{"#N/A", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NULL!"}
	missingMarks      = append([]string{
		"", "NA", "N/A", "n.a.", "<NA>", "NaN", "-NaN", "NaT", "null", "none", "nil", "missing", `\N`,
		"?", ".", "..", "-", "--", "–", "—", "Inf", "+Inf", "-Inf", "Infinity", "-Infinity",
	}, spreadsheetErrors...)
	unitSigns = []string{"%", "$", "€", "£", "¥"}
)

func readValue(cell string) value {
	v := readCell(cell)
	if v.word() {
		if restored := straySigns.Replace(cell); restored != cell {
			return readCell(strings.TrimSpace(restored))
		}
	}
	return v
}

func readCell(cell string) value {
	nan := math.NaN()
	if v := readNumber(cell); v.makesSense(english) || v.makesSense(continental) {
		return v
	}
	if v := readDate(cell); v.makesSense(english) || v.makesSense(continental) {
		return v
	}
	missing := slices.ContainsFunc(missingMarks, func(mark string) bool {
		return len(mark) == len(cell) && strings.EqualFold(mark, cell)
	})
	return value{kind: Text, missing: missing, readings: [2]float64{nan, nan}}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// readNumber takes off what surrounds a number, such as -$5, (5), 5-, 5 % or Excel's ="5", and reads the rest.
func readNumber(cell string) value {
	v, sign := value{kind: Number}, -1.0
	cell = unwrap(cell, `="`, `"`)
	if inner := unwrap(cell, "(", ")"); inner != cell && !strings.ContainsAny(inner, "+-−–") {
		cell = inner
	} else if rest, found := strings.CutSuffix(cell, "-"); found {
		cell = rest
	} else {
		cell, sign = cutSign(cell)
	}
	if cell != "" && (!isDigit(cell[0]) || !isDigit(cell[len(cell)-1])) {
		for _, unit := range unitSigns {
			rest, found := strings.CutSuffix(cell, unit)
			if !found && unit != "%" {
				rest, found = strings.CutPrefix(cell, unit)
			}
			if found {
				if cell, v.unit = strings.TrimSpace(rest), unit; sign > 0 {
					cell, sign = cutSign(cell)
				}
				break
			}
		}
	}
	v.readings[english] = sign * readDigits(cell, '.', ',')
	v.readings[continental] = v.readings[english]
	if strings.IndexByte(cell, '.') >= 0 || strings.IndexByte(cell, ',') >= 0 {
		v.readings[continental] = sign * readDigits(cell, ',', '.')
	}
	return v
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
