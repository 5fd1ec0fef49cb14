package result

// Comparison is a paired t-test between two lanes, whose runs are paired by
// their seeds. Errors are compared by their logarithms.
type Comparison struct {
	Lanes [2]string `json:"lanes"`
	// Measure is a Result's key: "testMAE", or "mae" where nothing is held out.
	Measure string `json:"measure"`
	// Ratio is the geometric mean of the first lane's error over the second's,
	// and Low and High bound its 95% interval. A measure that is no error has the
	// mean Difference instead, the first lane's less the second's.
	Ratio      float64  `json:"ratio,omitempty"`
	Difference *float64 `json:"difference,omitempty"`
	Low        float64  `json:"low"`
	High       float64  `json:"high"`
	// P is two-sided, after Holm's correction over all pairs of lanes.
	P float64 `json:"p"`
	// Seeds counts the seeds on which neither lane diverged.
	Seeds int `json:"seeds"`
}
