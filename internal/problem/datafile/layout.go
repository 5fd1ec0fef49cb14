package datafile

import (
	"fmt"
	"slices"
	"strings"
)

// layout is what the first rows say about a file.
type layout struct {
	data     scanner  // at the first row of data
	header   []string // as typed; nil if there is none
	names    []string // one for each column, some perhaps empty
	filled   int      // how many cells a row usually has
	numeric  []bool   // the columns that hold mostly numbers or dates
	rowNames bool
	notes    []string
}

func (l *layout) note(format string, args ...any) {
	l.notes = append(l.notes, fmt.Sprintf(format, args...))
}

func findLayout(text string) (*layout, error) {
	s := scanner{text: text}
	delimiter, found := cutSep(&s)
	if err := s.skipToContent(); err != nil {
		return nil, err
	}
	if !found {
		delimiter = findDelimiter(s)
	}
	s.delimiter = delimiter
	rows, err := sample(s)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, errNoRows
	}
	l := &layout{filled: usual(rows, func(r sampled) int { return r.filled })}
	l.findNumeric(rows)

	first := slices.IndexFunc(rows, l.isData)
	if first < 0 || first == 0 && isNumberedHeader(rows[0]) && (len(rows) == 1 || !isNumberedHeader(rows[1])) {
		first = 1
	}
	at := l.findHeader(rows[:first])
	start := first
	if at >= 0 {
		// A first row with a stray word in it is still data.
		for start = at + 1; start < first && rows[start].numbers == 0 && (!l.isMissing(rows[start]) || isRule(rows[start].text)); {
			start++
		}
	}
	if start == len(rows) {
		return nil, errNoRows
	}
	l.data = rows[start].before
	if at < 0 {
		l.noteSkipped(rows[:start], "above the data")
		l.nameFromComment(rows[start])
	} else {
		l.noteSkipped(rows[:at], "above the header")
		l.noteSkipped(rows[at+1:start], "between the header and the data")
		l.nameFromHeader(rows[at], rows[start:])
	}
	width := l.filled
	if l.header == nil {
		width = usual(rows, func(r sampled) int { return len(r.cells) })
	}
	l.names = append(l.names, make([]string, max(width-len(l.names), 0))...)
	if max(l.filled, len(l.names)) > MaxColumns {
		return nil, fmt.Errorf("the file has more than the limit of %d columns", MaxColumns)
	}
	return l, nil
}

// skipToContent passes over leading empty lines and all but the last of the
// leading comments, so that trying each delimiter need not.
func (s *scanner) skipToContent() error {
	var r row
	for ahead := *s; ahead.more(); {
		before := ahead
		if ahead.skipBlanks(); !ahead.atLineEnd() && !isComment(ahead.text[ahead.at:]) {
			return nil
		}
		if err := ahead.next(&r); err != nil {
			return err
		}
		if strings.Trim(r.text, "#/-= \t") != "" {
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
