package formula

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	symbolToken
	numberToken   // value
	constantToken // value
	variableToken // family, input
	functionToken
)

type token struct {
	span
	kind   tokenKind
	name   string // of a symbol or function, in its usual spelling
	value  float64
	family family
	input  int
}

// lookalikes are the characters that documents have in place of a keyboard's.
var lookalikes = map[rune]rune{
	'−': '-', '–': '-', '—': '-', '‐': '-', '‑': '-',
	'×': '*', '·': '*', '⋅': '*', '∙': '*', '∗': '*', '÷': '/', '∕': '/', '⁄': '/', 'ˆ': '^',
	'{': '(', '}': ')', '\u200b': ' ', '\ufeff': ' ',
}

// symbols lists every spelling of an operator or bracket, the longer first.
var symbols = [][2]string{
	{"**", "^"}, {".^", "^"}, {".*", "*"}, {"./", "/"},
	{"<=", "≤"}, {">=", "≥"}, {"==", "=="}, {"!=", "≠"}, {"&&", "and"}, {"&", "and"},
}

const singleSymbols = "+-*/%^()|,<>≤≥≠=?:√⅟" // ⅟ stands for \frac

var (
	modules      = []string{"np.", "numpy.", "math.", "torch.", "jnp.", "std::"}
	superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
)

type scanner struct {
	typed  []rune
	text   []rune // typed, character for character, in lower case and without lookalikes
	at     int
	tokens []token

	parameters []string // that the heading lists
	own        []string // the inputs' names, where they are none of the usual
	stranger   string   // the letter at which a word could not be read
}

// scan cuts the formula into tokens, the last of which is an endToken.
func (s *scanner) scan() *Error {
	s.text = make([]rune, len(s.typed))
	for i, r := range s.typed {
		switch {
		case lookalikes[r] != 0:
			r = lookalikes[r]
		case unicode.IsSpace(r):
			r = ' '
		case '₀' <= r && r <= '₉':
			r += '0' - '₀'
		case '！' <= r && r <= '～': // full-width forms
			r += '!' - '！'
		}
		s.text[i] = unicode.ToLower(r)
	}
	if err := s.fromLaTeX(); err != nil {
		return err
	}
	for n := len(s.text); n > 0 && (s.text[n-1] == ';' || s.text[n-1] == ' '); n-- {
		s.text[n-1] = ' ' // a statement's end
	}
	if err := s.heading(); err != nil {
		return err
	}
	return s.cut()
}

// cut reads the tokens from here on.
func (s *scanner) cut() *Error {
	for s.at < len(s.text) {
		if err := s.next(); err != nil {
			return err
		}
	}
	s.emit(0, token{kind: endToken})
	return nil
}

func isDigit(r rune) bool       { return '0' <= r && r <= '9' }
func isLetter(r rune) bool      { return 'a' <= r && r <= 'z' || 'α' <= r && r <= 'ω' }
func isSuperscript(r rune) bool { return slices.Contains(superscripts, r) }

func (s *scanner) peek(i int) rune {
	if i < len(s.text) {
		return s.text[i]
	}
	return 0
}

// skip is the first place from i whose character is not of the given sort.
func (s *scanner) skip(i int, sort func(rune) bool) int {
	for sort(s.peek(i)) {
		i++
	}
	return i
}

func (s *scanner) sees(ascii string) bool {
	for i, r := range ascii {
		if s.peek(s.at+i) != r {
			return false
		}
	}
	return true
}

// emit adds a token for the next length characters.
func (s *scanner) emit(length int, t token) {
	t.span = span{s.at, s.at + length}
	s.tokens = append(s.tokens, t)
	s.at += length
}

func (s *scanner) next() *Error {
	r := s.text[s.at]
	switch {
	case r == ' ':
		s.at++
		return nil
	case isDigit(r) || r == '.' && isDigit(s.peek(s.at+1)):
		return s.number()
	case isLetter(r):
		return s.word()
	case isSuperscript(r) || r == '⁻' && isSuperscript(s.peek(s.at+1)):
		s.exponent()
		return nil
	}
	for _, symbol := range symbols {
		if s.sees(symbol[0]) {
			s.emit(len(symbol[0]), token{kind: symbolToken, name: symbol[1]})
			return nil
		}
	}
	if strings.ContainsRune(singleSymbols, r) {
		s.emit(1, token{kind: symbolToken, name: string(r)})
		return nil
	}
	msg := "this character has no meaning in a formula"
	if strings.ContainsRune("[]", r) {
		msg = "only round brackets are allowed; numbered inputs are x1, x2 and so on"
	}
	return errorAt(s.typed, span{s.at, s.at + 1}, msg)
}

// number reads a number. An e belongs to it only if digits follow, so 2e-3 is
// 0.002 and 2e-x is 2·e − x.
func (s *scanner) number() *Error {
	end := s.skip(s.at, func(r rune) bool { return isDigit(r) || r == '.' })
	if s.peek(end) == 'e' {
		digits := end + 1
		if s.peek(digits) == '+' || s.peek(digits) == '-' {
			digits++
		}
		if isDigit(s.peek(digits)) {
			end = s.skip(digits, isDigit)
		}
	}
	value, err := strconv.ParseFloat(string(s.text[s.at:end]), 64)
	switch {
	case !finite(value):
		return errorAt(s.typed, span{s.at, end}, "this number is too large")
	case err != nil:
		return errorAt(s.typed, span{s.at, end}, "a number has at most one decimal point")
	}
	s.emit(end-s.at, token{kind: numberToken, value: value})
	return nil
}

// exponent reads superscripts as ^ and a number.
func (s *scanner) exponent() {
	first, sign, value := s.at, 1.0, 0.0
	if s.text[first] == '⁻' {
		first, sign = first+1, -1
	}
	end := min(s.skip(first, isSuperscript), first+300) // more digits would overflow
	for _, r := range s.text[first:end] {
		value = float64(10*value) + float64(slices.Index(superscripts, r))
	}
	s.emit(0, token{kind: symbolToken, name: "^"})
	s.emit(end-s.at, token{kind: numberToken, value: sign * value})
}

// word reads letters and digits as one name or several, the longest first, so
// that pix is pi·x and exp is not e·x·p.
func (s *scanner) word() *Error {
	for _, module := range modules {
		if s.sees(module) && isLetter(s.peek(s.at+len(module))) {
			s.at += len(module)
		}
	}
	word := span{s.at, s.skip(s.at, inName)}
	name := string(s.text[word.start:word.end])
	if name == "and" || name == "or" {
		s.emit(len(name), token{kind: symbolToken, name: name})
		return nil
	}
	for s.at < word.end {
		length, t := s.longestName(word.end)
		if length == 0 {
			if isLetter(s.text[s.at]) && s.peek(s.at+1) != '(' {
				s.stranger = string(s.text[s.at])
			}
			return s.unknown(word)
		}
		s.emit(length, t)
		if t.kind == variableToken {
			if indexed, err := s.index(); indexed {
				return err
			}
		}
		if t.kind == functionToken && s.at < word.end {
			return s.unknown(word)
		}
	}
	return nil
}

// index reads what numbers the input just read: MATLAB's x(2) and x(:, 2), or LaTeX's x_{2}.
// Nobody means a product by these.
func (s *scanner) index() (indexed bool, err *Error) {
	inside, found := s.before(")")
	inside, opens := strings.CutPrefix(strings.TrimPrefix(strings.ReplaceAll(inside, " ", ""), "_"), "(")
	digits := strings.TrimPrefix(inside, ":,")
	if !found || !opens || digits == "" || strings.Trim(digits, "0123456789") != "" {
		return false, nil
	}
	s.pass(")")
	t := &s.tokens[len(s.tokens)-1]
	isX := string(s.text[t.start:t.end]) == "x"
	n, _ := strconv.Atoi(digits)
	if t.end, t.family, t.input = s.at, numbered, n-1; !isX || n < 1 || n > MaxInputs {
		return true, errorAt(s.typed, t.span, fmt.Sprintf("write x1, x2 and so on, up to x%d, for numbered inputs, or * to multiply", MaxInputs))
	}
	return true, nil
}

// longestName finds the longest name that starts here; its length is 0 if there is none.
func (s *scanner) longestName(end int) (int, token) {
	const longest = 30
	for length := min(end-s.at, longest); length > 0; length-- {
		name := string(s.text[s.at : s.at+length])
		if i := slices.Index(s.own, name); i >= 0 {
			return length, token{kind: variableToken, family: declared, input: i}
		}
		if _, ok := lookUp(name); ok {
			return length, token{kind: functionToken, name: name}
		}
		if value, ok := constants[name]; ok {
			return length, token{kind: constantToken, value: value}
		}
		for _, f := range []family{xyz, abc} {
			if i := strings.Index(string(f), name); length == 1 && i >= 0 {
				return 1, token{kind: variableToken, family: f, input: i}
			}
		}
		if name[0] == 'x' && !isDigit(s.peek(s.at+length)) {
			if n, err := strconv.Atoi(strings.TrimPrefix(name[1:], "_")); err == nil && 1 <= n && n <= MaxInputs {
				return length, token{kind: variableToken, family: numbered, input: n - 1}
			}
		}
	}
	return 0, token{}
}

// unknown explains a word that cannot be read.
func (s *scanner) unknown(word span) *Error {
	name := string(s.text[word.start:word.end])
	called := s.peek(s.skip(word.end, func(r rune) bool { return r == ' ' })) == '('
	stem, nearest := strings.TrimRight(name, "0123456789_"), nearestFunction(name)
	var last token
	if n := len(s.tokens); n > 0 && s.tokens[n-1].start >= word.start {
		last = s.tokens[n-1]
	}
	msg := fmt.Sprintf("unknown name; the inputs are x, y, z, or a, b, c, or x1 to x%d, or those of a heading such as f(r, t) =", MaxInputs)
	switch {
	case stem == "x":
		msg = fmt.Sprintf("numbered inputs run from x1 to x%d", MaxInputs)
	case last.kind == functionToken && !called:
		msg = fmt.Sprintf("a function needs brackets; did you mean %s(%s)?", last.name, string(s.text[last.end:word.end]))
	case len(stem) == 1 && last.kind != endToken && isDigit(rune(name[1])):
		msg = fmt.Sprintf("unknown name; did you mean %[1]s^%[2]s or %[1]s*%[2]s?", stem, name[1:])
	case called && nearest != "":
		msg = "unknown function; did you mean " + nearest + "?"
	case called && len(name) > 1:
		msg = "unknown function; did you mean one such as sin, exp, log, sqrt, abs, max or if?"
	}
	return errorAt(s.typed, word, msg)
}
