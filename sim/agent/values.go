package agent

import "slices"

// learnedValues asks each action's learner for its value. The learners see the
// optimistic value as 0, which also stands where no field covers the state, and for a
// curious agent where it has not tried the action.
func (a *Agent) learnedValues(state []float64) error {
	if slices.Equal(state, a.valued) {
		return nil
	}
	a.valued = a.valued[:0]
	x, units := a.factory.inputs(a.x, a.task.State, state), a.Units(0)
	// No return can lie beyond those of the extreme rewards, paid for ever or not at all.
	horizon := 1 / (1 - a.settings.Discount)
	possible := span{min(a.rewards.Least, 0) * horizon, max(a.rewards.Most*horizon, units.Offset)}
	tried := a.tried(state)
	for action, l := range a.learners {
		p, err := l.Predict(x)
		if err != nil {
			return err
		}
		if a.values[action] = units.Offset; p.Covered && (tried == nil || tried[action]) {
			a.values[action] = possible.clip(units.Offset + float64(units.Scale*p.Value))
		}
	}
	a.valued = append(a.valued, state...)
	return nil
}

// tried marks the actions that a curious agent has learned of near a state. It is nil for any other.
func (a *Agent) tried(state []float64) []bool {
	if a.visited == nil {
		return nil
	}
	return a.visited[a.coarse.cell(state)*a.task.Actions:]
}

// learnValues keeps a step until its return is complete, and teaches those that are.
func (a *Agent) learnValues(step Transition) error {
	if n := len(a.pending); n > 0 {
		if err := a.learnedValues(step.State); err != nil {
			return err
		}
		// A return follows the greedy policy, so it stops before any other action, as
		// in Watkins's Q(λ). It also stops where an episode was cut short.
		if a.values[step.Action] < slices.Max(a.values) || !slices.Equal(a.pending[n-1].Next, step.State) {
			if err := a.teachReturns(n); err != nil {
				return err
			}
		}
	}
	step.State, step.Next = slices.Clone(step.State), slices.Clone(step.Next)
	a.pending = append(a.pending, step)
	switch {
	case step.End:
		return a.teachReturns(len(a.pending))
	case len(a.pending) >= a.settings.Returns:
		return a.teachReturns(1)
	}
	return nil
}

// teachReturns teaches the oldest pending steps their returns up to the latest:
// G = r₁ + γr₂ + … + γⁿ⁻¹rₙ + γⁿ max Q(sₙ, ·), without the last term after an end.
func (a *Agent) teachReturns(count int) error {
	steps := a.pending
	a.pending = a.pending[count:]

	target, units := 0.0, a.Units(0)
	if last := steps[len(steps)-1]; !last.End {
		if err := a.learnedValues(last.Next); err != nil {
			return err
		}
		target = slices.Max(a.values)
	}
	for i, step := range slices.Backward(steps) {
		if target = step.Reward + float64(a.settings.Discount*target); i >= count {
			continue
		}
		if tried := a.tried(step.State); tried != nil {
			tried[step.Action] = true
		}
		if err := a.teach(step.Action, 0, step.State, (target-units.Offset)/units.Scale, len(steps)-1-i); err != nil {
			return err
		}
	}
	return nil
}
