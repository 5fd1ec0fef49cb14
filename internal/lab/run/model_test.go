package run

import "testing"

func TestAModelAnswersInTheUsersUnits(t *testing.T) {
	m, x := runUpTo(t, "fn=sinusoid&noise=0.1&a=fixed", 200).Model(), []float64{1}
	inner := m.At(x)
	m.Output = Column{Offset: 100, Scale: 4}
	if got := m.At(x); inner.Confidence == 0 || got.Value != 100+4*inner.Value || got.Confidence != 4*inner.Confidence {
		t.Errorf("the learner's %+v becomes %+v", inner, got)
	}
}

func TestAModelFileKeepsTheScaling(t *testing.T) {
	r, x := runUpTo(t, "formula=x&domain=10:30&a=lwpr", 500), []float64{17}
	r.Model().Output = Column{Name: "load", Offset: 100, Scale: 4}
	loaded, err := Decode(modelFileOf(t, r))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := loaded.Models[0].At(x), r.Model().At(x); got != want {
		t.Errorf("loaded, the model predicts %+v, not %+v", got, want)
	}
}
