package world

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// How far the cart may roll and its pole may lean either way, and the pole's length.
const (
	PoleTrack  = 2.4
	PoleLean   = 12 * math.Pi / 180
	PoleLength = 1.0
)

// pole is the cart and pole of Barto, Sutton and Anderson (1983), without friction.
var pole = &World{
	Name: "pole", Label: "Cart and pole", Gymnasium: "CartPole-v1",
	About: "A cart is pushed left or right to keep a pole upright, and must stay on its track. Every step pays 1.",
	State: []Variable{
		{Name: "position", Low: -PoleTrack, High: PoleTrack}, {Name: "velocity", Low: -2, High: 2},
		{Name: "angle", Low: -PoleLean, High: PoleLean}, {Name: "spin", Low: -2, High: 2},
	},
	Actions: []string{"left", "right"},
	Limit:   500, Solved: 475, Reward: 1, Tick: poleTick, Slice: [2]int{2, 3},
	Ends:  func(s []float64) bool { return math.Abs(s[0]) > PoleTrack || math.Abs(s[2]) > PoleLean },
	start: around(0.05, 0.05, 0.05, 0.05),
	move:  movePole,
}

const poleTick = 0.02

// movePole takes one step of Euler's method.
func movePole(s []float64, action int, _ [2]float64) ([]float64, float64) {
	const (
		gravity, push = 9.8, 10.0
		mass          = 1.1        // of the cart and the pole together
		share         = 0.1 / mass // the pole's part of that
		arm           = PoleLength / 2
	)
	sin, cos := portable.Sin(s[2]), portable.Cos(s[2])
	// drive is how the cart would accelerate if the pole's spin stayed as it is.
	drive := float64(push/mass*float64(2*action-1)) + float64(share*arm*s[3]*s[3]*sin)
	angular := (float64(gravity*sin) - float64(cos*drive)) / (arm * (4.0/3 - float64(share*cos*cos)))
	linear := drive - float64(share*arm*angular*cos)
	return advance(s, poleTick, [4]float64{s[1], linear, s[3], angular}), 1
}

// advance is a state after some time at constant rates of change.
func advance(s []float64, time float64, rates [4]float64) []float64 {
	next := make([]float64, len(rates))
	for i, rate := range rates {
		next[i] = s[i] + float64(time*rate)
	}
	return next
}
