package world

import (
	"math"

	"fieldlab/internal/kit/portable"
)

const pendulumTick, pendulumTopSpin = 0.05, 8

// pendulum is a rod of unit mass and length, whose angle is 0 when it points up.
// Of Gymnasium's range of torques it has three: −2, 0 and 2.
var pendulum = &World{
	Name: "pendulum", Label: "Pendulum", Gymnasium: "Pendulum-v1",
	About:   "A weak motor must swing a pendulum up, and hold it there. A step costs the square of its angle from upright, and a little for spin and torque.",
	State:   []Variable{angle("angle"), {Name: "spin", Low: -pendulumTopSpin, High: pendulumTopSpin}},
	Actions: []string{"clockwise", "rest", "anticlockwise"},
	Limit:   200, Solved: -200, Reward: -4, Shaped: true, Continuing: true, Tick: pendulumTick,
	Ends:  func([]float64) bool { return false },
	start: around(math.Pi, 1),
	move: func(s []float64, action int, _ [2]float64) ([]float64, float64) {
		const gravity, inertia = 10, 1.0 / 3
		lean, spin, torque := wrap(s[0]), s[1], 2*float64(action-1)
		cost := float64(lean*lean) + float64(0.1*spin*spin) + float64(0.001*torque*torque)
		moment := float64(gravity/2*portable.Sin(lean)) + torque
		spin = clip(spin+float64(pendulumTick/inertia*moment), -pendulumTopSpin, pendulumTopSpin)
		return []float64{wrap(lean + float64(pendulumTick*spin)), spin}, -cost
	},
}
