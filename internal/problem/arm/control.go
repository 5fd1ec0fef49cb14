package arm

import "fieldlab/internal/kit/vector"

// Jacobian holds the slopes of the hand's x and of its y along each joint's angle.
type Jacobian [2][]float64

// Belief is what a controller knows of the arm that it steers.
type Belief interface {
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

// Step turns the joints so that, by the belief, the hand moves along a way, or
// along a stride of it: damped least squares, Δq = Jᵀ(JJᵀ + λI)⁻¹e.
func Step(pose []float64, way Point, belief Belief) error {
	j, err := belief.Jacobian(pose)
	if err != nil {
		return err
	}
	share := stride / max(stride, way.Length())
	const lambda = damping / (Limit * Limit)
	xx, xy, yy := vector.Dot(j[0], j[0])+lambda, vector.Dot(j[0], j[1]), vector.Dot(j[1], j[1])+lambda
	det := xx*yy - xy*xy
	u, v := share*(yy*way.X-xy*way.Y)/det, share*(xx*way.Y-xy*way.X)/det
	if !vector.Finite(u + v) {
		return nil // a belief that has run away moves nothing
	}
	for i := range pose {
		pose[i] = min(max(pose[i]+u*j[0][i]+v*j[1][i], -Limit), Limit)
	}
	return nil
}

// Approach takes one step towards a goal, unless the hand is there already. A
// blind controller sees only where the belief says that the hand is.
func (a Arm) Approach(pose []float64, goal Point, belief Belief, blind bool) (there bool, err error) {
	eyes := Belief(a)
	if blind {
		eyes = belief
	}
	way := goal.Minus(eyes.Hand(pose))
	if way.Length() < near {
		return true, nil
	}
	return false, Step(pose, way, belief)
}
