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
	return scientific(number)
}

// scientific has no plus and no leading zero in its exponent.
func scientific(number float64) string {
	digits, exponent, found := strings.Cut(strconv.FormatFloat(number, 'e', -1, 64), "e")
	if !found {
		return digits
	}
	power, _ := strconv.Atoi(exponent) // strconv wrote it
	return digits + "e" + strconv.Itoa(power)
}

// Round keeps the given count of significant digits.
func Round(number float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', digits-1, 64), 64)
	return rounded
}

// Rounded writes a number with the given count of significant digits at most.
func Rounded(number float64, digits int) string { return Exact(Round(number, digits)) }

// Tabular is Rounded, but keeps all digits before the point, as a table of results does.
func Tabular(number float64, digits int) string {
	if size := math.Abs(number); size >= math.Pow10(digits-1) && size < 1e9 {
		return strconv.FormatFloat(number, 'f', 0, 64)
	}
	return Rounded(number, digits)
}

// Typeset is Rounded with a printer's signs, for text that no program reads back. Adding 0 takes the sign off −0.
func Typeset(number float64, digits int) string { return signs(Rounded(number+0, digits)) }

// Brief is Typeset for where room is short: 12500 is 12.5k.
func Brief(number float64, digits int) string {
	number = Round(number, digits)
	switch size := math.Abs(number); {
	case size == 0:
		return "0"
	case size < 1e-4 || size >= 1e9:
		return signs(scientific(number))
	case size >= 1e6 && math.Mod(size, 1e4) == 0:
		return signs(Exact(number/1e6)) + "M"
	case size >= 1e4 && math.Mod(size, 100) == 0:
		return signs(Exact(number/1e3)) + "k"
	}
	return signs(Exact(number))
}

func signs(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "-", "−"), "+Inf", "∞")
}
