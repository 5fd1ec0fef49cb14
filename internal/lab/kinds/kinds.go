// Package kinds lists the learners that a lane can run. A learner is its
// package under sim, and one entry here, in a file of its name.
package kinds

import (
	"fmt"
	"iter"
	"slices"
	"sync"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/sim/fixed"
	"fieldlab/sim/learner"
)

// Kind is all that Fieldlab knows of a learner.
type Kind struct {
	Name, Label string
	// Noun is what it calls its fields.
	Noun, About string
	Sees        Range
	// Baseline marks a learner that is there for comparison, and mixes no local models.
	Baseline bool
	// OneInput marks a learner that takes no more.
	OneInput bool
	// Draw is the share of their size at which its ellipses are drawn, or 0 if it has none.
	Draw float64
	// Curves names the panels of curves that tell something of it on a problem,
	// beside the error. Without it they are the number of fields and their volume.
	Curves func(setting.Facts) []string
	// Adjustable marks a learner whose pop a fair comparison can search.
	Adjustable bool
	// Calibrated marks a learner whose confidence already comes from samples that it had not learned.
	Calibrated bool
	// Exact marks a learner whose answer is a formula in the user's units, such as the plane.
	// Its inputs are scaled linearly, and its answers are not bounded.
	Exact bool
	// Readable marks a learner whose rules the page lists unasked.
	Readable bool
	// Classifies marks a learner that learns all of a problem's classes at once. It takes the index of
	// the class as its output, and has the method Probabilities. Others get a learner for each class.
	Classifies bool
	// Epochs marks a learner that gains by seeing a stream's rows again.
	Epochs bool
	// StoresRows marks a learner that predicts from its samples themselves, and CentresOnRows one that
	// makes fields at its samples' inputs.
	StoresRows, CentresOnRows bool
	// Dials, if set, gives the few settings that tuning searches.
	Dials func(setting.Facts) []Dial

	// Configure binds fresh settings for one lane. It must not touch the problem
	// until the Config's functions are called: the manual gives none.
	Configure func(setting.Facts, *problem.Problem) Config
	// Load reads a learner's saved state. It is nil for one that cannot be saved.
	Load func(state []byte) (learner.Learner, error)
	// Trace, if set, gives the weights and error estimates that curves follow.
	Trace func(learner.Learner) (weights [][]float64, estimates []float64)

	// place orders the learners in menus.
	place int
}

// Config is one lane's settings, and what follows from them once they are read.
type Config struct {
	Settings setting.Rows
	New      func(seed uint64) (learner.Learner, error)
	// FieldBytes is the memory of one field. A learner that has a pop must give it.
	FieldBytes func() int
	// Drawn, if set, chooses the fields that pictures show, by the row TreeKey.
	Drawn func(learner.Learner) iter.Seq[*learner.Field]
	// Planned, if set, tells whether the learner has an end phase that the link did not ask for.
	Planned func() bool
	// Optima, if set, gives the best that each field can do, and the step size
	// for which their time constants hold.
	Optima func() (optima []fixed.Optimum, step float64)
}

// Range is what a learner wants its inputs scaled to.
type Range int

// The ranges.
const (
	Raw       Range = iota
	FromZero        // [0,1]
	AboutZero       // [−1,1]
)

var (
	lock sync.Mutex
	all  []*Kind
)

// builtIn enters one of Fieldlab's own learners, at a place in the menus.
func builtIn(place int, k *Kind) *Kind { //nolint:unparam // its result lets a declaration call it
	k.place, all = place, append(all, k)
	slices.SortStableFunc(all, func(a, b *Kind) int { return a.place - b.place })
	return k
}

// Add enters a user's learner, after the others.
func Add(k *Kind) error {
	lock.Lock()
	defer lock.Unlock()
	if slices.ContainsFunc(all, func(other *Kind) bool { return other.Name == k.Name }) {
		return fmt.Errorf("there is a learner %q already", k.Name)
	}
	all = append(all, k)
	return nil
}

// All lists the learners.
func All() []*Kind {
	lock.Lock()
	defer lock.Unlock()
	return slices.Clone(all)
}

// Named finds a learner by its name in a link, or gives nil.
func Named(name string) *Kind {
	for _, k := range All() {
		if k.Name == name {
			return k
		}
	}
	return nil
}

// Listable reports whether the learner has fields that can be read as rules.
func (k *Kind) Listable() bool { return k.Noun != "" && !k.StoresRows }

// Needs is what the learner asks of a problem.
func (k *Kind) Needs(f setting.Facts) *setting.Condition {
	if k.OneInput && f.Acts() {
		return setting.When("a target of one input, such as fn=sinusoid; it cannot act, by values or by plan", false)
	} else if k.OneInput {
		return setting.When("a target of one input, such as fn=sinusoid", f.Inputs == 1)
	}
	return nil
}

// Screened reports whether a stream's outliers are held back from the learner. Only the plane takes every sample as it is.
func (k *Kind) Screened() bool { return !k.Exact || !k.Baseline }

// Panels names the panels of curves that tell something of the learner, beside the error.
func (k *Kind) Panels(f setting.Facts) []string {
	if k.Curves != nil {
		return k.Curves(f)
	}
	return []string{"fields", "volume"}
}

// asLearner lets a learner's own constructor fill a slot.
func asLearner[L learner.Learner](l L, err error) (learner.Learner, error) {
	if err != nil {
		return nil, err
	}
	return l, nil
}
