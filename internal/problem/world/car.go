package world

import (
	"math/rand/v2"

	"fieldlab/internal/kit/portable"
)

// The mountain car's left wall, its flag, and the right end of its road.
const (
	CarWall = -1.2
	CarGoal = 0.5
	CarEdge = 0.6

	carTopSpeed = 0.07
)

// car is the mountain car of Moore (1990). The road's height is sin 3x.
var car = &World{
	Name: "car", Label: "Mountain car", Gymnasium: "MountainCar-v0",
	About:   "A car too weak to drive up the hill must rock to and fro to reach the flag. Every step costs 1.",
	State:   []Variable{{Name: "position", Low: CarWall, High: CarEdge}, {Name: "velocity", Low: -carTopSpeed, High: carTopSpeed}},
	Actions: []string{"left", "coast", "right"},
	Limit:   200, Solved: -110, Reward: -1, Tick: 1.0 / 30,
	Ends:  func(s []float64) bool { return s[0] >= CarGoal && s[1] >= 0 },
	start: func(random *rand.Rand) []float64 { return []float64{float64(0.2*random.Float64()) - 0.6, 0} },
	move: func(s []float64, action int, _ [2]float64) ([]float64, float64) {
		const engine, gravity = 0.001, 0.0025
		acceleration := float64(engine*float64(action-1)) - float64(gravity*portable.Cos(3*s[0]))
		velocity := clip(s[1]+acceleration, -carTopSpeed, carTopSpeed)
		position := clip(s[0]+velocity, CarWall, CarEdge)
		if position == CarWall {
			velocity = max(velocity, 0)
		}
		return []float64{position, velocity}, -1
	},
}
