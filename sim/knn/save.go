package knn

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/rest"
	"fieldlab/sim/internal/store"
	"fieldlab/sim/learner"
)

// saved is the whole state of a Learner.
type saved struct {
	Settings     Settings      `json:"settings"`
	Inputs       int           `json:"inputs"`
	Seed         uint64        `json:"seed"`
	Samples      int           `json:"samples"`
	Reach        float64       `json:"reach"`
	SquaredError float64       `json:"squaredError"`
	IDs          []int         `json:"ids,omitempty"`
	Store        store.Store   `json:"store"`
	Rest         rest.Detector `json:"rest,omitzero"`
}

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	c := *l
	c.rest = l.rest.Clone()
	c.store.Samples, c.ids, c.tree = slices.Clone(l.store.Samples), slices.Clone(l.ids), l.tree.clone(&c)
	return &c
}

// MarshalJSON writes the whole state, for Load to read.
func (l *Learner) MarshalJSON() ([]byte, error) {
	return json.Marshal(saved{l.settings, l.inputs, l.seed, l.samples, l.reach, l.squaredError, l.ids, l.store, l.rest})
}

// Load reads what MarshalJSON wrote. Anything else is refused with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) { return check.Load(data, restore) }

func restore(s *saved) (*Learner, error) {
	l, err := New(s.Inputs, s.Settings, s.Seed)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(l.store.Set(&s.Store), s.Rest.Check(s.Inputs)); err != nil {
		return nil, err
	}
	ids := slices.Compact(slices.Sorted(slices.Values(s.IDs)))
	switch n := l.store.Len(); {
	case s.Samples < s.Store.Offered || s.Samples > math.MaxInt/2 || s.Store.Offered > 0 && n == 0:
		return nil, errors.New("its count of samples does not fit those that it stores")
	case len(s.IDs) != n || len(ids) != n || n > 0 && (ids[0] < 1 || ids[n-1] > s.Samples):
		return nil, errors.New("its stored samples do not each have a number of their own")
	case s.Reach < 0 || s.SquaredError < 0 || !check.Within(1e120, s.Reach, s.SquaredError):
		return nil, errors.New("its reach or its error is negative or too large")
	}
	l.samples, l.reach, l.squaredError, l.ids, l.rest = s.Samples, s.Reach, s.SquaredError, s.IDs, s.Rest
	l.tree.next, l.tree.size = newTree(l), len(l.ids)
	l.tree.build(len(l.ids))
	return l, nil
}
