package datafile

import (
	"fmt"
	"slices"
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
		line := scanner{text: r.cells[0], delimiter: anySpace, arff: true}
		keyword, _ := line.cell()
		switch keyword = strings.ToLower(keyword); {
		case !declared && keyword != "@relation" && keyword != "@attribute":
			return nil, nil
		case keyword == "@attribute":
			if err := l.addAttribute(line); err != nil {
				return nil, fmt.Errorf("line %d: %w", r.line, err)
			}
		case keyword == "@data":
			return l, l.startARFF(s)
		}
		declared = true
	}
}

// addAttribute reads a name and a type: numeric, string, date and its pattern, or a list of values in braces.
func (l *layout) addAttribute(s scanner) error {
	if s.skipBlanks(); strings.IndexAny(s.text[s.at:], `'"`) != 0 {
		s.text = strings.Replace(s.text, "{", " {", 1) // it ends a bare name
	}
	name, err := s.cell()
	if err != nil || len(l.names) == MaxColumns {
		return fmt.Errorf("the attribute's name is broken, or it is beyond the limit of %d columns", MaxColumns)
	}
	var d declaration
	s.skipBlanks()
	switch rest := s.text[s.at:]; strings.ToLower(rest[:min(len(rest), len("date"))]) {
	case "stri":
		d.text = true
	case "date":
		d.date, d.order = true, patternOrder(rest[len("date"):])
	case "rela":
		return fmt.Errorf("attribute %s is relational, which a table cannot hold", quote(name))
	default:
		if inner, found := strings.CutPrefix(rest, "{"); found {
			var r row
			values := scanner{text: inner[:max(strings.LastIndexByte(inner, '}'), 0)], delimiter: ',', arff: true}
			if err := values.next(&r); err != nil || r.filled == 0 {
				return fmt.Errorf("the values of attribute %s are broken", quote(name))
			}
			d.levels = clone(r.cells[:r.filled])
			d.text = slices.ContainsFunc(d.levels, func(level string) bool { return !readValue(level).numeric() })
		}
	}
	l.names, l.declared = append(l.names, name), append(l.declared, d)
	return nil
}

// patternOrder finds the order of a date's parts in a pattern of Java's, such as dd/MM/yyyy.
func patternOrder(pattern string) string {
	switch y, m, d := strings.IndexByte(pattern, 'y'), strings.IndexByte(pattern, 'M'), strings.IndexByte(pattern, 'd'); {
	case min(y, m, d) < 0:
		return ""
	case y < m:
		return "ymd"
	case d < m:
		return "dmy"
	}
	return "mdy"
}

// escaped reads a cell in either kind of quotes, within which a backslash escapes a character.
func (s *scanner) escaped() (string, error) {
	var cell []byte
	mark := s.text[s.at]
	for s.at++; !s.atLineEnd(); s.at++ {
		b := s.text[s.at]
		if b == mark {
			s.at++
			return strings.TrimSpace(string(cell)), nil
		}
		if b == '\\' && s.at+1 < len(s.text) && !isLineEnd(s.text[s.at+1]) {
			s.at++
			if b = s.text[s.at]; strings.IndexByte("tnr", b) >= 0 {
				b = "\t\n\r"[strings.IndexByte("tnr", b)]
			}
		}
		cell = append(cell, b)
	}
	return "", s.unclosed()
}

func (l *layout) startARFF(s scanner) error {
	s.delimiter, s.arff = ',', true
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
