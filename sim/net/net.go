// Package net is the global baseline: a small multilayer perceptron, trained
// online by Adam (Kingma and Ba, 2015). Every weight serves the whole space, so
// it can ignore inputs that do not matter, and a sample in one place moves its
// answers in all others.
//
// Outputs are standardised as they
// come, the rate falls as samples add up, and answers come from a running mean
// of the weights, which is far steadier than the weights themselves. A replay
// buffer is optional. Inputs should lie within about ±1.
package net

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/rest"
	"fieldlab/sim/internal/store"
	"fieldlab/sim/learner"
)

// Learner is a perceptron. It implements learner.Learner, with no fields, and
// learner.Differentiable.
type Learner struct {
	state
	network  network
	gradient []float64
}

// state is all that a Learner must keep.
type state struct {
	Settings Settings `json:"settings"`
	Inputs   int      `json:"inputs"`
	Seed     uint64   `json:"seed"`
	Samples  int      `json:"samples"`
	// Weights are trained. Predictions use Averaged, their running mean (Polyak averaging).
	Weights  []float64 `json:"weights"`
	Averaged []float64 `json:"steady"`
	Adam     adam      `json:"adam"`
	// Outputs describes the outputs so far. The network's answers are in its units.
	Outputs standard `json:"outputs"`
	// SquaredError is a running mean over the predictions.
	SquaredError float64 `json:"squaredError"`
	// Waiting holds the samples of the batch so far, each with its output last.
	Waiting []float64     `json:"waiting"`
	Buffer  store.Store   `json:"buffer"`
	Rest    rest.Detector `json:"rest,omitzero"`
	// Frozen marks a network that has kept only what predicting needs.
	Frozen bool `json:"frozen,omitempty"`
}

// New returns a learner that has seen nothing, for 1 to 256 inputs. The seed
// chooses its first weights, and the samples that it replays.
func New(inputs int, s Settings, seed uint64) (*Learner, error) {
	if err := cmp.Or(check.Inputs(inputs, maxInputs), check.Settings(s.Rows(setting.Facts{}))); err != nil {
		return nil, err
	}
	l := &Learner{network: newNetwork(inputs, s, s.Batch)}
	zeros := func() []float64 { return make([]float64, l.network.size) }
	l.gradient, l.state = zeros(), state{
		Settings: s, Inputs: inputs, Seed: seed, Weights: zeros(), Adam: adam{Mean: zeros(), Square: zeros()},
		Waiting: make([]float64, 0, s.Batch*(inputs+1)), Buffer: store.New(inputs, s.Replay, s.Memory, seed),
	}
	l.initialise(rand.New(rand.NewPCG(seed, 0)))
	l.Averaged = slices.Clone(l.Weights)
	return l, nil
}

// initialise gives the hidden units their first weights. The output's stay 0, so that
// the first answers are the mean of the outputs. The first layer starts steep with
// few inputs, to find detail, and gentle with many, since most may not matter.
func (l *Learner) initialise(random *rand.Rand) {
	for depth, layer := range l.network.layers[:l.Settings.Layers] {
		n := float64(layer.in - 1)
		size, bias := math.Sqrt(3/n), 0.3
		if depth == 0 {
			size, bias = 1.5*math.Sqrt(3/(n*math.Sqrt(n))), 1
		}
		for i, weights := 0, layer.part(l.Weights); i < len(weights); i++ {
			if weights[i] = 2*float64(random.Float64()) - 1; (i+1)%layer.in == 0 {
				weights[i] *= bias
			} else {
				weights[i] *= size
			}
		}
	}
}

const (
	// rateDecayAge is the age, in samples, from which the rate falls as one over its root.
	rateDecayAge = 6000
	// averagingShare is the share of its age over which the weights are averaged.
	averagingShare = 0.05
	// huberThreshold is the error, in standard deviations of the outputs, beyond which the loss is linear.
	huberThreshold = 3
)

// Learn trains on one sample, and returns what Predict would have answered just
// before. Like every method, it refuses numbers larger than 1e50. Its steps are
// bounded, so it never diverges.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	if err := check.Moderate(x, y, l.Inputs); err != nil {
		return 0, err
	}
	if l.Frozen {
		return 0, learner.ErrFrozen
	}
	prediction := l.answer(x)
	if l.Rest.Resting(x) { // Steps in one place would undo what it has learned elsewhere.
		l.Outputs.Mean += float64(rest.Rate * (y - prediction))
		return prediction, nil
	}
	l.Samples++
	residual := min(math.Abs(y-prediction), 2*check.Largest)
	l.SquaredError += (float64(residual*residual) - l.SquaredError) / min(1+float64(l.Samples-1)/10, 500)

	l.Waiting = append(append(l.Waiting, x...), y)
	if l.Samples%l.Settings.Batch == 0 {
		l.train()
	}
	return prediction, nil
}

// train takes a step on the batch that has been waiting, and then steps on replayed ones.
func (l *Learner) train() {
	s, width := &l.Settings, l.Inputs+1
	l.standardise()
	for i := range s.Batch {
		sample := l.Waiting[i*width:][:width]
		l.propagate(i, sample[:l.Inputs], sample[l.Inputs])
		if s.Replay > 0 {
			l.Buffer.Offer(sample[:l.Inputs], sample[l.Inputs])
		}
	}
	l.step()
	l.Waiting = l.Waiting[:0]

	for range l.replayBatches() {
		for i := range s.Batch {
			x, y := l.Buffer.At(store.Draw(^l.Seed, l.Adam.Steps*s.Batch+i, l.Buffer.Len()))
			l.propagate(i, x, y)
		}
		l.step()
	}

	share := 1 / (1 + averagingShare*l.age()/float64(s.Batch))
	for i, w := range l.Weights {
		l.Averaged[i] += float64(share * (w - l.Averaged[i]))
	}
}

func (l *Learner) replayBatches() int {
	if l.Settings.Replay == 0 {
		return 0
	}
	return l.Settings.ReplayBatches
}

// age is the number of samples that still count. The older the network, the
// smaller its steps, and the longer the mean of its weights.
func (l *Learner) age() float64 {
	return float64(min(l.Samples, cmp.Or(l.Settings.Memory, l.Samples)))
}

// propagate passes a sample of the batch forwards and its error back. The loss is
// Huber's, so that no outlier dominates Adam's moments.
func (l *Learner) propagate(sample int, x []float64, y float64) {
	residual := l.network.forward(l.Weights, sample, x) - l.Outputs.in(y)
	l.network.backward(l.Weights, sample, max(-huberThreshold, min(residual, huberThreshold)))
}

func (l *Learner) step() {
	l.network.sumGradient(l.gradient, l.Settings.Batch)
	l.Adam.step(l.Weights, l.gradient, l.rate(), l.Settings.Decay)
}

func (l *Learner) rate() float64 { return l.Settings.Rate / math.Sqrt(1+l.age()/rateDecayAge) }

func (l *Learner) answer(x []float64) float64 {
	return l.Outputs.out(l.network.forward(l.Averaged, 0, x))
}

// Predict answers at x. A network does not know where it has been: after its first
// batch it covers everything, with its recent error as the confidence everywhere.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Moderate(x, 0, l.Inputs); err != nil {
		return learner.Prediction{}, err
	}
	if l.Adam.Steps == 0 {
		return learner.Prediction{Confidence: math.Inf(1)}, nil
	}
	return learner.Prediction{Value: l.answer(x), Confidence: check.Confidence(math.Sqrt(l.SquaredError), l.Samples), Covered: true}, nil
}

// Gradient gives the exact slope of the prediction at x.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	if err := check.Moderate(x, 0, l.Inputs); err != nil {
		return nil, err
	}
	l.network.forward(l.Averaged, 0, x)
	l.network.backward(l.Averaged, 0, l.Outputs.deviation())
	first, slopes := &l.network.layers[0], make([]float64, l.Inputs)
	for unit, delta := range first.deltas[:first.units] {
		vector.AddScaled(slopes, delta, l.Averaged[unit*first.in:][:l.Inputs])
	}
	return slopes, nil
}
