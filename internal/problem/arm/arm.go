// Package arm is a planar robot arm, a controller that steers it by what a
// model predicts of it, and the measures of how well that goes.
package arm

import (
	"math"
	"math/rand/v2"

	"fieldlab/internal/kit/portable"
)

// Limit is how far each joint turns either way, in radians.
const Limit = math.Pi / 2

// Point is a place in the arm's plane. The shoulder is at the origin.
type Point struct{ X, Y float64 }

// Minus is the way from another point to this one.
func (p Point) Minus(from Point) Point { return Point{p.X - from.X, p.Y - from.Y} }

// Length is the distance from the origin.
func (p Point) Length() float64 { return portable.Hypot(p.X, p.Y) }

// Arm has equal links that add up to 1, and a tool that lengthens the last.
// A pose gives each joint's angle from the link before; all zeros point along x.
type Arm struct {
	Links int
	Tool  float64
}

// walk visits the far end of each link.
func (a Arm) walk(pose []float64, visit func(Point)) {
	var end Point
	angle := 0.0
	for i, turn := range pose {
		angle += turn
		length := 1 / float64(a.Links)
		if i == a.Links-1 {
			length += a.Tool
		}
		sin, cos := portable.Sincos(angle)
		end = Point{end.X + float64(length*cos), end.Y + float64(length*sin)}
		visit(end)
	}
}

// Hand is where the hand is, or the tip of the tool.
func (a Arm) Hand(pose []float64) (hand Point) {
	a.walk(pose, func(end Point) { hand = end })
	return hand
}

// Joints lists the shoulder, the other joints, and last the hand.
func (a Arm) Joints(pose []float64) []Point {
	joints := make([]Point, 1, a.Links+1)
	a.walk(pose, func(end Point) { joints = append(joints, end) })
	return joints
}

// Jacobian is the true one. It never fails: an Arm is its own exact Kinematics.
func (a Arm) Jacobian(pose []float64) (Jacobian, error) {
	joints := a.Joints(pose)
	j := Jacobian{make([]float64, a.Links), make([]float64, a.Links)}
	for i := range a.Links {
		lever := joints[a.Links].Minus(joints[i])
		j[0][i], j[1][i] = -lever.Y, lever.X
	}
	return j, nil
}

// AnyPose draws a pose that is away from the joints' limits.
func (a Arm) AnyPose(random *rand.Rand) []float64 {
	const share = 0.8
	pose := make([]float64, a.Links)
	for i := range pose {
		pose[i] = share * Limit * (2*float64(random.Float64()) - 1)
	}
	return pose
}
