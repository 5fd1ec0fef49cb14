package datafile

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
)

// HasMore reports whether the file holds anything besides a selection: other columns, or lines that are neither header nor data.
func (t *Table) HasMore(s *Selection) bool {
	text, _ := decode(t.data, t.options.Encoding) // it has been read once
	lines := len(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }))
	if !t.headerless {
		lines--
	}
	return lines > t.lines || len(s.used) < len(t.Columns)
}

// Extract writes a file of nothing but a selection's columns, with the names on
// the same line as before. It gives that line too.
func (t *Table) Extract(s *Selection) (file []byte, headerLine int) {
	used := slices.SortedFunc(slices.Values(s.used), func(a, b *variable) int { return a.column.index - b.column.index })
	rows := make([][]string, t.Rows+1)
	for _, v := range used {
		rows[0] = append(rows[0], Cell(v.Column))
		if v.cells == nil && v.column.dates { // as typed, which keeps the column's kind and every digit
			v = &variable{column: v.column, values: v.values}
			t.readCells([]*variable{v})
		}
		for i := range t.Rows {
			cell := "?" // which, unlike NA, is never a level
			switch row := s.row(i); {
			case v.cells != nil && v.cells[row] != "" && (v.Levels != nil || !math.IsNaN(v.values[row])):
				cell = v.cells[row]
			case !math.IsNaN(v.values[row]):
				cell = words.Exact(v.values[row])
			}
			rows[i+1] = append(rows[i+1], cell)
		}
	}
	headerLine = max(t.headerLine, 1)
	// The byte-order mark overrides any encoding.
	out := bytes.NewBufferString("\ufeff" + strings.Repeat("\n", headerLine-1))
	_ = csv.NewWriter(out).WriteAll(rows) // a buffer takes every write
	return out.Bytes(), headerLine
}
