package export

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Table writes rows as a CSV file. Excel reads UTF-8 only after a byte-order
// mark, so a file gets one if, and only if, it is more than ASCII.
func Table(w io.Writer, rows [][]string) error {
	wide := func(cell string) bool {
		return strings.ContainsFunc(cell, func(r rune) bool { return r > unicode.MaxASCII })
	}
	if slices.ContainsFunc(rows, func(row []string) bool { return slices.ContainsFunc(row, wide) }) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
