package linear

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// planeID is the ID of the one field.
const planeID = 1

// Summary counts the plane from the first sample on. It has no volume.
func (l *Learner) Summary() learner.Summary { return learner.Summary{Fields: min(l.samples, 1)} }

// Fields visits the plane. It applies everywhere, so its Metric is all zeros; its
// Centre is the mean of the inputs.
func (l *Learner) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		if n := l.inputs(); l.samples > 0 {
			yield(&learner.Field{
				ID: planeID, Centre: slices.Clone(l.fit.Mean()), Metric: make([]float64, n*n), Weights: slices.Clone(l.weights),
				// The mean absolute error of normal noise.
				Error:   math.Sqrt(2 / math.Pi * l.fit.Residual / l.fit.Weight()),
				Fitness: 1, Experience: l.samples, Copies: 1,
			})
		}
	}
}

// Explain gives the plane the whole vote.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	if err := check.Moderate(x, 0, l.inputs()); err != nil || l.samples == 0 {
		return nil, err
	}
	return []learner.Vote{{Field: planeID, Value: l.height(x), Share: 1}}, nil
}

// PredictField is the plane's answer at x.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	if id != planeID || l.samples == 0 || check.Moderate(x, 0, l.inputs()) != nil {
		return 0, false
	}
	return l.height(x), true
}

// Narrate learns as Learn does, and tells of two stages: predict and refit.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	before, old := l.samples, slices.Collect(l.Fields())
	prediction, err := l.Learn(x, y)
	if err != nil {
		return 0, nil, err
	}
	predict := fmt.Sprintf("The plane says %s, and the sample is %s: an error of %s.", units.Value(prediction), units.Value(y), units.Difference(math.Abs(y-prediction)))
	if before == 0 {
		predict = fmt.Sprintf("There is no plane yet, so the answer is %s. The sample is %s.", units.Value(prediction), units.Value(y))
	}
	refit := fmt.Sprintf("The plane moves by %s here, and so everywhere else too, to have the least squared error on its %s.",
		units.Difference(math.Abs(l.height(x)-prediction)), words.Count(l.samples, "sample"))
	switch {
	case l.samples == before:
		refit = "This row has come before. Each row counts once, so the plane stays where it is."
	case l.settings.Memory > 0:
		refit += " The older ones count for less."
	}
	return prediction, []learner.Stage{
		{Name: "predict", Caption: predict, Fields: values(old)},
		{Name: "refit", Caption: refit, Fields: values(slices.Collect(l.Fields()))},
	}, nil
}

func values(fields []*learner.Field) (list []learner.Field) {
	for _, f := range fields {
		list = append(list, *f)
	}
	return list
}
