package formula

import (
	"fmt"
	"slices"
	"unicode"
)

// MaxOutputs is the most formulas that one text may hold.
const MaxOutputs = 32

// ParseAll reads formulas with semicolons between them. All get the inputs of
// the one that has most. Its errors are of type *Error.
func ParseAll(text string) ([]*Formula, error) {
	whole := []rune(text)
	var all []*Formula
	parts := statements(whole)
	for _, part := range parts {
		if len(all) == MaxOutputs {
			return nil, errorAt(whole, part, fmt.Sprintf("there are %d outputs, and the limit is %d", len(parts), MaxOutputs))
		}
		// Spaces stand in for the formulas before it, so that a fault keeps its place.
		f, err := Parse(string(append(slices.Repeat([]rune{' '}, part.start), whole[part.start:part.end]...)))
		if err != nil {
			return nil, err
		}
		all = append(all, f)
	}
	var names []string
	for i, f := range all {
		if !f.varies() {
			continue
		}
		if shared := min(len(names), len(f.names)); !slices.Equal(names[:shared], f.names[:shared]) {
			return nil, errorAt(whole, parts[i], fmt.Sprintf("its inputs are %v, and those of the outputs before it are %v; name them alike in all", f.names, names))
		}
		if len(f.names) > len(names) {
			names = f.names
		}
	}
	for i := 0; i < len(all) && len(all) > 1 && names != nil; i++ {
		all[i].names = names
	}
	return all, nil
}

// statements cuts a text at the semicolons outside all brackets. One at the end cuts nothing.
func statements(text []rune) (parts []span) {
	depth, start, blank := 0, 0, true
	for i, r := range text {
		switch r {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ';':
			if depth == 0 && (i == 0 || text[i-1] != '\\') { // LaTeX has \; for a space
				parts, start, blank = append(parts, span{start, i}), i+1, true
				continue
			}
		}
		blank = blank && unicode.IsSpace(r)
	}
	if !blank || parts == nil {
		parts = append(parts, span{start, len(text)})
	}
	return parts
}

func (f *Formula) varies() (found bool) {
	f.root.visit(func(n *node) { found = found || n.kind == variableNode })
	return found
}
