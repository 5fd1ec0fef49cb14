package wasmtidy

import (
	"cmp"
	"slices"
)

// A jump through the dispatcher is an indirect branch, and ties every value to
// the head of one great loop, so that a browser can keep little in registers.
//
// A forward jump can instead leave the block that ends before its target. For a
// backward one, the pieces from its target on get a loop of their own. Whatever
// must enter such a loop in the middle, as a resumed goroutine does, sets pc and
// goes through a small dispatcher at the loop's head.

// loop is the pieces from first to last. Its parts are pieces and inner loops.
type loop struct {
	first, last int
	parts       []*loop // none in a part that is just a piece
}

func (l *loop) holds(piece int) bool { return l.first <= piece && piece <= l.last }

// part finds the part that holds a piece.
func (l *loop) part(piece int) int {
	return slices.IndexFunc(l.parts, func(p *loop) bool { return p.holds(piece) })
}

// eachJump visits every jump, with the piece that it stands in.
func (f *function) eachJump(visit func(from, to int)) {
	for from, p := range f.pieces {
		for _, in := range p.code {
			if in.kind == jump || in.kind == jumpIf {
				visit(from, in.operand)
			}
		}
	}
}

// findLoops gives the last piece of each loop, by its first. Loops must nest,
// and where two cross, the shorter wins: it is the likelier to be hot.
func (f *function) findLoops() map[int]int {
	var spans []loop
	f.eachJump(func(from, to int) {
		if 0 < to && to <= from {
			spans = append(spans, loop{first: to, last: from})
		}
	})
	slices.SortStableFunc(spans, func(a, b loop) int { return cmp.Compare(a.last-a.first, b.last-b.first) })
	lasts := map[int]int{}
	for _, span := range spans {
		crosses := false
		for first, last := range lasts {
			crosses = crosses || first < span.first && span.first <= last || span.holds(first) && last > span.last
		}
		if !crosses {
			lasts[span.first] = span.last
		}
	}
	return lasts
}

func nest(first, last int, lasts map[int]int) *loop {
	l := &loop{first: first, last: last}
	for i := first; i <= last; i = l.parts[len(l.parts)-1].last + 1 {
		if end, opens := lasts[i]; opens && i > first {
			l.parts = append(l.parts, nest(i, end, lasts))
		} else {
			l.parts = append(l.parts, &loop{first: i, last: i})
		}
	}
	return l
}

// route finds how a jump gets to its target: in the innermost loop that holds
// both, either round to that loop's head or on to one of its later parts.
func (l *loop) route(from, to int) (via *loop, back bool) {
	part := l.parts[l.part(to)]
	switch {
	case part.parts != nil && part.holds(from):
		return part.route(from, to)
	case to <= from:
		return l, true
	}
	return part, false
}

// writer writes a function's loop anew.
type writer struct {
	*function
	whole *loop
	out   []byte
	// labels are the open blocks and loops, the innermost last.
	labels []label
}

// label is the head of a loop, or the end of the block before a part.
type label struct {
	to   *loop
	back bool
}

func (f *function) withDirectJumps() []byte {
	w := &writer{function: f, whole: nest(0, len(f.pieces)-1, f.findLoops()), out: slices.Clone(f.before)}
	f.eachJump(func(from, to int) {
		if via, _ := w.whole.route(from, to); via.first != to {
			f.pieces[to].dispatched = true
		}
	})
	w.writeLoop(w.whole)
	return append(w.out, f.after...)
}

// dispatches reports whether a loop can be entered in the middle. Only then
// does its head look at pc.
func (w *writer) dispatches(l *loop) bool {
	return slices.ContainsFunc(w.pieces[l.first+1:l.last+1], func(p piece) bool { return p.dispatched })
}

func (w *writer) open(op byte, l label) {
	w.out, w.labels = append(w.out, op, void), append(w.labels, l)
}

func (w *writer) close() { w.out, w.labels = append(w.out, opEnd), w.labels[:len(w.labels)-1] }

func (w *writer) depth(l label) int { return len(w.labels) - 1 - slices.Index(w.labels, l) }

func (w *writer) branch(op byte, depth int) { w.out = appendUnsigned(append(w.out, op), depth) }

func (w *writer) setPC(piece int) {
	w.out = append(appendSigned(append(w.out, opConst), w.pieces[piece].pc), opSet, 0)
}

func (w *writer) writeLoop(l *loop) {
	w.open(opLoop, label{l, true})
	// Only parts that something branches to need a block.
	wanted := map[*loop]bool{l.parts[0]: w.dispatches(l)}
	w.eachJump(func(from, to int) {
		if via, back := w.whole.route(from, to); !back {
			wanted[via] = true
		}
	})
	for _, part := range slices.Backward(l.parts) {
		if wanted[part] = wanted[part] || part != l.parts[0] && (w.pieces[part.first].dispatched || w.dispatches(part)); wanted[part] {
			w.open(opBlock, label{to: part})
		}
	}
	if w.dispatches(l) {
		w.writeDispatcher(l)
	}
	for _, part := range l.parts {
		if w.dispatches(part) {
			w.setPC(part.first) // for the code that falls into it
		}
		if wanted[part] {
			w.close()
		}
		if part.parts != nil {
			w.writeLoop(part)
		} else {
			w.writePiece(part.first)
		}
	}
	w.close()
}

// writeDispatcher goes straight on if pc is the loop's own, and otherwise by a
// table. A pc that nothing should resume at traps.
func (w *writer) writeDispatcher(l *loop) {
	head := w.pieces[l.first].pc
	compareWithHead := func(op byte) { w.out = append(appendSigned(append(w.out, opGet, 0, opConst), head), op) }
	compareWithHead(opEqual)
	w.branch(opBrIf, 0)

	w.open(opBlock, label{})
	var table []int
	for _, piece := range w.pieceAt[head:] {
		if l.holds(piece) && w.pieces[piece].dispatched {
			table = append(table, w.depth(label{to: l.parts[l.part(piece)]}))
		} else {
			table = append(table, 0)
		}
	}
	for table[len(table)-1] == 0 {
		table = table[:len(table)-1]
	}
	// Go's own table ends in its default, so a pc beyond it means the last piece.
	beyond := 0
	if l.last == len(w.pieces)-1 && w.pieces[l.last].dispatched {
		beyond = table[len(table)-1]
	}
	compareWithHead(opSubtract)
	w.branch(opBrTable, len(table))
	for _, depth := range append(table, beyond) {
		w.out = appendUnsigned(w.out, depth)
	}
	w.close()
	w.out = append(w.out, opUnreachable)
}

func (w *writer) writePiece(from int) {
	for _, in := range w.pieces[from].code {
		switch {
		case in.kind == leave:
			w.branch(in.op, len(w.labels)+in.operand)
		case in.kind != plain:
			w.writeJump(from, in)
		case in.op == opEnd:
			w.close()
		default:
			if w.out = append(w.out, in.bytes...); opBlock <= in.op && in.op <= opIf {
				w.labels = append(w.labels, label{})
			}
		}
	}
}

func (w *writer) writeJump(from int, in instruction) {
	via, back := w.whole.route(from, in.operand)
	// Setting pc does no harm if the jump is then not taken.
	if w.dispatches(via) {
		w.setPC(in.operand)
	}
	op := byte(opBr)
	if in.kind == jumpIf {
		op = opBrIf
	}
	w.branch(op, w.depth(label{via, back}))
}
