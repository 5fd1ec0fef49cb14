package edit

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

func TestLookingCloselyIsChecked(t *testing.T) {
	for text, want := range map[string]string{
		"zoom=0.5,0.5,0.5": "factor from 1 to 64", "zoom=2": "factor from 1 to 64", "zoom=2,2,0": "from 0 to 1", "fn=bump&zoom=2,0,0": "two or more inputs",
		"enlarge=e.map": "such as map", "enlarge=nothing": "such as map", "cube=1": "three inputs", "fn=ridge&dims=3&cube=1": "three inputs",
		"fn=tubes&hold1=0": "does not show", "fn=tubes&hold3=2": "from -1 to 1", "fn=tubes&hold4=0": "no such key",
	} {
		if _, err := new(experiment.Resolver).Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, which should say %q", text, err, want)
		}
	}
}

func TestLookingCloselyChangesNoRun(t *testing.T) {
	plain, e := parse(t, "fn=tubes"), parse(t, "fn=tubes&hold3=0.5&zoom=2,0,0&tint=age&enlarge=b.map&cube=0")
	if e.Alone(e.Lanes[0]).String() != plain.Alone(plain.Lanes[0]).String() {
		t.Error("the run is", e.Alone(e.Lanes[0]))
	}
	// A lane's worker turns from any view to any other.
	for _, turn := range [][2]*experiment.Experiment{{plain, e}, {e, plain}, {e, parse(t, "fn=tubes&slice=3,2&hold1=-1")}} {
		got, err := With(turn[0], turn[1].ViewKeys()...)
		if err != nil || got.ViewKeys().String() != turn[1].ViewKeys().String() {
			t.Errorf("turning to %s: %v", turn[1].ViewKeys(), err)
		}
	}
	if experiment.ShapesResults(link.Pair{Key: "hold12"}) {
		t.Error("a held input would replace a lesson's experiment")
	}
}
