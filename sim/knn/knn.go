// Package knn is the baseline that fits nothing: it stores samples, and answers
// with the mean output of the k that are nearest, by Euclidean distance. Of
// samples equally far away, the older is nearer.
//
// A k-d tree finds them, and always finds what a search of all the samples would.
// With n inputs, a stored sample takes about 8n + 50 bytes.
package knn

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/plane"
	"fieldlab/sim/internal/rest"
	"fieldlab/sim/internal/store"
	"fieldlab/sim/learner"
)

// Learner is a store of samples. It implements learner.Learner, with each stored
// sample as a field, and learner.Differentiable.
type Learner struct {
	settings Settings
	inputs   int
	seed     uint64
	store    store.Store
	rest     rest.Detector
	// ids has, for each slot of the store, its sample's place in the stream, from 1.
	ids     []int
	samples int
	// reach and squaredError are running means over the new samples: of the distance
	// to the farthest neighbour, and of the squared error of the prediction.
	reach, squaredError float64

	tree index
}

// New returns a learner that has seen nothing, for 1 to 256 inputs. The seed
// chooses which samples are kept once there is no room for all.
func New(inputs int, s Settings, seed uint64) (*Learner, error) {
	if err := cmp.Or(check.Inputs(inputs, maxInputs), check.Settings(s.Rows(setting.Facts{}))); err != nil {
		return nil, err
	}
	l := &Learner{settings: s, inputs: inputs, seed: seed, store: store.New(inputs, s.SampleLimit, s.Memory, seed)}
	l.tree.tree = newTree(l)
	return l, nil
}

// Learn trains on one sample, and returns what Predict would have answered just
// before. Like every method, it refuses numbers larger than 1e50. It never diverges.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	if err := check.Moderate(x, y, l.inputs); err != nil {
		return 0, err
	}
	near := l.tree.nearest(x, l.settings.Neighbours)
	prediction := l.mean(near)
	l.samples++
	switch {
	case l.repeats(near, x, y):
	case l.crowded(near, x):
		oldest := slices.MinFunc(near, func(a, b neighbour) int { return a.id - b.id }).slot
		l.store.Put(oldest, x, y)
		l.enter(oldest)
	default:
		l.track(near, y-prediction)
		l.enter(l.store.Offer(x, y))
	}
	return prediction, nil
}

func (l *Learner) mean(near []neighbour) float64 {
	sum := 0.0
	for _, n := range near {
		_, y := l.store.At(n.slot)
		sum += y
	}
	return sum / float64(max(len(near), 1))
}

// repeats reports whether a sample is a stored row that a later pass brings again.
// The first pass is taken whole, since a table may hold a row twice.
func (l *Learner) repeats(near []neighbour, x []float64, y float64) bool {
	if rows := l.settings.DistinctSamples; rows == 0 || l.samples <= rows || len(near) == 0 || near[0].squared > 0 {
		return false
	}
	return l.tree.holds(0, x, y)
}

// crowded reports whether a sample should replace the oldest of its neighbours,
// rather than a sample from elsewhere: the inputs are at rest, or all k
// neighbours lie on the very point already. A table keeps all its rows.
func (l *Learner) crowded(near []neighbour, x []float64) bool {
	l.rest.Resting(x)
	k := l.settings.Neighbours
	return len(near) == k && l.settings.DistinctSamples == 0 && (l.rest.Still() || near[k-1].squared == 0)
}

// track follows about the last tenth of the samples, and the last hundred at most.
func (l *Learner) track(near []neighbour, residual float64) {
	if len(near) > 0 {
		rate := 1 / min(1+float64(l.store.Offered-1)/10, 100)
		l.reach += float64(rate * (math.Sqrt(near[len(near)-1].squared) - l.reach))
		l.squaredError += float64(rate * (float64(residual*residual) - l.squaredError))
	}
}

// enter makes the latest sample known to the tree, if it has got a slot.
func (l *Learner) enter(slot int) {
	if slot == len(l.ids) {
		l.ids = append(l.ids, 0)
	}
	if slot >= 0 {
		l.ids[slot] = l.samples
		l.tree.enter(slot)
	}
}

// Predict answers at x. It covers everything from the second sample on. Its
// confidence comes from how much the neighbours disagree, with the recent error
// counted as one neighbour more, since a few can agree by chance.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Moderate(x, 0, l.inputs); err != nil {
		return learner.Prediction{}, err
	}
	near := l.tree.nearest(x, l.settings.Neighbours)
	p := learner.Prediction{Value: l.mean(near), Confidence: math.Inf(1)}
	if l.store.Offered < 2 {
		return p, nil
	}
	k, squares := float64(len(near)), 0.0
	for _, n := range near {
		_, y := l.store.At(n.slot)
		squares += float64((y - p.Value) * (y - p.Value))
	}
	p.Confidence, p.Covered = check.Confidence(math.Sqrt((float64(squares*(1+1/k))+l.squaredError)/k), l.samples), true
	return p, nil
}

// Gradient estimates the target's slope at x. The prediction itself is flat between
// its steps, so this is the slope of a plane through the nearest samples: k of them,
// or four for each of the plane's weights if that is more.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	if err := check.Moderate(x, 0, l.inputs); err != nil {
		return nil, err
	}
	fit, weights, scatter := plane.New(l.inputs), make([]float64, l.inputs+1), 0.0
	for _, n := range l.tree.nearest(x, max(l.settings.Neighbours, 4*len(weights))) {
		fit.Add(l.store.At(n.slot))
		scatter += n.squared
	}
	// Neighbours that lie nearly in a line say little of the slope across it.
	const ridge = 1e-3
	fit.Shrink(ridge * scatter / float64(l.inputs))
	fit.Solve(weights)
	return slices.Delete(weights, 0, 1), nil
}
