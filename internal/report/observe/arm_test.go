package observe_test

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
)

func watch(t *testing.T, text string, samples int) (*observe.Observer, *run.Run) {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	r, err := run.New(e, e.Lanes[0], 1)
	if err != nil {
		t.Fatal(err)
	}
	r.Advance(samples, time.Hour)
	return observe.New(e), r
}

// apart is the distance between two places of an arm's frame, in its plane.
func apart(a snapshot.Arm, p, q []float32) float64 {
	return math.Hypot(float64(p[0]-q[0])*(a.Across.High-a.Across.Low), float64(p[1]-q[1])*(a.Up.High-a.Up.Low))
}

func TestPlayingChangesNeitherTheRunNorItsPicture(t *testing.T) {
	const text = "fn=reach&sampling=goals&tool=0.1&change=900&a=lwpr"
	o, r := watch(t, text, 0)
	for sample := 100; sample <= 1500; sample += 100 {
		r.Advance(sample, time.Hour)
		o.Run(r, observe.Coarse)
		o.Move(r, observe.Motion{Ticks: 20, Grab: []float64{float64(sample) / 1500, 0.7}, Afresh: sample == 700})
	}
	fresh, plain := watch(t, text, 1500)
	still := fresh.Run(plain, observe.Fine)
	if !bytes.Equal(o.Run(r, observe.Fine).Encode(), still.Encode()) || !reflect.DeepEqual(r.Model.Progress, plain.Model.Progress) {
		t.Error("the arm that was played with has another run, or another picture")
	}
	glided, moved := o.Move(r, observe.Motion{Ticks: 40, Settle: true})
	if tip := len(still.Arm.Joints) - 2; !moved.Rests || apart(still.Arm, glided.Arm.Joints[tip:], still.Arm.Joints[tip:]) > 0.01 {
		t.Error("it does not glide back to its still picture")
	}
}

func TestAnArmGoesForAGrabbedGoal(t *testing.T) {
	o, r := watch(t, "fn=reach&a=split", 4000)
	grab := []float64{0.7, 0.25}
	first, began := o.Move(r, observe.Motion{Ticks: 1, Grab: grab})
	last, ended := o.Move(r, observe.Motion{Ticks: 100, Grab: grab})
	if first.Arm.Touches || began.Rests || !last.Arm.Touches || !ended.Rests {
		t.Errorf("it is %g from the goal after a step, and %g at last", first.Arm.Miss, last.Arm.Miss)
	}
	linked, again := watch(t, "fn=reach&a=split&aim="+began.Aim, 4000)
	if a := linked.Run(again, observe.Coarse).Arm; !a.Touches || apart(a, a.Goal[:], []float32{0.7, 0.25}) > 0.001 {
		t.Errorf("aim=%s puts the goal at %v", began.Aim, a.Goal)
	}
}

func TestABlindArmMissesByItsModelsError(t *testing.T) {
	for eyes, want := range map[string]float64{"0": 0.15, "1": 0} {
		o, r := watch(t, "fn=reach&tool=0.15&change=4000&a=split&aim=0.5,0.5&eyes="+eyes, 4001)
		a := o.Run(r, observe.Coarse).Arm
		ground := slices.MaxFunc(a.Ground, func(p, q snapshot.Point) int { return int(1e6 * (q.Height - p.Height)) })
		if math.Abs(float64(a.Miss)-want) > 0.02 || math.Abs(apart(a, a.Predicted[:], a.Joints[8:])-0.15) > 0.02 || math.Abs(float64(ground.Height)-0.15) > 0.03 {
			t.Errorf("with eyes=%s it misses by %g, and the least error on its ground is %g", eyes, a.Miss, ground.Height)
		}
	}
}

func TestArrowsAreTheShownOutputsSlopesAlongTheSlice(t *testing.T) {
	o, r := watch(t, "formula=x;2x-3y%2B5z&domain=0:1,0:2,0:4&a=linear&arrows=1&show=2&slice=3,2", 200)
	arrows := o.Run(r, observe.Coarse).Arrows
	if len(arrows) == 0 || slices.ContainsFunc(arrows, func(a snapshot.Arrow) bool { return math.Hypot(float64(a.AlongU-20), float64(a.AlongV+6)) > 1e-3 }) {
		t.Errorf("the arrows are %v", arrows)
	}
}

func TestMissesFollowTheTargetOfTheMoment(t *testing.T) {
	o, r := watch(t, "formula=0x*y&then=4&change=10000&over=4&a=linear", 10001)
	s, target := o.Run(r, observe.Coarse), o.Target()
	if s.Turned != 0.25 || math.Abs(float64(s.Misses[0])-1) > 0.01 || target.Heights[0] != 1 || target.Before[0] != 0 || target.After[0] != 4 || target.Height.High != 4 {
		t.Errorf("a quarter into the change, the target is %g and the miss %g", target.Heights[0], s.Misses[0])
	}
}
