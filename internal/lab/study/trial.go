package study

import (
	"errors"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
)

// freeDials are the dials of a lane's learner that the link neither sets nor sweeps.
func freeDials(e *experiment.Experiment, lane *experiment.Lane) []kinds.Dial {
	taken := func(own string) bool {
		row := lane.Settings.Find(own)
		return row != nil && row.Given() || e.Sweep != nil && slices.Contains(e.Sweep.Keys, lane.ID+"."+own)
	}
	return slices.DeleteFunc(lane.Dials(e.Facts), func(d kinds.Dial) bool {
		row := lane.Settings.Find(d.Key)
		return !row.Needs.Met() || taken(d.Key) || taken(row.Replaces)
	})
}

// Tunable reports whether tuning has anything to search, or to search again.
func Tunable(e *experiment.Experiment) bool {
	return e.Studies.Tuned != "" || slices.ContainsFunc(e.Lanes, func(l *experiment.Lane) bool { return len(freeDials(e, l)) > 0 })
}

// trialOf is one lane alone, as tuning may see it: without the test points of the
// first seed, and with other points to be judged on.
func trialOf(e *experiment.Experiment, lane *experiment.Lane) (*experiment.Experiment, error) {
	if d := e.Problem.Data; d != nil && d.Holding == problem.Online {
		return nil, errors.New("with test=online every row is a test row, so none is left to tune on; tune with test=last, and keep the settings that it finds")
	}
	return edit.Change(e.Resolver, e.Alone(lane), link.Pairs{
		{Key: "validate", Value: strconv.FormatUint(e.Seeds()[0], 10)}, {Key: "samples", Value: strconv.Itoa(e.Samples())},
	})
}

// shortened gives the changes that cut a run to a share of its length.
func shortened(e *experiment.Experiment, share float64) (changes link.Pairs) {
	for _, key := range []string{"samples", "change", "over"} {
		if count, err := strconv.ParseFloat(e.Link.Get(key), 64); err == nil {
			changes = append(changes, link.Pair{Key: key, Value: strconv.Itoa(int(math.Ceil(share * count)))})
		}
	}
	return changes
}
