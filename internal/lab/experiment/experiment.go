// Package experiment turns a link into an experiment: a problem, and up to four
// lanes that learn it.
package experiment

import (
	"errors"
	"fmt"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/teaching"
	"fieldlab/internal/lab/view"
	"fieldlab/internal/problem"
)

// Experiment is a link with every default filled in.
type Experiment struct {
	Setup    *setup.Setup
	Problem  *problem.Problem
	Facts    setting.Facts
	Lanes    []*Lane
	Studies  Studies
	View     *view.View
	Teaching teaching.Teaching
	// Settings are the rows outside the lanes, in the order of a link.
	Settings setting.Rows
	// Link holds what was given and good, in the usual order and spelling.
	Link link.Pairs
	// Faults are what was given and bad. Defaults stand in for them.
	Faults []link.Fault
	// Remarks tell what an edit changed besides what was asked for.
	Remarks []string
	// Notes tell what the reader of a data file decided.
	Notes []string
	// Wanted names a data file that the link needs and that is not at hand.
	// WantedKey is file or testfile. The rest is then of the link without that key.
	Wanted, WantedKey string
	// Sweep is nil unless the link asks for one.
	Sweep *Sweep

	// DefaultLanes tells that the link named no lane.
	DefaultLanes bool
	// Resolver is the one that read the link.
	Resolver *Resolver

	seed, runs, over int
}

// Settings lists the settings outside the lanes, with their stated defaults.
func Settings() setting.Rows {
	e := &Experiment{Setup: setup.New(nil)}
	return slices.Concat(versionRows(), e.Setup.Rows, e.runRows(), e.studyRows(), e.pageRows())
}

func versionRows() setting.Rows {
	version := "1"
	return setting.Rows{{
		Key: "v", Field: setting.Text(&version, "1"), Label: "Link version",
		Help: "The version of the link format.",
		Check: func() error {
			if version != "1" {
				return errors.New("this Fieldlab reads links of version 1 only; a higher version needs a newer Fieldlab")
			}
			return nil
		},
	}}
}

// MaxSamples is the length of the longest run.
const MaxSamples = 1e8

func (e *Experiment) online() bool {
	return e.Problem != nil && e.Problem.Data != nil && e.Problem.Data.Holding == problem.Online
}

// pageRows are those that a link may give beside a lesson's name, and still get that lesson's experiment.
func (e *Experiment) pageRows() setting.Rows {
	subject := view.Subject{Problem: e.Problem, Facts: e.Facts}
	for _, lane := range e.Lanes {
		subject.Curves = append(subject.Curves, lane.Kind.Panels(e.Facts)...)
	}
	if e.Setup != nil && e.Setup.Survey != nil {
		subject.BestSlice = e.Setup.Survey.BestSlice
	}
	e.View = view.New(subject)
	return slices.Concat(e.View.Rows, e.Teaching.Rows())
}

func (e *Experiment) runRows() setting.Rows {
	f := &e.Facts
	f.Samples, e.seed, e.runs = 100000, 1, 1
	// A run shortens as each sample gets dearer, and stops at 100 passes over a
	// table, after which a learner mostly learns its noise.
	samples := 400000 / float64(max(f.Inputs, 4))
	if f.Rows == 0 && f.Classes > 0 { // A class tells less than a number does.
		samples = float64(f.Samples)
	} else if f.Rows > 0 {
		samples = min(samples/float64(max(f.Outputs, 1)), 100*float64(f.Rows))
	}
	derive := func() {
		setting.Adapt(*f, &f.Samples, max(10000, samples))()
		switch {
		case f.Steered:
			f.Samples = 25000 + 5000*f.Inputs
		case e.online():
			f.Samples = e.Problem.Data.Rows
		default: // Every row is learned, and the forest's last trees grow in the second pass.
			f.Samples = max(f.Samples, f.Rows+f.Rows/4)
		}
	}
	changing := setting.When("then, or fn=reach", e.Problem != nil && (e.Problem.Changes() || f.Steered))
	return setting.Rows{
		{
			Key: "samples", Field: setting.Int(&f.Samples, 1, MaxSamples), Slider: setting.Log(10, 1e6), Group: "Experiment",
			Derive: derive, Derived: "fewer for the arm, for numbers from more than four inputs and for a small table; more for a large one",
			Label: "Samples", Help: "The length of a run.",
		},
		{
			Key: "change", Field: setting.Int(&f.Change, 0, 1e8), Slider: setting.Log(10, 1e6), Unit: "samples", Needs: changing, Group: setup.GroupChange,
			Derive: func() { setting.Prefer(changing.Met(), &f.Change, f.Samples/2)() }, Derived: "half the run, with then or fn=reach",
			Label: "Change at", Help: "How many samples are learned before the target begins to change.",
		},
		{
			Key: "over", Field: setting.Int(&e.over, 0, 1e8), Slider: setting.Linear(0, 50000), Unit: "samples", Needs: changing, Group: setup.GroupChange,
			Label: "Change over", Help: "How many samples the change takes. With 0 it comes at once.",
		},
		{
			Key: "seed", Field: setting.Int(&e.seed, 0, 1<<32-1), Group: setting.OnTransport, NoSweep: true,
			Label: "Seed", Help: "Fixes every random choice, so that the same link always gives the same run.",
		},
		{
			Key: "runs", Field: setting.Int(&e.runs, 1, 100), Slider: setting.Linear(1, 30), Group: "Experiment", NoSweep: true,
			Label: "Runs", Help: "Repeats the experiment with this many seeds, counting up, and shows the mean ± one standard deviation.",
		},
	}
}

// schedule places the problem in the run, once the run's rows are read.
func (e *Experiment) schedule() {
	change := e.Facts.Change
	if e.Facts.Changes = e.Problem.Changes(); e.Facts.Changes && change >= e.Samples() {
		e.Notes = append(e.Notes, fmt.Sprintf("The run ends before the target changes: change is %d, and samples is %d.", change, e.Samples()))
	}
	e.Problem = e.Problem.Scheduled(problem.Schedule{Samples: e.Samples(), Change: change, Over: e.over})
}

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
func (e *Experiment) Samples() int { return e.Facts.Samples }

// Stop is the sample at which the link says to stop: at, or else the end.
func (e *Experiment) Stop() int {
	if e.View.Stops() {
		return e.View.At
	}
	return e.Samples()
}

// Seeds lists the seed of each run.
func (e *Experiment) Seeds() []uint64 {
	seeds := make([]uint64, e.runs)
	for i := range seeds {
		seeds[i] = uint64(e.seed) + uint64(i)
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
