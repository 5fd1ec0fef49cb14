package formula

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"
)

// Parse reads a formula. Its errors are of type *Error.
func Parse(text string) (*Formula, error) {
	if len(text) > utf8.UTFMax*MaxLength || utf8.RuneCountInString(text) > MaxLength {
		return nil, &Error{Pos: MaxLength + 1, Msg: fmt.Sprintf("a formula may have at most %d characters", MaxLength)}
	}
	s := scanner{typed: []rune(text)}
	f, err := parse(&s)
	// Where the usual names will not do, the inputs are the heading's, or else one letter, such as t.
	own := s.parameters
	if len(own) == 0 && s.stranger != "" {
		own = []string{s.stranger}
	}
	hidesConstant := slices.ContainsFunc(own, func(name string) bool { return constants[name] != 0 })
	if (err != nil || hidesConstant) && len(own) <= MaxInputs && len(own) > 0 && isName(own[0]) {
		again, otherErr := parse(&scanner{typed: s.typed, own: own})
		if otherErr == nil || err != nil && len(s.parameters) > 0 && otherErr.Pos >= err.Pos {
			f, err = again, otherErr
		}
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

func parse(s *scanner) (*Formula, *Error) {
	if err := s.scan(); err != nil {
		return nil, err
	}
	p := parser{text: s.typed, tokens: s.tokens, inputs: 1}
	if p.peek().kind == endToken {
		p.fail(p.peek().span, "the formula is empty; try sin(2πx)")
	}
	root := p.expression()
	if p.peek().kind != endToken {
		p.unexpected()
	}
	if p.err != nil {
		return nil, p.err
	}
	names := s.own
	if p.family != declared {
		names = cmp.Or(p.family, xyz).names(p.inputs)
	}
	return &Formula{text: p.text, root: root, names: names}, nil
}

// parser has a method for each level of precedence, from expression, the
// loosest, to operand. After the first error it sees only the end of the text,
// so every method returns without checks of its own.
type parser struct {
	text   []rune
	tokens []token // those still to be read
	end    int     // of the last token read
	err    *Error
	depth  int

	family family
	inputs int

	inBars    bool // a | closes, where an operator may stand
	looseBars bool // a | that closed could have opened instead, as in |2|x
}

func (p *parser) peek() token { return p.tokens[0] }

//go:noinline
func (p *parser) sees(symbol string) bool {
	return p.peek().kind == symbolToken && p.peek().name == symbol
}

//go:noinline
func (p *parser) take() token {
	t := p.peek()
	if t.kind != endToken {
		p.tokens, p.end = p.tokens[1:], t.end
	}
	return t
}

//go:noinline
func (p *parser) accept(symbol string) bool {
	seen := p.sees(symbol)
	if seen {
		p.take()
	}
	return seen
}

func (p *parser) since(start int) span { return span{start, p.end} }

//go:noinline
func (p *parser) fail(at span, msg string) *node {
	if p.err == nil {
		p.err = errorAt(p.text, at, msg)
	}
	p.tokens = p.tokens[len(p.tokens)-1:]
	return &node{}
}

// unexpected explains a token that cannot follow a complete expression.
func (p *parser) unexpected() {
	msg := "this is out of place"
	switch {
	case p.sees(")"):
		msg = "this bracket was never opened"
	case p.sees(","):
		msg = "a comma only separates a function's arguments; write decimals with a point, as in 0.5"
	case p.sees("="):
		msg = "write == to compare, or start with z = to name the result"
	}
	p.fail(p.peek().span, msg)
}

// close reads the partner of an opening bracket, bar or question mark.
func (p *parser) close(open token, partner string) {
	switch {
	case p.accept(partner):
	case p.peek().kind == endToken || p.sees(")"):
		p.fail(open.span, "this needs a "+partner+" to match it")
	default:
		p.unexpected()
	}
}

// deeper reads something that may hold its own kind.
func (p *parser) deeper(read func() *node) *node {
	if p.depth > MaxDepth {
		return p.fail(p.peek().span, fmt.Sprintf("a formula may be nested at most %d deep", MaxDepth))
	}
	p.depth++
	n := read()
	p.depth--
	return n
}

func (p *parser) expression() *node {
	start := p.peek().start
	n := p.logic("or", maximum, func() *node { return p.logic("and", minimum, p.comparison) })
	if question := p.peek(); p.accept("?") {
		yes := p.deeper(p.expression)
		p.close(question, ":")
		no := p.deeper(p.expression)
		return choose(p.since(start), []*node{n, yes, no})
	}
	return n
}

// logic reads terms joined by "and" or by "or": the least or greatest of their truth values.
func (p *parser) logic(symbol string, op *operation, term func() *node) *node {
	truth := func(n *node) *node { return apply(unequal, n.span, n, &node{}) }
	start, n := p.peek().start, term()
	for p.accept(symbol) {
		next := term()
		n = apply(op, p.since(start), truth(n), truth(next))
	}
	return n
}

var comparisons = map[string]*operation{"<": less, "≤": atMost, "==": equal, "≠": unequal, "≥": atLeast, ">": greater}

// comparison reads a < b, or a < b < c, which means a < b and b < c.
func (p *parser) comparison() *node {
	start, left := p.peek().start, p.sum()
	first := comparisons[p.peek().name]
	if first == nil {
		return left
	}
	p.take()
	middleTokens := p.tokens
	middle := p.sum()
	middleTokens = middleTokens[:len(middleTokens)-len(p.tokens)]
	n := apply(first, p.since(start), left, middle)
	second := comparisons[p.peek().name]
	if second == nil {
		return n
	}
	p.take()
	right := p.sum()
	// The middle is evaluated twice, so chains within chains would take exponential time.
	for _, t := range append([]token{p.peek()}, middleTokens...) {
		if comparisons[t.name] != nil {
			return p.fail(t.span, "too many comparisons in one chain; join them with and")
		}
	}
	return apply(minimum, p.since(start), n, apply(second, p.since(start), middle, right))
}

func (p *parser) sum() *node {
	start, n := p.peek().start, p.product()
	for {
		op := add
		if p.accept("-") {
			op = subtract
		} else if !p.accept("+") {
			return n
		}
		next := p.product()
		n = apply(op, p.since(start), n, next)
	}
}

// product reads factors. Factors side by side multiply just as if a * stood between.
func (p *parser) product() *node {
	start, n := p.peek().start, p.signed()
	for {
		op := multiply
		switch {
		case p.accept("*"):
		case p.accept("/"):
			op = divide
		case p.accept("%"):
			op = modulo
		case p.peek().kind == numberToken && p.text[p.end-1] != ')' && p.text[p.end-1] != '}':
			return p.fail(p.peek().span, "an operator is missing before this number")
		case p.sees("|") && !p.inBars:
			if p.looseBars {
				return p.fail(p.peek().span, "these bars can be paired in two ways; use abs(…)")
			}
		case !p.seesOperand():
			return n
		}
		next := p.signed()
		n = apply(op, p.since(start), n, next)
	}
}

func (p *parser) seesOperand() bool {
	return p.peek().kind > symbolToken || p.sees("(") || p.sees("√") || p.sees("⅟")
}

// signed reads a power with any signs before it: -x^2 is −(x²), and 2^3^2 is 2^(3^2).
func (p *parser) signed() *node {
	return p.deeper(func() *node {
		start := p.peek().start
		if p.accept("+") {
			return p.signed()
		}
		if p.accept("-") {
			n := p.signed()
			return apply(negate, p.since(start), n, nil)
		}
		if p.accept("√") {
			n := p.signed()
			return apply(sqrt, p.since(start), n, nil)
		}
		n := p.operand()
		if p.accept("^") {
			exponent := p.signed()
			return apply(power, p.since(start), n, exponent)
		}
		return n
	})
}
