package setting

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Values holds settings by key, each already checked and in its usual spelling.
type Values map[string]string

// Real reads a number. A setting's Word, such as "inf" or "none", reads as +Inf.
func (v Values) Real(key string) float64 {
	number, err := strconv.ParseFloat(v[key], 64)
	if err != nil {
		return math.Inf(1)
	}
	return number
}

// Int reads a whole number. A setting's Word reads as 0.
func (v Values) Int(key string) int {
	number, _ := strconv.Atoi(v[key])
	return number
}

// On reads a switch.
func (v Values) On(key string) bool { return v[key] == "1" }

// Is is the condition that a key has one of the given values.
func Is(key string, values ...string) *Condition {
	return &Condition{
		Text:  key + "=" + strings.Join(values, " or "),
		Holds: func(v Values) bool { return slices.Contains(values, v[key]) },
	}
}

// Both is the condition that two conditions hold.
func Both(a, b *Condition) *Condition {
	return &Condition{
		Text:  a.Text + ", with " + b.Text,
		Holds: func(v Values) bool { return a.Holds(v) && b.Holds(v) },
	}
}

// Format writes a number as briefly as reads back exactly.
func Format(number float64) string {
	if size := math.Abs(number); size == 0 || size >= 1e-5 && size < 1e15 {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(number, 'e', -1, 64))
}

// Round writes a number with the given count of significant digits at most.
func Round(number float64, digits int) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', digits-1, 64), 64)
	return Format(rounded)
}
