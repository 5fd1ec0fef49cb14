package split

import (
	"encoding/json"
	"errors"
	"fmt"

	"fieldlab/sim/internal/cells"
	"fieldlab/sim/learner"
)

// saved is the whole state of a Learner.
type saved struct {
	cells.State
	Challenger *savedChallenger `json:"rival,omitempty"`
}

type savedChallenger struct {
	cells.State
	score
}

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	twin := &Learner{settings: l.settings, tree: l.tree.Clone()}
	if r := l.challenger; r != nil {
		twin.challenger = &challenger{r.tree.Clone(), r.score}
	}
	return twin
}

// MarshalJSON writes the whole state, for Load to read.
func (l *Learner) MarshalJSON() ([]byte, error) {
	s := saved{State: *l.tree.State()}
	if r := l.challenger; r != nil {
		s.Challenger = &savedChallenger{*r.tree.State(), r.score}
	}
	return json.Marshal(s)
}

// MarshalFrozen leaves out the candidate cuts, which are nearly all of the state.
func (l *Learner) MarshalFrozen() ([]byte, error) { return json.Marshal(l.tree.FrozenState()) }

// Load reads what MarshalJSON or MarshalFrozen wrote. Anything else is refused with
// learner.ErrDamaged.
func Load(data []byte) (*Learner, error) {
	l, err := load(data)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", learner.ErrDamaged, err)
	}
	return l, nil
}

func load(data []byte) (l *Learner, err error) {
	var s saved
	if err := json.Unmarshal(data, &s); err != nil {
		return nil, err
	}
	l = &Learner{settings: Settings(s.Settings)}
	if err := l.settings.validate(s.Inputs); err != nil {
		return nil, err
	}
	if l.tree, err = cells.Restore(&s.State); err != nil || s.Challenger == nil {
		return l, err
	}
	if r := s.Challenger; r.Settings != s.Settings || r.Frozen || r.Inputs != s.Inputs || min(r.Old, r.New) < 0 {
		return nil, errors.New("the second tree has other settings or inputs than the first, or a negative error")
	}
	l.challenger = &challenger{score: s.Challenger.score}
	if l.challenger.tree, err = cells.Restore(&s.Challenger.State); err != nil {
		return nil, fmt.Errorf("the second tree: %w", err)
	}
	return l, nil
}
