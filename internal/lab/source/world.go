package source

import (
	"errors"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/world"
	"fieldlab/sim/agent"
	"fieldlab/sim/result"
)

// Acting is a world: the model's agent chooses each step, and learns from it. Now and
// then its greedy policy is put to a trial, which it does not learn from.
type Acting struct {
	// Episode is the present one. It may be over, and the next step then begins another.
	Episode world.Episode `json:"episode"`
	// Path has its states so far, the present one last. It is only ever appended to.
	Path [][]float64 `json:"path"`
	// Action is the latest.
	Action int `json:"action"`
	// Latest is the latest trial, and SolvedAt the first since which all have solved the world, or 0.
	Latest   *Score `json:"latest,omitempty"`
	SolvedAt int    `json:"solvedAt,omitempty"`

	world *world.World
	seed  uint64
	// unplayed is how each trial begins. One is under way while testing.
	unplayed, trial world.Trial
	testing         bool
	// extra is a trial between the regular ones, which a result has called for.
	extra *Score
}

// Score is the mean return of the policy at one sample.
type Score struct {
	Sample int     `json:"sample"`
	Return float64 `json:"return"`
}

// newActing tests a trial of tuning from other starts than a real run.
func newActing(w *world.World, seed uint64, tuning bool) *Acting {
	a := &Acting{world: w, seed: seed, Episode: w.Begin(seed, 0), unplayed: world.Trial{Validation: tuning}}
	a.Path = [][]float64{slices.Clone(a.Episode.State)} // loading writes over both
	return a
}

// Next gives the step that the agent will learn next, and whether its action is a random one. It changes nothing.
func (a *Acting) Next(m *model.Model) (step agent.Transition, random bool, err error) {
	step, random, _, err = a.next(m)
	return step, random, err
}

func (a *Acting) next(m *model.Model) (step agent.Transition, random bool, after world.Episode, err error) {
	if after = a.Episode; a.world.Over(after) {
		after = a.world.Begin(a.seed, after.Number+1)
	}
	step.State = after.State
	if step.Action, random, err = m.Agent().Explore(step.State); err == nil {
		step.Reward = a.world.Step(&after, step.Action)
		step.Next, step.End = after.State, after.Ended
	}
	return step, random, after, err
}

// Teach takes one step. A planner's policy is tested whenever it has a new plan, and any other at fixed samples.
func (a *Acting) Teach(m *model.Model) error {
	plans := m.Agent().Plans()
	step, _, after, err := a.next(m)
	if err == nil {
		err = m.Step(step)
	}
	if err != nil {
		return err
	}
	if after.Steps == 1 {
		a.Path = [][]float64{step.State}
	}
	a.Episode, a.Path, a.Action = after, append(a.Path, step.Next), step.Action

	a.trial, a.testing = a.unplayed, m.Agent().Plans() != plans
	if m.Agent().Settings().Method == agent.Values {
		// A trial's cost follows the length of an episode. The first few come sooner.
		const soonest = 250
		interval := 10 * a.world.Limit
		a.testing = m.Seen%interval == 0 || m.Seen%soonest == 0 && interval%m.Seen == 0
	}
	return nil
}

// Testing implements Tester.
func (a *Acting) Testing() bool { return a.testing }

// Test implements Tester, with one episode of the trial.
func (a *Acting) Test(m *model.Model) error {
	if err := a.trial.Play(a.world, m.Agent().Act); err != nil {
		return err
	}
	if mean, done := a.trial.Return(); done {
		a.Latest, a.testing = &Score{m.Seen, mean}, false
		a.SolvedAt = a.solvedSince(a.Latest)
	}
	return nil
}

// solvedSince is what SolvedAt becomes after a trial.
func (a *Acting) solvedSince(s *Score) int {
	switch {
	case s.Return < a.world.Solved:
		return 0
	case a.SolvedAt > 0:
		return a.SolvedAt
	}
	return max(s.Sample, 1)
}

// Measure gives the latest trial's return, unless all points are asked for and the policy has changed since.
func (a *Acting) Measure(m *model.Model, points int, res *result.Result) {
	score := a.Latest
	if current := score != nil && (score.Sample == m.Seen || m.Agent().Plans() > 0 && !a.testing); points >= AllPoints && !current {
		if a.extra == nil || a.extra.Sample != m.Seen {
			mean, err := a.unplayed.PlayAll(a.world, m.Agent().Act)
			if err != nil {
				return
			}
			a.extra = &Score{m.Seen, mean}
		}
		score = a.extra
	}
	if score == nil {
		return
	}
	if res.Return = new(score.Return); a.solvedSince(score) > 0 {
		res.SolvedAt = new(a.solvedSince(score))
	}
}

// Peek has no sample to give: see Next.
func (a *Acting) Peek(*model.Model) (x, y []float64, err error) { return nil, nil, model.ErrActs }

// Calibrate has nothing to do: a value has no true output to be held against.
func (a *Acting) Calibrate(*model.Model) {}

// Tests are none.
func (a *Acting) Tests(int) problem.Points { return problem.NoPoints(1) }

// Samples are none: see Path.
func (a *Acting) Samples(int, int) problem.Points { return problem.NoPoints(1) }

// Check implements Source.
func (a *Acting) Check(m *model.Model) error {
	unfit := func(state []float64) bool {
		return len(state) != len(a.world.State) || slices.ContainsFunc(state, func(v float64) bool { return !vector.Finite(v * v) })
	}
	e := a.Episode
	if unfit(e.State) || len(a.Path) != e.Steps+1 || slices.ContainsFunc(a.Path, unfit) || e.Steps < 0 || e.Number < 0 ||
		a.Action < 0 || a.Action >= len(a.world.Actions) || a.SolvedAt < 0 || a.SolvedAt > m.Seen {
		return errors.New("its episode does not fit its world")
	}
	return nil
}

// Clone implements Source.
func (a *Acting) Clone() Source {
	c := *a
	c.Path = slices.Clip(a.Path)
	return &c
}
