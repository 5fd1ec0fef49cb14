package study

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/problem"
)

// Tune searches each lane's dials for a lower error, with the same number of
// samples for every lane. It never sees the test points.
type Tune struct {
	Experiment *experiment.Experiment

	// The lanes' searches go side by side, so that their rounds share the cores.
	searches []*search
	// asked counts each one's jobs of the last round.
	asked []int
	round int
}

// Next implements Study.
func (t *Tune) Next(outcomes []run.Outcome) (all []batch.Job, err error) {
	if t.round++; t.round == 1 {
		for _, lane := range t.Experiment.Lanes {
			s, err := newSearch(t.Experiment, lane)
			if err != nil {
				return nil, err
			}
			t.searches, t.asked = append(t.searches, s), append(t.asked, 0)
		}
	}
	for i, s := range t.searches {
		jobs, err := s.Next(outcomes[:t.asked[i]])
		if err != nil {
			return nil, err
		}
		all, outcomes, t.asked[i] = append(all, jobs...), outcomes[t.asked[i]:], len(jobs)
	}
	return all, nil
}

// Stage implements Study.
func (t *Tune) Stage() string { return fmt.Sprintf("Tuning, round %d of %d", t.round, len(rounds)) }

// Found implements Search.
func (t *Tune) Found() (link.Pairs, string) {
	e, changes := t.Experiment, link.Pairs{{Key: "tune"}}
	var said []string
	for i, s := range t.searches {
		changes, said = append(changes, s.found...), append(said, s.finding(e.LaneName(e.Lanes[i])))
	}
	if tuned := link.Names(e.Studies.Tuned); len(changes) > 1 {
		for _, found := range changes[1:] {
			tuned = append(tuned, found.Key)
		}
		changes = changes.With("tuned", link.JoinNames(tuned))
	}
	if d := e.Problem.Data; d != nil && d.HeldOut > 0 && d.Holding != problem.Last && d.Holding != problem.End && len(e.Seeds()) > 1 && e.Problem.TestSeed == nil {
		changes = append(changes, link.Pair{Key: "testseed", Value: strconv.FormatUint(e.Seeds()[0], 10)})
		said = append(said, "Every seed is tested on the first one's test rows, as the search has seen all others; testseed=own undoes that.")
	}
	return changes, strings.Join(said, " ")
}

func (s *search) finding(name string) string {
	switch {
	case s.space.lane.Dials(s.trial.Facts) == nil:
		return name + " has nothing to tune."
	case len(s.space.dials) == 0:
		return name + " has nothing to tune that the link does not set."
	case len(s.found) == 0:
		return name + " keeps its settings: no others were clearly better."
	}
	settings := strings.ReplaceAll(s.found.String(), "&", ", ")
	if !s.measure.ByRatio {
		return fmt.Sprintf("%s gets %s, which improved its %s by %s in the search.", name, settings, s.measure.Label, words.Rounded(s.gain, 2))
	}
	return fmt.Sprintf("%s gets %s, which lowered its error by %.0f%% in the search.", name, settings, min(99, math.Floor(100*(1-portable.Exp(-s.gain)))))
}
