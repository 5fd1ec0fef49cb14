package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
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
func (t *Tune) Next(outcomes []run.Outcome) (all []run.Job, err error) {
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
	if len(changes) > 1 && sawOtherTests(e) {
		said = append(said, "Only the first seed's test rows were kept from the search, so the other seeds' errors may be a little too low.")
	}
	return changes, strings.Join(said, " ")
}

// sawOtherTests reports whether later seeds test on rows that the first one trains on.
func sawOtherTests(e *experiment.Experiment) bool {
	d, seeds := e.Problem.Data, e.Seeds()
	if d == nil || len(seeds) == 1 {
		return false
	}
	first, _ := d.Split(seeds[0])
	second, _ := d.Split(seeds[1])
	return !slices.Equal(first, second)
}

func (s *search) finding(name string) string {
	switch {
	case s.space.lane.Kind.Dials == nil:
		return name + " has nothing to tune."
	case len(s.space.dials) == 0:
		return name + " has nothing to tune that the link does not set."
	case len(s.found) == 0:
		return name + " keeps its settings: no others were clearly better."
	}
	return fmt.Sprintf("%s gets %s, which lowered its error by %.0f%% in the search.", name, strings.ReplaceAll(s.found.String(), "&", ", "), min(99, math.Floor(100*(1-s.gain))))
}
