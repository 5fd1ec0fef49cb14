package arm

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// Route is what a watched arm is asked to do. Its goal moves with the tick,
// of which the controller takes one step each.
type Route struct {
	// Name is Tour, Circle or Eight. With none, the goal stays at Fixed.
	Name  string
	Fixed Point
}

// The routes that move.
const (
	Tour   = "tour"
	Circle = "circle"
	Eight  = "eight"
)

const (
	// Leg is how many ticks a tour keeps each goal.
	Leg = 100
	// Lap is how many ticks a circle or an eight takes.
	Lap = 3 * Leg
)

// tour holds the shoulder's angle and the whole bend of the other joints, in poses whose hands are the goals.
var tour = [][2]float64{
	{0.1, 1.3}, {-1.2, 1.9}, {-0.3, 2.3}, {-1.3, 0.9}, {-0.6, 1.5}, {0.5, 2.0},
	{-0.4, 0.9}, {-1.35, 1.5}, {-0.8, 2.4}, {0.4, 1.0}, {-1.0, 1.2}, {-0.15, 1.7},
}

func (a Arm) bent(shoulder, bend float64) []float64 {
	const most = 0.85 * Limit
	pose := []float64{shoulder}
	for range a.Links - 1 {
		pose = append(pose, min(bend/float64(a.Links-1), most))
	}
	return pose
}

// Rest is the pose from which a watched arm sets out.
func (a Arm) Rest() []float64 { return a.bent(-0.7, 1.4) }

// Goal is where a route wants the hand at a tick. Every moving one is within the arm's reach.
func (a Arm) Goal(r Route, tick int) Point {
	outer, inner := 1+a.Tool, 0.4+a.Tool
	if a.Links == 2 {
		inner = a.Hand([]float64{0, Limit}).Length()
	}
	centre, radius := float64((outer+inner)/2), 0.38*(outer-inner)
	sin, cos := portable.Sincos(2 * math.Pi * float64(tick) / Lap)
	switch r.Name {
	case Tour:
		stop := tour[max(tick, 0)/Leg%len(tour)]
		return a.Hand(a.bent(stop[0], stop[1]))
	case Circle:
		return Point{centre + float64(radius*cos), radius * sin}
	case Eight:
		return Point{centre + float64(1.4*radius*sin*cos), 1.8 * radius * sin}
	}
	return r.Fixed
}

// Traces reports whether the goal moves along a curve.
func (r Route) Traces() bool { return r.Name == Circle || r.Name == Eight }
