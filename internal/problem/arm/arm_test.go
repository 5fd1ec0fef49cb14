package arm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheHandIsWhereTheLinksLead(t *testing.T) {
	for _, c := range []struct {
		arm  Arm
		pose []float64
		want Point
	}{
		{Arm{Links: 7}, make([]float64, 7), Point{1, 0}},
		{Arm{Links: 2}, []float64{Limit, -Limit}, Point{0.5, 0.5}},
		{Arm{3, 0.15}, []float64{0, Limit, Limit}, Point{-0.15, 1.0 / 3}},
	} {
		if got := c.arm.Hand(c.pose); got.Minus(c.want).Length() > 1e-12 {
			t.Errorf("%v at %v has its hand at %v, not %v", c.arm, c.pose, got, c.want)
		}
	}
}

func TestTheJacobianIsTheHandsSlope(t *testing.T) {
	const step = 1e-6
	a := Arm{5, 0.2}
	pose := a.AnyPose(rand.New(rand.NewPCG(1, 2)))
	j, _ := a.Jacobian(pose)
	for i := range pose {
		moved := slices.Clone(pose)
		moved[i] += step
		if way := a.Hand(moved).Minus(a.Hand(pose)); math.Hypot(way.X/step-j[0][i], way.Y/step-j[1][i]) > 1e-5 {
			t.Errorf("joint %d moves the hand by %v, and the Jacobian says %g, %g", i+1, way, j[0][i], j[1][i])
		}
	}
}

func TestATrueModelIsPerfectAndAForgottenToolIsNot(t *testing.T) {
	for links := 2; links <= 7; links++ {
		bare, held := Arm{Links: links}, Arm{links, 0.15}
		if s, _ := bare.Measure(bare); s.Reached != s.Exact || s.Exact < 0.99 || s.BlindError > near || s.JacobianError != 0 {
			t.Errorf("%d links, known truly: %+v", links, s)
		}
		// Seeing its hand, it still gets there. Blind, it misses by up to the tool.
		if s, _ := held.Measure(bare); s.Reached < 0.6 || s.BlindError < 0.05 || s.BlindError > 0.15+near || s.JacobianError < 0.1 {
			t.Errorf("%d links, with a tool that it does not know: %+v", links, s)
		}
	}
}

func TestATrueModelFollowsEveryRoute(t *testing.T) {
	for links := 2; links <= 7; links++ {
		for _, a := range []Arm{{Links: links}, {links, 0.15}, {links, 0.4}} {
			for _, name := range []string{Tour, Circle, Eight} {
				c := Controller{Pose: a.Rest()}
				for tick := range 2 * Leg * len(tour) {
					goal := a.Goal(Route{Name: name}, tick)
					_, _ = c.Approach(a, goal, a, false)
					if miss := goal.Minus(a.Hand(c.Pose)).Length(); tick%Leg == Leg-1 && miss > Touch {
						t.Fatalf("%v misses the %s by %.3f at tick %d", a, name, miss, tick)
					}
				}
			}
		}
	}
}

func TestTheWorkspaceIsWithinReach(t *testing.T) {
	for links := 2; links <= 7; links++ {
		a, found := Arm{links, 0.15}, 0
		all := a.Workspace(16, 49)
		for _, spot := range all {
			if spot.Pose == nil {
				continue
			}
			if found++; a.Hand(spot.Pose).Minus(spot.Point).Length() > 1e-3 || max(slices.Max(spot.Pose), -slices.Min(spot.Pose)) > Limit+1e-6 {
				t.Fatalf("%v at %v is not at %v", a, spot.Pose, spot.Point)
			}
		}
		if found < len(all)*8/10 {
			t.Errorf("%v has poses for %d of %d spots", a, found, len(all))
		}
	}
}

func TestATrueModelReachesAllItsGroundFromAnyPose(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for links := 2; links <= 7; links++ {
		for _, a := range []Arm{{Links: links}, {links, 0.15}} {
			tried, reached := 0.0, 0.0
			for _, spot := range a.Workspace(16, 25) {
				// The second start may have joints at their limits.
				anywhere := scaled(a.AnyPose(random), 1.5)
				for i := range anywhere {
					anywhere[i] = withinLimits(anywhere[i])
				}
				for _, start := range [][]float64{a.Rest(), anywhere} {
					if spot.Pose == nil {
						continue
					}
					if tried++; a.Miss(start, spot.Point, a, false) < Touch {
						reached++
					}
				}
			}
			if t.Logf("%v reaches %.3f", a, reached/tried); reached < 0.99*tried {
				t.Errorf("%v reaches only %g of %g places", a, reached, tried)
			}
		}
	}
}

func TestAnArmComesToRestNearestToAGoalOutOfReach(t *testing.T) {
	a, goal := Arm{Links: 3}, Point{0, -1.3}
	c := Controller{Pose: []float64{Limit, Limit, Limit}}
	for tick := range 2 * MostSteps {
		_, _ = c.Approach(a, goal, a, false)
		if miss := goal.Minus(a.Hand(c.Pose)).Length(); tick >= MostSteps && miss > 0.3+Touch {
			t.Fatalf("at tick %d it is %g from the goal", tick, miss)
		}
	}
}
