package lesson_test

import (
	"math"
	"slices"

	"fieldlab/internal/lab/run"
)

func (f finished) finalReturn() float64 { return *f.Outcome().Result.Return }

func valueClaim(s *showing) {
	l := s.lanes[0]
	w, a, value := l.Experiment.Problem.World, l.Model.Agent(), func(x, y float64) float64 { return l.Shown().Value([]float64{x, y}) }
	s.above("the value by the goal over that in the far corner", value(0.9, 0.9)-value(0.1, 0.1), 15)
	s.above("the depth of the trench", min(value(0.25, 0.55), value(0.25, 0.95))-value(0.25, 0.75), 5)
	var misses []float64
	for number := range 100 {
		e := w.TrialStart(number)
		expected, paid := l.Shown().Value(e.State), 0.0
		for worth := 1.0; !w.Over(e); worth *= a.Settings().Discount {
			action, _ := a.Act(e.State)
			paid += worth * w.Step(&e, action)
		}
		misses = append(misses, math.Abs(expected/paid-1))
	}
	slices.Sort(misses)
	s.below("the median share by which a value misses its walk", misses[len(misses)/2], 0.15)
}

// replay takes a lane's run again, a step at a time, until a condition holds. It gives the run then.
func replay(s *showing, l finished, until func(*run.Run) bool) *run.Run {
	r, err := run.New(l.Experiment, l.Lane, l.Seed)
	if err != nil {
		s.Fatal(err)
	}
	// The source is stepped by itself, without the trials.
	for r.Seen() < l.Seen() && !until(r) {
		if err := r.Source.Teach(r.Model); err != nil {
			s.Fatal(err)
		}
	}
	return r
}

func exploringClaim(s *showing) {
	arrived := func(r *run.Run) bool { return r.Acting().Episode.Ended }
	s.below("optimism's first arrival", float64(replay(s, s.lanes[0], arrived).Seen()), 20000)
	s.above("chance's first arrival", float64(replay(s, s.lanes[1], arrived).Seen()), 60000)
}

func targetsClaim(s *showing) {
	s.below("the steps with forgetting", -s.lanes[0].finalReturn(), 150)
	s.above("the extra steps without", s.lanes[0].finalReturn()-s.lanes[1].finalReturn(), 30)
}

func localityClaim(s *showing) {
	// By then the car has not been near the flag.
	early, unseen, seen := func(r *run.Run) bool { return r.Seen() == 3000 }, []float64{0.4, 0.05}, []float64{-0.5, 0}
	lwpr, network := replay(s, s.lanes[0], early).Shown(), replay(s, s.lanes[1], early).Shown()
	s.above("how far LWPR's value has sunk in the valley", -lwpr.Value(seen), 5)
	s.below("how far it has near the flag", -lwpr.Value(unseen), 0)
	s.above("how far the network's has near the flag", -network.Value(unseen), 5)
	s.above("LWPR's return over the network's", s.lanes[0].finalReturn()-s.lanes[1].finalReturn(), 1)
}

func planningClaim(s *showing) {
	s.between("the planner's steps to solve", float64(s.lanes[0].Acting().SolvedAt), 1, 3000)
	s.above("the steps of an episode by values", -s.lanes[1].finalReturn(), 130)
}
