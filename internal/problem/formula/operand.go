package formula

import "fmt"

// operand reads a number, a name, a call, or something in brackets or bars.
func (p *parser) operand() *node {
	t := p.take()
	switch {
	case t.kind == numberToken || t.kind == constantToken:
		return &node{span: t.span, value: t.value}
	case t.kind == variableToken:
		return p.variable(t)
	case t.kind == functionToken:
		return p.call(t)
	case t.kind == endToken:
		return p.fail(t.span, "the formula stops short: a number, an input or a bracket must follow")
	case t.name == "(":
		n := p.enclosed(false)
		p.close(t, ")")
		return n
	case t.name == "⅟":
		return p.fraction(t)
	case t.name == "|":
		n := p.enclosed(true)
		p.close(t, "|")
		p.looseBars = p.looseBars || p.seesOperand()
		return apply(abs, p.since(t.start), n, nil)
	}
	return p.fail(t.span, "a number, an input or a bracket is missing before this")
}

func (p *parser) enclosed(inBars bool) *node {
	outer := p.inBars
	p.inBars = inBars
	n := p.expression()
	p.inBars = outer
	return n
}

func (p *parser) variable(t token) *node {
	if p.family != "" && p.family != t.family {
		if p.family == declared || t.family == declared {
			return p.fail(t.span, "list all the inputs in the heading, as in f(r, t) =, and write constants as numbers")
		}
		names := p.family.names(3)
		return p.fail(t.span, fmt.Sprintf(
			"this formula calls its inputs %s, %s, %s; keep to one of x, y, z, or a, b, c, or x1 to x%d, and write constants as numbers",
			names[0], names[1], names[2], MaxInputs))
	}
	p.family, p.inputs = t.family, max(p.inputs, t.input+1)
	return &node{span: t.span, kind: variableNode, input: t.input}
}

// call reads what follows a function's name: perhaps a power, as in sin²(x), and the arguments.
func (p *parser) call(name token) *node {
	var exponent *node
	if p.accept("^") {
		open := p.peek()
		bracketed, t := p.accept("("), p.take()
		if bracketed && t.kind == numberToken {
			p.close(open, ")")
		}
		if t.kind != numberToken || t.value < 0 {
			return p.fail(name.span, fmt.Sprintf("write the power last, as in %s(x)^2; inverses have names such as asin", name.name))
		}
		exponent = &node{span: t.span, value: t.value}
	}
	var args []*node
	switch open := p.peek(); {
	case p.accept("("):
		for args = []*node{p.enclosed(false)}; p.accept(","); {
			args = append(args, p.enclosed(false))
		}
		p.close(open, ")")
	case name.start > 0 && p.text[name.start-1] == '\\':
		args = []*node{p.bareArgument(name)}
	default:
		return p.fail(name.span, fmt.Sprintf("a function needs brackets, as in %s(x)", name.name))
	}

	f, _ := lookUp(name.name)
	if len(args) < f.fewest || len(args) > f.most {
		return p.fail(name.span, fmt.Sprintf("this function takes %s, not %d", f.arity(), len(args)))
	}
	n := f.build(p.since(name.start), args)
	if exponent != nil {
		return apply(power, n.span, n, exponent)
	}
	return n
}

func (f function) arity() string {
	switch f.most {
	case 1:
		return "1 argument"
	case f.fewest:
		return fmt.Sprintf("%d arguments", f.most)
	case MaxLength:
		return fmt.Sprintf("%d arguments or more", f.fewest)
	}
	return fmt.Sprintf("%d or %d arguments", f.fewest, f.most)
}
