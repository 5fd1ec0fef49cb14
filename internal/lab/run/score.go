package run

// Score gives the mean absolute error and R² on up to so many of the test points, as means over the outputs.
func (r *Run) Score(most int) (mae, r2 *float64) {
	if r.Failure != "" {
		return nil, nil
	}
	points, explained := r.TestPoints().Head(most), make([]*float64, len(r.Models))
	mae = meanOver(len(r.Models), func(k int) *float64 {
		absolute, squared := r.Models[k].errors(points.X, points.Y[k])
		if squared != nil {
			explained[k] = points.Explained(k, *squared)
		}
		return absolute
	})
	return mae, meanOver(len(r.Models), func(k int) *float64 { return explained[k] })
}

// Coverage is the share of up to so many of the test points that lie within twice
// the confidence, as a mean over the outputs.
func (r *Run) Coverage(most int) *float64 {
	if r.Failure != "" {
		return nil
	}
	r.Calibrate()
	points := r.TestPoints().Head(most)
	return meanOver(len(r.Models), func(k int) *float64 {
		_, _, coverage := r.Models[k].judge(points.X, points.Y[k])
		return coverage
	})
}
