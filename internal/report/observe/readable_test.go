package observe_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/lab/source"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem/arm"
	"fieldlab/internal/report/observe"
)

func TestATrainedArmReachesItsGround(t *testing.T) {
	o, r := watch(t, "fn=reach&a=split&aim=0,-0.6", 40000)
	if a := o.Run(r, observe.Coarse).Arm; !a.Touches {
		t.Errorf("the arm in the picture stops %g from its goal", a.Miss)
	}
	body, random := arm.Arm{Links: 3}, rand.New(rand.NewPCG(5, 6))
	tried, reached := 0.0, 0.0
	for _, spot := range body.Workspace(16, 25) {
		if spot.Pose == nil {
			continue
		}
		if tried++; body.Miss(body.AnyPose(random), spot.Point, source.Kinematics(r.Model), false) < arm.Touch {
			reached++
		}
	}
	if t.Logf("it reaches %g of %g places", reached, tried); reached < 0.97*tried {
		t.Fail()
	}
}

// holds reports whether a closed convex outline has a place inside it.
func holds(outline []float32, u, v float32) bool {
	var sides []bool
	for i := 2; i < len(outline); i += 2 {
		if cross := (outline[i]-outline[i-2])*(v-outline[i-1]) - (outline[i+1]-outline[i-1])*(u-outline[i-2]); cross*cross > 1e-12 {
			sides = append(sides, cross > 0)
		}
	}
	return len(slices.Compact(sides)) == 1
}

func TestSlowMotionDrawsTheSampleInsideItsCell(t *testing.T) {
	o, r := watch(t, "fn=tubes&a=split", 3000)
	for range 30 {
		sample, scenes, err := o.Narrate(r)
		if err != nil {
			t.Fatal(err)
		}
		s, _ := snapshot.Decode(scenes[0].Snapshot)
		inside := slices.ContainsFunc(s.Paths, func(p snapshot.Path) bool { return holds(p.Pairs, s.Points[0].U, s.Points[0].V) })
		if !inside || strings.Count(sample, "=") != 4 {
			t.Fatalf("%s lies outside %v: %s", sample, s.Paths, scenes[0].Caption)
		}
		r.Advance(r.Seen()+1, time.Hour)
	}
}

func TestVolumesAreSharesOfTheDomain(t *testing.T) {
	for learner, drawn := range map[string]bool{"linear": false, "net": false, "xcsf&a.radius=3": true} {
		o, r := watch(t, "samples=300&a="+learner, 300)
		all := o.Run(r, observe.Rough).Series
		i := slices.IndexFunc(all, func(s snapshot.Series) bool { return s.Name == snapshot.Volume })
		if (i >= 0) != drawn || drawn && slices.Max(all[i].Y) != 1 {
			t.Errorf("%s has the curves %v", learner, all)
		}
	}
}
