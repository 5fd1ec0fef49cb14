package datafile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// layout is what the first rows say about a file.
type layout struct {
	data     scanner  // at the first row of data
	header   []string // as typed; nil if there is none
	names    []string // one for each column, some perhaps empty
	unique   []string // the same, all different and none empty
	declared []declaration
	filled   int    // how many cells a row usually has
	width    int    // the same, with the empty cells at its end
	numeric  []bool // the columns that hold mostly numbers or dates
	rowNames bool
	notes    []string

	options    Options
	headerLine int
	// lateHeader is a line of words among the first data, if there is no header above them.
	lateHeader   int
	pointsOnly   bool     // the format has no decimal commas
	commaColumns int      // how many have numbers with commas
	axis         []string // the first row of a grid
}

func (l *layout) note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

func findLayout(text string, o Options) (*layout, error) {
	s := scanner{text: text, declared: new(o.declaration())}
	l, err := arffLayout(s)
	if l == nil && err == nil {
		l = &layout{options: o}
		err = l.find(s)
	}
	if err != nil {
		return nil, err
	}
	if l.options = o; max(l.filled, len(l.names)) > MaxColumns {
		return nil, fmt.Errorf("the file has more than the limit of %d columns", MaxColumns)
	}
	l.unique = l.uniqueNames()
	l.declare(l.unique)
	return l, nil
}

func (l *layout) find(s scanner) (err error) {
	delimiter, found := cutSep(&s)
	if s.percent = opensWithPercent(s); l.options.Header > 0 {
		err = s.skipToLine(l.options.Header)
	} else {
		err = s.skipToContent()
	}
	if err != nil {
		return err
	}
	if !found {
		delimiter = findDelimiter(s)
	}
	s.delimiter = delimiter
	rows, err := sample(s)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return errNoRows
	}
	if !slices.ContainsFunc(rows, isNoLIBSVM) {
		return errors.New("the file is in LIBSVM's format, with cells such as 1:0.5; save the table as CSV")
	}
	if err := l.refuseTransposed(rows); err != nil {
		return err
	}
	l.filled = usual(rows, func(r sampled) int { return r.filled })
	l.width = usual(rows, func(r sampled) int { return len(r.cells) })
	l.findNumeric(rows)
	top := slices.IndexFunc(rows, func(r sampled) bool { return r.numbers > 0 })
	if top >= 0 && l.options.Header == FindHeader && l.findHeader(rows[:top]) < 0 {
		if err := l.findGrid(rows[top:]); err != nil || l.axis != nil {
			l.noteSkipped(rows[:top], "above the grid")
			return err
		}
	}
	return l.name(rows, s)
}

// isNoLIBSVM reports whether a row is anything but a label followed by cells such as 1:0.5 and 2:7.
func isNoLIBSVM(r sampled) bool {
	last := 0
	for _, cell := range r.cells[1:] {
		index, _, rest := cutInteger(cell)
		if index <= last || !strings.HasPrefix(rest, ":") || strings.Count(rest, ":") > 1 {
			return true
		}
		last = index
	}
	return !r.before.aligned() || len(r.cells) < 3 || !strings.HasPrefix(r.cells[1], "1:")
}

// name finds the names and the start of the data among the first rows, which were read from s.
func (l *layout) name(rows []sampled, s scanner) error {
	at, start := l.locate(rows)
	if start == len(rows) && !l.options.EveryRow {
		return errNoRows
	}
	if start > 0 {
		s = rows[start-1].after
	}
	if l.data = s; !l.options.EveryRow {
		l.data = rows[start].before
	}
	width := l.filled
	if at >= 0 {
		l.noteSkipped(rows[:at], "above the header")
		l.noteSkipped(rows[at+1:start], "between the header and the data")
		l.headerLine = rows[at].line
		if err := l.nameFromHeader(rows[at], rows[min(start, len(rows)-1):]); err != nil {
			return err
		}
	} else if l.noteSkipped(rows[:start], "above the data"); l.options.Header != NoHeader && start < len(rows) {
		l.nameFromComment(rows[start])
	}
	if l.header == nil {
		if late := slices.IndexFunc(rows[start:], func(r sampled) bool { return l.words(r) == l.filled }); late >= 0 {
			l.lateHeader = rows[start+late].line
		}
		width = l.width
	}
	l.names = append(l.names, make([]string, max(width-len(l.names), 0))...)
	return nil
}

// locate gives the places of the header, or -1, and of the first row of data.
func (l *layout) locate(rows []sampled) (header, start int) {
	first := slices.IndexFunc(rows, l.isData)
	switch {
	case l.options.Header == NoHeader:
		return -1, max(slices.IndexFunc(rows, func(r sampled) bool { return r.numbers > 0 || l.isMissing(r) }), 0)
	case l.options.Header > 0:
		first = max(slices.IndexFunc(rows[1:], l.isData), 0) + 1
	case first == 0 && countsColumns(rows):
		return 0, 1
	default:
		if first < 0 || first == 0 && isNumberedHeader(rows[0]) && (len(rows) == 1 || !isNumberedHeader(rows[1])) {
			first = 1
		}
		if header = l.findHeader(rows[:first]); header < 0 {
			return -1, first
		}
	}
	// A first row with a stray word in it is still data.
	for start = header + 1; start < first && rows[start].numbers == 0 && (!l.isMissing(rows[start]) || isRule(rows[start].text)); {
		start++
	}
	return header, start
}

// opensWithPercent reports whether % starts comments, as in MATLAB's and COMSOL's
// files. One such line above the numbers may be a header that starts with "% salt".
func opensWithPercent(s scanner) bool {
	if s.skipToContent() != nil {
		return false
	}
	rows, _ := sample(s)
	if len(rows) < 2 || !strings.HasPrefix(rows[0].cells[0], "%") || strings.HasPrefix(rows[0].text, `"`) {
		return false
	}
	s.delimiter = findDelimiter(s)
	rows, _ = sample(s)
	return len(rows) < 2 || rows[1].numbers == 0 && !looksLikeUnits(rows[1].cells) || rows[0].cells[0] == "%" && s.aligned() ||
		len(rows[0].cells) != len(rows[1].cells) || strings.HasPrefix(rows[1].cells[0], "%")
}

// skipToLine goes to the header that the user names, and past any comment's mark on it.
func (s *scanner) skipToLine(line int) error {
	for s.lines+1 < line && s.more() {
		if b := s.text[s.at]; b == '\n' || b == '\r' && !strings.HasPrefix(s.text[s.at:], "\r\n") {
			s.lines++
		}
		s.at++
	}
	ahead := *s
	if ahead.skipBlanks(); ahead.atComment() {
		ahead.at = len(s.text) - len(strings.TrimLeft(s.text[ahead.at:], commentMarks+" "))
		*s = ahead
	}
	if ahead.atLineEnd() {
		return blame("header", fmt.Errorf("line %d cannot be the header: it is empty, or past the end of the file", line))
	}
	return nil
}

// skipToContent passes over leading empty lines and all but the last of the
// leading comments, so that trying each delimiter need not.
func (s *scanner) skipToContent() error {
	var r row
	for ahead := *s; ahead.more(); {
		before := ahead
		if ahead.skipBlanks(); !ahead.atLineEnd() && !ahead.atComment() {
			return nil
		}
		if err := ahead.next(&r); err != nil {
			return err
		}
		if !isBare(r.text) {
			*s = before
		}
	}
	return errNoRows
}

func (l *layout) findNumeric(rows []sampled) {
	first := max(slices.IndexFunc(rows, func(r sampled) bool { return r.numbers > 0 }), 0)
	balance := make([]int, MaxColumns+1)
	for n, r := range rows[first:] {
		for i, v := range r.values {
			if v.numeric() {
				balance[i] += 3 // so that numbers win a tie
			} else if v.word() && n > 0 { // the first may be a header with a number among its names
				balance[i] -= 2
			}
		}
	}
	for _, b := range balance {
		l.numeric = append(l.numeric, b > 0)
	}
}

// words counts the words of a row that stand where numbers belong.
func (l *layout) words(r sampled) int {
	n := 0
	for i, v := range r.values {
		if v.word() && l.numeric[i] {
			n++
		}
	}
	return n
}

// isData tells data from a header, and from lines such as "Samples,133" above a wider table.
func (l *layout) isData(r sampled) bool {
	return r.numbers > 0 && l.words(r) == 0 && (r.filled >= l.filled || r.numbers > 1 || r.values[0].missing)
}

// isMissing reports whether a row has no numbers only because they are missing.
func (l *layout) isMissing(r sampled) bool { return l.words(r) == 0 && len(r.cells) >= l.filled }
