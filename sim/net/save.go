package net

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

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	c := &Learner{l.state, newNetwork(l.Inputs, l.Settings, l.Settings.Batch), make([]float64, len(l.gradient))}
	for _, numbers := range []*[]float64{&c.Weights, &c.Averaged, &c.Adam.Mean, &c.Adam.Square, &c.Waiting, &c.Buffer.Samples} {
		*numbers = slices.Clone(*numbers)
	}
	c.Rest = l.Rest.Clone()
	return c
}

// MarshalJSON writes the whole state, for Load to read.
func (l *Learner) MarshalJSON() ([]byte, error) { return json.Marshal(&l.state) }

// MarshalFrozen keeps the averaged weights, and no sample: neither the replay buffer nor the waiting batch.
func (l *Learner) MarshalFrozen() ([]byte, error) {
	s := l.state
	s.Frozen, s.Weights, s.Adam, s.Waiting, s.Buffer = true, nil, adam{Steps: s.Adam.Steps}, nil, store.Store{}
	s.Rest = rest.Detector{}
	return json.Marshal(&s)
}

// Load reads what MarshalJSON or MarshalFrozen wrote. Anything else is refused with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) { return check.Load(data, restore) }

func restore(s *state) (*Learner, error) {
	l, err := New(s.Inputs, s.Settings, s.Seed)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(l.Buffer.Set(&s.Buffer), s.Rest.Check(s.Inputs)); err != nil {
		return nil, err
	}
	if s.Frozen {
		s.Weights, s.Adam.Mean, s.Adam.Square = l.Weights, l.Adam.Mean, l.Adam.Square // never used
	}
	// No weight gets this far in steps of Adam's size, and no answer overflows before.
	const largestWeight = 1e20
	switch size := l.network.size; {
	case len(s.Weights) != size || len(s.Averaged) != size || len(s.Adam.Mean) != size || len(s.Adam.Square) != size:
		return nil, errors.New("its weights do not fit its layers")
	case s.Samples < 0 || s.Samples > math.MaxInt/64 || !s.Frozen && len(s.Waiting) != s.Samples%s.Settings.Batch*(s.Inputs+1),
		s.Adam.Steps != s.Samples/s.Settings.Batch*(1+l.replayBatches()):
		return nil, errors.New("its count of samples does not fit its batches")
	case min(slices.Min(s.Adam.Square), s.Outputs.Variance, s.SquaredError) < 0:
		return nil, errors.New("it has a negative mean square")
	case !check.Within(largestWeight, slices.Concat(s.Weights, s.Averaged)...) || !check.Within(check.Largest, append(s.Waiting, s.Outputs.Mean, s.Outputs.deviation()/2)...):
		return nil, errors.New("its weights or its samples are too large")
	}
	for i, mean := range s.Adam.Mean {
		if mean*mean > 1e4*s.Adam.Square[i] {
			return nil, errors.New("its mean gradients do not fit their squares")
		}
	}
	s.Buffer, s.Waiting = l.Buffer, append(l.Waiting, s.Waiting...)
	l.state = *s
	return l, nil
}
