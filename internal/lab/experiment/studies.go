package experiment

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
)

// Studies ask for more runs than the lanes' own, and change none of those.
type Studies struct {
	Fair  bool
	sweep string
}

func (e *Experiment) studyRows() setting.Rows {
	return setting.Rows{
		{
			Key: "fair", Field: setting.Switch(&e.Studies.Fair),
			Check: func() error {
				if tuned, _ := e.FairPair(); e.Studies.Fair && tuned == nil {
					return errors.New("a fair comparison needs an XCSF lane and one more lane")
				}
				return nil
			},
			Label: "Fair comparison", Help: "First searches the first XCSF lane's pop until it ends with as many fields as the other lane, within 5% (§3 of Stalph et al.).",
		},
		{
			Key: "sweep", Field: setting.Text(&e.Studies.sweep, "a key, or a key with its values, such as a.pop:500,1000,2000"),
			Check: func() (err error) {
				if e.Studies.sweep != "" {
					e.Sweep, err = e.readSweep(e.Studies.sweep)
				}
				return err
			},
			Label: "Sweep", Help: "Also runs each of several values of one setting, and plots the error against the number of fields.",
		},
	}.Cosmetic()
}

const maxSweep = 20

// Sweep is a setting with the values to try.
type Sweep struct {
	Key    string
	Values []string
	// Lanes are those that the setting bears on.
	Lanes []*Lane
}

// FairPair gives the lane whose limit a fair comparison searches, and the lane
// that it is to match: another learner if there is one. Both are nil if there is
// no such pair.
func (e *Experiment) FairPair() (tuned, rival *Lane) {
	first := slices.IndexFunc(e.Lanes, func(l *Lane) bool { return l.Kind.Adjustable })
	if first < 0 || len(e.Lanes) < 2 {
		return nil, nil
	}
	others := slices.Delete(slices.Clone(e.Lanes), first, first+1)
	return e.Lanes[first], others[max(0, slices.IndexFunc(others, func(l *Lane) bool { return l.Kind != e.Lanes[first].Kind }))]
}

func (e *Experiment) readSweep(text string) (*Sweep, error) {
	key, list, listed := strings.Cut(text, ":")
	sweep, s := &Sweep{Key: key, Lanes: e.Lanes}, e.Settings.Find(key)
	if id, own, _ := strings.Cut(key, "."); e.Lane(id) != nil {
		lane := e.Lane(id)
		sweep.Lanes, s = []*Lane{lane}, lane.Settings.Find(own)
	}
	if s == nil || !s.Sweepable() {
		return nil, fmt.Errorf("%s is not a number or a choice that changes a run; try one such as a.pop or noise", words.Quote(key))
	}
	wanted := usualValues(s)
	if listed {
		wanted = strings.Split(list, ",")
	}
	if len(wanted) > maxSweep {
		return nil, fmt.Errorf("a sweep takes %d values at most", maxSweep)
	}
	for _, item := range wanted {
		value, err := s.Try(item)
		if err != nil {
			return nil, fmt.Errorf("%s=%s: %w", key, words.Shorten(item), err)
		}
		sweep.Values = append(sweep.Values, value)
	}
	return sweep, nil
}

// usualValues are a setting's options, or six steps along its slider.
func usualValues(s *setting.Setting) (values []string) {
	const steps = 5
	switch s.Kind {
	case setting.KindSwitch:
		return []string{"0", "1"}
	case setting.KindChoice:
		for _, o := range s.Offered() {
			values = append(values, o.Value)
		}
		return values
	}
	for i := range steps + 1 {
		share, low, high := float64(i)/steps, s.Slider.Min, s.Slider.Max
		value := low + share*(high-low)
		if s.Slider.Log {
			value = low * math.Pow(high/low, share)
		}
		if s.Kind == setting.KindInt {
			value = math.Round(value)
		}
		values = append(values, words.Rounded(value, 2))
	}
	return slices.Compact(values)
}
