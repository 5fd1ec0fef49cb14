package world

import (
	"math"
	"math/rand/v2"
)

// The puddle world's goal is where x + y is at least PuddleGoal. Its puddles reach
// PuddleRadius from their segments.
const (
	PuddleGoal   = 1.9
	PuddleRadius = 0.1
)

// Puddles gives each puddle's segment as x, y, x, y. Both run along an axis.
var Puddles = [2][4]float64{{0.1, 0.75, 0.45, 0.75}, {0.45, 0.4, 0.45, 0.8}}

// puddleBest is the return of the best policy in a [Trial], as a test finds it by
// value iteration on the true dynamics.
const puddleBest = -21.1

// puddle is the puddle world of Boyan and Moore (1995).
var puddle = &World{
	Name: "puddle", Label: "Puddle world",
	About:   "A walker with an unsteady step must reach the far corner. Every step costs 1, and up to 40 more in each puddle.",
	State:   []Variable{{Name: "x", High: 1}, {Name: "y", High: 1}},
	Actions: []string{"left", "right", "down", "up"},
	Limit:   200, Solved: 1.2 * puddleBest, Reward: -1, Shaped: true, Tick: 1.0 / 12,
	Ends: puddleEnds,
	start: func(random *rand.Rand) []float64 {
		for {
			if s := []float64{float64(random.Float64()), float64(random.Float64())}; !puddleEnds(s) {
				return s
			}
		}
	},
	move: movePuddle, noisy: true,
}

func puddleEnds(s []float64) bool { return s[0]+s[1] >= PuddleGoal }

// movePuddle charges for the place where the step lands.
func movePuddle(s []float64, action int, noise [2]float64) ([]float64, float64) {
	const stride, spread, costOfDepth = 0.05, 0.01, 400
	var step [2]float64
	step[action/2] = stride * float64(2*(action%2)-1)
	x := clip(s[0]+step[0]+float64(spread*noise[0]), 0, 1)
	y := clip(s[1]+step[1]+float64(spread*noise[1]), 0, 1)

	cost := 1.0
	for _, p := range Puddles {
		dx, dy := x-clip(x, p[0], p[2]), y-clip(y, p[1], p[3])
		depth := PuddleRadius - math.Sqrt(float64(dx*dx)+float64(dy*dy))
		cost += float64(costOfDepth * max(depth, 0))
	}
	return []float64{x, y}, -cost
}
