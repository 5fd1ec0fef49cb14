package sim_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/learner"
)

func train(t *testing.T, link string, options ...sim.Option) (*sim.Model, error) {
	t.Helper()
	e, err := sim.Parse(link, options...)
	if err != nil {
		t.Fatal(err)
	}
	return e.Train(t.Context())
}

func trained(t *testing.T, link string, options ...sim.Option) *sim.Model {
	t.Helper()
	m, err := train(t, link, options...)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func fileOf(t *testing.T, m *sim.Model) string {
	t.Helper()
	var file bytes.Buffer
	if err := m.Save(&file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestALoadedModelLearnsAsTheOriginal(t *testing.T) {
	original := trained(t, "fn=sine&samples=500&a=xcsf")
	loaded, err := sim.LoadModel(strings.NewReader(fileOf(t, original)))
	if err != nil {
		t.Fatal(err)
	}
	for i := range 100 {
		x := []float64{math.Sin(float64(i)), math.Cos(float64(3 * i))}
		want, _ := original.Predict(x)
		for _, m := range []*sim.Model{original, loaded} {
			if got, err := m.Learn(x, x[0]); err != nil || got != want.Value {
				t.Fatalf("Learn gives %v, %v; Predict gave %v", got, err, want.Value)
			}
		}
	}
	if loaded.Samples() != 600 || fileOf(t, loaded) != fileOf(t, original) {
		t.Errorf("the models differ after %d samples", loaded.Samples())
	}
}

func TestWithModelTrainsACopy(t *testing.T) {
	const link = "fn=sine&samples=600&a=lwpr"
	half := trained(t, link+"&at=300")
	before := fileOf(t, half)
	if fileOf(t, trained(t, "", sim.WithModel(half))) != fileOf(t, trained(t, link)) {
		t.Error("training on differs from one run")
	}
	if fileOf(t, half) != before {
		t.Error("the model that was trained on from has changed")
	}
}

func TestErrorsCanBeToldApart(t *testing.T) {
	m := trained(t, "fn=sine&samples=10&a=lwpr")
	_, diverged := train(t, "fn=sinusoid&a=fixed&a.update=lms&a.step=9")
	_, short := m.Predict([]float64{1})
	_, notFinite := m.Learn([]float64{0, 0}, math.NaN())
	_, damaged := sim.LoadModel(strings.NewReader(fileOf(t, m)[:200]))
	endless, _ := sim.Parse("samples=1e8")
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	_, cancelled := endless.Run(ctx)
	for _, c := range [][2]error{
		{diverged, learner.ErrDiverged}, {short, learner.ErrSample}, {notFinite, learner.ErrSample},
		{damaged, learner.ErrDamaged}, {cancelled, context.Canceled},
	} {
		if !errors.Is(c[0], c[1]) {
			t.Errorf("got %v, want %v", c[0], c[1])
		}
	}
	if _, err := train(t, "fn=sine&a=xcsf&b=lwpr"); err == nil || !strings.Contains(err.Error(), "one lane") {
		t.Errorf("training two lanes gives %v", err)
	}
}

func TestAnExperimentGivesItsLinkAndItsReadersNotes(t *testing.T) {
	e, err := sim.Parse("a=lwpr&samples=10", sim.WithData("short.csv", strings.NewReader("x,y\n0.5,2\n0.1,5\n0.2,NA\n0.7,1\n")))
	if err != nil {
		t.Fatal(err)
	}
	if notes := strings.Join(e.Notes(), " "); !strings.Contains(notes, "missing") {
		t.Errorf("the notes are %q", notes)
	}
	if link := e.Link(); !strings.HasPrefix(link, "v=1&file=short.csv&") || !strings.HasSuffix(link, "&samples=10&a=lwpr") {
		t.Errorf("the link is %s", link)
	}
}

func TestNoModelIsAnError(t *testing.T) {
	if _, err := sim.Parse("", sim.WithModel(nil)); err == nil {
		t.Error("a nil model was taken")
	}
}

func TestAModelCodesItsCategories(t *testing.T) {
	const table = "clay,x,y\nred,1,1\ngrey,2,12\nwhite,3,23\nred,4,4\ngrey,6,16\n"
	m := trained(t, "inputs=clay,x&samples=20&a=linear", sim.WithData("t.csv", strings.NewReader(table)), sim.WithTest("u.csv", strings.NewReader(table)))
	if x, err := m.Code("Red", "2.5"); err != nil || !slices.Equal(x, []float64{0, 1, 0, 2.5}) {
		t.Errorf("%v are coded as %v, %v", m.Inputs(), x, err)
	}
	if _, err := m.Code("blue", "1"); !errors.Is(err, learner.ErrSample) {
		t.Error("a new level gives", err)
	}
}

func TestAModelForPredictingOnlyPredictsAndRefusesToLearn(t *testing.T) {
	whole, err := own(t, "fn=sine&samples=2000&a=split").Train(t.Context())
	var full, small bytes.Buffer
	if err != nil || errors.Join(whole.Save(&full), whole.SavePredictOnly(&small)) != nil || small.Len() > full.Len()/2 {
		t.Fatalf("%v; the files have %d and %d bytes", err, full.Len(), small.Len())
	}
	frozen, err := sim.LoadModel(&small)
	if err != nil {
		t.Fatal(err)
	}
	x := []float64{0.3, 0.6}
	want, _ := whole.Predict(x)
	if got, err := frozen.Predict(x); err != nil || got != want {
		t.Errorf("it predicts %+v, %v, not %+v", got, err, want)
	}
	if _, err := frozen.Learn(x, 0); !errors.Is(err, learner.ErrFrozen) {
		t.Errorf("learning gives %v", err)
	}
	if _, err := whole.Learn(x, 0); err != nil {
		t.Errorf("the model that was saved no longer learns: %v", err)
	}
}
