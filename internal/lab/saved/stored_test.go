package saved

import (
	"bytes"
	"errors"
	"math"
	"os"
	"testing"
	"time"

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
		p := saved.Predictors[0].At(x)
		checkClose(t, fixture.name+"'s answer", p.Value, fixture.value)
		checkClose(t, fixture.name+"'s confidence", p.Confidence, fixture.confidence)
		if _, err := saved.Learn(x, []float64{1}); !errors.Is(err, fixture.learning) {
			t.Errorf("%s learns with the error %v", fixture.name, err)
		}
	}
}

// The fixture is an LWPR halfway through its run, with the error that it ended on when it was written.
func TestAStoredModelOfSeveralOutputsEndsAsItDid(t *testing.T) {
	file, err := os.ReadFile("testdata/version2.json")
	if err != nil {
		t.Fatal(err)
	}
	r, err := resumeWith(file, "")
	if err != nil {
		t.Fatal(err)
	}
	r.Advance(24, time.Hour)
	checkClose(t, "the fixture's error, trained on,", *r.Outcome().Result.TestMAE, 0.45957072907555385)
	if _, err := Decode(bytes.Replace(file, []byte(`"outputs":[`), []byte(`"outputs":[{"scale":1},`), 1)); !errors.Is(err, learner.ErrDamaged) {
		t.Errorf("an output without a learner gave %v", err)
	}
}
func checkClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-9*math.Abs(want)) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}
