package observe

import (
	"math"

	"fieldlab/internal/lab/view"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
	"fieldlab/sim/learner"
)

// tintScale is the logarithmic range of the measure that colours the fields. It depends on
// the problem alone, so that colours can be compared between lanes and over time.
func (o *Observer) tintScale() snapshot.Axis {
	name := o.experiment.View.Tint
	decades := func(top, count float64) snapshot.Axis {
		top = ticks.RoundDown(top)
		return snapshot.Axis{Name: name, Low: top / math.Pow(10, count), High: top}
	}
	switch name {
	case view.TintError:
		return decades(o.span()/10, 2)
	case view.TintFitness:
		return decades(1, 3)
	case view.TintAge:
		return decades(max(1000, float64(o.experiment.Samples())/5), 3)
	case view.TintSlope:
		return decades(16*o.span()/(o.whole.Across.High-o.whole.Across.Low), 2)
	}
	return snapshot.Axis{}
}

// span is the range of the target's heights.
func (o *Observer) span() float64 {
	if o.heights == (snapshot.Axis{}) {
		o.heights = o.Target().Height
	}
	return o.heights.High - o.heights.Low
}

// value measures a field for its colour.
func (sh shapes) value(f *learner.Field) float32 {
	switch sh.experiment.View.Tint {
	case view.TintError:
		return narrow(sh.model.Output.Scale * f.Error)
	case view.TintFitness:
		return narrow(f.Fitness)
	case view.TintAge:
		return float32(f.Experience)
	case view.TintSlope:
		_, slopes := sh.model.Tangent(f)
		rise := 0.0
		for i, input := range sh.problem.Inputs {
			rise = math.Hypot(rise, slopes[i]*(input.High-input.Low))
		}
		return narrow(rise / (sh.whole.Across.High - sh.whole.Across.Low))
	}
	return 0
}
