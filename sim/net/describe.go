package net

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Summary is empty: a network has no fields.
func (*Learner) Summary() learner.Summary { return learner.Summary{} }

// Fields visits nothing.
func (*Learner) Fields() iter.Seq[*learner.Field] { return func(func(*learner.Field) bool) {} }

// Explain lists nothing: no part of a network answers by itself.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	return nil, check.Moderate(x, 0, l.Inputs)
}

// PredictField finds no field.
func (*Learner) PredictField(int, []float64) (float64, bool) { return 0, false }

// Narrate learns as Learn does, and tells of four stages: forward, batch, step and replay.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	before := slices.Clone(l.Averaged)
	outputs, samples := l.Outputs, l.Samples
	prediction, err := l.Learn(x, y)
	if err != nil {
		return 0, nil, err
	}
	s := &l.Settings
	forward := fmt.Sprintf("The inputs pass through %s of %s, and give %s. The sample is %s: an error of %s.",
		words.Count(s.Layers, "layer"), words.Count(s.Units, "unit"), units.Value(prediction), units.Value(y), units.Difference(math.Abs(y-prediction)))
	batch := fmt.Sprintf("The sample fills a batch of %d. Its errors are passed back through the layers, to find each weight's part in them.", s.Batch)
	step, replay := "No weight moves until the batch is full.", "Nothing is replayed until then, either."
	switch waiting := l.Samples % s.Batch; {
	case l.Samples == samples:
		batch = "The inputs are at rest, so the sample joins no batch, and only shifts the level of all answers."
	case waiting > 0:
		batch = fmt.Sprintf("The sample joins a batch, which has %d of its %d.", waiting, s.Batch)
	default:
		opposite := make([]float64, len(x))
		for i, v := range x {
			opposite[i] = -v
		}
		moved := func(at []float64) string {
			return units.Difference(math.Abs(l.answer(at) - outputs.out(l.network.forward(before, 0, at))))
		}
		step = fmt.Sprintf("Adam steps all %d weights at a rate of %s. Nothing is local: the answer moves by %s here, and by %s at the opposite place.",
			len(l.Weights), words.Rounded(l.rate(), 2), moved(x), moved(opposite))
		replay = fmt.Sprintf("%s drawn from the %d in the buffer are learned again.", words.Count(s.ReplayBatches*s.Batch, "sample"), l.Buffer.Len())
	}
	if s.Replay == 0 {
		replay = "There is no replay buffer, so a sample serves for one step and is gone."
	}
	return prediction, []learner.Stage{
		{Name: "forward", Caption: forward}, {Name: "batch", Caption: batch}, {Name: "step", Caption: step}, {Name: "replay", Caption: replay},
	}, nil
}
