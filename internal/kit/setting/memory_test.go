package setting

import (
	"math"
	"testing"
)

func TestFadeLeavesAFiftieth(t *testing.T) {
	for _, memory := range []int{100, 12345, 1e9} {
		if left := Fade(memory, memory); math.Abs(left-0.02) > 0.002 || Fade(memory, 0) != 1 {
			t.Errorf("a memory of %d leaves %v", memory, left)
		}
	}
	if left := Fade(0, 1e9); left != 1 {
		t.Errorf("without a memory, %v is left", left)
	}
}
