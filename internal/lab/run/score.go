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
