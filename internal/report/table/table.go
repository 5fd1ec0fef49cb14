// Package table lays results out as tables, for the terminal, the page, and
// files of Markdown, LaTeX or CSV.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/problem/datafile"
	"fieldlab/internal/report/export"
)

// Table is plain text and numbers: each format escapes what it must.
type Table struct {
	Caption string
	// Link gives the table again.
	Link    string
	Columns []Column
	Rows    [][]Cell
	// Notes are what the numbers do not say.
	Notes []string
}

// Column is headed for people, and keyed for programs. In CSV, a column of text
// has one key, and a column of numbers has one for each of its cells' Values.
type Column struct {
	Heading string
	Keys    []string
	Numbers bool
	// Wraps marks a column of long texts.
	Wraps bool
	// Aside marks a column that a printed page has no room for. CSV keeps it.
	Aside bool
}

// Cell is a text, with the numbers that it rounds.
type Cell struct {
	Text   string
	Values []float64
	// Bold marks the best.
	Bold bool
}

// Format writes a table as a kind of file.
type Format func(Table) []byte

// FormatOf reads the format from a file's name.
func FormatOf(path string) (Format, error) {
	format := map[string]Format{".md": Table.Markdown, ".tex": Table.LaTeX, ".csv": Table.CSV}[strings.ToLower(filepath.Ext(path))]
	if format == nil {
		return nil, errors.New("the name must end in .md, .tex or .csv")
	}
	return format, nil
}

// Texts is the table as people read it, headings first.
func (t Table) Texts() [][]string {
	return t.written(func(text string) string { return text }, "%s")
}

// printed is the table without the columns that are Aside.
func (t Table) printed() Table {
	columns, rows := t.Columns, t.Rows
	t.Columns, t.Rows = nil, make([][]Cell, len(rows))
	for i, c := range columns {
		if !c.Aside {
			t.Columns = append(t.Columns, c)
			for k, row := range rows {
				t.Rows[k] = append(t.Rows[k], row[i])
			}
		}
	}
	return t
}

// written gives the headings and the rows, escaped, with the best in a bold format.
func (t Table) written(escape func(string) string, bold string) [][]string {
	lines := make([][]string, 1+len(t.Rows))
	for i, c := range t.Columns {
		lines[0] = append(lines[0], escape(c.Heading))
		for k, row := range t.Rows {
			text := escape(row[i].Text)
			if row[i].Bold {
				text = fmt.Sprintf(bold, text)
			}
			lines[k+1] = append(lines[k+1], text)
		}
	}
	return lines
}

// CSV has the numbers alone, each in a column of its own and at full precision.
func (t Table) CSV() []byte {
	lines := make([][]string, 1+len(t.Rows))
	for i, c := range t.Columns {
		for part, key := range c.Keys {
			lines[0] = append(lines[0], datafile.Cell(key))
			for k, row := range t.Rows {
				var text string
				if !c.Numbers {
					text = datafile.Cell(row[i].Text)
				} else if part < len(row[i].Values) {
					text = words.Exact(row[i].Values[part])
				}
				lines[k+1] = append(lines[k+1], text)
			}
		}
	}
	var file bytes.Buffer
	_ = export.Table(&file, lines) // a buffer takes anything
	return file.Bytes()
}

// oneLine turns line breaks and other control characters into spaces.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsControl(r) || unicode.IsSpace(r) }), " ")
}
