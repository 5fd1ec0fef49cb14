package arm

import (
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/portable"
)

// Spot is a place within an arm's reach.
type Spot struct {
	Point
	// Pose puts the hand there. It is nil if none was found.
	Pose []float64
}

// Workspace covers all that the hand can reach with arcs about the shoulder,
// from the outermost inwards, and each from its clockwise end.
func (a Arm) Workspace(arcs, spots int) (all []Spot) {
	random := rand.New(rand.NewPCG(0, 0))
	outer, inner, crowding := 1+a.Tool, 0.0, 3.0
	if a.Links <= 3 {
		inner, crowding = a.Hand(a.curled(1)).Length(), 2
	}
	for arc := range arcs {
		// The arcs lengthen fastest near the rim, so they lie closest there.
		radius := outer - float64((outer-inner)*portable.Pow(float64(arc)/float64(arcs-1), crowding))
		poses, half := a.shapes(radius, random), math.Pi
		if widest, found := a.shrunk(a.curled, radius); found {
			bearing := math.Abs(a.bearing(widest))
			poses, half = append(poses, widest, scaled(widest, -1)), min(half, Limit+bearing)
		}
		for spot := range spots {
			angle := half * (2*float64(spot)/float64(spots-1) - 1)
			sin, cos := portable.Sincos(angle)
			random.Shuffle(len(poses), func(i, j int) { poses[i], poses[j] = poses[j], poses[i] })
			all = append(all, Spot{Point{radius * cos, radius * sin}, a.turnedTo(angle, poses)})
		}
	}
	return all
}

// curled bends the joints after the shoulder to their limits, one after
// another, as the share grows. That takes the hand farthest round.
func (a Arm) curled(share float64) []float64 {
	pose, bend := make([]float64, a.Links), share*float64(min(a.Links-1, 2))*Limit
	for i := 1; i < a.Links; i++ {
		pose[i] = min(bend, Limit)
		bend -= pose[i]
	}
	return pose
}

// shapes draws poses with a straight shoulder that put the hand at a distance from it.
func (a Arm) shapes(radius float64, random *rand.Rand) (poses [][]float64) {
	const wanted, tries = 24, 400
	for try := 0; try < tries && len(poses) < wanted; try++ {
		far, lean := make([]float64, a.Links), 2*float64(random.Float64())-1
		for i := 1; i < a.Links; i++ {
			far[i] = Limit * min(max(lean+2*float64(random.Float64())-1, -1), 1)
		}
		if pose, found := a.shrunk(func(share float64) []float64 { return scaled(far, share) }, radius); found {
			poses = append(poses, pose)
		}
	}
	return poses
}

// shrunk finds the pose, between a straight arm at share 0 and a bent one at 1, whose hand is at a distance.
func (a Arm) shrunk(pose func(share float64) []float64, radius float64) ([]float64, bool) {
	if a.Hand(pose(1)).Length() > radius+1e-9 {
		return nil, false
	}
	low, high := 0.0, 1.0
	for range 14 {
		if middle := (low + high) / 2; a.Hand(pose(middle)).Length() > radius {
			low = middle
		} else {
			high = middle
		}
	}
	return pose(high), true
}

// turnedTo turns the first of some poses whose shoulder can bring its hand to an angle.
func (a Arm) turnedTo(angle float64, poses [][]float64) []float64 {
	for _, pose := range poses {
		if turn := math.Remainder(angle-a.bearing(pose), 2*math.Pi); math.Abs(turn) <= Limit+1e-9 {
			return slices.Concat([]float64{turn}, pose[1:])
		}
	}
	return nil
}

func (a Arm) bearing(pose []float64) float64 {
	hand := a.Hand(pose)
	return portable.Atan2(hand.Y, hand.X)
}

func scaled(pose []float64, by float64) []float64 {
	twin := make([]float64, len(pose))
	for i, angle := range pose {
		twin[i] = by * angle
	}
	return twin
}
