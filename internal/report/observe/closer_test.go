package observe

import (
	"math"
	"slices"
	"testing"
	"time"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
)

func TestSolidsFollowTheirMetric(t *testing.T) {
	for _, text := range []string{
		"fn=tubes&a=xcsf", "fn=sheets&a=split", "formula=x1*x2%2Bx3&domain=0:1,-5:5,100:300&slice=3,1&zoom=3,0.2,0.9&hold2=4&a=xcsf",
	} {
		o, r := observed(t, text, 1500)
		m, solids := r.Shown(), o.Run(r, Coarse).Cube.Solids
		upright, count := o.experiment.View.Upright(), 0
		for f := range m.Learner.Fields() {
			// Every unit mix of the arms ends on the field's own surface.
			for _, mix := range [][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, {0.6, 0.8, 0}, {0.6, 0, 0.8}, {0, 0.6, 0.8}} {
				at := solids[count].Centre
				for k, arm := range solids[count].Arms {
					at = [3]float32{at[0] + mix[k]*arm[0], at[1] + mix[k]*arm[1], at[2] + mix[k]*arm[2]}
				}
				x := o.whole.Place(make([]float64, 3), float64(at[0]), float64(at[1]))
				x[upright] = o.problem.Inputs[upright].At(float64(at[2]))
				d, sum := m.In(x), 0.0
				for i, metric := range f.Metric {
					sum += metric * (d[i/3] - f.Centre[i/3]) * (d[i%3] - f.Centre[i%3])
				}
				near(t, text+": the distance of an arm's end", sum, 1, 1e-3)
			}
			count++
		}
		if count == 0 || count != len(solids) {
			t.Errorf("%s: %d fields give %d solids", text, count, len(solids))
		}
	}
}

func TestAZoomedOrHeldSliceIsComputedAfreshOnTheSameScale(t *testing.T) {
	const text = "formula=x1%2B10*x2%2B100*x3&domain=0:1&a=linear"
	whole, _ := observed(t, text, 0)
	o, r := observed(t, text+"&zoom=4,0.5,1&hold3=0.25", 200)
	target, s := o.Target(), o.Run(r, Coarse)
	if target.Height != whole.Target().Height || target.Height.High < 111 {
		t.Errorf("the heights run over %v, and in the whole over %v", target.Height, whole.Target().Height)
	}
	if s.Window != (snapshot.Window{U: 0.375, V: 0.75, Size: 0.25}) || s.Across.Low != 0.375 || s.Up.Low != 0.75 || s.Side != Coarse || s.Cube.Level != 0.25 {
		t.Errorf("the window is %v, from (%g, %g), at the level %g", s.Window, s.Across.Low, s.Up.Low, s.Cube.Level)
	}
	near(t, "the target's first corner", target.Heights[0], 0.375+7.5+25, 1e-4)
	near(t, "the prediction's last corner", s.Heights[len(s.Heights)-1], 0.625+10+25, 0.05)
}

func TestFieldsCarryTheMeasureThatColoursThem(t *testing.T) {
	const text = "formula=3*x%2B0.4*y&domain=0:1,0:10&a=lwpr&a.radius=0.2&a.update=rls&tint="
	for _, tint := range []string{"lane", "error", "fitness", "age", "slope"} {
		o, r := observed(t, text+tint, 3000)
		s, i := o.Run(r, Coarse), 0
		if plain := tint == "lane"; plain != (s.Tint.Name == "") || !plain && !(0 < s.Tint.Low && s.Tint.Low < s.Tint.High) {
			t.Errorf("%s has the scale %v", tint, s.Tint)
		}
		for f := range r.Shown().Learner.Fields() {
			want := map[string]float64{"error": r.Shown().Output.Scale * f.Error, "fitness": f.Fitness, "age": float64(f.Experience), "slope": 5}[tint]
			if f.Experience > 200 {
				near(t, tint, s.Ellipses[i].Value, want, 0.02*want)
			}
			i++
		}
	}
}

func TestBirthsAndDeathsShowOnlyInARunThatCanBeFollowed(t *testing.T) {
	step := func(o *Observer, r *run.Run, by, side int) snapshot.Turnover {
		r.Advance(r.Seen()+by, time.Hour)
		return o.Run(r, side).Turnover
	}
	ids := func(r *run.Run) (all []int) {
		for f := range r.Shown().Learner.Fields() {
			all = append(all, f.ID)
		}
		return all
	}
	missing := func(these, from []int) int {
		return len(slices.DeleteFunc(slices.Clone(these), func(id int) bool { return slices.Contains(from, id) }))
	}
	fresh := func(all []snapshot.Ellipse) int {
		return len(slices.DeleteFunc(all, func(e snapshot.Ellipse) bool { return e.Weight < 0.99 }))
	}
	o, r := observed(t, "fn=sine&a=xcsf&a.pop=100&speed=20", 2000)
	if first := step(o, r, 0, Coarse); len(first.Sample) > 0 {
		t.Error("a run that is only opened is shown as followed")
	}
	var births, deaths int
	for range 10 {
		before := ids(r)
		turnover := step(o, r, 8, Coarse)
		born, died := missing(ids(r), before), missing(before, ids(r))
		x, _, _ := r.Source.Peek(r.Model)
		if fresh(turnover.Born) != born || fresh(turnover.Died) != died || math.Abs(2*float64(turnover.Sample[0].U)-1-x[0]) > 1e-6 {
			t.Fatalf("at sample %d, %d were born and %d died, and the picture has %+v", r.Seen(), born, died, turnover)
		}
		births, deaths = births+born, deaths+died
	}
	if births == 0 || deaths == 0 || len(step(o, r, 500, Coarse).Sample) > 0 {
		t.Errorf("%d births and %d deaths were seen; and a jump must show none", births, deaths)
	}

	o, r = observed(t, "fn=sine&a=xcsf&speed=max", 100)
	step(o, r, 0, Fine)
	if len(step(o, r, 1, Coarse).Sample) == 0 || len(step(o, r, 0, Fine).Sample) == 0 || len(step(o, r, 20, Coarse).Sample) > 0 {
		t.Error("a fast run should be followed through a single step, and no further")
	}
}
