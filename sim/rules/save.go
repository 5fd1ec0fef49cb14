package rules

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"fieldlab/sim/internal/cells"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	twin := from(l.state)
	twin.Store, twin.lastWork = l.Store.Clone(), l.lastWork
	return twin
}

// MarshalJSON writes the whole state, for Load to read. It holds the samples in store.
func (l *Learner) MarshalJSON() ([]byte, error) { return json.Marshal(l.state) }

// MarshalFrozen leaves out the store.
func (l *Learner) MarshalFrozen() ([]byte, error) {
	s := l.state
	s.Store, s.Next, s.Frozen = cells.Store{}, nil, true
	return json.Marshal(s)
}

// Load reads what MarshalJSON or MarshalFrozen wrote. Anything else is refused with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) {
	return check.Load(data, func(s *state) (*Learner, error) {
		if err := cmp.Or(s.Settings.validate(s.Inputs), checkUnits(s.Columns, s.Output, s.Inputs)); err != nil {
			return nil, err
		}
		l := from(*s)
		return l, cmp.Or(l.Store.Check(), l.check())
	})
}

func checkUnits(columns []learner.Column, output learner.Units, inputs int) error {
	bad := func(u learner.Units) bool {
		return !(u.Scale >= 1/largest) || !check.Within(largest, u.Offset, u.Scale)
	}
	for i, c := range columns {
		if c.Levels < 0 || len(c.Units) != c.Width() || slices.ContainsFunc(c.Units, bad) {
			return fmt.Errorf("column %d needs a scale from 1e-100 to 1e100 for each of its inputs", i+1)
		}
	}
	if _, count := placed(columns); count != inputs {
		return fmt.Errorf("the columns make %d inputs, and the learner takes %d", count, inputs)
	}
	if bad(output) {
		return errors.New("the output needs a scale from 1e-100 to 1e100")
	}
	return nil
}

func (l *Learner) check() error {
	uncountable := func(n int) bool { return n < 0 || n > cells.MostCounted }
	switch n := l.Next; {
	case slices.ContainsFunc([]int{l.Samples, l.LastID, l.Due}, uncountable):
		return errors.New("a count is out of range")
	case len(l.List) > l.Settings.RuleLimit || (len(l.List) == 0) != (l.Samples == 0):
		return fmt.Errorf("%d rules do not fit its settings and its counts", len(l.List))
	case n != nil && (n.Rows < 1 || n.Rows > l.Store.Size() || uncountable(n.Begun) || uncountable(n.Ready)):
		return errors.New("its next search does not fit its store")
	}
	for row := range slices.Chunk(l.Store.Rows, l.Inputs+1) {
		if !l.isOutput(row[len(row)-1]) {
			return errors.New("a stored sample is of no class")
		}
	}
	for i, r := range l.List {
		if r.ID != l.LastID-len(l.List)+i+1 || r.ID < 1 || !l.sound(&r) {
			return fmt.Errorf("rule %d does not fit its columns, or has a number that is out of range", i+1)
		}
	}
	return nil
}

func (l *Learner) sound(r *Rule) bool {
	known := func(column int) bool { return column >= 0 && column < len(l.columns) }
	for _, test := range r.If {
		if !known(test.Column) || (l.columns[test.Column].Levels > 0) != (len(test.In) > 0) {
			return false
		}
	}
	for _, t := range r.Slopes {
		if !known(t.Column) || l.columns[t.Column].Levels > 0 || !check.Within(largest, t.Slope) {
			return false
		}
	}
	return len(r.Means) == l.Inputs && len(r.Deviations) == l.Inputs && len(r.Probabilities) == l.Settings.Classes &&
		r.Rows > 0 && r.Error >= 0 && r.Least <= r.Most && check.Within(largest*largest, r.Least, r.Most, r.Error) && check.Within(largest, r.Deviations...) &&
		(l.Settings.Classes == 0 || r.Least == r.Constant && r.Most == r.Constant && l.isOutput(toLearner(l.Output, r.Constant)))
}
