package experiment

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/setting"
)

// studySettings ask for more runs than the lanes' own, and change none of those.
var studySettings = cosmetic(
	&setting.Setting{
		Key: "fair", Kind: setting.Switch, Default: "0",
		Label: "Fair comparison", Help: "First searches the first XCSF lane's pop until it ends with as many fields as the other lane, within 5% (§3 of Stalph et al.).",
	},
	&setting.Setting{
		Key: "sweep", Kind: setting.Text, Form: "a key, or a key with its values, such as a.pop:500,1000,2000",
		Label: "Sweep", Help: "Also runs each of several values of one setting, and plots the error against the number of fields.",
	},
)

const maxSweep = 20

// Sweep is a setting with the values to try.
type Sweep struct {
	Key    string
	Values []string
	// Lanes are those that the setting bears on.
	Lanes []*Lane
}

// readStudies reads the studies, and checks them against the lanes.
func (p *pass) readStudies() {
	p.readAll(studySettings, "", p.Values)
	refuse := func(key string, cause error) {
		p.Faults = append(p.Faults, Fault{key, p.Values[key], cause})
		p.Link, p.Values[key] = p.Link.Without(key), find(studySettings, key).Default
	}
	if tuned, _ := p.FairPair(); p.Values.On("fair") && tuned == nil {
		refuse("fair", errors.New("a fair comparison needs an XCSF lane and one more lane"))
	}
	if text := p.Values["sweep"]; text != "" {
		var err error
		if p.Sweep, err = p.readSweep(text); err != nil {
			refuse("sweep", err)
		}
	}
}

// FairPair gives the lane whose limit a fair comparison searches, and the lane
// that it is to match: another learner if there is one. Both are nil if there is
// no such pair.
func (e *Experiment) FairPair() (tuned, rival *Lane) {
	first := slices.IndexFunc(e.Lanes, func(l *Lane) bool { return l.Kind == xcsfKind })
	if first < 0 || len(e.Lanes) < 2 {
		return nil, nil
	}
	others := slices.Delete(slices.Clone(e.Lanes), first, first+1)
	return e.Lanes[first], others[max(0, slices.IndexFunc(others, func(l *Lane) bool { return l.Kind != xcsfKind }))]
}

// Sweepable reports whether a sweep of a setting makes sense.
func Sweepable(s *setting.Setting) bool {
	return s.Group != "" && !s.Cosmetic && s.Kind != setting.Text && s.Key != "runs" && s.Key != "seed"
}

func (e *Experiment) readSweep(text string) (*Sweep, error) {
	key, list, listed := strings.Cut(text, ":")
	sweep, s, values := &Sweep{Key: key, Lanes: e.Lanes}, find(Settings(), key), e.Values
	if id, own, _ := strings.Cut(key, "."); e.Lane(id) != nil {
		lane := e.Lane(id)
		sweep.Lanes, s, values = []*Lane{lane}, find(lane.Kind.Settings, own), lane.Values
	}
	if s == nil || !Sweepable(s) {
		return nil, fmt.Errorf("%s is not a number or a choice that changes a run; try one such as a.pop or noise", setting.Quote(key))
	}
	wanted := usualValues(s, values)
	if listed {
		wanted = strings.Split(list, ",")
	}
	if len(wanted) > maxSweep {
		return nil, fmt.Errorf("a sweep takes %d values at most", maxSweep)
	}
	for _, item := range wanted {
		value, err := s.Parse(item, values)
		if err != nil {
			return nil, fmt.Errorf("%s=%s: %w", key, setting.Shorten(item), err)
		}
		sweep.Values = append(sweep.Values, value)
	}
	return sweep, nil
}

// usualValues are a setting's options, or six steps along its slider.
func usualValues(s *setting.Setting, v setting.Values) (values []string) {
	const steps = 5
	switch s.Kind {
	case setting.Switch:
		return []string{"0", "1"}
	case setting.Choice:
		for _, o := range s.Offered(v) {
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
		if s.Kind == setting.Int {
			value = math.Round(value)
		}
		values = append(values, setting.Round(value, 2))
	}
	return slices.Compact(values)
}
