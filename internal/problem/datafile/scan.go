package datafile

import (
	"cmp"
	"fmt"
	"strings"
)

// Delimiters that stand for more than one character.
const (
	anySpace  = ' ' // a run of spaces and tabs
	wideGap   = 1   // the same, but a lone space is part of a cell
	dateSpace = 2   // anySpace, but not the spaces within a date and its time
	oneCell   = 0   // none: a line is a cell
)

// scanner cuts text into rows of cells. encoding/csv will not do: it knows
// neither aligned columns nor a lone CR, and either refuses `"Big" Jim` or lets
// it swallow the rows below. A test holds the two to the same cells on strict CSV.
//
// A copy of a scanner is a bookmark.
type scanner struct {
	text      string
	delimiter byte
	at        int
	lines     int // line ends before at

	percent bool // % starts a comment
	arff    bool // apostrophes may quote a cell, \ escapes within quotes, and % starts a comment anywhere else
	// declared is what the options say of every column.
	declared *declaration
}

// row is a line of the file, or several if a quoted cell spans them.
type row struct {
	line    int
	text    string   // as typed
	cells   []string // without quotes or outer spaces; at most MaxColumns+1
	filled  int      // cells up to the last that is not empty
	comment bool     // and so without cells
	wrapped bool     // it spans lines
}

func isBlank(b byte) bool   { return b == ' ' || b == '\t' }
func isLineEnd(b byte) bool { return b == '\n' || b == '\r' }

func (s *scanner) more() bool { return s.at < len(s.text) }
func (s *scanner) aligned() bool {
	return s.delimiter == anySpace || s.delimiter == wideGap || s.delimiter == dateSpace
}

func (s *scanner) atLineEnd() bool { return !s.more() || isLineEnd(s.text[s.at]) }

func (s *scanner) skipBlanks() {
	for s.more() && isBlank(s.text[s.at]) && (s.text[s.at] != s.delimiter || s.aligned()) {
		s.at++
	}
}

func (s *scanner) skipLine() {
	for !s.atLineEnd() {
		s.at++
	}
}

// next reads a row into r, whose cells it reuses.
func (s *scanner) next(r *row) error {
	*r = row{line: s.lines + 1, cells: r.cells[:0]}
	start := s.at
	s.skipBlanks()
	if r.comment = s.atComment(); r.comment {
		s.skipLine()
	}
	for !r.comment {
		cell, err := s.cell()
		if err != nil {
			return err
		}
		if len(r.cells) <= MaxColumns {
			r.cells = append(r.cells, cell)
		}
		if cell != "" {
			r.filled = len(r.cells)
		}
		if s.skipBlanks(); s.arff && strings.HasPrefix(s.text[s.at:], "%") {
			s.skipLine()
		}
		if s.atLineEnd() {
			break
		}
		if !s.aligned() && s.text[s.at] == s.delimiter {
			s.at++
		}
	}
	r.text, r.wrapped = s.text[start:s.at], s.lines >= r.line
	if strings.HasPrefix(s.text[s.at:], "\r\n") {
		s.at++
	}
	s.at, s.lines = min(s.at+1, len(s.text)), s.lines+1
	return nil
}

const commentMarks = "#/%"

// isBare reports whether a comment says nothing.
func isBare(comment string) bool { return strings.Trim(comment, commentMarks+"-= \t") == "" }

// atComment tells a comment from a row that starts with one of Excel's errors, such as #N/A.
func (s *scanner) atComment() bool {
	line := s.text[s.at:]
	if line == "" || line[0] != '#' {
		return strings.HasPrefix(line, "//") || s.percent && strings.HasPrefix(line, "%")
	}
	for _, mark := range spreadsheetErrors {
		if strings.HasPrefix(line, mark) {
			return false
		}
	}
	return true
}

// cell reads up to a delimiter or the end of the line.
func (s *scanner) cell() (string, error) {
	s.skipBlanks()
	if s.arff && s.more() && (s.text[s.at] == '"' || s.text[s.at] == '\'') {
		return s.escaped()
	}
	if s.more() && s.text[s.at] == '"' {
		if cell, ok, err := s.quoted(); ok || err != nil {
			return cell, err
		}
	}
	start := s.at
	for !s.atCellEnd() {
		s.at++
	}
	if s.delimiter == dateSpace {
		s.extendDate(start)
	}
	return strings.TrimSpace(s.text[start:s.at]), nil
}

// extendDate goes on over the words that make a date of the cell from start, as in "31 Dec 2024 9:30 PM".
func (s *scanner) extendDate(start int) {
	const mostWords = 5
	ahead := *s
	for words := 1; words < mostWords && strings.HasPrefix(s.text[ahead.at:], " "); words++ {
		for ahead.at++; !ahead.atCellEnd(); {
			ahead.at++
		}
		// A signed number after a time is a value, not a zone.
		cell := s.text[start:ahead.at]
		if last := cell[strings.LastIndexByte(cell, ' ')+1:]; strings.IndexAny(last, "+-") != 0 && readValue(inOrder(cell, cmp.Or(s.declared.order, "ymd"))).kind == Date {
			s.at = ahead.at
		}
	}
}

func (s *scanner) atCellEnd() bool {
	if !s.more() {
		return true
	}
	switch b := s.text[s.at]; {
	case b > ' ':
		return b == s.delimiter || b == '%' && s.arff
	case isLineEnd(b):
		return true
	case s.delimiter == anySpace || s.delimiter == dateSpace:
		return isBlank(b)
	case s.delimiter == wideGap:
		return b == '\t' || b == ' ' && s.at+1 < len(s.text) && isBlank(s.text[s.at+1])
	default:
		return b == s.delimiter
	}
}

// quoted reads a cell in quotes. If the quotes turn out to be only part of the
// cell, as in `"Big" Jim`, it reads nothing and returns false.
func (s *scanner) quoted() (cell string, ok bool, err error) {
	const mark = '"'
	after := *s
	for after.at++; ; after.at++ {
		length := strings.IndexByte(s.text[after.at:], mark)
		if length < 0 {
			return "", false, s.unclosed()
		}
		if after.at += length + 1; !after.more() || s.text[after.at] != mark {
			break
		}
	}
	cell = s.text[s.at+1 : after.at-1]
	lines := lineEnds(cell)
	if !s.aligned() {
		after.skipBlanks()
	}
	switch {
	case after.atCellEnd():
		s.at, s.lines = after.at, s.lines+lines
		return strings.TrimSpace(strings.ReplaceAll(cell, `""`, `"`)), true, nil
	case lines > 0:
		return "", false, s.unclosed()
	}
	return "", false, nil
}

func (s *scanner) unclosed() error {
	return fmt.Errorf("line %d: a quotation mark opens a cell and is never closed", s.lines+1)
}

func lineEnds(text string) int {
	n := strings.Count(text, "\n")
	if returns := strings.Count(text, "\r"); returns > 0 {
		n += returns - strings.Count(text, "\r\n")
	}
	return n
}

// split cuts one line into cells; it gives none if the line is broken.
func split(line string, delimiter byte) row {
	var r row
	if s := (scanner{text: line, delimiter: delimiter, declared: &declaration{}}); s.next(&r) != nil {
		return row{}
	}
	return r
}
