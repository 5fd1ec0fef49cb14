package datafile

import (
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
)

// findHeader picks the header from the rows above the data, or gives -1. Titles
// are narrower or wider than the data, and units come straight after the names.
func (l *layout) findHeader(above []sampled) int {
	at, least := -1, 0
	for i, r := range above {
		names, distinct := 0, map[string]bool{}
		for _, cell := range l.headerCells(r.row, r.before.delimiter) {
			if cell != "" {
				names, distinct[cell] = names+1, true
			}
		}
		tooFew, tooMany := 2*names < l.filled || names == 1 && l.filled > 2, names > l.width || r.before.aligned() && names > l.filled
		if tooFew || isRule(r.text) || l.isMissing(r) && r.numbers == 0 && at >= 0 {
			continue
		}
		misfit := 2*max(l.filled-len(distinct), 0) + 3*r.numbers
		if tooMany {
			misfit += 2 * (names - l.filled)
		}
		// Of two neighbours that fit alike the upper is the header, unless it
		// could be "Author,Ann" or a title that happens to have enough words.
		upperMayBeTitle := l.filled <= 2 || r.before.aligned()
		namesOnly := r.numbers == 0 && !looksLikeUnits(r.cells)
		winsTie := at < i-1 || r.afterGap || namesOnly && (upperMayBeTitle || misfit < least)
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

// headerCells lets the names over aligned columns have spaces in them, as "Body mass" and "time (s)" do.
func (l *layout) headerCells(r row, delimiter byte) []string {
	if delimiter != anySpace && delimiter != dateSpace || r.filled <= l.filled {
		return r.cells
	}
	if wide := split(r.text, wideGap); wide.filled == l.filled {
		return wide.cells
	}
	var names []string
	for i, cell := range r.cells {
		if i > 0 && strings.IndexAny(cell, "([") == 0 {
			names[len(names)-1] += " " + cell
		} else {
			names = append(names, cell)
		}
	}
	if len(names) == l.filled {
		return names
	}
	return r.cells
}

func (l *layout) noteSkipped(rows []sampled, where string) {
	if len(rows) > 0 {
		l.note("Left out %s %s, from line %d: %s.%s", words.Count(len(rows), "line"), where, rows[0].line, quote(rows[0].text), l.otherHeader(rows))
	}
}

// otherHeader points to the key, if one of the rows left out could be the header.
func (l *layout) otherHeader(rows []sampled) string {
	at := slices.IndexFunc(rows, func(r sampled) bool { return r.filled == l.filled && !isRule(r.text) && !looksLikeUnits(r.cells) })
	if at < 0 || l.options.Header != FindHeader {
		return ""
	}
	return " If the names are on line " + strconv.Itoa(rows[at].line) + ", give header=" + strconv.Itoa(rows[at].line) + "."
}

// nameFromComment finds a header such as "# x y", which NumPy and gnuplot write.
func (l *layout) nameFromComment(first sampled) {
	delimiter := first.before.delimiter
	r := split(strings.TrimLeft(first.remark.text, commentMarks+" "), delimiter)
	cells := l.headerCells(r, delimiter)
	hasNumber := slices.ContainsFunc(cells, func(cell string) bool { return readValue(cell).numeric() })
	if r.filled == 0 || len(cells) != len(first.cells) || hasNumber {
		l.note("The file has no header: line %d is read as data, and the columns are named by number. If it holds names, give header=%[1]d.", first.line)
		return
	}
	l.header, l.names = cells, slices.Clone(cells)
	l.note("The columns' names are taken from the comment on line %d.", first.remark.line)
}

func (l *layout) nameFromHeader(header sampled, data []sampled) error {
	l.header = l.headerCells(header.row, l.data.delimiter)
	l.names = slices.Clone(l.header)
	if header.numbers > 0 && l.options.Header == FindHeader {
		l.note("Line %d is read as the header, although it holds numbers. If it is data, give header=none.", header.line)
	}
	names := len(l.names)
	switch widest := slices.MaxFunc(data, func(a, b sampled) int { return a.filled - b.filled }).filled; {
	case names == l.filled-1 && hasRowNames(data):
		l.names, l.rowNames = append([]string{"row"}, l.names...), true
		l.note("The header on line %d has %s, but the rows have %d fields: the first field is read as a row name, as R writes it.",
			header.line, words.Count(names, "name"), l.filled)
	case names < l.filled:
		return l.unmatched(l.filled, data[0].row)
	case l.data.aligned() && names > widest:
		return l.unmatched(widest, data[0].row)
	}
	return nil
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
