package experiment

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
)

const maxSweep = 20

// Sweep is a setting with the values to try.
type Sweep struct {
	// Key is the experiment's (noise), one lane's (a.pop), or that of every lane that has it (pop).
	Key    string
	Values []string
	// Lanes are those that the setting bears on.
	Lanes []*Lane
	// Row declares the setting; for several lanes, in the first.
	Row *setting.Setting
	// Keys are those of a link that take each value.
	Keys []string
	rows setting.Rows
}

// Changes put one of the values in a link.
func (s *Sweep) Changes(value string) (changes link.Pairs) {
	for _, key := range s.Keys {
		changes = append(changes, link.Pair{Key: key, Value: value})
	}
	return changes
}

// sweeps reports whether a lane's setting may vary along the sweep: as the swept
// one, or as a default that follows the problem.
func (e *Experiment) sweeps(s *setting.Setting) bool {
	if e.Sweep == nil {
		return false
	}
	adapts := e.Sweep.Key == "dims" || e.Facts.Adapted() && e.Settings.Find(e.Sweep.Key) != nil
	return slices.Contains(e.Sweep.rows, s) || adapts && !s.Given() && s.Derived != ""
}

func (e *Experiment) readSweep(text string) (*Sweep, error) {
	key, list, listed := strings.Cut(text, ":")
	sweep, rows := e.aim(key)
	if len(rows) == 0 || !rows[0].Sweepable() {
		return nil, fmt.Errorf("%s cannot be swept; name a number or a choice, then a colon and its values, as in a.pop:50,100 or noise:0,0.1", words.Quote(key))
	}
	sweep.Row, sweep.rows = rows[0], rows
	try := func(item string) (value string, err error) {
		for i, s := range rows {
			if value, err = s.Try(item); err != nil {
				return "", fmt.Errorf("%s=%s: %w", sweep.Keys[i], words.Shorten(item), err)
			}
		}
		return value, nil
	}
	wanted := strings.Split(list, ",")
	if !listed {
		// Of the usual values, those that every lane takes. If none, the first tells why.
		wanted = usualValues(sweep.Row)
		if shared := slices.DeleteFunc(slices.Clone(wanted), func(item string) bool { _, err := try(item); return err != nil }); len(shared) > 0 {
			wanted = shared
		}
	}
	if len(wanted) > maxSweep {
		return nil, fmt.Errorf("a sweep takes %d values at most", maxSweep)
	}
	for _, item := range wanted {
		value, err := try(item)
		if err != nil {
			return nil, err
		}
		if slices.Contains(sweep.Values, value) {
			return nil, fmt.Errorf("it has the value %s twice", value)
		}
		sweep.Values = append(sweep.Values, value)
	}
	return sweep, nil
}

// aim finds the lanes that a key bears on, and the row of each of the sweep's Keys.
func (e *Experiment) aim(key string) (sweep *Sweep, rows setting.Rows) {
	if s := e.Settings.Find(key); s != nil {
		return &Sweep{Key: key, Keys: []string{key}, Lanes: e.Lanes}, setting.Rows{s}
	}
	sweep = &Sweep{Key: key}
	for _, lane := range e.Lanes {
		own, named := strings.CutPrefix(key, lane.ID+".")
		if s := lane.Settings.Find(own); s != nil && (named || s.Needs.Met()) {
			sweep.Lanes, sweep.Keys, rows = append(sweep.Lanes, lane), append(sweep.Keys, lane.ID+"."+own), append(rows, s)
		}
	}
	return sweep, rows
}

// SharedSweeps lists the settings that can be swept in several lanes at once.
func (e *Experiment) SharedSweeps() (shared setting.Rows) {
	for _, lane := range e.Lanes {
		for _, s := range lane.Settings {
			if sweep, err := e.readSweep(s.Key); err == nil && sweep.Row == s && len(sweep.Keys) > 1 && len(sweep.Values) > 1 {
				shared = append(shared, s)
			}
		}
	}
	return shared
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
		value := low + float64(share*(high-low))
		if s.Slider.Log {
			value = low * portable.Pow(high/low, share)
		}
		if s.Kind == setting.KindInt {
			value = math.Round(value)
		}
		values = append(values, words.Rounded(value, 2))
	}
	return slices.Compact(values)
}
