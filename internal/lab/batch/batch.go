// Package batch makes many runs on all of a machine's cores.
package batch

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
)

// Job is one run to make.
type Job struct {
	Experiment *experiment.Experiment
	Lane       *experiment.Lane
	Seed       uint64
}

// Jobs lists an experiment's runs, lane by lane.
func Jobs(e *experiment.Experiment) (jobs []Job) {
	for _, lane := range e.Lanes {
		jobs = append(jobs, LaneJobs(e, lane)...)
	}
	return jobs
}

// LaneJobs lists one lane's runs.
func LaneJobs(e *experiment.Experiment, lane *experiment.Lane) (jobs []Job) {
	for _, seed := range e.Seeds() {
		jobs = append(jobs, Job{e, lane, seed})
	}
	return jobs
}

// Batch makes runs on all cores. Its hooks may be nil, and are called from
// several goroutines at once.
type Batch struct {
	// Progress is told of each few samples that were learned.
	Progress func(samples int)
	// Brief is that of each run.
	Brief bool
	// Ended sees each run, with its place among the jobs, before it is let go.
	Ended func(job int, r *run.Run)
}

// Do makes the runs, and gives their outcomes in the same order.
func (b Batch) Do(ctx context.Context, jobs []Job) ([]run.Outcome, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	outcomes := make([]run.Outcome, len(jobs))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(jobs) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				r, err := run.New(jobs[i].Experiment, jobs[i].Lane, jobs[i].Seed)
				if err == nil {
					err = b.Finish(ctx, r)
				}
				if err != nil {
					stop(err)
					return
				}
				outcomes[i] = r.Outcome()
				if b.Ended != nil {
					b.Ended(i, r)
				}
			}
		})
	}
	workers.Wait()
	return outcomes, context.Cause(ctx)
}

// Finish takes one run to where its link says to stop.
func (b Batch) Finish(ctx context.Context, r *run.Run) error {
	const slice = 50 * time.Millisecond
	r.Brief = b.Brief
	for goal := r.Experiment.Stop(); !r.Reached(goal) && ctx.Err() == nil; {
		before := r.Seen()
		r.Advance(goal, slice)
		if b.Progress != nil {
			b.Progress(r.Seen() - before)
		}
	}
	return context.Cause(ctx)
}
