package experiment

import (
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
)

// FreeDials are the dials of a lane's learner that the link neither sets nor sweeps.
func (e *Experiment) FreeDials(lane *Lane) []kinds.Dial {
	if lane.Kind.Dials == nil {
		return nil
	}
	taken := func(own string) bool {
		key := lane.ID + "." + own
		return e.Link.Has(key) || e.Sweep != nil && slices.Contains(e.Sweep.Keys, key)
	}
	return slices.DeleteFunc(lane.Kind.Dials(e.Facts), func(d kinds.Dial) bool {
		row := lane.Settings.Find(d.Key)
		return !row.Needs.Met() || taken(d.Key) || taken(row.Replaces)
	})
}

// Tunable reports whether tuning has anything to search.
func (e *Experiment) Tunable() bool {
	return slices.ContainsFunc(e.Lanes, func(l *Lane) bool { return len(e.FreeDials(l)) > 0 })
}

// Trial is one lane alone, as tuning may see it: without the test points of the
// first seed, and with other points to be judged on.
func (e *Experiment) Trial(lane *Lane) (*Experiment, error) {
	return e.resolver.Edit(e.Alone(lane), link.Pairs{
		{Key: "validate", Value: strconv.Itoa(e.seed)}, {Key: "samples", Value: strconv.Itoa(e.Samples())},
	})
}

// Shortened gives the changes that cut a run to a share of its length.
func (e *Experiment) Shortened(share float64) (changes link.Pairs) {
	for _, key := range []string{"samples", "change", "over"} {
		if count, err := strconv.ParseFloat(e.Link.Get(key), 64); err == nil {
			changes = append(changes, link.Pair{Key: key, Value: strconv.Itoa(int(math.Ceil(share * count)))})
		}
	}
	return changes
}
