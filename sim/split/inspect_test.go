package split_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"fieldlab/sim/learner"
)

func holds(f *learner.Field, x []float64) bool {
	for b := range slices.Chunk(f.Borders, 3) {
		if b[0]*x[0]+b[1]*x[1] > b[2] {
			return false
		}
	}
	return true
}

func TestFieldsAndVotesAccountForThePrediction(t *testing.T) {
	l, next := newSplit(t, 2, 40, learner.Quadratic), named(t, "ridge").noisy().stream(1)
	train(t, l, next, 20_000)
	blended := 0
	for range 200 {
		x, _ := next()
		p, _ := l.Predict(x)
		votes, _ := l.Explain(x)
		value, shares := 0.0, 0.0
		for _, v := range votes {
			value, shares = value+v.Share*v.Value, shares+v.Share
			if own, ok := l.PredictField(v.Field, x); !ok || own != v.Value || v.Share <= 0 {
				t.Fatalf("the vote %+v differs from its field's answer %v", v, own)
			}
		}
		if math.Abs(value-p.Value) > 1e-12 || math.Abs(shares-1) > 1e-12 {
			t.Fatalf("the votes %+v do not add up to %v", votes, p.Value)
		}
		blended += min(1, len(votes)-1)
		for f := range l.Fields() {
			if holds(f, x) != (f.ID == votes[0].Field) {
				t.Fatalf("the borders of cell %d disagree with the votes %+v at %v", f.ID, votes, x)
			}
			w, u, v := f.Weights, x[0], x[1]
			if own, _ := l.PredictField(f.ID, x); math.Abs(w[0]+w[1]*u+w[2]*v+w[3]*u*u+w[4]*u*v+w[5]*v*v-own) > 1e-9 {
				t.Fatalf("the weights of cell %d do not give its answer", f.ID)
			}
		}
	}
	if blended == 0 {
		t.Error("no prediction was a blend, even with noise")
	}
}

func TestEllipsoidsAboutFillTheirCells(t *testing.T) {
	l := newSplit(t, 2, 40, learner.Linear)
	train(t, l, named(t, "sinsine").stream(1), 20_000)
	area := 0.0
	for f := range l.Fields() {
		var factor mat.Cholesky
		if !factor.Factorize(mat.NewSymDense(2, f.Metric)) || f.Metric[1] != f.Metric[2] || !holds(f, f.Centre) {
			t.Fatalf("bad ellipsoid: %+v", f)
		}
		area += math.Pi / math.Sqrt(factor.Det())
	}
	// A square's ellipse has π/3 of its area, and a triangle's 1.21 times.
	if s := l.Summary(); math.Abs(s.Volume*float64(s.Fields)-area) > 1e-9 || area < 4 || area > 4*1.21 {
		t.Errorf("the ellipses have area %v in a box of 4, and the summary is %+v", area, s)
	}
}

func TestAnEmptyLearnerCoversNothing(t *testing.T) {
	l := newSplit(t, 1, 1, learner.Linear)
	p, err := l.Predict([]float64{0})
	if err != nil || p != (learner.Prediction{Confidence: math.Inf(1)}) || l.Summary() != (learner.Summary{}) {
		t.Errorf("got %+v, %v, %+v", p, err, l.Summary())
	}
}

func TestNarratingChangesNothing(t *testing.T) {
	quiet, told, next := newSplit(t, 2, 12, learner.Linear), newSplit(t, 2, 12, learner.Linear), named(t, "ridge").stream(1)
	var captions strings.Builder
	for i := range 8000 {
		x, y := next()
		before, _ := quiet.Predict(x)
		want, _ := quiet.Learn(x, y)
		got, stages, err := told.Narrate(x, y, learner.Units{Scale: 1})
		if err != nil || got != want || want != before.Value {
			t.Fatalf("sample %d: Narrate gives %v (%v), Learn %v and Predict %v", i, got, err, want, before.Value)
		}
		var names []string
		for _, stage := range stages {
			names = append(names, stage.Name)
			captions.WriteString(stage.Caption)
		}
		if !slices.Equal(names, []string{"locate", "predict", "update", "weigh cuts", "cut"}) {
			t.Fatalf("sample %d has the stages %q", i, names)
		}
	}
	if save(t, quiet) != save(t, told) {
		t.Error("the states differ")
	}
	for _, event := range []string{"no cuts yet", "blended with", "afresh", "The best promises", "makes cells", "is undone", "is reached"} {
		if !strings.Contains(captions.String(), event) {
			t.Errorf("no caption says %q", event)
		}
	}
}
