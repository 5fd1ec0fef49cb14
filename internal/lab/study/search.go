package study

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/summary"
)

// A search is successive halving: many candidates get short runs, and the best
// go on to longer ones, beside some new ones that are bred from them. The
// defaults run in every round. The rounds add up to less than 15 whole runs, which
// leaves room for candidates that take twice as long as the defaults.
var rounds = []struct {
	kept, fresh int
	// Each run has this share of the samples.
	share float64
	seeds int
}{
	{0, 23, 1.0 / 8, 1},
	{6, 6, 1.0 / 4, 1},
	{3, 1, 1.0 / 2, 1},
	{1, 0, 1, 3},
}

// searchSeeds is how far a search's seeds lie beyond the experiment's first,
// which is further than runs can count.
const searchSeeds = 1000

// search tunes one lane.
type search struct {
	// trial is the lane alone, on a problem that lacks the test points.
	trial  *experiment.Experiment
	space  space
	random *rand.Rand
	seed   uint64
	// round counts those begun.
	round int
	// field holds this round's candidates, the defaults first.
	field []candidate

	// found is empty if nothing beat the defaults, and gain is how much less loss it has, by the measure.
	found   link.Pairs
	gain    float64
	measure *measure.Measure
}

type candidate struct {
	place    []float64
	settings link.Pairs
	// losses are those of its runs in the last round, seed by seed.
	losses []float64
}

func newSearch(e *experiment.Experiment, lane *experiment.Lane) (*search, error) {
	trial, err := trialOf(e, lane)
	if err != nil {
		return nil, err
	}
	s := &search{trial: trial, space: space{trial.Lanes[0], freeDials(e, lane)}, seed: e.Seeds()[0] + searchSeeds}
	s.random, s.field = rand.New(rand.NewPCG(s.seed, 0)), []candidate{{place: s.space.defaults()}}
	return s, nil
}

// Next is Study's, for one lane.
func (s *search) Next(outcomes []run.Outcome) (jobs []batch.Job, err error) {
	if len(s.space.dials) == 0 {
		return nil, nil
	}
	ranked := slices.Clone(s.field)
	if len(outcomes) > 0 {
		ranked = s.rank(outcomes)
	}
	if s.round == len(rounds) {
		s.decide(ranked[0])
		return nil, nil
	}
	round := rounds[s.round]
	s.round++
	s.field = s.field[:1]
	for _, c := range ranked {
		if len(s.field) <= round.kept {
			s.enter(c.place, c.settings)
		}
	}
	for _, place := range s.propose(round.fresh, ranked) {
		s.enter(place, s.space.settings(place))
	}
	for _, c := range s.field {
		e, err := edit.With(s.trial, slices.Concat(shortened(s.trial, round.share), c.settings)...)
		if err != nil {
			return nil, err
		}
		for i := range uint64(round.seeds) {
			jobs = append(jobs, batch.Job{Experiment: e, Lane: e.Lanes[0], Seed: s.seed + i})
		}
	}
	s.seed += uint64(round.seeds)
	return jobs, nil
}

// rank scores the field by the last round's outcomes, and gives it best first.
func (s *search) rank(outcomes []run.Outcome) []candidate {
	const diverged = 1e9
	s.measure = measure.Judging(summary.Results(outcomes)...)
	seeds := len(outcomes) / len(s.field)
	for i := range s.field {
		s.field[i].losses = make([]float64, seeds)
		for k, o := range outcomes[i*seeds:][:seeds] {
			s.field[i].losses[k] = diverged
			if value := s.measure.Of(o.Result); value != nil {
				s.field[i].losses[k] = s.measure.Loss(*value)
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(s.field), func(a, b candidate) int {
		return cmp.Compare(stat.Mean(a.losses, nil), stat.Mean(b.losses, nil))
	})
}

// propose gives new places: all over the space at first, and then near the best.
func (s *search) propose(count int, ranked []candidate) (places [][]float64) {
	if s.round == 1 {
		return s.space.scatter(count, s.random)
	}
	parents := ranked[:min(len(ranked), (count+1)/2+1)]
	for i := range count {
		places = append(places, breed(parents[i/3%len(parents)].place, parents[s.random.IntN(len(parents))].place, s.random))
	}
	return places
}

// enter adds a candidate to the field, unless it is there already, or does not
// go with what the link says.
func (s *search) enter(place []float64, settings link.Pairs) {
	if slices.ContainsFunc(s.field, func(c candidate) bool { return slices.Equal(c.settings, settings) }) {
		return
	}
	if e, err := edit.With(s.trial, settings...); err == nil && len(e.Link) == len(s.trial.Link)+len(settings) {
		s.field = append(s.field, candidate{place: place, settings: settings})
	}
}

// decide keeps the defaults unless the best candidate beats them by more than
// its luck could: by the standard error of the difference, and by a hundredth.
func (s *search) decide(best candidate) {
	differences := slices.Clone(best.losses)
	for i, usual := range s.field[0].losses {
		differences[i] -= usual
	}
	mean, sd := stat.MeanStdDev(differences, nil)
	if -mean > max(stat.StdErr(sd, float64(len(differences))), 0.01) {
		s.found, s.gain = best.settings, -mean
	}
}
