package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/problem/world"
	"fieldlab/sim/agent"
	"fieldlab/sim/learner"
)

// ErrActs is an agent's answer to a sample, and ErrPredicts any other model's to a step.
var (
	ErrActs     = fmt.Errorf("%w: the model is an agent, which learns from an action with its reward and the next state, and not from an output", learner.ErrSample)
	ErrPredicts = fmt.Errorf("%w: the model is no agent; make one with actions=N, or in a world such as fn=car", learner.ErrSample)
)

// AgentDesign says what a new agent is to be.
type AgentDesign struct {
	Kind       *kinds.Kind
	NewLearner func(seed uint64) (learner.Learner, error)
	Settings   agent.Settings
	Seed       uint64
	// World is nil for a world of the user's own, which Names and Task then describe.
	World *world.World
	Names []string
	Task  agent.Task
}

// NewAgent makes a model that acts. Its inputs are the state's variables, and its one output is the state's value.
func NewAgent(d AgentDesign) (*Model, error) {
	l := &actor{fromZero: d.Kind.Sees == kinds.FromZero}
	if w := d.World; w != nil {
		l.world, d.Task = w.Name, agent.Task{Actions: len(w.Actions), Reward: w.Reward, Ends: w.Ends}
		for _, v := range w.State {
			d.Names, d.Task.State = append(d.Names, v.Name), append(d.Task.State, agent.Variable{Low: v.Low, High: v.High, Wraps: v.Wraps})
		}
	}
	var err error
	if l.Agent, err = agent.New(d.Task, d.Settings, agent.Learners{
		New:      func(seed uint64) (learner.Regressor, error) { return d.NewLearner(seed) },
		FromZero: l.fromZero, NoCopies: d.Kind.Load == nil,
	}, d.Seed); err != nil {
		return nil, err
	}
	design := Design{Kind: d.Kind, Inputs: Numbers(d.Names...), Outputs: Numbers(ValueName), NewLearner: func(int) (learner.Learner, error) { return l, nil }}
	for _, v := range d.Task.State {
		design.Scalings = append(design.Scalings, Scale("", Range{v.Low, v.High}, d.Kind.Sees))
	}
	design.Scalings = append(design.Scalings, Scaling{Scale: 1})
	return New(design)
}

// ValueName names an agent's one output.
const ValueName = "value"

func (m *Model) actor() *actor {
	l, _ := m.Predictors[0].Learner.(*actor)
	return l
}

// Agent is the model's agent, to look at, or nil if it does not act. Teach it by Step.
func (m *Model) Agent() *agent.Agent {
	if l := m.actor(); l != nil {
		return l.Agent
	}
	return nil
}

// World is the built-in world that the model's agent was made for, or nil.
func (m *Model) World() *world.World {
	if l := m.actor(); l != nil {
		return world.Named(l.world)
	}
	return nil
}

// CheckStep says why a step would be refused, if it would.
func (m *Model) CheckStep(step agent.Transition) error {
	a := m.Agent()
	switch {
	case a == nil:
		return ErrPredicts
	case m.Frozen:
		return learner.ErrFrozen
	}
	task := a.Task()
	return task.Check(step)
}

// Step teaches an agent one step. Its online error is the temporal-difference
// error: r + γV(s′) − Q(s, a). A step that is refused changes nothing.
func (m *Model) Step(step agent.Transition) error {
	if err := m.CheckStep(step); err != nil {
		return err
	}
	a, target := m.Agent(), step.Reward
	before, err := a.Values(step.State)
	if err == nil {
		err = a.Learn(step)
	}
	if err != nil {
		return err
	}
	if !step.End {
		after, err := a.Values(step.Next)
		if err != nil {
			return err
		}
		target += float64(a.Settings().Discount * slices.Max(after))
	}
	m.Record([]float64{target}, before[step.Action:])
	return nil
}

// actor shows an agent as a learner, so that all which looks at a model serves for it too.
// It predicts the best action's value, and has the fields of all the agent's learners.
type actor struct {
	*agent.Agent
	world    string
	fromZero bool
}

// state turns a learner's inputs back into a state.
func (l *actor) state(x []float64) []float64 {
	state := slices.Clone(x)
	for i, v := range l.Task().State[:min(len(x), len(l.Task().State))] {
		if !l.fromZero {
			state[i] = (state[i] + 1) / 2
		}
		state[i] = v.Low + float64(state[i]*(v.High-v.Low))
	}
	return state
}

func (l *actor) Learn([]float64, float64) (float64, error) { return 0, ErrActs }

func (l *actor) Narrate([]float64, float64, learner.Units) (float64, []learner.Stage, error) {
	return 0, nil, ErrActs
}

// Predict gives a state's value. It is covered where the greedy action's first learner covers it.
func (l *actor) Predict(x []float64) (learner.Prediction, error) {
	state := l.state(x)
	values, err := l.Values(state)
	if err != nil {
		return learner.Prediction{}, err
	}
	best := slices.Index(values, slices.Max(values))
	p, err := l.Learners(best)[0].Predict(l.Inputs(state))
	if p.Value = values[best]; l.Settings().Method == agent.Values {
		p.Confidence *= l.Units(0).Scale
	} else { // no learner knows how wrong a plan is
		p.Confidence = math.Inf(1)
	}
	return p, err
}

// size is the number of the agent's learners.
func (l *actor) size() int { return l.Task().Actions * len(l.Learners(0)) }

// part gives one of them, with its units.
func (l *actor) part(k int) (learner.Learner, learner.Units) {
	each := len(l.Learners(0))
	return l.Learners(k / each)[k%each].(learner.Learner), l.Units(k % each)
}

// FieldsOf gives the fields of one of an agent's learners: an action's ith. If some is not nil, it chooses among them.
func (m *Model) FieldsOf(action, i int, some func(learner.Learner) iter.Seq[*learner.Field]) iter.Seq[*learner.Field] {
	l := m.actor()
	if some == nil {
		some = learner.Learner.Fields
	}
	return l.fieldsOf(action*len(l.Learners(0))+i, some)
}

func (l *actor) Summary() (all learner.Summary) {
	for k := range l.size() {
		part, _ := l.part(k)
		s := part.Summary()
		all.Fields += s.Fields
		all.Volume += s.Volume / float64(l.size())
		all.Projections += s.Projections / float64(l.size())
	}
	return all
}

func (l *actor) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		for k := range l.size() {
			for f := range l.fieldsOf(k, learner.Learner.Fields) {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// fieldsOf gives a field of the kth learner the ID own·size + k, and its Error in the user's units.
func (l *actor) fieldsOf(k int, some func(learner.Learner) iter.Seq[*learner.Field]) iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		var f learner.Field
		part, units := l.part(k)
		for own := range some(part) {
			f = *own
			if f.ID, f.Error = own.ID*l.size()+k, own.Error*units.Scale; !yield(&f) {
				return
			}
		}
	}
}

// Explain lists the votes for the best action's value. A planner's values come from no field.
func (l *actor) Explain(x []float64) ([]learner.Vote, error) {
	state := l.state(x)
	values, err := l.Values(state)
	if err != nil || l.Settings().Method == agent.Plan {
		return nil, err
	}
	best := slices.Index(values, slices.Max(values))
	part, units := l.part(best)
	votes, err := part.Explain(l.Inputs(state))
	for i, v := range votes {
		votes[i].Field, votes[i].Value = v.Field*l.size()+best, units.Offset+float64(units.Scale*v.Value)
	}
	return votes, err
}

func (l *actor) PredictField(id int, x []float64) (float64, bool) {
	part, units := l.part(max(id, 0) % l.size())
	y, found := part.PredictField(id/l.size(), x)
	return units.Offset + float64(units.Scale*y), found
}

func (l *actor) Clone() learner.Learner {
	twin := *l
	twin.Agent, _ = l.Agent.Clone() // its learners all have a method Clone
	return &twin
}

type savedActor struct {
	World string          `json:"world,omitempty"`
	Agent json.RawMessage `json:"agent"`
}

func (l *actor) MarshalJSON() ([]byte, error)   { return l.wrap(l.Agent.MarshalJSON()) }
func (l *actor) MarshalFrozen() ([]byte, error) { return l.wrap(l.Agent.MarshalFrozen()) }

func (l *actor) wrap(state []byte, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return json.Marshal(savedActor{l.world, state})
}

func loadActor(kind *kinds.Kind, state []byte) (learner.Learner, error) {
	var s savedActor
	if err := json.Unmarshal(state, &s); err != nil {
		return nil, Damaged(err)
	}
	var ends func([]float64) bool
	w := world.Named(s.World)
	if w != nil {
		ends = w.Ends
	} else if s.World != "" {
		return nil, Damaged(fmt.Errorf("there is no world %s", words.Quote(s.World)))
	}
	a, err := agent.Load(s.Agent, func(state []byte) (learner.Regressor, error) { return kind.Load(state) }, ends)
	if err != nil {
		return nil, err
	}
	if w != nil && !Suits(a, w) {
		return nil, Damaged(errors.New("its agent does not fit its world"))
	}
	return &actor{a, s.World, kind.Sees == kinds.FromZero}, nil
}

// Suits reports whether an agent has a world's numbers of state variables and of actions.
func Suits(a *agent.Agent, w *world.World) bool {
	return len(a.Task().State) == len(w.State) && a.Task().Actions == len(w.Actions)
}
