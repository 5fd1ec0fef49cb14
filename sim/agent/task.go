package agent

import (
	"fmt"
	"math"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Task is all that an agent is told of its world.
type Task struct {
	// State has 1 to 64 variables; for Plan, at most 6.
	State []Variable `json:"state"`
	// Actions is the number of actions, from 2 to 64. They count from 0.
	Actions int `json:"actions"`
	// Reward is what a step typically pays. Its size scales what the learners see, and a
	// positive one raises the optimistic value from 0 to that of being paid it for ever.
	// Left at 0, it is taken from the first step, with a size of at least 1.
	Reward float64 `json:"reward"`
	// Ends, if set, tells a planner whether an episode ends on reaching a state.
	// Without it the planner goes by the nearest state that it has seen.
	Ends func(state []float64) bool `json:"-"`
}

// Variable is one number of a state.
type Variable struct {
	// Low and High bound the values that matter. A state may lie beyond them.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Wraps marks an angle, for which High is the same place as Low.
	Wraps bool `json:"wraps,omitempty"`
}

// Transition is one step in a world.
type Transition struct {
	State  []float64 `json:"x"`
	Action int       `json:"action"`
	Reward float64   `json:"reward"`
	Next   []float64 `json:"next"`
	// End tells that the episode has ended, so that nothing follows Next. An episode
	// that is merely cut short has not: the agent notices that the next State is another.
	End bool `json:"end"`
}

// The limits of a Task.
const (
	MostVariables = 64
	MostActions   = 64
	// largest bounds ranges, states and rewards, so that values fit a float32.
	largest = 1e20
)

func (t *Task) validate() error {
	if err := check.InRange("the number of state variables", len(t.State), 1, MostVariables); err != nil {
		return err
	}
	for i, v := range t.State {
		if !check.Within(largest, v.Low, v.High) || v.High-v.Low < 1/largest {
			return fmt.Errorf("state variable %d runs from %v to %v, and needs a range that rises, within ±%g", i+1, v.Low, v.High, largest)
		}
	}
	if err := check.InRange("the number of actions", t.Actions, 2, MostActions); err != nil {
		return err
	}
	if t.Reward == 0 {
		return nil
	}
	return check.InRange("the size of the typical reward", math.Abs(t.Reward), 1/largest, largest)
}

// checkState refuses, by its name, a state that is not one of the task's.
func (t *Task) checkState(name string, state []float64) error {
	if len(state) != len(t.State) {
		return fmt.Errorf("%w: %s has a length of %d, and a state has %d", learner.ErrSample, name, len(state), len(t.State))
	}
	for i, v := range state {
		if !check.Within(largest, v) {
			return fmt.Errorf("%w: variable %d of %s is %v, and must be within ±%g", learner.ErrSample, i+1, name, v, largest)
		}
	}
	return nil
}

// Check refuses, with learner.ErrSample, a transition that cannot be one of the task's.
func (t *Task) Check(step Transition) error {
	if err := t.checkState("the state", step.State); err != nil {
		return err
	}
	if step.Action < 0 || step.Action >= t.Actions {
		return fmt.Errorf("%w: the action is %d, and must be from 0 to %d", learner.ErrSample, step.Action, t.Actions-1)
	}
	if !check.Within(largest, step.Reward) {
		return fmt.Errorf("%w: the reward is %v, and must be within ±%g", learner.ErrSample, step.Reward, largest)
	}
	return t.checkState("the next state", step.Next)
}

// share is how far along its range a value lies: 0 at Low, and 1 at High.
func (v Variable) share(value float64) float64 {
	share := (value - v.Low) / (v.High - v.Low)
	if v.Wraps {
		return share - math.Floor(share)
	}
	return share
}

// at is the value that lies a share of the way along the range.
func (v Variable) at(share float64) float64 { return v.Low + float64(share*(v.High-v.Low)) }

// change is the step from one value to another in half ranges, the short way round if it wraps.
func (v Variable) change(from, to float64) float64 {
	change := 2 * (to - from) / (v.High - v.Low)
	if v.Wraps {
		return math.Remainder(change, 2)
	}
	return change
}

// moved undoes change.
func (v Variable) moved(from, change float64) float64 {
	to := from + float64(change*(v.High-v.Low)/2)
	if v.Wraps {
		return v.at(v.share(to))
	}
	return to
}

// span is the range of the rewards so far.
type span struct {
	Least float64 `json:"least"`
	Most  float64 `json:"most"`
}

func (s span) clip(v float64) float64 {
	if !vector.Finite(v) {
		return s.Least
	}
	return min(max(v, s.Least), s.Most)
}
