package study

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/summary"
)

// Fair searches XCSF's population limit until its final number of fields, as a
// mean over the seeds, is within 5% of its rival's (§3 of Stalph et al.).
type Fair struct {
	// Experiment must have a FairPair. When the study is over, it has the
	// limit that was found, and Finding says so in words.
	Experiment *experiment.Experiment
	Finding    string

	wanted float64
	tried  []trial
}

type trial struct {
	limit  int
	fields float64
}

const (
	fairTolerance = 0.05
	mostTrials    = 14
)

// Next implements Study: first the rival runs, and then one limit a round.
func (f *Fair) Next(outcomes []run.Outcome) ([]batch.Job, error) {
	tuned, rival := f.Experiment.FairPair()
	if outcomes == nil {
		return f.try(tuned, tuned.Limit(), rival.ID)
	}
	fields := summary.OfSeeds(summary.Results(outcomes)).Fields
	if fields == nil {
		return nil, errors.New("no fair comparison can be made: " + outcomes[0].Result.Diverged)
	}
	limit := tuned.Limit()
	if f.wanted == 0 {
		f.wanted = max(fields.Mean, 1)
		return f.try(tuned, limit, tuned.ID)
	}
	if math.Abs(fields.Mean-f.wanted) <= fairTolerance*f.wanted {
		f.Finding = fmt.Sprintf("With a population limit of %d, XCSF ends with %.0f fields and %s with %.0f", limit, fields.Mean, rival.Kind.Label, f.wanted)
		// The cards show the first seed alone.
		if len(outcomes) > 1 {
			f.Finding += fmt.Sprintf(", on average over %d seeds", len(outcomes))
		}
		f.Finding += "."
		return nil, nil
	}
	f.tried = append(f.tried, trial{limit, fields.Mean})
	next := f.nextLimit()
	if len(f.tried) == mostTrials || next == limit {
		return nil, fmt.Errorf("no population limit was found that leaves XCSF with %.0f fields, as %s has; the last tried, %d, left %.0f", f.wanted, rival.Kind.Label, limit, fields.Mean)
	}
	return f.try(tuned, next, tuned.ID)
}

// Stage implements Study.
func (f *Fair) Stage() string { return "Searching for a fair limit" }

// Found implements Search.
func (f *Fair) Found() (link.Pairs, string) {
	tuned, _ := f.Experiment.FairPair()
	return link.Pairs{{Key: "fair"}, {Key: tuned.ID + ".pop", Value: strconv.Itoa(tuned.Limit())}}, f.Finding
}

// try sets the limit, and gives one lane's runs.
func (f *Fair) try(tuned *experiment.Lane, limit int, lane string) ([]batch.Job, error) {
	e, err := edit.With(f.Experiment, link.Pair{Key: "fair"}, link.Pair{Key: tuned.ID + ".pop", Value: strconv.Itoa(limit)})
	if err != nil {
		return nil, err
	}
	f.Experiment = e
	return batch.LaneJobs(e, e.Lane(lane)), nil
}

// nextLimit interpolates, on logarithmic scales, between the latest trials on
// either side of the count wanted. Until there are both, it takes the count to
// be proportional to the limit.
func (f *Fair) nextLimit() int {
	var under, over trial
	for _, t := range f.tried {
		if t.fields < f.wanted {
			under = t
		} else {
			over = t
		}
	}
	last := f.tried[len(f.tried)-1]
	limit := float64(last.limit) * min(f.wanted/last.fields, 4)
	if under.limit > 0 && over.limit > 0 {
		share := portable.Log(f.wanted/max(under.fields, 0.5)) / portable.Log(over.fields/max(under.fields, 0.5))
		limit = float64(under.limit) * portable.Pow(float64(over.limit)/float64(under.limit), share)
	}
	next := int(math.Round(limit))
	if next == last.limit {
		next += int(math.Copysign(1, f.wanted-last.fields))
	}
	return min(max(next, 1), setting.MaxPopulation)
}
