package site

import (
	"encoding/binary"
	"errors"
	"slices"
)

// joinSegments rewrites a Go WebAssembly module's data as one segment.
//
// Go's linker leaves out every run of eight zeros, and so writes up to 100,000
// segments. Their addresses hardly compress, while the zeros would have cost
// next to nothing: a tenth of the download. The memory that the program starts
// with is the same.
func joinSegments(module []byte) ([]byte, error) {
	const headerSize, dataSection = 8, 11
	r := &reader{rest: module}
	joined := slices.Clone(r.take(headerSize))
	for len(r.rest) > 0 && !r.short {
		id := r.take(1)
		section := r.take(r.unsigned())
		if !r.short && id[0] == dataSection {
			memory, err := readData(section)
			if err != nil {
				return nil, err
			}
			// One segment, of memory 0, at the address "i32.const 0".
			section = append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...)
		}
		joined = append(binary.AppendUvarint(append(joined, id...), uint64(len(section))), section...)
	}
	if r.short {
		return nil, errModule
	}
	return joined, nil
}

const i32Const, end = 0x41, 0x0b

var errModule = errors.New("the WebAssembly module is not laid out as Go's linker lays it out")

// readData gives the memory that a data section describes.
func readData(section []byte) (memory []byte, err error) {
	r := &reader{rest: section}
	for range r.unsigned() {
		// The address is signed, but reads the same unsigned as it is never negative.
		opening, address, closing := r.take(2), r.unsigned(), r.take(1)
		data := r.take(r.unsigned())
		if r.short || opening[0] != 0 || opening[1] != i32Const || closing[0] != end {
			return nil, errModule
		}
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory, nil
}

type reader struct {
	rest  []byte
	short bool
}

func (r *reader) take(count int) (taken []byte) {
	if r.short = r.short || count > len(r.rest); !r.short {
		taken, r.rest = r.rest[:count], r.rest[count:]
	}
	return taken
}

func (r *reader) unsigned() int {
	value, size := binary.Uvarint(r.rest)
	r.short = r.short || size <= 0 || value >= 1<<31
	if r.take(size); r.short {
		return 0
	}
	return int(value)
}
