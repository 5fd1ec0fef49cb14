package run

import (
	"runtime"
	"slices"
)

// history keeps copies of a run's past states, so that seeking replays only
// from the nearest. They are spaced by the time that replaying would take, and
// thinned out to stay within a budget of memory.
type history struct {
	states []State // in order; the first is where the run began
	// gap is the least learning time between two states, in seconds.
	gap float64
}

const (
	firstGap     = 0.25
	mostStates   = 40
	memoryBudget = 48 << 20
)

// Remember makes the run keep a history from here on, which Seek needs.
func (r *Run) Remember() { r.history = &history{states: []State{r.clone()}, gap: firstGap} }

// Seek moves to the known state from which a sample is soonest reached. Advance
// does the rest. It does not go back past where Remember was called.
func (r *Run) Seek(goal int) {
	if r.history == nil {
		return
	}
	best := &r.history.states[0]
	for i := range r.history.states {
		if r.history.states[i].Seen() <= goal {
			best = &r.history.states[i]
		}
	}
	passed := r.Seen() > max(goal, best.Seen()) || r.Seen() >= goal && r.Failure != ""
	if passed || best.Seen() > r.Seen() {
		r.State = best.clone()
	}
}

func (h *history) consider(s *State) {
	if h == nil {
		return
	}
	last := &h.states[len(h.states)-1]
	if s.Failure != "" || s.Seen() <= last.Seen() || s.seconds-last.seconds < h.gap {
		return
	}
	before := allocated()
	h.states = append(h.states, s.clone())
	if size := max(1, allocated()-before); len(h.states) > max(3, int(min(mostStates, memoryBudget/size))) {
		kept := 0
		h.states = slices.DeleteFunc(h.states, func(State) bool { kept++; return kept%2 == 0 })
		h.gap *= 2
	}
}

// allocated counts the bytes allocated so far. What a copy adds to it is the
// copy's size, whichever learner it holds. Other goroutines can only make that
// look larger, and the history sparser.
func allocated() uint64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.TotalAlloc
}
