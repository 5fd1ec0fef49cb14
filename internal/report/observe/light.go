package observe

import (
	"fieldlab/internal/lab/model"
	"fieldlab/internal/picture/snapshot"
)

// Light is a snapshot of one field, as the plane through its centre cuts it. It is empty if the field is gone.
func (o *Observer) Light(m *model.Predictor, field int) *snapshot.Snapshot {
	s := o.blank()
	for f := range m.Learner.Fields() {
		if f.ID != field {
			continue
		}
		centre := make([]float64, len(f.Centre))
		for i, input := range m.Inputs {
			centre[i] = input.Inverse(f.Centre[i])
		}
		through := *o
		through.slice = o.slice.Through(centre)
		if through.shapes(m).add(s, f, 1); len(s.Paths) > 0 {
			s.Ellipses = nil
		}
		break
	}
	return s
}
