package lwpr

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/fallback"
	"fieldlab/sim/internal/rest"
	"fieldlab/sim/learner"
)

// saved is a learner's whole state.
type saved struct {
	Inputs        int             `json:"inputs"`
	Settings      Settings        `json:"settings"`
	LastID        int             `json:"lastID"`
	Samples       int             `json:"samples,omitempty"`
	LargestOutput float64         `json:"largestOutput"`
	Frozen        bool            `json:"frozen,omitempty"`
	Failure       string          `json:"failure,omitempty"`
	Rest          rest.Detector   `json:"rest,omitzero"`
	Plane         *fallback.Plane `json:"plane,omitempty"`
	Fields        []*field        `json:"fields"`
}

// MarshalJSON writes the whole state, for Load.
func (l *Learner) MarshalJSON() ([]byte, error) {
	fields := append([]*field{}, l.fields...) // never null
	return json.Marshal(saved{l.shape.inputs, l.settings, l.lastID, l.samples, l.largestOutput, l.frozen, l.failure, l.rest, l.plane, fields})
}

// MarshalFrozen leaves out the latest inputs, which only learning needs.
func (l *Learner) MarshalFrozen() ([]byte, error) {
	c := *l
	c.frozen, c.rest = true, rest.Detector{}
	return c.MarshalJSON()
}

// Load reads what MarshalJSON or MarshalFrozen wrote. It refuses anything else with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) { return check.Load(data, restore) }

// largestCount keeps IDs and experience far from overflow.
const largestCount = math.MaxInt / 2

func restore(s *saved) (*Learner, error) {
	l, err := New(s.Inputs, s.Settings)
	switch {
	case err != nil:
		return nil, err
	case s.Fields == nil:
		return nil, errors.New("it has no list of fields")
	case s.LastID < 0 || s.LastID > largestCount || s.Samples < 0 || s.Samples > largestCount || s.LargestOutput < 0:
		return nil, errors.New("its lastID, samples or largestOutput is out of range")
	case s.Settings.FieldLimit > 0 && len(s.Fields) > s.Settings.FieldLimit:
		return nil, fmt.Errorf("it has %d fields, and a limit of %d", len(s.Fields), s.Settings.FieldLimit)
	}
	l.lastID, l.samples, l.largestOutput, l.failure, l.rest = s.LastID, s.Samples, s.LargestOutput, s.Failure, s.Rest

	taken := make(map[int]bool, len(s.Fields))
	for i, f := range s.Fields {
		if f == nil || f.ID < 1 || f.ID > s.LastID || taken[f.ID] {
			return nil, fmt.Errorf("field %d has no ID of its own, from 1 to lastID", i+1)
		}
		taken[f.ID] = true
		if err := l.checkField(f); err != nil {
			return nil, fmt.Errorf("field %d: %w", i+1, err)
		}
	}
	l.plane, l.frozen = s.Plane, s.Frozen
	l.insertCopies(s.Fields)
	return l, cmp.Or(s.Rest.Check(s.Inputs), s.Plane.Check(s.Settings.Fallback, s.Inputs))
}

// checkField checks lengths and ranges. JSON itself has only finite numbers.
func (l *Learner) checkField(f *field) error {
	n, entries, metaEntries := l.shape.inputs, len(l.initialFactor), 0
	if l.settings.Meta {
		metaEntries = entries
	}
	switch {
	case len(f.Centre) != n:
		return fmt.Errorf("its centre has %d numbers, not %d", len(f.Centre), n)
	case !haveLength(entries, f.Factor, f.StepSizes) || !haveLength(metaEntries, f.LogStepSizes, f.StepMemory):
		return errors.New("its factor or step sizes have the wrong length")
	case vector.Dot(f.Factor, f.Factor) > 2*runawaySize:
		return errors.New("its factor is too large")
	case f.Experience < 0 || f.Experience > largestCount || f.Latest < 0 || f.Latest > l.samples:
		return errors.New("its experience is out of range")
	}
	for _, stepSize := range f.StepSizes {
		if stepSize < 0 {
			return errors.New("it has a negative step size")
		}
	}
	if (f.RLS != nil) != (l.settings.Update == learner.RLS) || (f.RLS != nil && f.PLS.Projections != nil) {
		return fmt.Errorf("its local model does not suit the update %s", l.settings.Update)
	}
	if f.RLS != nil {
		return f.RLS.check(n)
	}
	return f.PLS.check(n)
}

func (m *pls) check(n int) error {
	if count := len(m.Projections); count < min(2, n) || count > n {
		return fmt.Errorf("it has %d projections for %d inputs", count, n)
	}
	for k := range m.Projections {
		p := &m.Projections[k]
		if !haveLength(n, m.MeanInput, p.Direction, p.Loading, p.InputTarget, p.InputScore) {
			return fmt.Errorf("its mean input, or a vector of projection %d, does not have %d numbers", k+1, n)
		}
		if p.ScoreSquare <= 0 || m.FittedSum < 0 || !p.valid() {
			return fmt.Errorf("the sums of projection %d are out of range", k+1)
		}
	}
	return nil
}

func (m *rls) check(n int) error {
	if !haveLength(n+1, m.Weights, m.TraceA) || !haveLength((n+1)*(n+1), m.Covariance, m.TraceB) {
		return errors.New("its weights, covariance or traces have the wrong length")
	}
	if m.FittedSum < 0 || !m.valid() {
		return errors.New("its sums are out of range")
	}
	return nil
}

func (t *runningSums) valid() bool {
	const rounding = 1e-6
	return t.WeightSum > 0 && t.LeaveOutSum >= 0 && t.Seen >= 0 && t.Forgetting >= 0 && t.Forgetting <= 1+rounding
}

func haveLength(n int, vectors ...[]float64) bool {
	for _, v := range vectors {
		if len(v) != n {
			return false
		}
	}
	return true
}
