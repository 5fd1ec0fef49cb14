package world

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// AcrobotGoal is the height above the shoulder, in links, that the acrobot's tip must pass.
const AcrobotGoal = 1.0

const acrobotTick = 0.2

// acrobot is the two-link gymnast of Sutton (1996), with the equations of Sutton
// and Barto's book. The shoulder's angle is 0 when the upper link hangs down, and the
// elbow's when the lower link is in line with it.
var acrobot = &World{
	Name: "acrobot", Label: "Acrobot", Gymnasium: "Acrobot-v1",
	About: "Two links hang from a bar, with a motor at the elbow alone. Every step costs 1 until the tip swings above the line.",
	State: []Variable{
		angle("shoulder"), angle("elbow"),
		{Name: "shoulder spin", Low: -5, High: 5}, {Name: "elbow spin", Low: -10, High: 10},
	},
	Actions: []string{"clockwise", "rest", "anticlockwise"},
	Limit:   500, Solved: -100, Reward: -1, Tick: acrobotTick / 3, Slice: [2]int{0, 2},
	Ends:  acrobotEnds,
	start: around(0.1, 0.1, 0.1, 0.1),
	move:  moveAcrobot,
}

func acrobotEnds(s []float64) bool { return -portable.Cos(s[0])-portable.Cos(s[0]+s[1]) > AcrobotGoal }

// moveAcrobot takes one step of the classical Runge–Kutta method. The last step is free.
func moveAcrobot(s []float64, action int, _ [2]float64) ([]float64, float64) {
	torque := float64(action - 1)
	k1 := acrobotRates(s, torque)
	k2 := acrobotRates(advance(s, acrobotTick/2, k1), torque)
	k3 := acrobotRates(advance(s, acrobotTick/2, k2), torque)
	k4 := acrobotRates(advance(s, acrobotTick, k3), torque)
	var sum [4]float64
	for i := range sum {
		sum[i] = k1[i] + float64(2*(k2[i]+k3[i])) + k4[i]
	}
	next := advance(s, acrobotTick/6, sum)
	next[0], next[1] = wrap(next[0]), wrap(next[1])
	next[2], next[3] = clip(next[2], -4*math.Pi, 4*math.Pi), clip(next[3], -9*math.Pi, 9*math.Pi)
	if acrobotEnds(next) {
		return next, 0
	}
	return next, -1
}

// acrobotRates solves M·q̈ = f for two links of unit mass, length and moment of
// inertia, each with its centre of mass in the middle.
func acrobotRates(s []float64, torque float64) [4]float64 {
	const gravity = 9.8
	sin, cos := portable.Sin(s[1]), portable.Cos(s[1])
	m11, m12, m22 := 3.5+cos, 1.25+float64(0.5*cos), 1.25

	lowerWeight := float64(0.5 * gravity * portable.Sin(s[0]+s[1]))
	f1 := float64(sin*s[3]*(s[2]+float64(0.5*s[3]))) - float64(1.5*gravity*portable.Sin(s[0])) - lowerWeight
	f2 := torque - float64(0.5*sin*s[2]*s[2]) - lowerWeight

	determinant := float64(m11*m22) - float64(m12*m12)
	return [4]float64{s[2], s[3], (float64(m22*f1) - float64(m12*f2)) / determinant, (float64(m11*f2) - float64(m12*f1)) / determinant}
}
