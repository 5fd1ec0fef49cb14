package source

import (
	"fieldlab/internal/lab/model"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/arm"
	"fieldlab/sim/result"
)

// reaching is the robot arm: a function whose walk the model may steer, and which is also tested by reaching.
type reaching struct{ function }

func (a *reaching) Teach(m *model.Model) error {
	if err := a.steer(m); err != nil {
		return err
	}
	return a.function.Teach(m)
}

func (a *reaching) Peek(m *model.Model) (x, y []float64, err error) {
	ahead := a.Clone().(*reaching)
	if err := ahead.steer(m); err != nil {
		return nil, nil, err
	}
	return ahead.function.Peek(m)
}

func (a *reaching) steer(m *model.Model) error {
	if a.problem.Sampling != problem.Goals {
		return nil
	}
	return a.stream.Reach(m.Seen, a.Walk, Kinematics(m))
}

func (a *reaching) Measure(m *model.Model, points int, res *result.Result) {
	if a.function.Measure(m, points, res); points != Whole {
		return
	}
	body, _ := a.problem.After(m.Seen).Arm()
	if skill, err := body.Measure(Kinematics(m)); err == nil { // a learner with no gradient cannot reach
		res.Reach = new(result.Reach(skill))
	}
}

func (a *reaching) Clone() Source { return &reaching{*a.function.Clone().(*function)} }

// Kinematics is what a model of an arm has learned of its body.
func Kinematics(m *model.Model) arm.Kinematics { return learned{m} }

type learned struct{ *model.Model }

func (b learned) Hand(pose []float64) arm.Point {
	return arm.Point{X: b.Predictors[0].Value(pose), Y: b.Predictors[1].Value(pose)}
}

func (b learned) Jacobian(pose []float64) (arm.Jacobian, error) {
	rows, err := b.Gradient(pose)
	if err != nil {
		return arm.Jacobian{}, err
	}
	return arm.Jacobian(rows), nil
}
