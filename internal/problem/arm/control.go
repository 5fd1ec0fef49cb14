package arm

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/kit/vector"
)

// Jacobian holds the slopes of the hand's x and of its y along each joint's angle.
type Jacobian [2][]float64

// Kinematics is the forward model that a controller has of the arm that it steers.
type Kinematics interface {
	Hand(pose []float64) Point
	Jacobian(pose []float64) (Jacobian, error)
}

const (
	// stride is the farthest that one step tries to move the hand.
	stride = 0.03
	// damping keeps steps small where the arm is stretched. It suits angles scaled to ±1.
	damping = 0.01
	// near is how close to its goal the controller takes the hand.
	near = 0.002
	// MostSteps is when it gives up.
	MostSteps = 200
)

// Step turns the joints so that, by the model, the hand moves along a way, or along a stride of it.
func Step(pose []float64, way Point, model Kinematics) error { return step(pose, way, stride, model) }

// step is damped least squares, Δq = Jᵀ(JJᵀ + λI)⁻¹e, for a way that is cut to a length.
// A joint that would press against its limit is left out of J, so that the others make up for it.
func step(pose []float64, way Point, longest float64, model Kinematics) error {
	j, err := model.Jacobian(pose)
	if err != nil {
		return err
	}
	j = Jacobian{slices.Clone(j[0]), slices.Clone(j[1])}
	share := longest / max(longest, way.Length())
	var u, v float64
	for locked := true; locked; {
		const lambda = damping / (Limit * Limit)
		xx, xy, yy := vector.Dot(j[0], j[0])+lambda, vector.Dot(j[0], j[1]), vector.Dot(j[1], j[1])+lambda
		det := float64(xx*yy) - float64(xy*xy)
		u, v = share*(float64(yy*way.X)-float64(xy*way.Y))/det, share*(float64(xx*way.Y)-float64(xy*way.X))/det
		if !vector.Finite(u + v) {
			return nil // a model that has run away moves nothing
		}
		locked = false
		for i, angle := range pose {
			if math.Abs(angle) >= Limit && angle*(float64(u*j[0][i])+float64(v*j[1][i])) > 0 {
				j[0][i], j[1][i], locked = 0, 0, true
			}
		}
	}
	for i := range pose {
		pose[i] = withinLimits(pose[i] + float64(u*j[0][i]) + float64(v*j[1][i]))
	}
	return nil
}

func withinLimits(angle float64) float64 { return min(max(angle, -Limit), Limit) }

// Controller steers an arm by a model. It follows the model's slopes, which can end in a local
// minimum at the joints' limits. It then solves the model's inverse kinematics from other poses,
// turns the joints straight to the solution, and follows the slopes from there.
type Controller struct {
	Pose []float64
	// waypoint is the solution that the joints are turning to, or nil.
	waypoint []float64
	// stalled counts the steps in a row that have brought the hand hardly any nearer.
	stalled int
	// searches counts those that have been made for the goal searchedFor, or one close by.
	searches    int
	searchedFor Point
}

const (
	// A step has stalled if it gains less than this share of what it tried.
	leastGain = 0.1
	// mostStalled is how many such steps in a row start a search, and mostSearches how many one goal gets.
	mostStalled, mostSearches = 3, 4
	// A goal that has moved this far is a new one.
	newGoal = 0.1
	// fastestTurn is how far a joint turns in one step to a waypoint, in radians.
	fastestTurn = 0.12
)

// Approach takes one step towards a goal, and reports whether there was none to take.
// A blind controller sees only where the model says that the hand is.
func (c *Controller) Approach(body Arm, goal Point, model Kinematics, blind bool) (there bool, err error) {
	eyes := Kinematics(body)
	if blind {
		eyes = model
	}
	if goal.Minus(c.searchedFor).Length() > newGoal {
		c.searchedFor, c.searches, c.waypoint = goal, 0, nil
	}
	if c.waypoint != nil {
		c.turnToWaypoint()
		return false, nil
	}
	way := goal.Minus(eyes.Hand(c.Pose))
	distance := way.Length()
	if distance < near {
		return true, nil
	}
	if err := Step(c.Pose, way, model); err != nil {
		return false, err
	}
	left := goal.Minus(eyes.Hand(c.Pose)).Length()
	if c.stalled++; left < Touch/2 || distance-left > leastGain*min(distance, stride) {
		c.stalled = 0
	}
	if c.stalled >= mostStalled && c.searches < mostSearches {
		c.stalled, c.searches = 0, c.searches+1
		pose, miss := solve(model, goal, len(c.Pose), rand.New(rand.NewPCG(0, uint64(c.searches))))
		if miss < left-near {
			c.waypoint = pose
		}
	}
	return false, nil
}

// turnToWaypoint takes a step along the straight line in joint space, which no limit crosses.
func (c *Controller) turnToWaypoint() {
	farthest := floats.Distance(c.Pose, c.waypoint, math.Inf(1))
	share := fastestTurn / max(fastestTurn, farthest)
	for i, angle := range c.waypoint {
		c.Pose[i] = angle + float64((1-share)*(c.Pose[i]-angle))
	}
	if share == 1 {
		c.waypoint = nil
	}
}

// solve finds a pose in which the model puts the hand nearest to a goal, and how near that is.
// It draws poses at random, and follows the slopes from the best few. The arm does not move.
func solve(model Kinematics, goal Point, links int, random *rand.Rand) (best []float64, miss float64) {
	// Angles are drawn from beyond the limits, because the edge of the workspace lies on them.
	const drawn, followed, steps, longest, spread = 32, 4, 12, 0.25, 1.4
	type candidate struct {
		pose []float64
		way  Point
	}
	candidates := make([]candidate, drawn)
	for k := range candidates {
		pose := make([]float64, links)
		for i := range pose {
			pose[i] = withinLimits(spread * Limit * (2*float64(random.Float64()) - 1))
		}
		candidates[k] = candidate{pose, goal.Minus(model.Hand(pose))}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.way.Length(), b.way.Length()) })
	miss = math.Inf(1)
	for _, c := range candidates[:followed] {
		for i := 0; i < steps && miss >= near && step(c.pose, c.way, longest, model) == nil; i++ {
			if c.way = goal.Minus(model.Hand(c.pose)); c.way.Length() < miss {
				best, miss = slices.Clone(c.pose), c.way.Length()
			}
		}
	}
	return best, miss
}
