package agent

import (
	"errors"
	"math"
	"slices"

	"fieldlab/sim/knn"
)

// planner is what an agent needs to plan, beside its learners.
type planner struct {
	grid grid
	// ended tells whether any episode has. Unless the task tells where they do,
	// endings holds states at which they did (1) and did not (0).
	ended   bool
	endings *knn.Learner

	// current is the plan in use, and is nil before the first. The next one, if
	// any has been begun, takes its place at the step due.
	current    *plan
	next       *solver
	begun, due int
	count      int // of the plans so far
}

// plan is a solved model. It is never written to, so clones share it.
type plan struct {
	// Values has each action's value at each node.
	Values floats `json:"values"`
	// Curious tells that they count unvisited places as the best.
	Curious bool `json:"curious"`
}

func newPlanner(task *Task, s Settings) *planner {
	return &planner{grid: newGrid(task.State, s.Grid), endings: newEndings(task), due: s.Interval}
}

// newEndings gives nil if the task tells where episodes end.
func newEndings(task *Task) (endings *knn.Learner) {
	if task.Ends == nil {
		endings, _ = knn.New(len(task.State), knn.Settings{Neighbours: 1, SampleLimit: 20_000}, 1) // these settings are good
	}
	return endings
}

// values interpolates the plan in use. Before the first, all actions are worth 0.
func (p *planner) values(values, state []float64) {
	clear(values)
	if p.current == nil {
		return
	}
	var vertices [mostPlanned + 1]vertex
	p.grid.simplex(vertices[:], state)
	for _, v := range vertices[:len(state)+1] {
		for action := range values {
			values[action] += float64(float64(v.weight) * float64(p.current.Values[int(v.node)*len(values)+action]))
		}
	}
}

// Plans counts the plans that have come into use. A planner's values change only with it.
func (a *Agent) Plans() int {
	if a.planner == nil {
		return 0
	}
	return a.planner.count
}

// Curious reports whether the plan in use seeks places where the agent has not been.
func (a *Agent) Curious() bool {
	return a.planner != nil && a.planner.current != nil && a.planner.current.Curious
}

// rewardScale brings rewards to about the size of the changes of state, so that one
// target error suits the learners of both.
func rewardScale(task *Task) float64 { return 50 * math.Abs(task.Reward) }

// learnModel teaches the model one step, and does that step's share of the planning.
func (a *Agent) learnModel(step Transition) error {
	p, n := a.planner, len(a.task.State)
	censored, err := a.censored(step)
	if err != nil {
		return err
	}
	for i := 0; i < n && !censored; i++ {
		if err := a.teach(step.Action, i, step.State, a.task.State[i].change(step.State[i], step.Next[i]), 0); err != nil {
			return err
		}
	}
	// The state reached tells the reward more sharply, where steps are noisy.
	if err := a.teach(step.Action, n, step.Next, step.Reward/rewardScale(&a.task), 0); err != nil {
		return err
	}
	a.visited[a.coarse.cell(step.State)], a.visited[a.coarse.cell(step.Next)] = true, true
	p.ended = p.ended || step.End
	if err := a.learnEnding(step); err != nil {
		return err
	}
	return a.think()
}

// censored reports whether a step stopped at the edge of a range that the model would
// have had it pass. The planner stops it there too, so the model is right as it is, and
// learning the stop would put a crease in it.
func (a *Agent) censored(step Transition) (bool, error) {
	const tolerance = 1e-6 // a simulator's states may be float32
	for i, v := range a.task.State {
		if v.Wraps || math.Abs(math.Abs(v.share(step.Next[i])-0.5)-0.5) > tolerance {
			continue
		}
		change, err := predictValue(a.Learners(step.Action)[i], a.factory.inputs(a.x, a.task.State, step.State))
		if err != nil {
			return false, err
		}
		if predicted := v.share(v.moved(step.State[i], change)); math.Abs(predicted-0.5) > 0.5 && math.Abs(predicted-v.share(step.Next[i])) < 0.5 {
			return true, nil
		}
	}
	return false, nil
}

// learnEnding keeps the first states, and then those that the nearest kept one gets
// wrong, as in Hart's condensed nearest neighbours.
func (a *Agent) learnEnding(step Transition) error {
	const keptAnyway = 2000
	endings := a.planner.endings
	if endings == nil {
		return nil
	}
	x, label := a.factory.inputs(a.x, a.task.State, step.Next), 0.0
	if step.End {
		label = 1
	}
	nearest, err := predictValue(endings, x)
	if err == nil && (nearest != label || a.steps <= keptAnyway) {
		_, err = endings.Learn(x, label)
	}
	return err
}

// think brings the next plan as far as it should be by this step. When it is due,
// it comes into use and another is begun.
func (a *Agent) think() error {
	p := a.planner
	if p.next != nil {
		solved, err := p.next.advance(a.steps-p.begun, p.due-p.begun)
		if err != nil {
			return err
		}
		if a.steps >= p.due {
			p.current, p.count = solved, p.count+1
		}
	}
	if a.steps < p.due {
		return nil
	}
	p.begun, p.due = a.steps, a.steps+max(a.settings.Interval, a.steps/8)

	m := model{rewards: a.rewards}
	if a.settings.Curious && !p.ended && a.rewards.Least == a.rewards.Most && slices.Contains(a.visited, false) {
		m.visited = slices.Clone(a.visited)
	}
	if p.endings != nil {
		m.endings = p.endings.Clone().(*knn.Learner)
	}
	err := errNoCopy
	if !a.factory.NoCopies {
		m.learners, err = a.factory.clone(a.learners)
	}
	if !errors.Is(err, errNoCopy) {
		p.next = a.newSolver(m)
		return err
	}
	// Learners that cannot be copied must answer now, before they learn more.
	m.learners = a.learners
	p.next = a.newSolver(m)
	_, err = p.next.advance(1, 1)
	return err
}
