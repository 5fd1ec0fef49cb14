package datafile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fieldlab/internal/kit/words"
)

// Files whose rows do not have the shape of a table are refused, by the likely cause.

// tooWide explains a row with more fields than the table has columns. The scanner is at the next line.
func (l *layout) tooWide(r *row, s scanner, width int) error {
	below, _ := sample(s)
	below = below[:min(len(below), 5)]
	isWord := func(cell string) bool { return readValue(cell).word() }
	extra := slices.DeleteFunc(slices.Clone(r.cells[width:]), func(cell string) bool { return cell == "" })
	startsTable := len(below) > 0 && !slices.ContainsFunc(below, func(next sampled) bool { return next.filled <= width || next.numbers == 0 })
	switch {
	case startsTable && !slices.ContainsFunc(r.cells, func(cell string) bool { return readValue(cell).numeric() }):
		return headerError(r.line, "line %d has %d names, and the lines above it have %s: they look like a preamble, or another table; give header=%[1]d if the table starts there",
			r.line, r.filled, words.Count(width, "field"))
	case isWord(extra[0]) && (isCommented(extra[0]) || l.numeric[width-1] && !isWord(r.cells[width-1])):
		return remarkError(r.line, extra)
	}
	cure := "put quotes around a cell that holds the separator"
	if startsTable {
		cure = "if the lines above are a preamble, delete them or start each with #"
	}
	return fmt.Errorf("line %d has %d fields, but the table has %s; %s: %s", r.line, r.filled, words.Count(width, "column"), cure, quote(r.text))
}

func isCommented(cell string) bool { return strings.IndexAny(cell, commentMarks+";!<(") == 0 }

const remarkCure = "delete it, or move it to a line of its own that starts with #"

func remarkError(line int, remark []string) error {
	return fmt.Errorf("line %d has a remark after its last value, %s; %s", line, quote(strings.Join(remark, " ")), remarkCure)
}

// hasRemark reports whether a cell is a value and then a comment, as in "2.5 # checked".
func hasRemark(cell string) bool {
	at := strings.IndexAny(cell, commentMarks+";!<(")
	return at > 0 && cell[at-1] == ' ' && readValue(strings.TrimSpace(cell[:at])).numeric()
}

// unmatched refuses a header that has more or fewer names than the rows have fields.
func (l *layout) unmatched(fields int, first row) error {
	cure := "give every column one name in the file"
	switch names := len(l.header); {
	case names < fields && names < len(first.cells) && readValue(first.cells[names]).word() && isCommented(first.cells[names]):
		return remarkError(first.line, first.cells[names:])
	case l.data.aligned():
		cure += ", with two spaces between columns or quotes around what holds a space"
	case l.data.delimiter == ',' && names < fields:
		cure += ", and put quotes around numbers with commas"
	}
	e := headerError(None, "the header on line %d has %s, but the rows have %s, so names would stand over the wrong columns; %s. "+
		"If that line is a title or a preamble, or to name the columns by number, give header=none",
		l.headerLine, words.Count(len(l.header), "name"), words.Count(fields, "field"), cure)
	e.Names = l.header
	return e
}

const transposeCure = "transpose it, so that each sample is a row. If each row is a sample already, give header=%v"

// refuseTransposed recognises a few long rows that each start with a name of their own, or are nothing but numbers.
func (l *layout) refuseTransposed(rows []sampled) error {
	const mostRows, leastValues = 30, 5
	data := slices.DeleteFunc(slices.Clone(rows), func(r sampled) bool { return r.numbers == 0 })
	if len(data) < 2 || len(data) > mostRows || l.options.Header != FindHeader || l.options.EveryRow {
		return nil
	}
	if !slices.ContainsFunc(rows, func(r sampled) bool { return r.numbers < max(r.filled, leastValues*len(rows)) }) && 3*len(rows) <= mostRows && !countsColumns(rows) {
		return headerError(None, "the table looks as if it lies on its side, with %d rows of %d numbers; "+transposeCure, len(rows), rows[0].numbers, None)
	}
	var names []string
	for _, r := range data {
		if !r.values[0].word() || slices.Contains(names, r.cells[0]) || r.numbers < max(2*len(data), leastValues) {
			return nil
		}
		names = append(names, r.cells[0])
	}
	var header any = None
	if rows[0].numbers == 0 && rows[0].filled == data[0].filled || isNumberedHeader(rows[0]) {
		header = rows[0].line
	}
	return headerError(header, "the table looks as if it lies on its side, with a row for each of %s; "+transposeCure, list(names), header)
}

// separateStamps makes a column of the time that the Arduino IDE's serial monitor writes before each
// line, as in "14:02:00.261 -> 186,576". A sketch prints no decimal commas, so its commas separate values.
func separateStamps(text string) string {
	const arrow, preamble = " -> ", 1000
	last := strings.TrimRight(text[:min(len(text), sampleBytes)], "\r\n")
	if len(text) > sampleBytes {
		last = last[:max(strings.LastIndexByte(last, '\n'), 0)] // a whole line
	}
	stamp, values, found := strings.Cut(last[strings.LastIndexAny(last, "\r\n")+1:], arrow)
	if _, form := readTime(stamp); !found || form != hoursSeconds {
		return text
	}
	at := strings.IndexAny(values, ",;\t")
	if at < 0 {
		return text
	}
	var separated strings.Builder
	for line := range strings.Lines(text) {
		if stamp, rest, found := strings.Cut(line, arrow); found {
			if first, _ := utf8.DecodeRuneInString(rest); unicode.IsLetter(first) && separated.Len() < preamble {
				stamp = "time" // it is a title or the header
			}
			line = stamp + values[at:at+1] + rest
		}
		separated.WriteString(line)
	}
	return separated.String()
}

// commas sums up what follows the first comma in a column's numbers.
type commas struct {
	cells  int
	width  int  // in the first cell
	uneven bool // the widths differ
	zero   bool // a lone 0 follows, as in 2,0
	padded bool // a 0 and more follow, as in 2,05
}

func (c *commas) add(cell string) {
	if _, after, found := strings.Cut(cell, ","); found {
		c.cells, c.width = c.cells+1, cmp.Or(c.width, len(after))
		c.uneven, c.zero, c.padded = c.uneven || len(after) != c.width, c.zero || after == "0", c.padded || len(after) > 1 && after[0] == '0'
	}
}

// commasMaySeparate reports whether a column such as 186,576 and 27,84 may be several. As decimals or
// thousands, a comma is soon followed by a zero; and a name of its own, or a comma in another column, settles it too.
func (t *tally) commasMaySeparate(name string, l *layout, first *tally) bool {
	const enoughRows = 30
	rows := t.cells[Number]
	afterStamp := t != first && (first.kind() == Date || isClock(first.unit))
	return l.commaColumns == 1 && t.commas.cells == rows && !t.commas.padded && (t.commas.uneven || !t.commas.zero) && (l.data.aligned() || l.data.delimiter == '\t') &&
		(l.header == nil && l.options.Header == FindHeader && (afterStamp || rows >= enoughRows) || strings.Contains(name, ",") && !strings.Contains(name, " "))
}
