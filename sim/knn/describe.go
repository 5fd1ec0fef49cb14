package knn

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/words"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// radius is how far a stored sample usually reaches, within what a metric can hold.
func (l *Learner) radius() float64 { return max(l.reach, 1e-50) }

// Summary counts the stored samples. Its volume is that of the ball which has
// lately held a sample's neighbours.
func (l *Learner) Summary() learner.Summary {
	half := float64(float64(l.inputs) / 2)
	gamma, _ := math.Lgamma(half + 1)
	return learner.Summary{Fields: len(l.ids), Volume: min(portable.Exp(float64(half*portable.Log(math.Pi*l.reach*l.reach))-gamma), math.MaxFloat64)}
}

// Fields visits the stored samples. A sample's ID is its place in the stream, its
// one weight is its output, and its shape is the ball of Summary.
func (l *Learner) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		f := l.blank()
		for slot := range l.ids {
			if l.describe(&f, slot); !yield(&f) {
				return
			}
		}
	}
}

// blank is what all the fields have in common.
func (l *Learner) blank() learner.Field {
	n := l.inputs
	f := learner.Field{
		Centre: make([]float64, n), Metric: make([]float64, n*n), Weights: []float64{0},
		Error: math.Sqrt(2 / math.Pi * l.squaredError), Fitness: 1, Experience: 1, Copies: 1,
	}
	for i := range n {
		f.Metric[i*n+i] = 1 / (l.radius() * l.radius())
	}
	return f
}

func (l *Learner) describe(f *learner.Field, slot int) {
	x, y := l.store.At(slot)
	f.ID, f.Weights[0] = l.ids[slot], y
	copy(f.Centre, x)
}

func (l *Learner) field(slot int) learner.Field {
	f := l.blank()
	l.describe(&f, slot)
	return f
}

// Explain lists the neighbours of x, the nearest first.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	if err := check.Moderate(x, 0, l.inputs); err != nil {
		return nil, err
	}
	near := l.tree.nearest(x, l.settings.Neighbours)
	votes := make([]learner.Vote, len(near))
	for i, n := range near {
		_, y := l.store.At(n.slot)
		votes[i] = learner.Vote{Field: n.id, Value: y, Share: 1 / float64(len(near))}
	}
	return votes, nil
}

// PredictField is a stored sample's output, wherever x is.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	slot := slices.Index(l.ids, id)
	if slot < 0 || check.Moderate(x, 0, l.inputs) != nil {
		return 0, false
	}
	_, y := l.store.At(slot)
	return y, true
}

// Narrate learns as Learn does, and tells of three stages: search, average and store.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	if err := check.Moderate(x, y, l.inputs); err != nil {
		return 0, nil, err
	}
	var near []learner.Field
	low, high := math.Inf(1), math.Inf(-1)
	for _, n := range l.tree.nearest(x, l.settings.Neighbours) {
		f := l.field(n.slot)
		near, low, high = append(near, f), min(low, f.Weights[0]), max(high, f.Weights[0])
	}
	ids, offered := slices.Clone(l.ids), l.store.Offered
	prediction, err := l.Learn(x, y)

	search, average := "Nothing is stored yet, so there are no neighbours.", "With nothing to go by, the answer is "+units.Value(prediction)+"."
	if len(near) > 0 {
		search = fmt.Sprintf("Among %s, the search finds the nearest %d.", words.Count(len(ids), "stored sample"), len(near))
		average = fmt.Sprintf("Their outputs run from %s to %s, with a mean of %s. The sample is %s: an error of %s.",
			units.Value(low), units.Value(high), units.Value(prediction), units.Value(y), units.Difference(math.Abs(y-prediction)))
	}
	store := learner.Stage{Name: "store"}
	slot := slices.Index(l.ids, l.samples)
	switch {
	case l.store.Offered == offered && slot >= 0:
		store.Caption = fmt.Sprintf("This place has samples enough, so the new one replaces the oldest of its neighbours, number %d.", ids[slot])
	case l.store.Offered == offered:
		store.Caption = "This row is stored already, so nothing changes."
	case slot < 0:
		store.Caption = "The store is full. Only a share of the samples get in, so that it holds old and new alike, and this one does not."
	case slot == len(ids):
		store.Caption = fmt.Sprintf("The sample is stored as it is, as number %d. Nothing is fitted.", l.samples)
	case l.settings.Memory > 0:
		store.Caption = fmt.Sprintf("The sample takes the place of the oldest, number %d.", ids[slot])
	default:
		store.Caption = fmt.Sprintf("The store is full, so the sample takes the place of number %d, chosen at random.", ids[slot])
	}
	if slot >= 0 {
		store.Fields = []learner.Field{l.field(slot)}
	}
	return prediction, []learner.Stage{{Name: "search", Caption: search, Fields: near}, {Name: "average", Caption: average, Fields: near}, store}, err
}
