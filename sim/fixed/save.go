package fixed

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// saved is a learner's whole state.
type saved struct {
	Settings      Settings     `json:"settings"`
	Samples       int          `json:"samples,omitempty"`
	LargestOutput float64      `json:"largestOutput"`
	Diverged      bool         `json:"diverged,omitempty"`
	Classifiers   []classifier `json:"classifiers"`
}

// MarshalJSON writes the whole state, for Load. Of the Truth, it keeps only the
// moments that steepest descent needs.
func (l *Learner) MarshalJSON() ([]byte, error) {
	return json.Marshal(saved{l.settings, l.samples, l.largestOutput, l.diverged, l.classifiers})
}

// Load reads what MarshalJSON wrote. It refuses anything else with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) { return check.Load(data, restore) }

func restore(s *saved) (*Learner, error) {
	if err := s.Settings.validate(); err != nil {
		return nil, err
	}
	if len(s.Classifiers) != len(s.Settings.Intervals) {
		return nil, fmt.Errorf("it has %d classifiers for %d intervals", len(s.Classifiers), len(s.Settings.Intervals))
	}
	if s.LargestOutput < 0 || s.Samples < 0 || s.Samples > math.MaxInt/2 {
		return nil, errors.New("its largestOutput or its count of samples is out of range")
	}
	l := newLearner(s.Settings)
	l.samples, l.largestOutput, l.diverged, l.classifiers = s.Samples, s.LargestOutput, s.Diverged, s.Classifiers
	for k := range l.classifiers {
		if err := l.check(&l.classifiers[k]); err != nil {
			return nil, fmt.Errorf("classifier %d: %w", k+1, err)
		}
	}
	return l, nil
}

func (l *Learner) check(c *classifier) error {
	size := l.fitter.Size()
	switch {
	case c.Experience < 0 || c.Experience > math.MaxInt/2 || c.Model.Latest > l.samples:
		return errors.New("its experience is out of range")
	case (c.Moments != nil) != (l.settings.Local.Update == learner.Gradient):
		return errors.New("it must have moments under steepest descent, and only then")
	case c.Moments != nil && (len(c.Moments.Cross) != size || len(c.Moments.Correlation) != size*size):
		return errors.New("its moments have the wrong length")
	}
	return l.fitter.Check(&c.Model)
}
