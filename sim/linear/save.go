package linear

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/plane"
	"fieldlab/sim/learner"
)

// saved is the whole state of a Learner.
type saved struct {
	Settings Settings  `json:"settings"`
	Inputs   int       `json:"inputs"`
	Samples  int       `json:"samples"`
	Fit      plane.Fit `json:"fit"`
	Known    []uint64  `json:"knownRows,omitempty"`
	Frozen   bool      `json:"frozen,omitempty"`
}

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	c := &Learner{l.settings, plane.New(l.inputs()), slices.Clone(l.weights), l.samples, maps.Clone(l.known), l.frozen}
	_ = c.fit.Set(l.fit) // a learner's own fit is valid
	return c
}

// MarshalJSON writes the whole state, for Load to read.
func (l *Learner) MarshalJSON() ([]byte, error) {
	return json.Marshal(saved{l.settings, l.inputs(), l.samples, *l.fit, slices.Sorted(maps.Keys(l.known)), l.frozen})
}

// MarshalFrozen leaves out the hashes of the rows, by which one could be recognised.
func (l *Learner) MarshalFrozen() ([]byte, error) {
	c := *l
	c.frozen, c.known = true, nil
	return c.MarshalJSON()
}

// Load reads what MarshalJSON or MarshalFrozen wrote. Anything else is refused with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) { return check.Load(data, restore) }

func restore(s *saved) (*Learner, error) {
	l, err := New(s.Inputs, s.Settings)
	if err != nil {
		return nil, err
	}
	if err := l.fit.Set(&s.Fit); err != nil {
		return nil, err
	}
	l.fit.Solve(l.weights)
	switch {
	case s.Samples < 0 || s.Samples > math.MaxInt/2 || (s.Samples > 0) != (l.fit.Weight() >= 1):
		return nil, errors.New("its count of samples does not fit its sums")
	case l.diverged() != nil:
		return nil, errors.New("its plane is too steep")
	}
	l.samples, l.frozen = s.Samples, s.Frozen
	for _, hash := range s.Known {
		l.known[hash] = struct{}{}
	}
	return l, nil
}
