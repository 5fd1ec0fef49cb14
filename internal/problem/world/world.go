// Package world holds the control problems of reinforcement learning: their
// dynamics and rewards, episodes in them, and the trial that scores a policy.
//
// Four follow Gymnasium's equations, with their states in its order and angles as
// angles. The fifth is the puddle world of Boyan and Moore (1995).
//
// A product that feeds a sum is written float64(a*b), so that no processor fuses
// the two and an episode is the same everywhere.
package world

import (
	"math"
	"math/rand/v2"
	"slices"
)

// World is one control problem. It holds no state: an [Episode] does.
type World struct {
	// Name is its name in a link.
	Name, Label, About string
	// Gymnasium is the environment that it follows, if any.
	Gymnasium string
	State     []Variable
	// Actions names the actions, which count from 0.
	Actions []string
	// Limit is the number of steps after which an episode is cut short.
	Limit int
	// Solved is the mean return at which it counts as solved.
	Solved float64
	// Reward is what a step typically pays, which tells the size of the values.
	Reward float64
	// Shaped tells whether the reward differs from place to place, and so gives
	// guidance before any episode has ended.
	Shaped bool
	// Continuing tells that no episode ever ends, but by running out of steps.
	Continuing bool
	// Tick is the time that a step stands for when it is shown, in seconds.
	Tick float64
	// Slice has the two of more state variables that tell most in a picture.
	Slice [2]int
	// Ends reports whether an episode ends on reaching a state.
	Ends func(state []float64) bool

	start func(random *rand.Rand) []float64
	move  func(state []float64, action int, noise [2]float64) (next []float64, reward float64)
	noisy bool
}

// Variable is one number of a state.
type Variable struct {
	Name string
	// Low and High bound the values that matter. A spin or a cart's velocity can pass them.
	Low, High float64
	// Wraps marks an angle, for which High is the same place as Low.
	Wraps bool
}

// All lists the worlds, in the order of the menus.
var All = []*World{car, pole, pendulum, acrobot, puddle}

// Named finds a world by its name in a link, or gives nil.
func Named(name string) *World {
	if i := slices.IndexFunc(All, func(w *World) bool { return w.Name == name }); i >= 0 {
		return All[i]
	}
	return nil
}

func angle(name string) Variable {
	return Variable{Name: name, Low: -math.Pi, High: math.Pi, Wraps: true}
}

// wrap brings an angle to between −π and π.
func wrap(radians float64) float64 { return math.Remainder(radians, 2*math.Pi) }

func clip(v, low, high float64) float64 { return min(max(v, low), high) }

// around draws a state whose variables are each uniform within ± a bound.
func around(bounds ...float64) func(*rand.Rand) []float64 {
	return func(random *rand.Rand) []float64 {
		state := make([]float64, len(bounds))
		for i, bound := range bounds {
			state[i] = 2 * bound * (float64(random.Float64()) - 0.5)
		}
		return state
	}
}
