package forest

import (
	"math"

	"fieldlab/internal/kit/portable"
)

const (
	covered     = 0.95
	leastSpread = 1e-100
)

// calibration is what the forest has learned about itself from its answers to fresh
// samples, each given before the sample was learned.
type calibration struct {
	// Mix is the weight of the weakly penalised fits. It is the slope, Covariance/Variance within
	// 0 and 1, of a regression of the strong fits' errors on the difference between the two.
	Mix        float64 `json:"boldness"`
	Covariance float64 `json:"gain"`
	Variance   float64 `json:"room"`
	// Usual is the geometric mean of the errors.
	Usual float64 `json:"usualError"`
	// Factor turns an estimate's spread into a confidence, such that 95% of the errors are within
	// twice that.
	Factor float64 `json:"factor"`
}

func newCalibration() calibration { return calibration{Mix: 0.5, Factor: 1} }

// add takes in an estimate and the true output. The averages are over about window samples.
func (r *calibration) add(e estimate, y, window float64) {
	miss, spread := y-e.value, e.spread()
	if size := max(math.Abs(miss), 1e-3*r.Usual); r.Usual >= leastSpread {
		r.Usual = max(r.Usual*portable.Pow(size/r.Usual, 1/min(window, 200)), leastSpread)
	} else {
		r.Usual = math.Abs(miss)
	}
	if spread < leastSpread {
		return
	}
	// In units of the spread every place counts alike, and no one sample for much.
	difference, off := within(e.difference/spread, 4), within(miss/spread, 4)
	r.Covariance += (float64(difference*(off+float64(r.Mix*difference))) - r.Covariance) / window
	r.Variance += (float64(difference*difference) - r.Variance) / window
	if r.Variance > 0 {
		r.Mix = min(max(r.Covariance/r.Variance, 0), 1)
	}
	step := covered - 1
	if math.Abs(miss) > 2*r.Factor*spread {
		step = covered
	}
	r.setFactor(r.Factor * (1 + float64(step*min(0.3, max(0.01, 5/window)))))
}

func (r *calibration) setFactor(factor float64) { r.Factor = min(max(factor, 0.01), 100) }

func within(v, limit float64) float64 { return min(max(v, -limit), limit) }
