package tiles

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// saved is the whole state of a Learner.
type saved struct {
	Settings     Settings `json:"settings"`
	Inputs       int      `json:"inputs"`
	Seed         uint64   `json:"seed"`
	Samples      int      `json:"samples"`
	SquaredError float64  `json:"squaredError"`
	Tiles        []tile   `json:"tiles,omitempty"`
}

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	twin := *l
	twin.tiles, twin.place, twin.active, twin.missing = slices.Clone(l.tiles), maps.Clone(l.place), nil, nil
	return &twin
}

// MarshalJSON writes the whole state, for Load to read.
func (l *Learner) MarshalJSON() ([]byte, error) {
	return json.Marshal(saved{l.settings, l.inputs, l.seed, l.samples, l.squaredError, l.tiles})
}

// Load reads what MarshalJSON wrote. Anything else is refused with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) { return check.Load(data, restore) }

func restore(s *saved) (*Learner, error) {
	l, err := New(s.Inputs, s.Settings, s.Seed)
	if err != nil {
		return nil, err
	}
	if s.Samples < 0 || s.Samples > math.MaxInt/2 || s.SquaredError < 0 || s.SquaredError > 1e130 || len(s.Tiles) > s.Settings.TileLimit {
		return nil, errors.New("its count of samples, its error or its number of tiles is out of range")
	}
	for place, t := range s.Tiles {
		if _, twice := l.place[t.Key]; twice || t.Key < 0 || t.Key >= len(l.tilings)*l.keysPerTiling() {
			return nil, errors.New("its tiles do not each have a place of their own in its tilings")
		}
		if t.Error < 0 || t.Experience < 1 || t.Experience > s.Samples || !check.Within(1e60, t.Weight, t.Error) {
			return nil, errors.New("a tile's weight, error or experience is out of range")
		}
		l.place[t.Key] = place
	}
	l.samples, l.squaredError, l.tiles = s.Samples, s.SquaredError, s.Tiles
	return l, nil
}
