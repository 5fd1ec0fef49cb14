package agent

import (
	"slices"

	"fieldlab/sim/learner"
)

// Update is one sample that a step gave to one of the agent's learners.
type Update struct {
	// Action and Learner say which, as [Agent.Learners] counts them.
	Action, Learner int
	// State is where, and Age how many steps ago the agent was there.
	State []float64
	Age   int
	// Target is what the learner was given, and Before and After what it predicted
	// there, all as values, changes or rewards.
	Target, Before, After float64
	// Stages are the learner's own account, if it is a [learner.Narrator].
	Stages []learner.Stage
}

type story struct{ updates []Update }

// Narrate learns exactly as Learn does, and also tells what the learners were given.
func (a *Agent) Narrate(step Transition) ([]Update, error) {
	a.story = new(story)
	defer func() { a.story = nil }()
	err := a.Learn(step)
	return a.story.updates, err
}

// teach gives an action's ith learner one sample.
func (a *Agent) teach(action, i int, state []float64, y float64, age int) (err error) {
	l, x := a.Learners(action)[i], a.factory.inputs(a.x, a.task.State, state)
	a.valued = a.valued[:0]
	if a.story == nil {
		_, err = l.Learn(x, y)
		return err
	}
	u, units := Update{Action: action, Learner: i, State: slices.Clone(state), Age: age}, a.Units(i)
	if narrator, narrates := l.(learner.Narrator); narrates {
		u.Before, u.Stages, err = narrator.Narrate(x, y, units)
	} else {
		u.Before, err = l.Learn(x, y)
	}
	if err != nil {
		return err
	}
	u.After, err = predictValue(l, x)
	u.Target, u.Before, u.After = units.Offset+float64(units.Scale*y), units.Offset+float64(units.Scale*u.Before), units.Offset+float64(units.Scale*u.After)
	a.story.updates = append(a.story.updates, u)
	return err
}
