// Package words writes counts, numbers and users' text for captions and messages.
package words

import (
	"strconv"
	"strings"
	"unicode"
)

// Count is "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Quote puts a user's text in quotes for a message.
func Quote(text string) string { return strconv.Quote(Shorten(text)) }

// Shorten cuts a user's text to a length that a message can hold.
func Shorten(text string) string {
	const most = 60
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}

// Printable marks the characters that a terminal would obey or XML would refuse. Tabs and new lines stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' && r != '\n' || r == 0xfffe || r == 0xffff {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
