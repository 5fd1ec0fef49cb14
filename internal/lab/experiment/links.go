package experiment

import (
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
)

// Alone is the shortest link that gives the same results for one lane, and for
// it alone. Two lanes with the same such link learn alike.
func (e *Experiment) Alone(lane *Lane) link.Pairs {
	return e.Link.Keep(func(key string) bool {
		id, own, isLane := strings.Cut(key, ".")
		switch {
		case isLane:
			return id == lane.ID && !lane.Settings.Find(own).Cosmetic
		case link.IsLane(key):
			return key == lane.ID
		default:
			return key != "runs" && !e.Settings.Find(key).Cosmetic
		}
	})
}

// ProblemLink is the part of the link that says what is to be learned.
func (e *Experiment) ProblemLink() link.Pairs {
	return e.Link.Keep(func(key string) bool { return e.Setup.Rows.Find(key) != nil || key == "change" || key == "over" })
}

// ViewKeys holds all that decides a snapshot, beside its run.
func (e *Experiment) ViewKeys() link.Pairs {
	pairs := e.View.ViewKeys()
	for _, l := range e.Lanes {
		if s := l.Settings.Find(kinds.TreeKey); s != nil {
			pairs = append(pairs, link.Pair{Key: l.ID + "." + s.Key, Value: s.Value()})
		}
	}
	return pairs
}

// Shared is the link as it is handed on. For a table it names the columns in use, and carries no others.
func (e *Experiment) Shared() link.Pairs { return e.Setup.Trim(e.Link) }

// ForModel is the link that is saved with the model of one run.
func (e *Experiment) ForModel(lane *Lane, seed uint64) link.Pairs {
	pairs := e.Setup.ForModel(e.Alone(lane)).With("seed", strconv.FormatUint(seed, 10))
	if e.Problem.Changes() { // or a longer run would move it
		pairs = pairs.With("change", strconv.Itoa(e.Problem.Schedule.Change))
	}
	return pairs
}

// SolvingControls lists those of the page's controls with which a challenge is solved. It is empty without a goal.
func (e *Experiment) SolvingControls() []string {
	return slices.DeleteFunc([]string{"learner", "pop", "radius", "update", "more"}, func(control string) bool {
		return !e.Teaching.Goal.Set() || !slices.Contains(e.View.Controls, control)
	})
}
