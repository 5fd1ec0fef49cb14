package saved

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/sim/learner"
)

// runUpTo takes a link's first lane to a sample.
func runUpTo(tb testing.TB, text string, samples int) *run.Run {
	tb.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		tb.Fatal(err)
	}
	r, err := run.New(e, e.Lanes[0], e.Seeds()[0])
	if err != nil {
		tb.Fatal(err)
	}
	r.Advance(samples, time.Hour)
	return r
}

func modelFileOf(tb testing.TB, r *run.Run) []byte {
	tb.Helper()
	saved, err := r.Save()
	if err != nil {
		tb.Fatal(err)
	}
	text, err := saved.Encode()
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

// resumeWith goes on from a model file, with a link laid over its own.
func resumeWith(file []byte, given string) (*run.Run, error) {
	saved, err := Decode(file)
	if err != nil {
		return nil, err
	}
	e, err := Continue(new(experiment.Resolver), saved, link.Parse(given))
	if err == nil {
		err = e.Err()
	}
	if err != nil {
		return nil, err
	}
	return Resume(saved, e)
}

func TestASavedRunEndsAsIfNeverStopped(t *testing.T) {
	const samples = 2000
	for _, text := range []string{
		"fn=sine&a=xcsf&a.pop=150",
		"fn=ridge&sampling=walk&a=xcsf&a.pop=150&a.update=kalman&a.form=inverse&a.compact=1",
		"fn=sine&noise=0.1&seed=7&c=lwpr&c.init_d=30&c.meta=1",
		"fn=ridge10&a=lwpr&a.pop=10&a.update=rls",
		"fn=cliff&a=split",
		"fn=bump&a=fixed",
		"fn=sinusoid&a=fixed&a.update=gradient&a.step=0.1",
		"formula=sin(3x)*y;x-y^2;1&then=x;y;x*y&change=500&over=600&noise=0.1&a=xcsf&a.pop=60",
		"fn=sine&then=ridge&change=777&sampling=scan&a=split",
		"fn=reach&tool=0.2&change=1000&a=lwpr",
		"fn=reach&links=4&tool=0.1&sampling=goals&a=split",
		"fn=reach&links=2&sampling=goals&a=xcsf&a.pop=100",
	} {
		text += "&samples=2000"
		whole := runUpTo(t, text, samples)
		// XCSF's end phase starts at 1800.
		for _, stop := range []int{0, 777, 1800, 1903, samples} {
			stopped := runUpTo(t, text, stop)
			r, err := resumeWith(modelFileOf(t, stopped), "")
			if err != nil {
				t.Fatalf("%s at %d: %v", text, stop, err)
			}
			for _, x := range r.Source.Tests(r.Seen()).Head(50).X {
				if got, want := r.Shown().At(x), stopped.Shown().At(x); got != want {
					t.Fatalf("%s at %d: the loaded model predicts %v, and the saved one %v", text, stop, got, want)
				}
			}
			r.Advance(samples, time.Hour)
			if r.Seen() != samples || !bytes.Equal(modelFileOf(t, r), modelFileOf(t, whole)) {
				t.Errorf("%s: a stop at %d changes the end of the run", text, stop)
			}
		}
	}
}

func TestALinkOverASavedOne(t *testing.T) {
	file := modelFileOf(t, runUpTo(t, "fn=sine&samples=100&a=xcsf&a.pop=50", 100))
	packed, _ := link.Pack([]byte("y,x,z\n1,2,3\n2,1,5\n4,7,1\n"))
	for given, refusal := range map[string]string{
		"samples=200&fn=ridge&seed=3":    "",
		"c=xcsf&c.pop=5e1&c.update=rls":  "",
		"inputs=x,y&data=" + packed:      "",
		"data=" + packed:                 "give inputs=x,y",
		"scale=none&data=" + packed:      "keeps the scaling",
		"a=lwpr":                         "keeps the learner",
		"a.pop=60":                       "a.pop=50",
		"a=xcsf&b=lwpr":                  "one lane",
		"samples=99":                     "already learned 100",
		"formula=x*y;x":                  "has 1 output, and the target has 2",
		"formula=x1%2Bx2%2Bx3&noise=0.1": "takes 2 inputs",
	} {
		_, err := resumeWith(file, given)
		if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s: got %v, want %q", given, err, refusal)
		}
	}
}

func TestABadModelFileIsRefusedWithItsCause(t *testing.T) {
	file := string(modelFileOf(t, runUpTo(t, "fn=sine&samples=10&a=lwpr", 10)))
	changed := func(pattern, to string) string { return regexp.MustCompile(pattern).ReplaceAllString(file, to) }
	for _, c := range []struct {
		text, cause string
		damaged     bool
	}{
		{"", "not a Fieldlab model", false},
		{`{"version":1}`, "not a Fieldlab model", false},
		{`{"format":"fieldlab-model","version":99,"inputs":7}`, "version 99", false},
		{file[:len(file)/2], "unexpected end", true},
		{changed(`"version":3,"link"`, `"link"`), "no version", true},
		{changed(`"learner":"lwpr"`, `"learner":"oracle"`), "oracle", true},
		{changed(`a=lwpr`, `a=xcsf`), "its link", true},
		{changed(`"scale":1\}`, `"scale":0}`), "scales", true},
		{changed(`"type":"number"`, `"type":"category"`), "columns", true},
		{changed(`"ranges":\[`, `"ranges":[{},`), "intake", true},
		{changed(`"seen":10,`, `"seen":11,`), "count of samples", true},
		{changed(`"pending":\[0`, `"pending":[-1`), "negative", true},
		{changed(`"walk":\[0.5,`, `"walk":[`), "walk", true},
		{changed(`"sample":2,`, `"sample":1,`), "out of order", true},
		{changed(`"states":.*`, `"states":[{}]}`), "damaged", true},
	} {
		_, err := resumeWith([]byte(c.text), "")
		if err == nil || !strings.Contains(err.Error(), c.cause) || errors.Is(err, learner.ErrDamaged) != c.damaged {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}

// FuzzDecode shows that whatever loads can predict, learn, run on and be saved.
func FuzzDecode(f *testing.F) {
	for _, text := range []string{"fn=sine&a=xcsf&a.pop=3", "fn=sine&a=lwpr&a.pop=2", "fn=sine&a=split", "fn=step&a=fixed&a.fields=0:1"} {
		f.Add(modelFileOf(f, runUpTo(f, text+"&samples=9", 2)))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		saved, err := Decode(text)
		if err != nil {
			return
		}
		again, err := saved.Encode()
		if err != nil {
			t.Fatal(err)
		}
		if twin, err := Decode(again); err != nil || !reflect.DeepEqual(twin.Predictors[0].Inputs, saved.Predictors[0].Inputs) {
			t.Fatalf("it loads, but not after saving: %v", err)
		}
		x := make([]float64, len(saved.Predictors[0].Inputs))
		if p, err := saved.Predict(x); err == nil && (!vector.Finite(p[0].Value) || math.IsNaN(p[0].Confidence)) {
			t.Fatalf("it predicts %v", p)
		}
		_, _ = saved.Take(x, []float64{1}) // it may diverge, but not panic
		if r, err := resumeWith(text, ""); err == nil {
			r.Advance(r.Seen()+3, time.Hour)
			if mae := r.Measure(0).MAE; mae != nil && math.IsNaN(*mae) {
				t.Fatal("its error is NaN")
			}
		}
	})
}

func TestALongerRunKeepsItsModelsChange(t *testing.T) {
	r, err := resumeWith(modelFileOf(t, runUpTo(t, "fn=sine&then=ridge&samples=100&a=lwpr", 100)), "samples=1000")
	if err != nil || r.Experiment.Problem.Schedule.Change != 50 {
		t.Errorf("the change has moved: %v", err)
	}
}
