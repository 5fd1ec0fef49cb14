package agent

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/knn"
	"fieldlab/sim/learner"
)

// Clone returns an independent copy that goes on exactly as a would. It fails only
// for learners that cannot be copied.
func (a *Agent) Clone() (*Agent, error) {
	learners, err := a.factory.clone(a.learners)
	if err != nil {
		return nil, err
	}
	twin := *a
	twin.learners, twin.pending, twin.visited = learners, slices.Clone(a.pending), slices.Clone(a.visited)
	twin.x, twin.values, twin.valued = slices.Clone(a.x), slices.Clone(a.values), nil
	if a.planner != nil {
		p := *a.planner
		if p.endings != nil {
			p.endings = p.endings.Clone().(*knn.Learner)
		}
		twin.planner = &p
	}
	return &twin, nil
}

// saved is the whole state of an Agent.
type saved struct {
	Task     Task          `json:"task"`
	Settings Settings      `json:"settings"`
	FromZero bool          `json:"fromZero"`
	Seed     uint64        `json:"seed"`
	Steps    int           `json:"steps"`
	Pending  []Transition  `json:"pending,omitempty"`
	Planner  *savedPlanner `json:"planner,omitempty"`
	savedModel
}

type savedModel struct {
	Rewards  span              `json:"rewards"`
	Visited  []bool            `json:"visited,omitempty"`
	Endings  json.RawMessage   `json:"endings,omitempty"`
	Learners []json.RawMessage `json:"learners"`
}

type savedPlanner struct {
	Ended   bool        `json:"ended"`
	Begun   int         `json:"begun"`
	Due     int         `json:"due"`
	Count   int         `json:"count"`
	Current *plan       `json:"current,omitempty"`
	Next    *savedModel `json:"next,omitempty"`
}

// MarshalJSON writes the whole state, for Load to read.
func (a *Agent) MarshalJSON() ([]byte, error) { return a.marshal(false) }

// MarshalFrozen writes what acting needs, without the states that it has kept to learn from.
func (a *Agent) MarshalFrozen() ([]byte, error) {
	acting := *a
	if acting.pending = nil; a.planner != nil {
		p := *a.planner
		p.next, p.endings, acting.planner = nil, newEndings(&a.task), &p
	}
	return acting.marshal(true)
}

func (a *Agent) marshal(frozen bool) (_ []byte, err error) {
	s := saved{Task: a.task, Settings: a.settings, FromZero: a.factory.FromZero, Seed: a.seed, Steps: a.steps, Pending: a.pending}
	m := model{learners: a.learners, rewards: a.rewards, visited: a.visited}
	if p := a.planner; p != nil {
		s.Planner = &savedPlanner{Ended: p.ended, Begun: p.begun, Due: p.due, Count: p.count, Current: p.current}
		m.endings = p.endings
		if p.next != nil {
			p.next.Lock()
			defer p.next.Unlock()
			s.Planner.Next = new(savedModel)
			if *s.Planner.Next, err = p.next.save(true); err != nil {
				return nil, err
			}
		}
	}
	if s.savedModel, err = m.save(frozen); err != nil {
		return nil, err
	}
	return json.Marshal(s)
}

func (m *model) save(frozen bool) (s savedModel, err error) {
	s = savedModel{Rewards: m.rewards, Visited: m.visited}
	if m.endings != nil {
		if s.Endings, err = m.endings.MarshalJSON(); err != nil {
			return s, err
		}
	}
	s.Learners, err = saveAll(m.learners, frozen)
	return s, err
}

// Load reads what MarshalJSON wrote, with the function that reads its learners. A planner that
// was told where episodes end must be told again. Anything else is refused with learner.ErrDamaged.
func Load(data []byte, load func(state []byte) (learner.Regressor, error), ends func(state []float64) bool) (*Agent, error) {
	return check.Load(data, func(s *saved) (*Agent, error) {
		s.Task.Ends = ends
		return restore(s, Learners{Load: load, FromZero: s.FromZero})
	})
}

func restore(s *saved, factory Learners) (*Agent, error) {
	a, err := blank(s.Task, s.Settings, factory, s.Seed)
	if err != nil {
		return nil, err
	}
	if s.Steps < 0 || s.Steps > math.MaxInt/4 || len(s.Pending) > s.Settings.Returns || (s.Planner == nil) != (a.planner == nil) {
		return nil, errors.New("its steps or its planner do not fit its settings")
	}
	for _, step := range s.Pending {
		if err := a.task.Check(step); err != nil {
			return nil, err
		}
	}
	m, err := a.restoreModel(&s.savedModel)
	if err != nil {
		return nil, err
	}
	if m.visited == nil && a.visited != nil {
		return nil, errors.New("it does not tell where it has been")
	}
	a.learners, a.rewards, a.visited, a.steps, a.pending = m.learners, m.rewards, m.visited, s.Steps, s.Pending
	if a.planner == nil {
		return a, nil
	}
	return a, a.restorePlanner(s.Planner, m)
}

func (a *Agent) restoreModel(s *savedModel) (m model, err error) {
	m = model{rewards: s.Rewards, visited: s.Visited}
	if !check.Within(largest, s.Rewards.Least, s.Rewards.Most) || s.Rewards.Least > s.Rewards.Most {
		return m, errors.New("its rewards have no range")
	}
	if s.Visited != nil && (a.visited == nil || len(s.Visited) != len(a.visited)) {
		return m, errors.New("its visited cells do not fit its task")
	}
	if a.planner != nil && s.Endings == nil && a.task.Ends == nil {
		return m, errors.New("it was told where episodes end, and must be told again")
	}
	if s.Endings != nil {
		if m.endings, err = knn.Load(s.Endings); err != nil {
			return m, err
		}
	}
	m.learners, err = a.factory.loadAll(s.Learners, a.task.Actions*a.perAction(), len(a.task.State))
	return m, err
}

func (a *Agent) restorePlanner(s *savedPlanner, m model) error {
	p := a.planner
	if s.Begun < 0 || s.Begun > a.steps || s.Due <= a.steps || s.Count < 0 {
		return errors.New("its planner's steps do not fit its own")
	}
	notFinite := func(v float32) bool { return !check.Within(math.MaxFloat32, float64(v)) }
	if s.Current != nil && (len(s.Current.Values) != p.grid.nodes*a.task.Actions || slices.ContainsFunc(s.Current.Values, notFinite)) {
		return errors.New("its plan does not have a finite value for each action at each node")
	}
	p.endings, p.ended = m.endings, s.Ended
	p.current, p.begun, p.due, p.count = s.Current, s.Begun, s.Due, s.Count
	if s.Next == nil {
		return nil
	}
	next, err := a.restoreModel(s.Next)
	p.next = a.newSolver(next)
	return err
}

// floats are written as base64 of their little-endian bytes, at half the length of their digits.
type floats []float32

func (f floats) MarshalText() ([]byte, error) {
	raw, err := binary.Append(nil, binary.LittleEndian, []float32(f))
	return base64.StdEncoding.AppendEncode(nil, raw), err
}

func (f *floats) UnmarshalText(text []byte) error {
	raw, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return err
	}
	*f = make(floats, len(raw)/4)
	_, err = binary.Decode(raw, binary.LittleEndian, []float32(*f))
	return err
}
