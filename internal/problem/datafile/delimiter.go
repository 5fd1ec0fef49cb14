package datafile

import (
	"slices"
	"strings"
)

// How much of a file decides its layout.
const (
	sampleRows  = 300
	sampleBytes = 1 << 20
)

// sampled is one of a file's first rows that have cells.
type sampled struct {
	row
	values   []value
	numbers  int     // cells that hold a number or a date
	before   scanner // at the start of the row
	after    scanner // at the start of the next line
	afterGap bool    // an empty line stands above
	remark   row     // the nearest comment since the row above
}

// sample reads the first rows. With an error it also returns those before it.
func sample(s scanner) (rows []sampled, _ error) {
	defer func() { settleWorded(rows) }()
	var next sampled
	for size := 0; s.more() && len(rows) < sampleRows && size < sampleBytes; {
		next.before = s
		if err := s.next(&next.row); err != nil {
			return rows, err
		}
		switch {
		case next.comment:
			if !isBare(next.text) {
				next.remark = next.row
			}
		case next.filled == 0:
			next.afterGap = true
		default:
			for _, cell := range next.cells {
				next.values = append(next.values, s.declared.value(cell))
			}
			next.after = s
			rows, size, next = append(rows, next), size+len(next.text), sampled{}
		}
	}
	return rows, nil
}

// fit measures how well a delimiter cuts the first rows.
type fit struct {
	delimiter byte
	rows      []sampled
	data      int  // rows that it cuts into several cells, with a number among them
	regular   int  // rows, the header too, of the usual width
	cutsText  bool // it leaves words with commas in them, in the last of those data rows
}

func measure(s scanner, delimiter byte) fit {
	s.delimiter = delimiter
	f := fit{delimiter: delimiter}
	f.rows, _ = sample(s) // a wrong delimiter may well meet a broken quote
	width := usual(f.rows, func(r sampled) int { return len(r.cells) })
	for _, r := range f.rows {
		if len(r.cells) == width {
			f.regular++
		}
		if len(r.cells) < 2 || r.numbers == 0 || delimiter == '\t' && strings.HasSuffix(r.cells[0], ",") {
			continue
		}
		f.data, f.cutsText = f.data+1, false
		for i, cell := range r.cells {
			f.cutsText = f.cutsText || r.values[i].word() && strings.Contains(cell, ",")
		}
	}
	return f
}

// usual is the commonest size among the rows with a number, or among all if
// none has one. Of sizes equally common it takes that which got there first.
func usual(rows []sampled, size func(sampled) int) int {
	anyNumbers := slices.ContainsFunc(rows, func(r sampled) bool { return r.numbers > 0 })
	counts, best := map[int]int{}, 0
	for _, r := range rows {
		if n := size(r); r.numbers > 0 || !anyNumbers {
			if counts[n]++; counts[n] > counts[best] {
				best = n
			}
		}
	}
	return best
}

// findDelimiter takes the least common character that cuts the rows into
// numbers: commas cut 1,5;2,5 too, but semicolons would not be there by chance.
func findDelimiter(s scanner) byte {
	spaces := measure(s, anySpace)
	if wide := measure(s, wideGap); wide.data > 0 && wide.regular > spaces.regular && 2*wide.data > spaces.data {
		spaces = wide
	}
	// One name may stand over a date and its time.
	if dated := measure(s, dateSpace); dated.data > 0 && dated.regular > spaces.regular && dated.data >= spaces.data {
		spaces = dated
	}
	comma, whole := measure(s, ','), measure(s, oneCell)
	fits := []fit{measure(s, '\t'), measure(s, ';'), measure(s, '|'), comma, spaces}
	if spaces.data > 0 && !spaces.cutsText && !hasHeader(comma) {
		fits[3], fits[4] = spaces, comma // 1,5 2,5
	}
	if spaces.cutsText && comma.regular == len(comma.rows) {
		fits = fits[:4] // the numbers that spaces set apart are parts of text cells
	}
	best := slices.MaxFunc(fits, func(a, b fit) int { return a.data - b.data })
	if isOneColumn(whole, comma, spaces) {
		return oneCell
	}
	for _, f := range fits {
		// Text cells such as a;1 can cut the rows of a comma file, but not its header.
		commaFitsBetter := hasHeader(comma) && !hasHeader(f) && comma.regular > f.regular && comma.data >= f.data
		if 2*f.data > best.data && !commaFitsBetter {
			return f.delimiter
		}
	}
	// There are no numbers in rows of several cells.
	for _, f := range fits {
		if n := len(f.rows); n > 0 && len(f.rows[n-1].cells) > 1 && f.delimiter != spaces.delimiter {
			return f.delimiter
		}
	}
	return ','
}

// hasHeader reports whether a row of several words, as wide as the data, stands above it.
func hasHeader(f fit) bool {
	width := usual(f.rows, func(r sampled) int { return len(r.cells) })
	first := slices.IndexFunc(f.rows, func(r sampled) bool { return r.numbers > 0 })
	return width > 1 && first > 0 && len(f.rows[first-1].cells) == width
}

// isOneColumn reports whether whole lines are values, such as 1,5 or 1 500
// under a single name.
func isOneColumn(whole, comma, spaces fit) bool {
	numbers := 0
	for _, r := range whole.rows {
		numbers += r.numbers
	}
	if 2*numbers < len(whole.rows) || numbers == 0 {
		return false
	}
	if 2*max(comma.data, spaces.data) < numbers || whole.rows[len(whole.rows)-1].values[0].kind == Date {
		return true
	}
	first := whole.rows[0]
	return first.numbers == 0 && numbers == len(whole.rows)-1 && !strings.Contains(first.text, ",") && !hasHeader(spaces) && !hasHeader(comma)
}

// cutSep takes off Excel's first line sep=; and returns the delimiter it names.
func cutSep(s *scanner) (delimiter byte, found bool) {
	line := s.text[:min(len(s.text), MaxColumns)]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		line = line[:end]
	}
	rest, found := strings.CutPrefix(strings.ToLower(strings.TrimPrefix(line, `"`)), "sep=")
	if !found || rest == "" || rest[0] == '"' || rest[0] > '~' {
		return 0, false
	}
	s.at = len(line)
	return rest[0], true
}
