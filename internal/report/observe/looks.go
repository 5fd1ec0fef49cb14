package observe

import (
	"math"
	"math/cmplx"
	"strings"

	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem/world"
)

// look is how one world is drawn, and how a visitor handles it.
type look struct {
	// low and high are the corners of its frame.
	low, high complex128
	scenery   func(d *drawing)
	// body draws what moves, at the last of some states. The action is noAction while none is taken.
	body func(d *drawing, states [][]float64, action int)
	// handle is the place by which a pointer holds the body, and held the state that holding it at a place leads to.
	handle func(state []float64) complex128
	held   func(state []float64, at complex128) []float64
	// hint tells a visitor so.
	hint string
	// symbols and keys have each action's sign, and the key of a Wish that takes it.
	symbols []string
	keys    string
	// raceTick is the seconds that a step takes in a race, which are few enough for a person's reactions.
	raceTick float64
	// modelled is which of an action's learners a planner's map shows: the one with most to learn.
	modelled int
}

const noAction = -1

var looks = map[string]look{
	"car": {
		low: -1.36 - 0.36i, high: 0.72 + 0.62i, scenery: drawValley, body: drawCar, hint: "Drop the car anywhere, or:",
		handle:  func(s []float64) complex128 { return road(s[0]) },
		held:    func(_ []float64, at complex128) []float64 { return []float64{real(at), 0} },
		symbols: []string{"←", "·", "→"}, keys: "l r", raceTick: 1.0 / 20, modelled: 1,
	},
	"pole": {
		low: -2.95 - 0.55i, high: 2.95 + 2.3i, scenery: drawTrack, body: drawCart, handle: poleTip, held: pullPole,
		hint:    "Push or drag the pole, or:",
		symbols: []string{"←", "→"}, keys: "lr", raceTick: 1.0 / 8, modelled: 3,
	},
	"pendulum": {
		low: -1.25 - 1.25i, high: 1.25 + 1.25i, scenery: drawDial, body: drawPendulum, handle: bob,
		hint:    "Drop the pendulum at any angle, or:",
		held:    func(_ []float64, at complex128) []float64 { return []float64{cmplx.Phase(at / 1i), 0} },
		symbols: []string{"↻", "·", "↺"}, keys: "r l", raceTick: 1.0 / 12, modelled: 1,
	},
	"acrobot": {
		low: -2.2 - 2.2i, high: 2.2 + 2.2i, scenery: drawBar, body: drawAcrobot, handle: acrobotTip, held: pullAcrobot,
		hint:    "Lift the tip and let go, or:",
		symbols: []string{"↻", "·", "↺"}, keys: "r l", raceTick: 1.0 / 8, modelled: 3,
	},
	"puddle": {
		low: -0.04 - 0.04i, high: 1.04 + 1.04i, scenery: drawPuddles, body: drawWalker, handle: walker,
		hint:    "Put the walker anywhere, or:",
		held:    func(_ []float64, at complex128) []float64 { return []float64{real(at), imag(at)} },
		symbols: []string{"←", "→", "↓", "↑"}, keys: "lrdu", raceTick: 1.0 / 5, modelled: 2,
	},
}

// Steering is an action that a visitor can take in a race, by holding a key of a Wish.
type Steering struct {
	Key    string `json:"key"`
	Symbol string `json:"symbol"`
	Name   string `json:"name"`
}

// Handling says what a pointer does in a world's picture, and how its body is steered.
func Handling(w *world.World) (hint string, steering []Steering) {
	l := looks[w.Name]
	for _, key := range "ldur" {
		if action := strings.IndexRune(l.keys, key); action >= 0 {
			steering = append(steering, Steering{string(key), l.symbols[action], w.Actions[action]})
		}
	}
	return l.hint, steering
}

// direction is −1, 0 or 1 for the three actions of a motor.
func direction(action int) float64 {
	if action == noAction {
		return 0
	}
	return float64(action - 1)
}

// hillHeight scales the road's sin 3x.
const hillHeight = 0.3

func road(x float64) complex128 { return complex(x, hillHeight*math.Sin(3*x)) }

// roadSlope is the unit number that turns what stands on the road.
func roadSlope(x float64) complex128 { return cmplx.Rect(1, math.Atan(3*hillHeight*math.Cos(3*x))) }

func drawValley(d *drawing) {
	var surface []complex128
	for x := -1.42; x < 0.8; x += 0.03 {
		surface = append(surface, road(x))
	}
	d.add(snapshot.Ground, 0, append([]complex128{-100i}, surface...)...).Filled = true
	d.add(snapshot.Steel, 0.008, surface...)
	d.add(snapshot.Steel, 0.022, moved(road(world.CarWall), roadSlope(world.CarWall), -0.15, -0.15+0.11i)...)
	foot := road(world.CarGoal)
	d.block(snapshot.Goal, 0.006, foot+0.27i, foot+0.13+0.225i, foot+0.18i)
	d.add(snapshot.Ink, 0.01, foot, foot+0.275i)
}

func drawCar(d *drawing, states [][]float64, action int) {
	const size = 1.3
	d.trail(0.016, states, func(s []float64) complex128 { return road(s[0]) + 0.05i*roadSlope(s[0]) })
	x := states[len(states)-1][0]
	on := func(places ...complex128) []complex128 { return moved(road(x), size*roadSlope(x), places...) }
	d.block(d.body, 0.018, on(-0.095+0.04i, 0.1+0.04i, 0.096+0.064i, 0.05+0.074i, -0.095+0.074i)...)
	d.block(d.body, 0.018, on(-0.078+0.07i, 0.052+0.07i, 0.018+0.116i, -0.058+0.116i)...)
	d.block(snapshot.Paper, 0.004, on(-0.06+0.085i, -0.026+0.085i, -0.026+0.11i, -0.05+0.11i)...)
	d.block(snapshot.Paper, 0.004, on(-0.012+0.085i, 0.032+0.085i, 0.013+0.11i, -0.012+0.11i)...)
	for _, axle := range on(-0.055+0.029i, 0.058+0.029i) {
		d.wheel(0.025*size, axle, x)
	}
	if push := complex(0.06*direction(action), 0); push != 0 {
		d.arrow(0.035, on(0.165i-push, 0.165i+push)...)
	}
}

// The pole is drawn longer than it is, so that its lean can be seen.
const drawnPole, poleHinge = 1.7 * world.PoleLength, 0.42i

func poleTip(s []float64) complex128 {
	return complex(s[0], 0) + poleHinge + cmplx.Rect(drawnPole, math.Pi/2-s[2])
}

// pullPole leans the pole towards a place, and drags the cart along where it would lean too far to be saved.
func pullPole(s []float64, at complex128) []float64 {
	const lean, track = 0.6 * world.PoleLean, 0.7 * world.PoleTrack
	angle := min(max((real(at)-s[0])/drawnPole, -lean), lean)
	return []float64{min(max(real(at)-drawnPole*angle, -track), track), 0, angle, 0}
}

func drawTrack(d *drawing) {
	const end = world.PoleTrack + 0.46 // where the cart's side is when its middle leaves the track
	d.add(snapshot.Ground, 0, -3, 3, 3-1i, -3-1i).Filled = true
	d.add(snapshot.Steel, 0.025, -3, 3)
	d.add(snapshot.Steel, 0.025, 0, -0.12i)
	for _, x := range []complex128{-end, end} {
		d.add(snapshot.Steel, 0.08, x, x+0.4i)
	}
}

func drawCart(d *drawing, states [][]float64, action int) {
	s := states[len(states)-1]
	x := complex(s[0], 0)
	for _, lean := range []float64{-world.PoleLean, world.PoleLean} {
		d.add(snapshot.Steel, 0, x+poleHinge, poleTip([]float64{s[0], 0, lean})).Dashed = true
	}
	d.block(d.body, 0.08, moved(x, 1, -0.38+0.19i, 0.38+0.19i, 0.38+0.42i, -0.38+0.42i)...)
	d.link(0.11, x+poleHinge, poleTip(s))
	d.hinge(0.19, x+poleHinge)
	for _, axle := range []complex128{-0.24 + 0.115i, 0.24 + 0.115i} {
		d.wheel(0.1, x+axle, s[0])
	}
	if action != noAction {
		d.arrow(0.13, moved(x-0.3i, complex(float64(2*action-1), 0), 0.08, 0.55)...)
	}
}

func bob(s []float64) complex128 { return cmplx.Rect(1, math.Pi/2+s[0]) }

func drawDial(d *drawing) {
	d.add(snapshot.Ground, 2, 0)
	d.add(snapshot.Goal, 0.36, 1i).Opacity = 0.5
	d.add(snapshot.Steel, 0, 0, 1i).Dashed = true
	d.block(snapshot.Steel, 0.04, 0, 0.15-0.3i, -0.15-0.3i)
}

func drawPendulum(d *drawing, states [][]float64, action int) {
	tip := bob(states[len(states)-1])
	d.trail(0.055, states, bob)
	d.link(0.1, 0, tip)
	d.add(d.body, 0.24, tip)
	d.hinge(0.2, 0)
	d.torque(0.3, 0, direction(action))
}

func elbow(s []float64) complex128      { return cmplx.Rect(1, s[0]-math.Pi/2) }
func acrobotTip(s []float64) complex128 { return elbow(s) + cmplx.Rect(1, s[0]+s[1]-math.Pi/2) }

// pullAcrobot puts the tip as near to a place as it can get without passing its goal.
func pullAcrobot(_ []float64, at complex128) []float64 {
	at = complex(real(at), min(imag(at), 0.9*world.AcrobotGoal))
	half := math.Acos(min(cmplx.Abs(at)/2, 1))
	return []float64{cmplx.Phase(at*1i) - half, 2 * half, 0, 0}
}

func drawBar(d *drawing) {
	const goal = world.AcrobotGoal * 1i
	d.add(snapshot.Ground, 4, 0)
	var beyond []complex128
	for i, from := 0.0, math.Asin(world.AcrobotGoal/2); i <= 32; i++ {
		beyond = append(beyond, cmplx.Rect(2, from+(math.Pi-2*from)*i/32))
	}
	region := d.add(snapshot.Goal, 0, beyond...)
	region.Filled, region.Opacity = true, 0.22
	d.add(snapshot.Goal, 0.04, goal-2.1, goal+2.1)
	d.add(snapshot.Steel, 0.09, -0.45, 0.45)
}

func drawAcrobot(d *drawing, states [][]float64, action int) {
	s := states[len(states)-1]
	d.trail(0.09, states, acrobotTip)
	d.link(0.2, 0, elbow(s))
	d.link(0.16, elbow(s), acrobotTip(s))
	d.hinge(0.26, 0)
	d.hinge(0.3, elbow(s))
	d.torque(0.42, elbow(s), direction(action))
}

func walker(s []float64) complex128 { return complex(s[0], s[1]) }

func drawPuddles(d *drawing) {
	const corner = world.PuddleGoal - 1
	d.block(snapshot.Ground, 0.02, 0, 1, 1+1i, 1i)
	d.block(snapshot.Goal, 0.02, 1+1i, corner+0.01+1i, 1+(corner+0.01)*1i)
	for _, depth := range []float64{1, 0.66, 0.33} {
		for _, p := range world.Puddles {
			d.add(snapshot.Water, 2*world.PuddleRadius*depth, walker(p[:2]), walker(p[2:])).Opacity = 0.25
		}
	}
}

func drawWalker(d *drawing, states [][]float64, action int) {
	var path []complex128
	for _, s := range states {
		path = append(path, walker(s))
	}
	at := path[len(path)-1]
	d.add(d.body, 0.008, path...)
	d.add(d.body, 0.024, path[0])
	if action != noAction {
		d.arrow(0.035, moved(at, []complex128{-1, 1, -1i, 1i}[action], 0, 0.1)...)
	}
	d.add(snapshot.Paper, 0.075, at)
	d.add(d.body, 0.058, at)
}
