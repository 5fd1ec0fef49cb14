package forest

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"fieldlab/sim/internal/cells"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	s := l.state
	s.Store, s.Trees = l.Store.Clone(), nil
	for _, tree := range l.Trees {
		s.Trees = append(s.Trees, tree.Clone())
	}
	twin := from(s)
	twin.lastWork = l.lastWork
	return twin
}

// MarshalJSON writes the whole state, for Load to read. It holds the samples in store.
func (l *Learner) MarshalJSON() ([]byte, error) {
	return json.Marshal(l.state)
}

// MarshalFrozen leaves out the store and the cells' sums.
func (l *Learner) MarshalFrozen() ([]byte, error) {
	s := l.state
	s.Store, s.Trees, s.Next, s.Frozen = cells.Store{}, nil, nil, true
	for _, tree := range l.Trees {
		s.Trees = append(s.Trees, l.grower.Freeze(tree, l.Calibration.Mix))
	}
	return json.Marshal(s)
}

// Load reads what MarshalJSON or MarshalFrozen wrote. Anything else is refused with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) {
	return check.Load(data, func(s *state) (*Learner, error) {
		if err := s.Settings.validate(s.Inputs); err != nil {
			return nil, err
		}
		l := from(*s)
		return l, l.check()
	})
}

func (l *Learner) check() error {
	const largest = 1e52
	r, store, n, cellLimit := l.Calibration, &l.Store, l.Next, l.Settings.CellLimit/l.Settings.trees()
	uncountable := func(n int) bool { return n < 0 || n > cells.MostCounted }
	switch {
	case slices.ContainsFunc([]int{l.Samples, l.Grown, l.Due, l.LastID, l.Settled, l.Validated}, uncountable):
		return errors.New("a count is out of range")
	case len(l.Trees) != min(l.Grown, l.Settings.trees()) || (l.Grown == 0) != (l.Samples == 0):
		return fmt.Errorf("%d trees do not fit its settings and its counts", len(l.Trees))
	case l.Samples == 0 && l.Due+l.Settled+store.Offered > 0:
		return errors.New("it has grown from no samples")
	case l.Low > l.High || max(-l.Low, l.High) > largest:
		return errors.New("the range of the outputs is upside down or too wide")
	case min(r.Mix, r.Variance, r.Usual, r.Factor) < 0 || r.Mix > 1 || max(r.Usual, r.Factor, r.Variance, math.Abs(r.Covariance)) > largest:
		return errors.New("its calibration is out of range")
	}
	for i, tree := range l.Trees {
		if err := l.grower.Restore(tree, cellLimit, l.Frozen); err != nil {
			return fmt.Errorf("tree %d: %w", i+1, err)
		}
		for _, other := range l.Trees[:i] {
			if tree.FirstID < other.FirstID+other.Size() && other.FirstID < tree.FirstID+tree.Size() {
				return fmt.Errorf("tree %d has the IDs of another's cells", i+1)
			}
		}
		if tree.FirstID < 1 || tree.FirstID > l.LastID-tree.Size()+1 {
			return fmt.Errorf("the IDs of tree %d are out of range", i+1)
		}
	}
	if n != nil && (l.Grown == 0 || uncountable(n.Begun) || uncountable(n.Ready) || n.Rows < 1 || n.Rows > store.Size() || n.Cells > cellLimit || n.Mix < 0 || n.Mix > 1) {
		return errors.New("its next tree does not fit its store or its settings")
	}
	return store.Check()
}
