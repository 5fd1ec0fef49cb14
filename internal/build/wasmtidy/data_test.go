package wasmtidy

import (
	"bytes"
	"slices"
	"testing"
)

var (
	header       = []byte("\x00asm\x01\x00\x00\x00")
	otherSection = []byte{3, 2, 1, 0}
	// Two segments, out of order: "cd" at 6, and "ab" at 1.
	twoSegments = []byte{11, 15, 2, 0, opConst, 6, opEnd, 2, 'c', 'd', 0, opConst, 1, opEnd, 2, 'a', 'b'}
)

func TestSegmentsAreJoinedIntoTheSameMemory(t *testing.T) {
	got, err := Tidy(slices.Concat(header, otherSection, twoSegments, otherSection))
	want := slices.Concat(header, otherSection, []byte{11, 14, 1, 0, opConst, 0, opEnd, 8}, []byte("\x00ab\x00\x00\x00cd"), otherSection)
	if err != nil || !bytes.Equal(got, want) {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}
}

func TestACutModuleIsRefused(t *testing.T) {
	module := slices.Concat(header, twoSegments)
	for size := len(header) + 1; size < len(module); size++ {
		if _, err := Tidy(module[:size]); err == nil {
			t.Errorf("%d of %d bytes were taken for a module", size, len(module))
		}
	}
}
