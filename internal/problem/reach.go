package problem

import (
	"math/rand/v2"

	"fieldlab/internal/problem/arm"
)

// Reaching makes the problem of an arm's body: from its joints' angles to its
// hand's place. Its tool, if it has one, is the problem's change.
func Reaching(body arm.Arm) *Problem {
	hand := func(a arm.Arm) []Target {
		return []Target{func(q []float64) float64 { return a.Hand(q).X }, func(q []float64) float64 { return a.Hand(q).Y }}
	}
	p := Function(numbered("q", body.Links, arm.Limit), hand(arm.Arm{Links: body.Links})...)
	p.Outputs, p.body = []Axis{{Name: "x"}, {Name: "y"}}, &body
	p.OneUnit = true
	if body.Tool != 0 {
		p.then = hand(body)
	}
	return p
}

// Arm is the arm as it is at the problem's moment, if the problem is an arm's.
func (p *Problem) Arm() (arm.Arm, bool) {
	if p.body == nil {
		return arm.Arm{}, false
	}
	return arm.Arm{Links: p.body.Links, Tool: p.turned * p.body.Tool}, true
}

// goalSamples is how long a reaching arm keeps to one goal.
const goalSamples = 40

// Reach moves a walk by one step of the controller, towards the goal that sample i has.
func (s *Stream) Reach(i int, walk []float64, model arm.Kinematics) error {
	p := s.problem
	body, _ := p.After(i + 1).Arm()
	goal := body.Hand(body.AnyPose(rand.New(rand.NewPCG(scramble(s.seed+goalStream), scramble(uint64(i/goalSamples))))))
	p.place(s.x, walk)
	err := arm.Step(s.x, goal.Minus(body.Hand(s.x)), model)
	for k, axis := range p.Inputs {
		walk[k] = axis.Share(s.x[k])
	}
	return err
}
