package formula

import "strings"

// commands give the common LaTeX in plain words, which are never longer. Of
// two that start alike, the longer comes first. Braces are brackets already.
var commands = [][2]string{
	{`\left[`, "("}, {`\right]`, ")"}, {`\left`, ""}, {`\right`, ""}, {`\lvert`, "|"}, {`\rvert`, "|"},
	{`\bigl`, ""}, {`\bigr`, ""}, {`\big`, ""}, {`\(`, "("}, {`\)`, ")"}, {`\[`, ""}, {`\]`, ""},
	{`\,`, ""}, {`\;`, ""}, {`\:`, ""}, {`\!`, ""}, {`\ `, ""}, {`\quad`, ""}, {`\displaystyle`, ""}, {`$`, ""},
	{`\cdot`, "*"}, {`\times`, "*"}, {`\div`, "/"}, {`\bmod`, "%"},
	{`\leq`, "≤"}, {`\le`, "≤"}, {`\geq`, "≥"}, {`\ge`, "≥"}, {`\neq`, "≠"}, {`\ne`, "≠"}, {`\lt`, "<"}, {`\gt`, ">"},
	{`\pi`, " π"}, {`\theta`, " θ"}, {`\phi`, " φ"},
	{`\frac`, "⅟"}, {`\dfrac`, "⅟"}, {`\tfrac`, "⅟"}, {`\sqrt[3]`, " cbrt"},
	{`\log_(10)`, " log10"}, {`\log_(2)`, " log2"}, {`\log_2`, " log2"},
}

// fonts are the commands that only say how to print the word in their braces.
var fonts = []string{`\operatorname(`, `\mathrm(`, `\text(`}

// fromLaTeX rewrites the commands in place, so that every character keeps its position.
func (s *scanner) fromLaTeX() *Error {
	for s.at = 0; s.at < len(s.text); s.at++ {
		if r := s.text[s.at]; r != '\\' && r != '$' {
			continue
		}
		end := s.skip(s.at+1, isLetter)
		length, plain := s.command(end)
		if length == 0 {
			return errorAt(s.typed, span{s.at, end}, `unknown LaTeX command; \frac, \sqrt, \pi, \cdot, \left, \right and the functions are read`)
		}
		copy(s.text[s.at:s.at+length], []rune(plain+strings.Repeat(" ", length)))
	}
	return nil
}

// command reads the command here, whose name runs to end. Its length is 0 if it is unknown.
func (s *scanner) command(end int) (length int, plain string) {
	for _, c := range commands {
		if s.sees(c[0]) && (s.at+len(c[0]) >= end || c[0] == "$") {
			return len(c[0]), c[1]
		}
	}
	for _, font := range fonts {
		if closing := s.skip(end+1, isLetter); s.sees(font) && s.peek(closing) == ')' {
			return closing + 1 - s.at, " " + string(s.text[end+1:closing])
		}
	}
	if _, isFunction := lookUp(string(s.text[s.at+1 : end])); isFunction {
		return 1, ""
	}
	return 0, ""
}

// fraction reads the two groups of a \frac.
func (p *parser) fraction(frac token) *node {
	var parts [2]*node
	for i := range parts {
		if !p.sees("(") {
			return p.fail(frac.span, `a fraction needs braces, as in \frac{1}{2}`)
		}
		parts[i] = p.operand()
	}
	return apply(divide, p.since(frac.start), parts[0], parts[1])
}

// bareArgument reads the 2\pi x of \sin 2\pi x: factors side by side, up to the next function.
func (p *parser) bareArgument(name token) *node {
	start, n := p.peek().start, p.signed()
	for kind := p.peek().kind; kind == constantToken || kind == variableToken; kind = p.peek().kind {
		next := p.signed()
		n = apply(multiply, p.since(start), n, next)
	}
	if p.sees("/") || p.seesOperand() && p.peek().kind != functionToken {
		return p.fail(name.span, "it is unclear where this function's argument ends; put it in brackets")
	}
	return n
}
