package observe

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/sim/learner"
)

func observed(t *testing.T, text string, samples int) (*Observer, *run.Run) {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	r, err := run.New(e, e.Lanes[0], e.Seeds()[0])
	if err != nil {
		t.Fatal(err)
	}
	r.Advance(samples, time.Hour)
	return New(e), r
}

func near[F float32 | float64](t *testing.T, what string, got F, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("%s is %v, not %v", what, got, want)
	}
}

// distance is (x−c)ᵀD(x−c) at a place on the slice.
func distance(o *Observer, m *model.Predictor, f *learner.Field, u, v float64) (sum float64) {
	x := m.In(o.slice.Place(o.x, u, v))
	for i := range x {
		for j := range x {
			sum += (x[i] - f.Centre[i]) * f.Metric[i*len(x)+j] * (x[j] - f.Centre[j])
		}
	}
	return sum
}

// TestEllipsesFollowTheirMetric walks round each ellipse. On a slice through more
// inputs, the distance at its rim is 1 more than at its middle.
func TestEllipsesFollowTheirMetric(t *testing.T) {
	for _, text := range []string{
		"formula=sin(x+y)&domain=0:8,-1:2&a=xcsf",
		"formula=sin(x+y)&domain=0:8,-1:2&a=lwpr&a.init_d=50,-30,-30,80",
		"formula=x1*x2*x3&domain=0:8,-1:2,5:6&slice=3,1&a=xcsf",
		"fn=ridge10&a=lwpr",
	} {
		o, r := observed(t, text, 200)
		for f := range r.Shown().Learner.Fields() {
			e, _ := o.shapes(r.Shown()).ellipse(f)
			u, v, a, b := float64(e.U), float64(e.V), float64(e.A), float64(e.B)
			middle := distance(o, r.Shown(), f, u, v)
			near(t, text+": the weight", e.Weight, 1/(1+middle/2), 1e-4)
			sin, cos := math.Sincos(float64(e.Angle))
			for turn := range 7 {
				across, along := math.Sincos(float64(turn))
				rim := distance(o, r.Shown(), f, u+a*along*cos-b*across*sin, v+a*along*sin+b*across*cos)
				near(t, text+": the distance at the rim", rim-middle, 1, 1e-3)
			}
		}
	}
}

func TestCellsTileTheSlice(t *testing.T) {
	for _, text := range []string{"fn=ridge", "formula=sin(x1+3*x2)*x3&domain=0:3,0:1,1:2&slice=2,3"} {
		o, r := observed(t, text+"&a=split&a.pop=20", 6000)
		paths, total := o.Run(r, 2).Paths, 0.0
		for _, path := range paths {
			area := 0.0
			for p := path.Pairs; len(p) >= 4; p = p[2:] {
				area += float64(p[0]*p[3]-p[2]*p[1]) / 2
			}
			total += math.Abs(area)
		}
		near(t, text+": the area of the cells", total, 1, 1e-5)
		if len(paths) < 4 {
			t.Errorf("%s has only %d outlines", text, len(paths))
		}
	}
}

func TestGridsAreInTheUsersUnits(t *testing.T) {
	o, r := observed(t, "formula=x1+10*x2+100*x3&domain=0:2,4:6,1:3&slice=3,1&cube=0&a=split&a.pop=1", 500)
	target, s := o.Target(), o.Run(r, 3)
	if target.Across != (snapshot.Axis{Name: "x3", Low: 1, High: 3}) || target.Up.Name != "x1" || target.Height.Low != 150 || target.Height.High != 352 {
		t.Errorf("the axes are %v, %v and %v", target.Across, target.Up, target.Height)
	}
	for i, want := range []float64{150, 250, 350, 151, 251, 351, 152, 252, 352} {
		near(t, "a height", s.Heights[i], want, 0.05)
		near(t, "a miss", s.Misses[i], math.Abs(float64(s.Heights[i])-want), 1e-4)
	}
}

func TestUncoveredGroundAndLocalLines(t *testing.T) {
	o, r := observed(t, "formula=3*x+1&domain=10:20&samples=200&a=fixed&a.fields=12:15&a.form=inverse", 200)
	s := o.Run(r, Coarse)
	for i, covered := range map[int]bool{40: false, 120: true, 300: false} {
		if math.IsInf(float64(s.Confidence[i]), 1) == covered {
			t.Errorf("the confidence at point %d of %d is %v", i, s.Side, s.Confidence[i])
		}
	}
	for i, want := range []float64{0.2, 37, 0.5, 46} {
		near(t, "an end of the line", s.Paths[0].Pairs[i], want, 1e-4)
	}
	for _, p := range s.Points {
		near(t, "a sample", p.Height, 31+30*float64(p.U), 1e-4)
	}
	weights := s.Series[slices.IndexFunc(s.Series, func(s snapshot.Series) bool { return s.Label == "w₁" })]
	near(t, "the best slope", weights.Optimum[0], 3, 1e-5)
}

func TestInspectSpeaksInTheFilesUnits(t *testing.T) {
	text := "depth,heat,yield\n"
	for i := range 121 {
		a, b := -100+20*(i%11), i/11
		text += fmt.Sprintf("%d,%d,%d\n", a, b, 1000+3*a-20*b)
	}
	packed, _ := link.Pack([]byte(text))
	o, r := observed(t, "data="+packed+"&a=lwpr&a.update=rls", 3000)
	found, s, err := o.Inspect(r.Shown(), 0.25, 0.5, 1)
	if err != nil || found.Place != "depth = −50, heat = 5" || found.Truth != nil || found.Confidence == nil || len(s.Ellipses) < len(found.Votes) {
		t.Fatalf("got %+v, %v", found, err)
	}
	sum := 0.0
	for _, vote := range found.Votes {
		sum += vote.Share * vote.Value
	}
	near(t, "the prediction", found.Prediction, 750, 0.1)
	near(t, "the sum of the votes", sum, found.Prediction, 1e-9)
	near(t, "a slope", found.Chosen.Slopes[1], -20, 0.1)
	held := 0
	for _, p := range append(o.Run(r, 2).Points, s.Patch...) {
		near(t, "a row, or a point of the patch,", p.Height, 700+600*float64(p.U)-200*float64(p.V), 0.5)
		if p.HeldOut {
			held++
		}
	}
	if sample, scenes, err := o.Narrate(r); held != 24 || len(s.Patch) == 0 || err != nil || len(scenes) == 0 || !strings.Contains(sample, "yield = ") {
		t.Errorf("%d rows are held out, and the next sample is %q, %v", held, sample, err)
	}
	if gone, _, _ := o.Inspect(r.Shown(), 0, 0, 1e6); gone.Chosen != nil {
		t.Error("a field that does not exist is described")
	}
}

func TestCurvesOverSeeds(t *testing.T) {
	_, r := observed(t, "a=xcsf", 0)
	got := Curves(r.Experiment, r.Lane, []run.Outcome{
		{Curve: []run.Point{{Sample: 5, Errors: run.Errors{MAE: 1}}}},
		{Curve: []run.Point{{Sample: 5, Errors: run.Errors{MAE: 3}}, {Sample: 10, Errors: run.Errors{MAE: 7}}}},
	})[0]
	if got.Name != snapshot.Error || !slices.Equal(got.X, []float32{5, 10}) || !slices.Equal(got.Y, []float32{2, 7}) || !slices.Equal(got.Spread, []float32{math.Sqrt2, 0}) {
		t.Errorf("got %+v", got)
	}
}
