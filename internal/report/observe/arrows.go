package observe

import (
	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/picture/snapshot"
)

// arrowSide is the number of arrows along each side of a map.
const arrowSide = 13

// arrows samples a model's gradient along the slice. A learner that has none gives none.
func (o *Observer) arrows(m *model.Predictor) (all []snapshot.Arrow) {
	for cell := range arrowSide * arrowSide {
		u, v := (float64(cell%arrowSide)+0.5)/arrowSide, (float64(cell/arrowSide)+0.5)/arrowSide
		if slopes, err := m.Gradient(o.slice.Place(o.x, u, v)); err == nil {
			all = append(all, snapshot.Arrow{U: float32(u), V: float32(v), AlongU: narrow(vector.Dot(slopes, o.whole.U)), AlongV: narrow(vector.Dot(slopes, o.whole.V))})
		}
	}
	return all
}
