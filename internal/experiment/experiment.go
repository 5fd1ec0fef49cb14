// Package experiment turns a link into an experiment: a problem, and up to four
// lanes that learn it. It holds the one table of settings (table*.go).
package experiment

import (
	"errors"
	"fmt"
	"strings"

	"fieldlab/internal/formula"
	"fieldlab/internal/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/setting"
)

// Experiment is a link with every default filled in.
type Experiment struct {
	Problem *problem.Problem
	Lanes   []*Lane
	// Values holds every setting outside the lanes.
	Values setting.Values
	// Link holds what was given and good, in the usual order and spelling.
	Link link.Pairs
	// Faults are what was given and bad. Defaults stand in for them.
	Faults []Fault
	// Notes tell what the reader of a data file decided.
	Notes []string
	// Wanted names a data file that the link needs and that is not at hand.
	// The default function stands in for it.
	Wanted string
	// Sweep is nil unless the link asks for one.
	Sweep *Sweep

	resolver *Resolver
}

// Fault is one bad pair of a link.
type Fault struct {
	Key, Value string
	Cause      error
}

func (f Fault) Error() string {
	shown := f.Value
	// Of a long formula, show the part that is at fault.
	const before = 40
	if flaw, found := errors.AsType[*formula.Error](f.Cause); found && len(shown) > len(setting.Shorten(shown)) {
		if letters := []rune(shown); flaw.Pos > before && flaw.Pos-before < len(letters) {
			shown = "…" + string(letters[flaw.Pos-before:])
		}
	}
	return fmt.Sprintf("%s=%s: %v", setting.Shorten(f.Key), setting.Shorten(shown), f.Cause)
}

// Unwrap gives the cause, such as a *formula.Error with its place in the text.
func (f Fault) Unwrap() error { return f.Cause }

// Err is all that keeps the link from being run as it was written, or nil.
func (e *Experiment) Err() error {
	if e.Wanted != "" {
		return fmt.Errorf("the link needs the data file %q, which was not given", e.Wanted)
	}
	var all []error
	for _, f := range e.Faults {
		all = append(all, f)
	}
	return errors.Join(all...)
}

// Samples is the length of a run.
func (e *Experiment) Samples() int { return e.Values.Int("samples") }

// Stop is the sample at which the link says to stop: at, or else the end.
func (e *Experiment) Stop() int {
	if e.Link.Get("at") != "" {
		return e.Values.Int("at")
	}
	return e.Samples()
}

// Seeds lists the seed of each run.
func (e *Experiment) Seeds() []uint64 {
	seeds := make([]uint64, e.Values.Int("runs"))
	for i := range seeds {
		seeds[i] = uint64(e.Values.Real("seed")) + uint64(i)
	}
	return seeds
}

// Lane finds a lane by its letter, or gives nil.
func (e *Experiment) Lane(id string) *Lane {
	for _, lane := range e.Lanes {
		if lane.ID == id {
			return lane
		}
	}
	return nil
}

// Slice is the plane of inputs that pictures show.
func (e *Experiment) Slice() problem.Slice {
	across, up := 0, 1
	if pair, err := setting.Numbers(e.Values["slice"]); err == nil && len(pair) == 2 {
		across, up = int(pair[0])-1, int(pair[1])-1
	}
	return e.Problem.Slice(across, up)
}

// Alone is the shortest link that gives the same results for one lane, and for
// it alone. Two lanes with the same such link learn alike.
func (e *Experiment) Alone(lane *Lane) link.Pairs {
	return e.Link.Keep(func(key string) bool {
		id, own, isLane := strings.Cut(key, ".")
		switch {
		case isLane:
			return id == lane.ID && !find(lane.Kind.Settings, own).Cosmetic
		case isLaneID(key):
			return key == lane.ID
		default:
			return key != "runs" && !find(Settings(), key).Cosmetic
		}
	})
}

// ProblemLink is the part of the link that says what is to be learned.
func (e *Experiment) ProblemLink() link.Pairs {
	return e.Link.Keep(func(key string) bool { return find(problemSettings, key) != nil })
}

func find(table []*setting.Setting, key string) *setting.Setting {
	for _, s := range table {
		if s.Key == key {
			return s
		}
	}
	return nil
}
