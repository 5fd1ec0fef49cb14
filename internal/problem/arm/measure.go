package arm

import (
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/vector"
)

const (
	// trials is the number of fixed pairs of a start pose and a goal.
	trials = 100
	// Touch is how close a hand must end to have reached its goal.
	Touch = 0.01
)

// Skill is how well a model steers an arm, as result.Reach describes it.
type Skill struct {
	Reached, Exact, BlindError, JacobianError float64
}

// Measure tries a model on the fixed trials. Each goal is the hand's place in another pose.
func (a Arm) Measure(model Kinematics) (Skill, error) {
	var reached, exact float64
	var blindMisses, slopeMisses []float64
	random := rand.New(rand.NewPCG(0, uint64(a.Links)))
	for range trials {
		start, goal := a.AnyPose(random), a.Hand(a.AnyPose(random))
		learned, err := model.Jacobian(start)
		if err != nil {
			return Skill{}, err
		}
		truth, _ := a.Jacobian(start)
		want := slices.Concat(truth[:]...)
		miss := slices.Concat(learned[:]...)
		vector.AddScaled(miss, -1, want)
		slopeMisses = append(slopeMisses, vector.Length(miss)/vector.Length(want))
		blindMisses = append(blindMisses, a.Miss(start, goal, model, true))
		if a.Miss(start, goal, model, false) < Touch {
			reached++
		}
		if a.Miss(start, goal, a, false) < Touch {
			exact++
		}
	}
	return Skill{reached / trials, exact / trials, median(blindMisses), min(median(slopeMisses), math.MaxFloat64)}, nil
}

// Miss is how far from the goal the hand ends. A model that fails on the way leaves it where it is.
func (a Arm) Miss(start []float64, goal Point, model Kinematics, blind bool) float64 {
	c := Controller{Pose: slices.Clone(start)}
	for range MostSteps {
		if there, err := c.Approach(a, goal, model, blind); there || err != nil {
			break
		}
	}
	return goal.Minus(a.Hand(c.Pose)).Length()
}

func median(values []float64) float64 {
	slices.Sort(values)
	return float64(values[(len(values)-1)/2]/2) + float64(values[len(values)/2]/2)
}
