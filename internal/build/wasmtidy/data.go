package wasmtidy

// joinSegments rewrites a data section as one segment.
//
// Go's linker leaves out every run of eight zeros, and so writes up to 100,000
// segments. Their addresses hardly compress, while the zeros would have cost
// next to nothing.
func joinSegments(section []byte) ([]byte, error) {
	var memory []byte
	r := &reader{rest: section}
	for range r.unsigned() {
		kind, opening, address, closing := r.byte(), r.byte(), r.unsigned(), r.byte()
		data := r.take(r.unsigned())
		if r.short || kind != 0 || opening != opConst || closing != opEnd {
			return nil, errModule
		}
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	// One segment, of memory 0, at the address "i32.const 0".
	return appendSized([]byte{1, 0, opConst, 0, opEnd}, dropLines(memory)), r.err()
}
