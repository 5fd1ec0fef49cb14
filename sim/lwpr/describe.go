package lwpr

import (
	"iter"
	"math"
	"slices"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// Fields visits every field. Its Weights are the intercept and slopes of its
// plane, in the raw inputs; until it is trusted, the plane is level. Its Error
// is 0 until it is mature.
func (l *Learner) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		view := l.newView()
		for _, f := range l.fields {
			l.describe(f, &view)
			if !yield(&view) {
				return
			}
		}
	}
}

func (l *Learner) newView() learner.Field {
	n := l.shape.inputs
	return learner.Field{Centre: make([]float64, n), Metric: make([]float64, n*n), Weights: make([]float64, n+1), Copies: 1}
}

func (l *Learner) describe(f *field, view *learner.Field) {
	const meanAbsolute = 0.7978845608028654 // √(2/π), the mean of |e| for standard normal e
	model := f.model()
	view.ID, view.Experience, view.Fitness = f.ID, f.Experience, 0
	view.Error = finiteOr(meanAbsolute*math.Sqrt(model.meanSquaredError()), math.MaxFloat64)
	copy(view.Centre, f.Centre)
	l.shape.metric(view.Metric, f.Factor)
	if f.Trusted {
		view.Fitness = 1
		model.plane(view.Weights, &l.work)
	}
	if !f.Trusted || !vector.Finite(vector.Dot(view.Weights, view.Weights)) {
		clear(view.Weights)
		view.Weights[0] = model.level()
	}
}

// Summary describes the population. A field's volume is that of the ellipsoid
// q < 1, which is π/√det D with two inputs. Nothing keeps D invertible, so a
// few fields can grow without end; the mean leaves out any that is larger than
// the median field would be at five times its radius.
func (l *Learner) Summary() learner.Summary {
	if len(l.fields) == 0 {
		return learner.Summary{}
	}
	projections := 0
	for _, f := range l.fields {
		projections += len(f.PLS.Projections)
		if f.RLS != nil {
			projections += l.shape.inputs // it regresses on every input
		}
	}
	return learner.Summary{
		Fields: len(l.fields), Volume: l.meanVolume(),
		Projections: float64(projections) / float64(len(l.fields)),
	}
}

func (l *Learner) meanVolume() float64 {
	const runawayRadius = 5
	n := float64(l.shape.inputs)
	logs := make([]float64, len(l.fields))
	for i, f := range l.fields {
		logs[i] = l.shape.logVolume(f.Factor)
	}
	slices.Sort(logs)
	limit := logs[(len(logs)-1)/2] + float64(n*portable.Log(runawayRadius))
	logGamma, _ := math.Lgamma(float64(n/2) + 1)
	logUnitBall := float64(n/2*portable.Log(math.Pi)) - logGamma

	sum, count := 0.0, 0
	for ; count < len(logs) && logs[count] <= limit; count++ {
		sum += portable.Exp(logUnitBall + logs[count])
	}
	return finiteOr(sum/float64(count), math.MaxFloat64)
}
