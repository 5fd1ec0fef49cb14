package agent

import (
	"math"
	"slices"
	"sync"

	"fieldlab/sim/knn"
	"fieldlab/sim/learner"
)

// model is what an agent knew of its world at one step.
type model struct {
	learners []learner.Regressor
	endings  *knn.Learner // nil if the task tells where episodes end
	rewards  span
	visited  []bool // nil unless the plan is to be curious
}

// solver makes one plan, a little at a time. First it asks the model where each
// action leads from each node, and then it runs value iteration on that table.
//
// The result does not depend on how the work is cut up. So clones share a solver,
// and a saved agent holds only the model.
type solver struct {
	sync.Mutex
	model
	task         Task
	factory      Learners
	grid, coarse grid
	discount     float64
	previous     *plan

	// done counts the work so far: a node's backup is 1.
	done int
	// For each node and action: the reward, and the simplex of the next state with
	// its weights discounted. After an end they are all 0.
	reward     []float32
	successors []vertex
	value      []float32 // of each node
	result     *plan
}

// sweeps is the number of passes of value iteration. They run forwards and backwards
// in turn, and use new values at once (Gauss–Seidel), so news travels many steps in each.
const sweeps = 40

// tabulating is about how many backups take as long as asking the model about one node.
const tabulating = 100

func (a *Agent) newSolver(m model) *solver {
	p := a.planner
	return &solver{model: m, task: a.task, factory: a.factory, grid: p.grid, coarse: a.coarse, discount: a.settings.Discount, previous: p.current}
}

// advance works until a part of the whole is done, and gives the plan once all is.
func (s *solver) advance(part, whole int) (*plan, error) {
	s.Lock()
	defer s.Unlock()
	if s.result != nil {
		return s.result, nil
	}
	if s.value == nil {
		s.start()
	}
	nodes := s.grid.nodes
	total := nodes * (tabulating + sweeps)
	goal := int(int64(total) * int64(min(part, whole)) / int64(whole))
	for ; s.done < min(goal, nodes*tabulating); s.done += tabulating {
		if err := s.tabulate(s.done / tabulating); err != nil {
			return nil, err
		}
	}
	for s.done < goal {
		sweep, from := s.done/nodes, s.done%nodes
		to := min(nodes, from+goal-s.done)
		s.sweep(from, to, sweep%2 == 1)
		s.done += to - from
	}
	if s.done == total {
		s.finish()
	}
	return s.result, nil
}

// start makes the tables. The values start from the last plan's if that had the same
// aim, and otherwise from being paid the least reward for ever.
func (s *solver) start() {
	actions := s.task.Actions
	s.reward = make([]float32, s.grid.nodes*actions)
	s.successors = make([]vertex, len(s.reward)*(len(s.task.State)+1))
	s.value = slices.Repeat([]float32{float32(s.rewards.Least / (1 - s.discount))}, s.grid.nodes)
	if s.previous != nil && !s.previous.Curious {
		for node := range s.value {
			s.value[node] = slices.Max(s.previous.Values[node*actions:][:actions])
		}
	}
}

// tabulate asks the model what each action does at a node.
func (s *solver) tabulate(node int) error {
	n := len(s.task.State)
	scratch := make([]float64, 4*n)
	state, next, x, xNext := scratch[:n], scratch[n:2*n], scratch[2*n:3*n], scratch[3*n:]
	s.grid.state(state, node)
	s.factory.inputs(x, s.task.State, state)
	for action := range s.task.Actions {
		learners, entry := s.learners[action*(n+1):], node*s.task.Actions+action
		for i, v := range s.task.State {
			change, err := predictValue(learners[i], x)
			if err != nil {
				return err
			}
			next[i] = v.moved(state[i], span{-2, 2}.clip(change))
		}
		reward, err := s.predictReward(learners[n], s.factory.inputs(xNext, s.task.State, next))
		if err != nil {
			return err
		}
		ends, err := s.ends(next, xNext)
		if err != nil {
			return err
		}
		switch successors := s.successors[entry*(n+1):][:n+1]; {
		case s.visited != nil && !s.visited[s.coarse.cell(next)]:
			reward = s.optimisticValue()
		case !ends:
			s.grid.simplex(successors, next)
			for i := range successors {
				successors[i].weight *= float32(s.discount)
			}
		}
		s.reward[entry] = float32(reward)
	}
	return nil
}

// predictReward keeps within the rewards that have been seen.
func (s *solver) predictReward(l learner.Regressor, x []float64) (float64, error) {
	if s.rewards.Least == s.rewards.Most {
		return s.rewards.Least, nil
	}
	reward, err := predictValue(l, x)
	return s.rewards.clip(reward * rewardScale(&s.task)), err
}

// ends takes a state, and the same as the learners see it.
func (s *solver) ends(state, x []float64) (bool, error) {
	if s.endings == nil {
		return s.task.Ends(state), nil
	}
	label, err := predictValue(s.endings, x)
	return label == 1, err
}

// optimisticValue is that of an unvisited place: one typical reward a step more than any seen.
func (s *solver) optimisticValue() float64 {
	return (s.rewards.Most + math.Abs(s.task.Reward)) / (1 - s.discount)
}

// sweep backs up some of the nodes: V(s) ← max Q(s, ·).
func (s *solver) sweep(from, to int, backwards bool) {
	actions := s.task.Actions
	for node := from; node < to; node++ {
		at := node
		if backwards {
			at = len(s.value) - 1 - node
		}
		best := s.actionValue(at * actions)
		for action := 1; action < actions; action++ {
			if q := s.actionValue(at*actions + action); q > best {
				best = q
			}
		}
		s.value[at] = best
	}
}

// actionValue is Q(s, a) = r + γV(s′), for an entry of the table.
func (s *solver) actionValue(entry int) float32 {
	q, size := s.reward[entry], len(s.task.State)+1
	for _, v := range s.successors[entry*size:][:size] {
		q += float32(v.weight * s.value[v.node])
	}
	return q
}

// finish keeps the actions' values, and lets the tables go.
func (s *solver) finish() {
	for entry := range s.reward {
		s.reward[entry] = s.actionValue(entry)
	}
	s.result = &plan{Values: s.reward, Curious: s.visited != nil}
	s.reward, s.successors, s.value = nil, nil, nil
}
