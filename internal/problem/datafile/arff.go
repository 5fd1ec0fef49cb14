package datafile

import (
	"fmt"
	"strings"
)

// arffLayout reads the declarations of Weka's ARFF format, which name the
// columns. It gives nil for any other file.
func arffLayout(s scanner) (*layout, error) {
	l := &layout{pointsOnly: true}
	s.percent, s.delimiter = true, oneCell
	for declared := false; ; {
		var r row
		if !s.more() && declared {
			return nil, errNoRows
		}
		if !s.more() || s.next(&r) != nil {
			return nil, nil //nolint:nilerr // it is some other file, whose own layout finds the fault
		}
		if r.filled == 0 {
			continue
		}
		line := scanner{text: r.cells[0], delimiter: anySpace, apostrophes: true}
		keyword, _ := line.cell()
		switch keyword = strings.ToLower(keyword); {
		case !declared && keyword != "@relation" && keyword != "@attribute":
			return nil, nil
		case keyword == "@attribute":
			line.text = strings.Replace(line.text, "{", " {", 1)
			name, err := line.cell()
			if err != nil || len(l.names) == MaxColumns {
				return nil, fmt.Errorf("line %d: the attribute's name is broken, or it is beyond the limit of %d columns", r.line, MaxColumns)
			}
			l.names = append(l.names, name)
		case keyword == "@data":
			return l, l.startARFF(s)
		}
		declared = true
	}
}

func (l *layout) startARFF(s scanner) error {
	s.delimiter, s.apostrophes = ',', true
	rows, err := sample(s)
	switch {
	case err != nil:
		return err
	case len(rows) == 0 || len(l.names) == 0:
		return errNoRows
	case strings.HasPrefix(rows[0].cells[0], "{"):
		return fmt.Errorf("line %d: the file is sparse ARFF; save it with every value written out, or as CSV", rows[0].line)
	}
	l.findNumeric(rows)
	l.data, l.header, l.filled = rows[0].before, l.names, len(l.names)
	if len(rows[0].cells) == 1 {
		l.data.delimiter = anySpace
	}
	return nil
}
