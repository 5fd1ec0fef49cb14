package xcsf

import (
	"math"
	"testing"
)

// The rules of XCS, each on numbers small enough to work out on paper.

// pair is a learner whose match set is two classifiers, in slots 0 and 1.
func pair(t *testing.T) (l *Learner, a, b *classifier) {
	t.Helper()
	l = mustNew(t, 2, Defaults(), 1)
	l.cover([]float64{0.5, 0.5}, 0)
	l.cover([]float64{0.5, 0.5}, 0)
	l.set, l.largest = []member{{slot: 0}, {slot: 1}}, 1
	return l, &l.classifiers[0], &l.classifiers[1]
}

func expect(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-12) {
		t.Errorf("%s is %v, not %v", what, got, want)
	}
}

func TestFitnessIsSharedByAccuracyAndCopies(t *testing.T) {
	l, a, b := pair(t)
	a.Model.Error, a.Copies, a.Fitness = 0.005, 3, 0.5 // κ = 1
	b.Model.Error, b.Copies, b.Fitness = 0.02, 32, 0.5 // κ = 2⁻⁵
	accuracy, copies, _ := l.rateAccuracy()
	l.shareFitness(accuracy, copies)
	expect(t, "the accurate one's fitness", a.Fitness, 0.5+0.1*(0.75-0.5))
	expect(t, "the other's fitness", b.Fitness, 0.5+0.1*(0.25-0.5))
	expect(t, "the fitness of one copy", l.set[0].copyFitness, a.Fitness/3)
	expect(t, "the size of the match set", a.SetSize, 35)
}

func TestDeletionVote(t *testing.T) {
	const meanFitness = 0.5
	s := Defaults()
	vote := func(fitness float64, experience int) float64 {
		return s.deletionVote(&classifier{SetSize: 7, Copies: 2, Fitness: fitness, Experience: experience}, meanFitness)
	}
	expect(t, "a fit classifier's vote", vote(0.11, 20), 14)
	expect(t, "an unfit one's", vote(0.08, 20), 14*meanFitness/0.04)
	expect(t, "a young unfit one's", vote(0.08, 19), 14)
}

func TestOnlyTheExperiencedAndAccurateSubsume(t *testing.T) {
	l, a, _ := pair(t)
	for _, c := range []struct {
		experience int
		error      float64
		want       bool
	}{{21, 0.009, true}, {20, 0.009, false}, {21, 0.011, false}} {
		if a.Experience, a.Model.Error = c.experience, c.error; l.canSubsume(0) != c.want {
			t.Errorf("not so: %+v", c)
		}
	}
}

func TestWhatChildrenInherit(t *testing.T) {
	l, a, b := pair(t)
	a.Fitness, a.Copies, a.Experience, a.Model.Weights[0] = 0.8, 2, 30, 1
	b.Fitness, b.Copies, b.Experience, b.Model.Weights[0] = 0.2, 1, 30, 2
	l.breed([2]int32{0, 1})
	for _, c := range l.children {
		expect(t, "a child's fitness", c.Fitness, 0.1*(0.4+0.2)/2)
		expect(t, "its intercept", c.Model.Weights[0], 1.5)
		if c.Copies != 1 || c.Experience != 0 {
			t.Errorf("it has %d copies and an experience of %d", c.Copies, c.Experience)
		}
	}
}
