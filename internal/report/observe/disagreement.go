package observe

import (
	"math"

	"fieldlab/internal/lab/model"
	"fieldlab/internal/picture/scene"
)

func (o *Observer) showsDisagreement() bool {
	return o.experiment.View.Map == scene.ShowDisagreement && !o.flat()
}

// disagreement is the standard deviation of the votes at x, each counted by its share.
func disagreement(m *model.Predictor, x []float64) float32 {
	votes, _ := m.Learner.Explain(m.In(x)) // none, where a point is refused
	var total, mean, squares float64
	for _, v := range votes {
		if total += v.Share; total > 0 {
			off := v.Value - mean
			mean += off * v.Share / total
			squares += v.Share * off * (v.Value - mean)
		}
	}
	if !(squares > 0) {
		return 0
	}
	return narrow(m.Output.Scale * math.Sqrt(squares/total))
}
