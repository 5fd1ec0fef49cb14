package formula

import (
	"slices"
	"strings"
)

// declared is the family of a formula that has names of its own.
const declared family = "own"

// heading passes over what names a formula and its inputs: "z =", "f(x, y) =" or
// R's "z <-", and then "@(x, y)", "function(x, y)", "lambda x, y:" or "(x, y) ->".
func (s *scanner) heading() *Error {
	s.at = 0
	if before, found := s.before("<-"); found && isName(before) {
		if assigns, err := s.assigns(); err != nil || !assigns {
			return err
		}
		s.pass("<-")
	} else if before, found := s.before("="); found {
		after := s.peek(slices.Index(s.text, '=') + 1)
		name, list, _ := strings.Cut(strings.TrimSuffix(before, ":"), "(")
		name = strings.TrimSpace(name)
		_, isFunction := lookUp(name)
		if after != '=' && after != '>' && (before == "" || isName(name) && name != "x" && !isFunction && s.declares(list)) {
			s.pass("=")
		}
	}
	for _, form := range [][2]string{{"@", ")"}, {"function", ")"}, {"lambda ", ":"}, {"", "->"}, {"", "=>"}} {
		before, found := s.before(form[1])
		if list, opens := strings.CutPrefix(before, form[0]); found && opens && s.declares(strings.TrimLeft(list, " (")) {
			s.pass(form[1])
			break
		}
	}
	return nil
}

// before gives the text from here to the next mark.
func (s *scanner) before(mark string) (text string, found bool) {
	text, _, found = strings.Cut(string(s.text[s.at:]), mark)
	return strings.TrimSpace(text), found
}

// pass moves beyond the next mark.
func (s *scanner) pass(mark string) {
	for !s.sees(mark) {
		s.at++
	}
	s.at += len(mark)
}

func inName(r rune) bool { return isLetter(r) || isDigit(r) || r == '_' }

func isName(text string) bool {
	return text != "" && !isDigit(rune(text[0])) && !strings.ContainsFunc(text, func(r rune) bool { return !inName(r) })
}

// declares takes a list such as "x, y)" as the formula's parameters, if it is one.
func (s *scanner) declares(list string) bool {
	names := strings.FieldsFunc(strings.TrimSuffix(strings.TrimSpace(list), ")"), func(r rune) bool { return r == ',' || r == ' ' })
	if strings.ContainsFunc(strings.Join(names, ""), func(r rune) bool { return !inName(r) }) {
		return false
	}
	s.parameters = names
	return true
}

// assigns tells R's y <- sin(x) from the comparisons x<-0.5, y<-x and y<-2x ? 1 : 0.
func (s *scanner) assigns() (bool, *Error) {
	after := *s
	after.pass("<-")
	arrow := span{after.at - 2, after.at}
	name := scanner{typed: s.typed, text: s.text[:arrow.start], own: s.own}
	isValue, spaced := name.cut() == nil, s.peek(arrow.end) == ' '
	has := func(names ...string) bool {
		return slices.ContainsFunc(after.tokens, func(t token) bool { return slices.Contains(names, t.name) })
	}
	isReadable := after.cut() == nil
	switch {
	case !isReadable, spaced && !isValue:
		return true, nil
	case has("?") || !slices.ContainsFunc(after.tokens, func(t token) bool { return t.kind == variableToken }):
		return false, nil
	case spaced || !isValue:
		return true, nil
	case len(after.tokens) == 2 || has("and", "or"): // the last token is the end
		return false, nil
	}
	return false, errorAt(s.typed, arrow, "this can be read in two ways; write = to name the result, or < - with a space to compare")
}
