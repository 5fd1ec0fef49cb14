package run

import "slices"

// NextSample gives the sample that the run will learn next, with the output that is shown.
func (r *Run) NextSample() (x []float64, y float64, err error) {
	x, outputs, err := r.stream.Sample(r.Seen, slices.Clone(r.Walk), r.Belief())
	if err != nil {
		return nil, 0, err
	}
	return slices.Clone(x), outputs[r.Experiment.Shown()], nil
}
