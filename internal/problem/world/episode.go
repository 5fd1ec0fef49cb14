package world

import (
	"math/rand/v2"
	"slices"
)

// Episode is where an episode stands. It is a value: a copy goes on exactly as
// the original would, and so does one that has been through JSON.
type Episode struct {
	// Seed and Number, which counts from 0, fix the start and the noise.
	Seed   uint64 `json:"seed"`
	Number int    `json:"number"`
	// State is never written to, so copies share it.
	State  []float64 `json:"state"`
	Steps  int       `json:"steps"`
	Return float64   `json:"return"`
	// Ended tells that it has reached an end of the world. Running out of steps is none.
	Ended bool `json:"ended"`
}

// Begin starts one of a seed's episodes.
func (w *World) Begin(seed uint64, number int) Episode {
	e := Episode{Seed: seed, Number: number}
	e.State = w.start(e.random(0))
	return e
}

// Place starts an episode at a state of the caller's choice, brought within the world's ranges.
func (w *World) Place(state []float64) Episode {
	state = slices.Clone(state)
	for i, v := range w.State {
		if v.Wraps {
			state[i] = wrap(state[i])
		}
		state[i] = clip(state[i], v.Low, v.High)
	}
	return Episode{State: state, Ended: w.Ends(state)}
}

// Step takes an action, which must be one of the world's, and gives its reward.
func (w *World) Step(e *Episode, action int) (reward float64) {
	e.Steps++
	var noise [2]float64
	if w.noisy {
		random := e.random(e.Steps)
		noise = [2]float64{random.NormFloat64(), random.NormFloat64()}
	}
	e.State, reward = w.move(e.State, action, noise)
	e.Return += reward
	e.Ended = w.Ends(e.State)
	return reward
}

// Over reports whether an episode has ended, or run out of steps.
func (w *World) Over(e Episode) bool { return e.Ended || e.Steps >= w.Limit }

// random is a generator of its own for each step, so an episode need keep none.
func (e *Episode) random(step int) *rand.Rand {
	const golden = 0x9e3779b97f4a7c15 // spreads neighbouring counts over all the bits
	return rand.New(rand.NewPCG(e.Seed*golden, (uint64(e.Number)<<20+uint64(step)+1)*golden))
}

// Policy chooses the action for a state.
type Policy func(state []float64) (int, error)

// Starts is the number of episodes in a Trial.
const Starts = 100

// trialSeed is beyond the seeds that a link can give, so no run trains on a trial's episodes.
const trialSeed = 1<<63 + 1

// TrialStart is one of a Trial's episodes, before its first step.
func (w *World) TrialStart(number int) Episode { return w.Begin(trialSeed, number) }

// Trial scores a policy by its mean return from the same Starts starts, with the
// same noise, whatever the run. It goes an episode at a time, so that a caller can pause.
type Trial struct {
	// Validation takes other starts, for tuning.
	Validation bool

	played int
	total  float64
}

// Play plays the next episode.
func (t *Trial) Play(w *World, policy Policy) error {
	e := w.TrialStart(t.played)
	if t.Validation {
		e = w.TrialStart(Starts + t.played)
	}
	for !w.Over(e) {
		action, err := policy(e.State)
		if err != nil {
			return err
		}
		w.Step(&e, action)
	}
	t.played, t.total = t.played+1, t.total+e.Return
	return nil
}

// Return is the mean return so far, and whether all the episodes have been played.
func (t *Trial) Return() (mean float64, done bool) {
	return t.total / float64(max(t.played, 1)), t.played == Starts
}

// Score plays a whole Trial.
func (w *World) Score(policy Policy) (float64, error) { return Trial{}.PlayAll(w, policy) }

// PlayAll plays the rest of a copy of the trial, and gives the mean return.
func (t Trial) PlayAll(w *World, policy Policy) (float64, error) {
	for t.played < Starts {
		if err := t.Play(w, policy); err != nil {
			return 0, err
		}
	}
	mean, _ := t.Return()
	return mean, nil
}
