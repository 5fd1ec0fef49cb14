// Package study makes the runs that go beyond an experiment's own: a sweep of
// one setting, and the searches for good settings and for a fair comparison.
//
// A study only says which runs it needs next. The command line makes them on
// its cores, and the page in its workers.
package study

import (
	"context"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
)

// Study is a series of rounds of runs.
type Study interface {
	// Next takes the last round's outcomes, in the order of its jobs, and gives
	// the next round's jobs. When it gives none, the study is over.
	Next(outcomes []run.Outcome) ([]batch.Job, error)
	// Stage says what the jobs that were last given are for.
	Stage() string
}

// Search is a study that comes before the lanes' own runs, and sets some of their settings.
type Search interface {
	Study
	// Found gives, when the search is over, the changes that put its finding in
	// the link in place of its own key, and that finding in words.
	Found() (changes link.Pairs, finding string)
}

// NextSearch is the first search that a link asks for, or nil.
func NextSearch(e *experiment.Experiment) Search {
	switch {
	case e.Studies.Tune: // first, since it changes the numbers of fields
		return &Tune{Experiment: e}
	case e.Studies.Fair:
		return &Fair{Experiment: e}
	}
	return nil
}

// Do carries a study through on this machine's cores.
func Do(ctx context.Context, s Study, b batch.Batch) error {
	var outcomes []run.Outcome
	for {
		jobs, err := s.Next(outcomes)
		if err != nil || len(jobs) == 0 {
			return err
		}
		if outcomes, err = b.Do(ctx, jobs); err != nil {
			return err
		}
	}
}
