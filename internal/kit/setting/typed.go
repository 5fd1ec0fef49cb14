package setting

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// grouped reports whether a number's digits come in threes with a mark between
// them, after a first group that is not 0, up to any of some decimal marks.
func grouped(text, marks, decimals string) bool {
	text = strings.TrimLeft(text, "-−+")
	if end := strings.IndexAny(text, decimals); end >= 0 {
		if !digits(text[end+1:]) {
			return false
		}
		text = text[:end]
	}
	groups := strings.Split(strings.Map(func(r rune) rune {
		if strings.ContainsRune(marks, r) {
			return 0
		}
		return r
	}, text), "\x00")
	return len(groups) > 1 && digits(groups[0]) && len(groups[0]) <= 3 && groups[0][0] != '0' &&
		!slices.ContainsFunc(groups[1:], func(group string) bool { return len(group) != 3 || !digits(group) })
}

func digits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// decimalComma reports whether a text is a number with a comma for its point.
func decimalComma(text string) bool {
	whole, rest, _ := strings.Cut(strings.TrimLeft(text, "-−+"), ",")
	fraction, exponent, scaled := strings.Cut(strings.ToLower(rest), "e")
	return (whole == "" || digits(whole) || grouped(whole, ".", "")) && digits(fraction) && (!scaled || digits(strings.TrimLeft(exponent, "-+")))
}

// spacers stand between thousands, and mean nothing else.
const spacers = " \u00a0\u2009\u202f'’"

// Typed spells a number that a person has typed as a link spells it: "0,5" is
// 0.5, and "2,500" is 2500 for a count. It refuses one that has two readings
// which the field would take. Any other text is given back as it is.
func (f *Field) Typed(text string) (string, error) {
	if f.Retype != nil {
		return f.Retype(text)
	} else if !f.numeric() {
		return text, nil
	}
	bare := strings.TrimSpace(text)
	if grouped(bare, spacers, ".,") {
		bare = strings.Join(strings.FieldsFunc(bare, func(r rune) bool { return strings.ContainsRune(spacers, r) }), "")
	}
	fraction := strings.NewReplacer(".", "", ",", ".").Replace(bare)
	whole := strings.ReplaceAll(bare, ",", "")
	switch comma, thousands := decimalComma(bare), grouped(bare, ",", "."); {
	case comma && thousands && f.Kind == KindReal:
		small, smallErr := f.spell(fraction)
		large, largeErr := f.spell(whole)
		if smallErr == nil && largeErr == nil {
			return "", fmt.Errorf("%s may mean %s or %s; type one of those", bare, small, large)
		} else if small == "" {
			return whole, nil
		}
		return fraction, nil
	case thousands:
		return whole, nil
	// To a real field "2.500" is 2.5, as the page itself writes numbers.
	case comma, grouped(bare, ".", "") && (f.Kind == KindInt || strings.Count(bare, ".") > 1):
		return fraction, nil
	}
	return bare, nil
}

// AnyNumber is a field that takes every number, or with whole every whole one.
func AnyNumber(whole bool) *Field {
	if whole {
		return new(Int(new(int), -math.MaxInt32, math.MaxInt32))
	}
	return new(Real(new(float64), -math.MaxFloat64, math.MaxFloat64))
}

// TypedList is Typed for several values, or low:high ranges. Where a semicolon, or a comma and
// a space, stands between them, each may have commas of its own: "0,1, 0,2" is 0.1,0.2.
func (f *Field) TypedList(text string) (_ string, err error) {
	items := strings.Split(strings.ReplaceAll(text, ", ", ";"), ";")
	if len(items) == 1 && strings.Count(text, ":") != 1 {
		return text, nil
	}
	for i, item := range items {
		ends := strings.Split(strings.TrimSpace(item), ":")
		for k := 0; k < len(ends) && len(ends) <= 2; k++ {
			if ends[k], err = f.Typed(ends[k]); err != nil {
				return "", err
			}
		}
		items[i] = strings.Join(ends, ":")
	}
	return strings.Join(items, ","), nil
}

// OfNumbers marks a text as a list of numbers or of ranges, which may be typed as single numbers are.
func (f Field) OfNumbers() Field {
	f.Retype = AnyNumber(false).TypedList
	return f
}
