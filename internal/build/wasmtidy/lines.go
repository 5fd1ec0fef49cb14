package wasmtidy

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// tableMagic opens the runtime's table of functions (runtime.pcHeader), as WebAssembly has it.
var tableMagic = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// Places in a runtime._func, and in the two lists that follow it.
const (
	atName, atStackSizes, atFile, atLine, atTableCount = 4, 16, 20, 24, 28
	atUnit, atFirstLine, atRole, atDataCount, atLists  = 32, 36, 40, 43, 44

	liveArgumentsTable, argumentsData, liveArgumentsData = 3, 5, 6
)

// dropLines blanks what the runtime needs only to print the names, files, lines and
// arguments of a traceback. Zeros cost next to nothing once compressed. A table that is not as expected is left alone.
func dropLines(memory []byte) (blanked []byte) {
	start := bytes.Index(memory, tableMagic)
	if start < 0 {
		return memory
	}
	defer func() {
		if recover() != nil { // an offset led outside the memory
			blanked = memory
		}
	}()
	blanked = slices.Clone(memory)
	word := func(in []byte, at int) int { return int(binary.LittleEndian.Uint32(in[at:])) }
	header := blanked[start:]
	namesAt, tablesAt, functionsAt := word(header, 32), word(header, 56), word(header, 64)
	tables, functions := slices.Clone(header[tablesAt:functionsAt]), header[functionsAt:]
	names := slices.Clone(header[namesAt:tablesAt])
	clear(header[namesAt:functionsAt])
	keep := func(table int) {
		if table != 0 {
			copy(header[tablesAt+table:], tables[table:table+tableLength(tables[table:])])
		}
	}
	for i := range word(header, 8) {
		f := functions[word(functions, 8*i+4):]
		// The runtime reads its own names, reflect's, and those of wrappers and other functions with a role.
		name, _, _ := bytes.Cut(names[word(f, atName):], []byte{0})
		if f[atRole] != 0 || bytes.HasPrefix(name, []byte("runtime.")) || bytes.HasPrefix(name, []byte("reflect.")) {
			copy(header[namesAt+word(f, atName):], name)
		} else {
			clear(f[atName : atName+4])
		}
		for _, at := range []int{atFile, atLine, atUnit, atFirstLine} {
			clear(f[at : at+4])
		}
		keep(word(f, atStackSizes))
		count := word(f, atTableCount)
		for k := range count {
			if at := atLists + 4*k; k == liveArgumentsTable {
				clear(f[at : at+4])
			} else {
				keep(word(f, at))
			}
		}
		for _, k := range []int{argumentsData, liveArgumentsData} {
			if k < int(f[atDataCount]) {
				binary.LittleEndian.PutUint32(f[atLists+4*(count+k):], 1<<32-1) // none
			}
		}
	}
	return blanked
}

// tableLength passes over pairs of a change of value and a length, up to a change of 0 that is not the first.
func tableLength(table []byte) int {
	r := &reader{rest: table}
	for first := true; r.unsigned() != 0 || first; first = false {
		r.unsigned()
	}
	return len(table) - len(r.rest)
}
