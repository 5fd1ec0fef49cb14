package agent

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Agent learns to act. It is not safe for concurrent use, but its clones are independent.
type Agent struct {
	task     Task
	settings Settings
	factory  Learners
	seed     uint64

	// learners has one learner for each action under Values. Under Plan each action
	// has one for each state variable, and then one for the reward.
	learners []learner.Regressor
	steps    int
	rewards  span
	// visited marks the cells of a coarse grid where the agent has been, and under Values
	// each action that it has learned of there. It is nil where it is not needed.
	coarse  grid
	visited []bool

	pending []Transition // under Values, the steps whose returns are not yet complete
	planner *planner     // under Plan

	x, values []float64 // scratch
	valued    []float64 // the state that values holds the learners' answers for, or empty once they may differ
	story     *story    // nil except during Narrate
}

// New returns an agent that knows nothing. The seed fixes its random choices and its
// learners'. A bad task or bad settings are refused with learner.ErrSettings.
func New(task Task, s Settings, factory Learners, seed uint64) (*Agent, error) {
	a, err := blank(task, s, factory, seed)
	if err != nil {
		return nil, err
	}
	seeds := rand.NewPCG(seed, 0x4147454e54) // "AGENT": a stream apart from any other with this seed
	for range task.Actions * a.perAction() {
		l, err := factory.New(seeds.Uint64() >> 32)
		if err != nil {
			return nil, err
		}
		a.learners = append(a.learners, l)
	}
	return a, nil
}

// blank is an agent without its learners.
func blank(task Task, s Settings, factory Learners, seed uint64) (*Agent, error) {
	if err := task.validate(); err != nil {
		return nil, fmt.Errorf("%w: %w", learner.ErrSettings, err)
	}
	if err := check.Settings(s.Rows(setting.Facts{Inputs: len(task.State), World: setting.World{Actions: task.Actions}})); err != nil {
		return nil, err
	}
	task.State = slices.Clone(task.State)
	a := &Agent{task: task, settings: s, factory: factory, seed: seed, x: make([]float64, len(task.State)), values: make([]float64, task.Actions)}
	if len(task.State) <= mostPlanned {
		a.coarse = newGrid(task.State, [...]int{20, 10, 6, 4, 3, 3}[len(task.State)-1])
	}
	if s.Method == Plan {
		a.planner, a.visited = newPlanner(&task, s), make([]bool, a.coarse.nodes)
	} else if s.Curious && a.coarse.nodes > 0 {
		a.visited = make([]bool, a.coarse.nodes*task.Actions)
	}
	return a, nil
}

// perAction is the number of learners that each action has.
func (a *Agent) perAction() int {
	if a.settings.Method == Plan {
		return len(a.task.State) + 1
	}
	return 1
}

// Task is what the agent was told of its world.
func (a *Agent) Task() Task { return a.task }

// Settings are those that it was made with.
func (a *Agent) Settings() Settings { return a.settings }

// Steps counts the transitions that it has learned from.
func (a *Agent) Steps() int { return a.steps }

// Values gives each action's value at a state, in a new slice. Like every method, it
// refuses a state of the wrong length, or one that is not finite, with learner.ErrSample.
func (a *Agent) Values(state []float64) ([]float64, error) {
	if err := a.evaluate(state); err != nil {
		return nil, err
	}
	return slices.Clone(a.values), nil
}

// evaluate leaves the actions' values in a.values.
func (a *Agent) evaluate(state []float64) error {
	if err := a.task.checkState("the state", state); err != nil {
		return err
	}
	if a.planner != nil {
		a.planner.values(a.values, state)
		return nil
	}
	return a.learnedValues(state)
}

// Act gives the action of the greatest value at a state: the greedy policy.
// Among equal ones it chooses as if at random, by a hash of the state.
func (a *Agent) Act(state []float64) (int, error) {
	if err := a.evaluate(state); err != nil {
		return 0, err
	}
	var hash uint64
	for _, v := range state {
		hash = (hash ^ uint64(math.Float32bits(float32(v)))) * golden
	}
	first := int(hash >> 40 % uint64(len(a.values)))
	best := first
	for i := range a.values {
		if action := (first + i) % len(a.values); a.values[action] > a.values[best] {
			best = action
		}
	}
	return best, nil
}

// Explore gives the action to learn from: Act's, or with the chance Exploration a random
// one, which it reports. The draw stays the same until the agent has learned another step.
func (a *Agent) Explore(state []float64) (action int, random bool, err error) {
	if action, chance := a.draw(); chance < a.settings.Exploration {
		return action, true, a.task.checkState("the state", state)
	}
	action, err = a.Act(state)
	return action, false, err
}

// golden spreads neighbouring numbers over all the bits (Fibonacci hashing).
const golden = 0x9e3779b97f4a7c15

// draw gives the present step's random action, and a number from 0 to 1.
func (a *Agent) draw() (action int, chance float64) {
	var random rand.PCG
	random.Seed(uint64(a.steps+1)*golden, ^a.seed*golden)
	return int(random.Uint64() % uint64(a.task.Actions)), float64(random.Uint64()>>11) / (1 << 53)
}

// Learn trains on one step, whoever chose its action. A step that [Task.Check]
// refuses changes nothing.
func (a *Agent) Learn(step Transition) error {
	if err := a.task.Check(step); err != nil {
		return err
	}
	if a.task.Reward == 0 {
		a.task.Reward, a.valued = -max(1, -step.Reward), nil
		if step.Reward > 0 {
			a.task.Reward = max(1, step.Reward)
		}
	}
	if a.steps == 0 {
		a.rewards, a.valued = span{step.Reward, step.Reward}, nil
	} else if a.rewards.clip(step.Reward) != step.Reward {
		a.rewards, a.valued = span{min(a.rewards.Least, step.Reward), max(a.rewards.Most, step.Reward)}, nil
	}
	a.steps++
	if a.planner != nil {
		return a.learnModel(step)
	}
	return a.learnValues(step)
}

// Inputs is a state as the learners see it, in a new slice.
func (a *Agent) Inputs(state []float64) []float64 {
	return a.factory.inputs(make([]float64, len(a.x)), a.task.State, state)
}

// Learners gives an action's learners, to look at. Under Values there is one. Under Plan
// there is one for the change of each state variable, and then one for the reward.
func (a *Agent) Learners(action int) []learner.Regressor {
	n := a.perAction()
	return a.learners[action*n : (action+1)*n : (action+1)*n]
}

// Units turn the outputs of an action's ith learner into values, changes or rewards.
func (a *Agent) Units(i int) learner.Units {
	switch {
	case a.planner == nil:
		horizon := 1 / (1 - a.settings.Discount)
		return learner.Units{Offset: max(a.task.Reward, 0) * horizon, Scale: math.Abs(a.task.Reward) * horizon}
	case i < len(a.task.State):
		return learner.Units{Scale: (a.task.State[i].High - a.task.State[i].Low) / 2}
	}
	return learner.Units{Scale: rewardScale(&a.task)}
}
