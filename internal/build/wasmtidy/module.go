// Package wasmtidy rewrites what Go's linker writes for WebAssembly into a
// module that does the same, but runs faster and compresses better.
//
// It joins the data segments (data.go), blanks the tracebacks' tables in them
// (lines.go), and turns jumps through a function's
// dispatcher into direct ones (function.go and jumps.go). A function that is
// not laid out as expected is left as it is.
package wasmtidy

import (
	"encoding/binary"
	"errors"
	"slices"
)

var errModule = errors.New("the WebAssembly module is not laid out as Go's linker lays it out")

// Tidy rewrites a module.
func Tidy(module []byte) ([]byte, error) {
	const headerSize, codeSection, dataSection = 8, 10, 11
	r := &reader{rest: module}
	tidy := slices.Clone(r.take(headerSize))
	for len(r.rest) > 0 && !r.short {
		id := r.byte()
		section := r.take(r.unsigned())
		var err error
		switch id {
		case codeSection:
			section, err = rewriteCode(section)
		case dataSection:
			section, err = joinSegments(section)
		}
		if err != nil {
			return nil, err
		}
		tidy = appendSized(append(tidy, id), section)
	}
	return tidy, r.err()
}

func rewriteCode(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	count := r.unsigned()
	code := appendUnsigned(nil, count)
	for i := 0; i < count && !r.short; i++ {
		body := r.take(r.unsigned())
		if f := parseFunction(body); f != nil {
			body = f.withDirectJumps()
		}
		code = appendSized(code, body)
	}
	return code, r.err()
}

func appendUnsigned(out []byte, n int) []byte { return binary.AppendUvarint(out, uint64(n)) }

// appendSigned writes a number that is not negative in signed LEB128.
func appendSigned(out []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		out = append(out, byte(n)|0x80)
	}
	return append(out, byte(n))
}

func appendSized(out, content []byte) []byte {
	return append(appendUnsigned(out, len(content)), content...)
}

// reader gives zeros once it has run short.
type reader struct {
	rest  []byte
	short bool
}

func (r *reader) err() error {
	if r.short {
		return errModule
	}
	return nil
}

func (r *reader) take(count int) (taken []byte) {
	if r.short = r.short || count > len(r.rest); !r.short {
		taken, r.rest = r.rest[:count], r.rest[count:]
	}
	return taken
}

func (r *reader) byte() byte {
	if taken := r.take(1); taken != nil {
		return taken[0]
	}
	return 0
}

// unsigned reads LEB128. It also passes over a signed number, and reads one
// rightly if it is from 0 to 2³¹.
func (r *reader) unsigned() (value int) {
	for shift := 0; ; shift += 7 {
		b := r.byte()
		value |= int(b&0x7f) << shift & (1<<31 - 1)
		if b < 0x80 {
			return value
		}
	}
}
