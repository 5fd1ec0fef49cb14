package words

import (
	"math"
	"strconv"
	"strings"
)

// Exact writes a number as briefly as reads back exactly. Links are spelt with it.
func Exact(number float64) string {
	if size := math.Abs(number); size == 0 || size >= 1e-5 && size < 1e15 {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(strconv.FormatFloat(number, 'e', -1, 64))
}

// Round keeps the given count of significant digits.
func Round(number float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', digits-1, 64), 64)
	return rounded
}

// Rounded writes a number with the given count of significant digits at most.
func Rounded(number float64, digits int) string { return Exact(Round(number, digits)) }
