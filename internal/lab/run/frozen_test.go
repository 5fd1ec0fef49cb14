package run

import (
	"errors"
	"os"
	"testing"

	"fieldlab/sim/learner"
)

func TestForestsAndFrozenModelsStillOpen(t *testing.T) {
	for _, fixture := range []struct {
		name              string
		value, confidence float64
		learning          error
	}{
		{"forest", 0.8941146770058869, 0.3658891155463219, nil},
		{"forest-frozen", 0.8941146770058869, 0.3658891155463219, learner.ErrFrozen},
		{"split-frozen", 0.788859908764301, 0.2503099661296746, learner.ErrFrozen},
	} {
		text, err := os.ReadFile("testdata/" + fixture.name + ".json")
		if err != nil {
			t.Fatal(err)
		}
		saved, err := Decode(text)
		if err != nil {
			t.Fatal(err)
		}
		x := []float64{0.3, -0.2}
		p := saved.Models[0].At(x)
		checkClose(t, fixture.name+"'s answer", p.Value, fixture.value)
		checkClose(t, fixture.name+"'s confidence", p.Confidence, fixture.confidence)
		if _, err := saved.Learn(x, []float64{1}); !errors.Is(err, fixture.learning) {
			t.Errorf("%s learns with the error %v", fixture.name, err)
		}
	}
}
