package wasmtidy

import "slices"

// The opcodes that matter here, and the type of a block without a result.
const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opCall         = 0x10
	opCallIndirect = 0x11
	opGet          = 0x20
	opSet          = 0x21
	opConst        = 0x41
	opEqual        = 0x46
	opSubtract     = 0x6b
	void           = 0x40
)

// function is a Go function's body, in the form that lets a goroutine resume
// anywhere in it. Local 0 holds a program counter, pc:
//
//	loop
//	  block … block             one for each piece
//	    br_table on pc          the dispatcher
//	  end  piece 0
//	  end  piece 1 …
//	end
//
// Every jump, whether of an if or of a for, sets pc and goes round the loop.
type function struct {
	before, after []byte // all that stands outside the loop
	pieceAt       []int  // the dispatcher's table, by pc
	pieces        []piece
}

// piece is a stretch of code that is entered only at its start.
type piece struct {
	code []instruction
	// pc is the first that leads to it.
	pc int
	// dispatched tells whether a dispatcher must be able to reach it.
	dispatched bool
}

type instruction struct {
	op    byte
	bytes []byte
	// operand is the first immediate number, and table those of a br_table.
	operand int
	table   []int
	kind    kind
}

type kind int

const (
	plain  kind = iota
	jump        // to the piece numbered operand
	jumpIf      // the same, if the top of the stack is not 0
	leave       // a branch to the label that is operand levels outside the loop
)

// decode reads one instruction, or reports false for one that Go does not write.
func decode(r *reader) (instruction, bool) {
	start := r.rest
	in := instruction{op: r.byte()}
	switch op := in.op; {
	case op == opBrTable:
		for count := r.unsigned() + 1; count > 0 && !r.short; count-- {
			in.table = append(in.table, r.unsigned())
		}
	case op == opCallIndirect, 0x28 <= op && op <= 0x3e: // loads and stores
		r.unsigned()
		r.unsigned()
	case opBlock <= op && op <= opIf, op == opBr, op == opBrIf, op == opCall, opGet <= op && op <= 0x24, 0x3f <= op && op <= 0x42:
		in.operand = r.unsigned()
	case op == 0x43: // f32.const
		r.take(4)
	case op == 0x44: // f64.const
		r.take(8)
	case op == 0xfc: // saturating conversions, memory.copy and memory.fill
		immediates, known := map[int]int{0: 0, 1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0, 10: 2, 11: 1}[r.unsigned()]
		if r.take(immediates); !known {
			return in, false
		}
	case op > 1 && op != 0x05 && op != opEnd && op != 0x0f && op != 0x1a && op != 0x1b && (op < 0x45 || op > 0xc4):
		return in, false
	}
	in.bytes = start[:len(start)-len(r.rest)]
	return in, !r.short
}

// parseFunction gives nil for a body that has no jumps, or some other form.
func parseFunction(body []byte) *function {
	r := &reader{rest: body}
	for groups := r.unsigned(); groups > 0 && !r.short; groups-- { // of locals
		r.unsigned()
		r.byte()
	}
	f := new(function)
	in, ok := instruction{}, true
	for ok && in.op != opLoop {
		f.before = body[:len(body)-len(r.rest)]
		in, ok = decode(r)
	}
	blocks := 0
	for in, ok = decode(r); ok && in.op == opBlock; in, ok = decode(r) {
		blocks++
	}
	dispatcher, _ := decode(r)
	if !ok || blocks == 0 || in.op != opGet || in.operand != 0 || dispatcher.op != opBrTable || r.byte() != opEnd ||
		!slices.IsSorted(dispatcher.table) || slices.Max(dispatcher.table) != blocks-1 {
		return nil
	}
	f.pieceAt, f.pieces = dispatcher.table, make([]piece, blocks)
	for i := range f.pieces {
		if f.pieces[i].pc = slices.Index(f.pieceAt, i); f.pieces[i].pc < 0 || !f.readPiece(r, i) {
			return nil
		}
	}
	f.after, f.pieces[0].dispatched = r.rest, true
	return f
}

// readPiece reads up to the end that closes piece i.
func (f *function) readPiece(r *reader, i int) bool {
	p := &f.pieces[i]
	for depth := 0; ; {
		in, ok := decode(r)
		toLoop := depth + len(f.pieces) - 1 - i
		switch {
		case !ok || in.op == opBrTable:
			return false
		case in.op == opEnd && depth == 0:
			return true
		case in.op == opEnd:
			depth--
			if n := len(p.code); n >= 2 && p.code[n-2].op == opIf && p.code[n-1].kind == jump {
				in, p.code = instruction{kind: jumpIf, operand: p.code[n-1].operand}, p.code[:n-2]
			}
		case opBlock <= in.op && in.op <= opIf:
			depth++
		case in.op == opCall || in.op == opCallIndirect:
			// A goroutine resumes after a call or, having recovered, just before one.
			p.dispatched = p.dispatched || opensWithCall(p.code)
			if depth == 0 && i+1 < len(f.pieces) {
				f.pieces[i+1].dispatched = true
			}
		case in.op != opBr && in.op != opBrIf || in.operand < depth:
		case in.operand > toLoop:
			in.kind, in.operand = leave, in.operand-toLoop-1
		default:
			n := len(p.code)
			if in.op != opBr || in.operand < toLoop || n < 2 || p.code[n-2].op != opConst || p.code[n-1].op != opSet || p.code[n-1].operand != 0 {
				return false
			}
			in, p.code = instruction{kind: jump, operand: f.pieceAt[min(p.code[n-2].operand, len(f.pieceAt)-1)]}, p.code[:n-2]
		}
		p.code = append(p.code, in)
	}
}

// opensWithCall reports whether a piece starts by pushing a return address, as
// the call that runs a function's deferred calls does.
func opensWithCall(code []instruction) bool {
	code = slices.DeleteFunc(slices.Clone(code), func(in instruction) bool { return in.op == 0x01 }) // nop
	return len(code) >= 3 && code[1].op == opConst && code[1].operand == 8 && code[2].op == opSubtract
}
