package target

import (
	"strings"
	"testing"
)

func TestTheAddressChoosesTheDataInput(t *testing.T) {
	for inputs, names := range map[int]string{3: "a0 d0 d1", 7: "a0 a1 d0 d1 d2 d3 x7", 11: "a0 a1 a2 d0 d1 d2 d3 d4 d5 d6 d7"} {
		if got := strings.Join(Multiplexer(inputs).Names, " "); got != names {
			t.Errorf("the inputs are %s, want %s", got, names)
		}
	}
	f := Multiplexer(6)
	if f.Eval([]float64{0.6, 0.4, 0, 0, 0.51, 0}) != 1 || f.Eval([]float64{0.6, 0.4, 1, 1, 0.49, 1}) != 0 {
		t.Error("the address 10 does not choose d2")
	}
}
