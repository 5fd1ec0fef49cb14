package saved

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/problem"
)

// noisyRun learns a table of ten inputs whose noise a learner can fit by heart.
func noisyRun(t *testing.T, settings string) *run.Run {
	t.Helper()
	text, random := []byte("a,b,c,d,e,f,g,h,i,j,y\n"), rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		var x [10]float64
		for i := range x {
			x[i] = random.Float64()
			text = fmt.Appendf(text, "%.4f,", x[i])
		}
		text = fmt.Appendf(text, "%.4f\n", math.Sin(3*x[0]*x[1])+x[2]+0.3*random.NormFloat64())
	}
	e, err := experiment.NewResolver(setup.NewFile("noisy.csv", text)).Parse("file=noisy.csv&holdout=0.5&" + settings)
	if err != nil {
		t.Fatal(err)
	}
	r, err := run.New(e, e.Lanes[0], 1)
	if err != nil {
		t.Fatal(err)
	}
	r.Brief = true
	return r
}

func TestConfidenceCoversRowsNeverSeen(t *testing.T) {
	for _, settings := range []string{"a=lwpr&a.fallback=0&a.init_d=8&samples=10000", "a=net&samples=30000", "a=xcsf&samples=20000"} {
		r := noisyRun(t, settings)
		r.Advance(r.Experiment.Samples(), time.Hour)
		points, m := r.Source.Tests(r.Seen()), r.Shown()
		before, own := judge(m, points)
		result := r.Outcome().Result
		if *result.TestMAE != before || own > 0.88 || *result.Coverage < 0.88 || *result.Coverage == 1 {
			t.Errorf("%s: widening by %v takes the coverage from %v to %v, and the error from %v to %v",
				settings, m.Widening, own, *result.Coverage, before, *result.TestMAE)
		}
	}
}

func TestConfidenceCoversAFunctionsNoise(t *testing.T) {
	r := runUpTo(t, "fn=ridge10&noise=0.3&samples=1500&a=lwpr", 1500)
	points := r.Problem().Fresh(99, 1000)
	_, own := judge(r.Shown(), points)
	r.Calibrate()
	if _, got := judge(r.Shown(), points); own > 0.85 || got < 0.92 || got > 0.985 {
		t.Errorf("the coverage goes from %v to %v", own, got)
	}
}

func TestWideningFollowsSeekingAndSaving(t *testing.T) {
	const settings = "a=lwpr&a.update=pls&a.w_gen=0.1&a.init_s2=1e-10&a.fallback=0&a.init_d=3&samples=2000"
	encoded := func(r *run.Run, goal int) []byte {
		r.Seek(goal)
		r.Advance(goal, time.Hour)
		saved, err := r.Save()
		if err != nil {
			t.Fatal(err)
		}
		text, err := saved.Encode()
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	r := noisyRun(t, settings)
	r.Remember()
	midway, end := encoded(r, 1200), encoded(r, 2000)
	if !bytes.Equal(midway, encoded(r, 1200)) || !bytes.Equal(end, encoded(noisyRun(t, settings), 2000)) {
		t.Error("the way to a sample changes the model")
	}
	saved, err := Decode(midway)
	if err != nil || saved.Predictors[0].Widening != r.Shown().Widening || r.Shown().Widening <= 1 {
		t.Fatalf("a widening of %v is not loaded: %v", r.Shown().Widening, err)
	}
	resumed, err := Resume(saved, r.Experiment)
	if err != nil {
		t.Fatal(err)
	}
	if resumed.Brief = true; !bytes.Equal(end, encoded(resumed, 2000)) {
		t.Error("saving midway changes the model")
	}
	for _, bad := range []string{`"widening":[0.5],"x":[`, `"widening":[2,`} {
		if _, err := Decode(bytes.Replace(end, []byte(`"widening":[`), []byte(bad), 1)); err == nil || !strings.Contains(err.Error(), "widening") {
			t.Errorf("%s gives %v", bad, err)
		}
	}
}

func judge(p *model.Predictor, points problem.Points) (mae, coverage float64) {
	var e measure.Errors
	for i, x := range points.X {
		e.Add(p.At(x), points.Y[0][i])
	}
	return e.Absolute / e.Count, e.Within / e.Count
}
