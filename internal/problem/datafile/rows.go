package datafile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
)

// anomaly counts the rows that are odd in one way.
type anomaly struct {
	rows  int
	first place
}

func (o *anomaly) add(r *row) {
	if o.rows++; o.rows == 1 {
		o.first = place{r.line, r.text}
	}
}

// anomalies are what a pass over the rows has to report.
type anomalies struct{ comments, headers, remarks, totals, short, wrapped anomaly }

func readRows(l *layout) (*Table, error) {
	capacity, err := l.countRows()
	if err != nil {
		return nil, err
	}
	t := &Table{headerless: l.header == nil, headerLine: l.headerLine}
	columns := make([]tally, len(l.names))
	odd, err := l.eachRow(func(line int, cells []string) {
		for i, cell := range cells {
			columns[i].add(place{line, cell}, &l.declared[i], t.Rows, capacity)
		}
		if t.Rows++; t.Rows <= previewRows {
			t.Preview = append(t.Preview, clone(cells))
		}
	})
	if err != nil {
		return nil, err
	}
	if t.Rows == 0 {
		return nil, errNoRows
	}
	if odd.short.rows == t.Rows && l.header != nil && !l.options.EveryRow {
		return nil, l.unmatched(l.width, row{})
	}
	l.noteAnomalies(odd)
	t.lines = t.Rows / max(len(l.axis)-1, 1)

	for n := len(columns); n > 1 && l.names[n-1] == "" && columns[n-1].empty(); n-- {
		columns = columns[:n-1]
	}
	for i := range t.Preview {
		t.Preview[i] = t.Preview[i][:len(columns)]
	}
	var again []int // the columns that the first pass read by the wrong convention
	for i := range columns {
		if columns[i].settleWorded(); columns[i].commas.cells > 0 {
			l.commaColumns++
		}
	}
	file := evidenceOf(columns)
	for i := range columns {
		column, reading := columns[i].conclude(i, file, l, &columns[0])
		if t.Columns = append(t.Columns, column); reading == continental {
			again = append(again, i)
		}
	}
	if again != nil {
		n := 0
		_, err = l.eachRow(func(_ int, cells []string) {
			for _, i := range again {
				t.Columns[i].Values[n] = l.declared[i].value(cells[i]).readings[continental]
			}
			n++
		})
	}
	for i := range t.Columns {
		l.interpret(&t.Columns[i])
	}
	t.Notes = l.notes
	return t, err
}

// interpret finds what a column's numbers stand for, and the column's role.
func (l *layout) interpret(c *Column) {
	if d, o := &l.declared[c.index], &l.options; c.Kind == Number && !c.dates && d.levels == nil {
		if c.drop(d.missingNumbers()); !slices.Contains(o.Missing, None) {
			c.dropCodes()
		}
		if c.unit == "" && (o.ordersDates() || o.Dates != None && o.DateColumns == nil) {
			c.readCompactDates(d.order, l)
		}
	}
	c.label = c.index == 0 && (l.rowNames || l.header != nil && l.header[0] == "")
	c.role = c.findRole()
}

// clone copies cells, so that they do not keep the whole text in memory.
func clone(cells []string) (copies []string) {
	for _, cell := range cells {
		copies = append(copies, strings.Clone(cell))
	}
	return copies
}

// countRows gives an upper bound on the rows, and refuses too many before any number is read.
func (l *layout) countRows() (int, error) {
	// Short rows are filled up, which must not let a small file claim much memory.
	plausible := (8*len(l.data.text) + 1<<20) / len(l.names)
	most := min(MaxRows, MaxCells/len(l.names), plausible)
	each := max(len(l.axis)-1, 1) // rows from a line
	if lines := lineEnds(strings.TrimRight(l.data.text[l.data.at:], "\r\n")) + 1; lines <= most/each {
		return lines * each, nil
	}
	var r row
	rows := 0
	for s := l.data; s.more(); {
		if err := s.next(&r); err != nil {
			return 0, err
		}
		if r.filled > 0 || l.options.EveryRow {
			rows += each
		}
		switch {
		case rows > MaxRows:
			return 0, fmt.Errorf("the file has more than the limit of %d rows", MaxRows)
		case rows > plausible:
			return 0, fmt.Errorf("the table has %d columns, but most of its rows have far fewer fields", len(l.names))
		case rows > most:
			return 0, fmt.Errorf("the file has more than the limit of %d cells (rows times columns)", MaxCells)
		}
	}
	return rows, nil
}

// eachRow visits the rows of data, with exactly one cell for each column.
func (l *layout) eachRow(visit func(line int, cells []string)) (odd anomalies, err error) {
	var r row
	width, header := len(l.names), l.header
	if l.axis != nil {
		width, header, visit = len(l.axis), l.axis, l.eachOfGrid(visit)
	}
	empty, end := make([]string, width), len(strings.TrimRight(l.data.text, " \r\n"))
	for s := l.data; s.at < end; {
		doubled := s.at > 0 && strings.HasPrefix(s.text[s.at-1:], "\r\r\n") // as Python writes on Windows
		if err := s.next(&r); err != nil {
			return odd, err
		}
		keepsPlace := false
		switch {
		case r.comment || strings.HasPrefix(r.text, "%") && (l.numeric[0] || r.filled != l.filled) && !slices.Equal(r.cells, header):
			odd.comments.add(&r)
			keepsPlace = l.options.EveryRow && width > 1 && len(split("x"+r.text, s.delimiter).cells) == width && !s.aligned()
		case r.filled == 0:
			// A spreadsheet saves an empty row as separators alone, so as an empty line only if there is one column.
			keepsPlace = !doubled && (width == 1 || strings.Trim(r.text, " ") != "")
		case slices.Equal(r.cells, header):
			odd.headers.add(&r)
			keepsPlace = true
		case isTotal(r.cells[0]) && l.onlyFooterLeft(s) && indexFold(valuesFor(l.names[0], l.options.Categories), r.cells[0]) < 0:
			odd.totals.add(&r)
		case l.isRemark(&r, &s):
			odd.remarks.add(&r)
			keepsPlace = !l.onlyFooterLeft(s)
		case r.filled > width:
			return odd, l.tooWide(&r, s, width)
		default:
			if r.wrapped {
				odd.wrapped.add(&r)
			}
			if len(r.cells) < l.filled || len(r.cells) < width && header != nil && l.axis == nil && l.names[len(r.cells)] != "" {
				if odd.short.add(&r); s.aligned() {
					clear(r.cells) // there is no telling which cell is the missing one
				}
			}
			for len(r.cells) < width {
				r.cells = append(r.cells, "")
			}
			visit(r.line, r.cells[:width])
		}
		if keepsPlace && l.options.EveryRow {
			visit(r.line, empty)
		}
	}
	return odd, nil
}

// eachOfGrid makes a row of each cell of a grid's line.
func (l *layout) eachOfGrid(visit func(int, []string)) func(int, []string) {
	return func(line int, cells []string) {
		for i := 1; i < len(cells); i++ {
			visit(line, []string{cells[0], l.axis[i], cells[i]})
		}
	}
}

var totalLabels = []string{"total", "totals", "grand total", "sum", "mean", "average"}

func isTotal(cell string) bool {
	return cell != "" && cell[0] >= 'A' && slices.ContainsFunc(totalLabels, func(label string) bool {
		return strings.EqualFold(label, strings.TrimSuffix(cell, ":"))
	})
}

// nearEnd reports whether at most a footer's worth of lines is left.
func (s *scanner) nearEnd() bool {
	const footerLines, footerBytes = 5, 2000
	rest := s.text[s.at:]
	return len(rest) < footerBytes && lineEnds(strings.TrimSpace(rest)) < footerLines
}

// onlyFooterLeft tells a row of totals from a row of data that is labelled "mean".
func (l *layout) onlyFooterLeft(s scanner) bool {
	if !s.nearEnd() {
		return false
	}
	var r row
	for s.more() {
		if s.next(&r) != nil || r.filled >= max(l.filled, 1) && !isTotal(r.cells[0]) {
			return false
		}
	}
	return true
}

// isRemark recognises a rule, or a line of prose under the table, such as "Source: NOAA".
func (l *layout) isRemark(r *row, s *scanner) bool {
	if r.cells[0] != "" && isDigit(r.cells[0][0]) {
		return false
	}
	if strings.Contains(r.text, "---") && isRule(r.text) {
		return true
	}
	if r.filled == l.filled || !s.nearEnd() || !readValue(r.cells[0]).word() {
		return false
	}
	return r.filled == 1 || l.onlyFooterLeft(*s) && !slices.ContainsFunc(r.cells, func(cell string) bool { return !readValue(cell).word() })
}

func (l *layout) noteAnomalies(odd anomalies) {
	report := func(o anomaly, format string) {
		if o.rows > 0 {
			l.note(format+", from line %d: %s.", words.Count(o.rows, "line"), o.first.line, quote(o.first.text))
		}
	}
	report(odd.comments, "Left out %s of comment among the data")
	report(odd.headers, "Left out %s repeating the header")
	report(odd.totals, "Left out %s of totals")
	report(odd.remarks, "Left out %s without data")
	report(odd.wrapped, "A quoted cell runs on past the end of %s")
	if l.data.aligned() {
		report(odd.short, "Every cell counts as missing in %s with too few fields")
	} else {
		report(odd.short, "The last cells count as missing in %s with too few fields")
	}
}

// uniqueNames names the columns by the header's cells.
func (l *layout) uniqueNames() []string {
	names, taken := make([]string, len(l.names)), map[string]bool{}
	for i, name := range l.names {
		if name = undoCell(strings.Clone(name)); name == "" {
			name = "column " + strconv.Itoa(i+1)
		}
		names[i] = name
		for taken[names[i]] {
			names[i] += " (" + strconv.Itoa(i+1) + ")"
		}
		if taken[names[i]] = true; names[i] != name {
			l.note("Column %d is also named %s, so it is called %s.", i+1, quote(name), quote(names[i]))
		}
	}
	return names
}
