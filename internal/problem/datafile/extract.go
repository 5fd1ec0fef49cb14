package datafile

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
)

// Spare tells what the file holds besides a selection: other columns, and any words of its own.
func (t *Table) Spare(s *Selection) (anything, prose bool) {
	text, _ := decode(t.data, t.options.Encoding) // it has been read once
	lines := len(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }))
	if t.headerless {
		lines++
	}
	prose = lines > t.Rows+1
	for _, column := range t.Columns {
		isUsed := slices.ContainsFunc(s.used, func(used *Column) bool { return used.index == column.index })
		prose = prose || !isUsed && column.Kind == Text && !column.empty
	}
	return prose || len(s.used) < len(t.Columns), prose
}

// Extract writes a file of nothing but a selection's columns, with the names on
// the same line as before. It gives that line too.
func (t *Table) Extract(s *Selection) (file []byte, headerLine int) {
	used := slices.SortedFunc(slices.Values(s.used), func(a, b *Column) int { return a.index - b.index })
	typed, rows := t.cells(used...), make([][]string, t.Rows+1)
	for i, column := range used {
		rows[0] = append(rows[0], Cell(column.Name))
		isWords := column.dates || slices.ContainsFunc(s.Categories, func(c Category) bool { return c.Column == column.Name })
		for row, cell := range typed[i] {
			switch {
			case cell == "" || !isWords && math.IsNaN(column.Values[row]):
				cell = "NA"
			case !isWords:
				cell = words.Exact(column.Values[row])
			}
			rows[row+1] = append(rows[row+1], cell)
		}
	}
	headerLine = max(t.headerLine, 1)
	// The byte-order mark overrides any encoding.
	out := bytes.NewBufferString("\ufeff" + strings.Repeat("\n", headerLine-1))
	_ = csv.NewWriter(out).WriteAll(rows) // a buffer takes every write
	return out.Bytes(), headerLine
}
