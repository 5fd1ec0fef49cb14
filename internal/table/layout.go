package table

import (
	"fmt"
	"slices"
	"strconv"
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
	if first < 0 || first == 0 && isNumberedHeader(rows[0]) {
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

// isNumberedHeader recognises ",0,1,2", which pandas writes over unnamed columns.
func isNumberedHeader(r sampled) bool {
	for i, cell := range r.cells[1:] {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return r.cells[0] == "" && len(r.cells) > 2
}

// findHeader picks the header from the rows above the data, or gives -1. Titles
// are narrower or wider than the data, and units come straight after the names.
func (l *layout) findHeader(above []sampled) int {
	at, least := -1, 0
	for i, r := range above {
		names := 0
		for _, cell := range l.headerCells(r.row, r.before.delimiter) {
			if cell != "" {
				names++
			}
		}
		tooFew, tooMany := 2*names < l.filled || names == 1 && l.filled > 2, r.before.aligned() && names > l.filled
		if tooFew || isRule(r.text) || l.isMissing(r) && r.numbers == 0 && at >= 0 {
			continue
		}
		misfit := 2*max(l.filled-names, 0) + 3*r.numbers
		if tooMany {
			misfit += 2 * (names - l.filled)
		}
		// Of two neighbours that fit alike the upper is the header, unless it
		// could be "Author,Ann" or a title that happens to have enough words.
		upperMayBeTitle := l.filled <= 2 || r.before.aligned()
		winsTie := at < i-1 || r.afterGap || upperMayBeTitle && r.numbers == 0 && !looksLikeUnits(r.cells)
		if at < 0 || misfit <= least && winsTie || misfit < least-2 {
			at, least = i, misfit
		}
	}
	return at
}

func isRule(line string) bool { return strings.Trim(line, "-=+|:_,; \t") == "" }

var commonUnits = strings.Fields("- 1 s ms min h d m mm cm km g kg mg K C N Pa kPa MPa Hz V A W J dB deg rad ppm unit units")

func looksLikeUnits(cells []string) bool {
	units := 0
	for _, cell := range cells {
		if cell == "" || slices.Contains(commonUnits, cell) || strings.IndexByte("([", cell[0]) >= 0 ||
			len(cell) <= 8 && strings.ContainsAny(cell, "/%°^") {
			units++
		}
	}
	return 2*units >= len(cells)
}

// headerCells lets the names over aligned columns have spaces in them.
func (l *layout) headerCells(r row, delimiter byte) []string {
	if delimiter == anySpace && r.filled > l.filled {
		if wide := split(r.text, wideGap); wide.filled == l.filled {
			return wide.cells
		}
	}
	return r.cells
}

func (l *layout) noteSkipped(rows []sampled, where string) {
	if len(rows) > 0 {
		l.note("Left out %s %s, from line %d: %s.", count(len(rows), "line"), where, rows[0].line, quote(rows[0].text))
	}
}

// nameFromComment finds a header such as "# x y", which NumPy and gnuplot write.
func (l *layout) nameFromComment(first sampled) {
	delimiter := first.before.delimiter
	r := split(strings.TrimLeft(first.remark.text, "#/ "), delimiter)
	cells := l.headerCells(r, delimiter)
	hasNumber := slices.ContainsFunc(cells, func(cell string) bool { return readValue(cell).numeric() })
	if r.filled == 0 || len(cells) != len(first.cells) || hasNumber {
		l.note("The file has no header: line %d is read as data, and the columns are named by number.", first.line)
		return
	}
	l.header, l.names = cells, slices.Clone(cells)
	l.note("The columns' names are taken from the comment on line %d.", first.remark.line)
}

func (l *layout) nameFromHeader(header sampled, data []sampled) {
	l.header = l.headerCells(header.row, l.data.delimiter)
	l.names = slices.Clone(l.header)
	if header.numbers > 0 {
		l.note("Line %d is read as the header, although it holds numbers.", header.line)
	}
	names := len(l.names)
	switch widest := slices.MaxFunc(data, func(a, b sampled) int { return a.filled - b.filled }).filled; {
	case names == l.filled-1 && hasRowNames(data):
		l.names, l.rowNames = append([]string{"row"}, l.names...), true
		l.note("The header on line %d has %s, but the rows have %d fields: the first field is read as a row name, as R writes it.",
			header.line, count(names, "name"), l.filled)
	case names < l.filled:
		l.note("The header on line %d has %s, but the rows have %d fields. The names are given to the first fields, "+
			"so some may stand over the wrong column: check the preview.", header.line, count(names, "name"), l.filled)
	case l.data.aligned() && names > widest:
		l.names = l.names[:0]
		l.note("The header on line %d has %s, but the rows have %s, so the columns are named by number. "+
			"Put two spaces between the names, or quotes around them.", header.line, count(names, "word"), count(widest, "field"))
	}
}

// hasRowNames reports whether the first cells are all different, and are words or whole numbers that R would write.
func hasRowNames(data []sampled) bool {
	seen := map[string]bool{}
	for i, r := range data {
		name := r.cells[0]
		_, err := strconv.Atoi(name)
		quoted := strings.HasPrefix(r.text, `"`)
		if seen[name] || !r.values[0].word() && name != strconv.Itoa(i+1) && (err != nil || !quoted) {
			return false
		}
		seen[name] = true
	}
	return true
}
