package forest

import "math"

const (
	covered     = 0.95
	leastSpread = 1e-100
)

// record is what the forest has learned about itself from its answers to fresh
// samples, each given before the sample was learned.
type record struct {
	// Boldness is Gain/Room within 0 and 1: the least-squares answer to how far
	// from the cautious polynomials to the bold ones the outputs have lain.
	Boldness float64 `json:"boldness"`
	Gain     float64 `json:"gain"`
	Room     float64 `json:"room"`
	// Usual is the geometric mean of the errors.
	Usual float64 `json:"usualError"`
	// Factor turns a verdict's spread into a confidence, such that the share covered of the errors are within twice that.
	Factor float64 `json:"factor"`
}

func newRecord() record { return record{Boldness: 0.5, Factor: 1} }

// add notes an answer and the true output. The record remembers about so many.
func (r *record) add(said verdict, y, window float64) {
	miss, spread := y-said.value, said.spread()
	if size := max(math.Abs(miss), 1e-3*r.Usual); r.Usual >= leastSpread {
		r.Usual = max(r.Usual*math.Pow(size/r.Usual, 1/min(window, 200)), leastSpread)
	} else {
		r.Usual = math.Abs(miss)
	}
	if spread < leastSpread {
		return
	}
	// In units of the spread every place counts alike, and no one sample for much.
	lean, off := within(said.lean/spread, 4), within(miss/spread, 4)
	r.Gain += (lean*(off+r.Boldness*lean) - r.Gain) / window
	r.Room += (lean*lean - r.Room) / window
	if r.Room > 0 {
		r.Boldness = min(max(r.Gain/r.Room, 0), 1)
	}
	step := covered - 1
	if math.Abs(miss) > 2*r.Factor*spread {
		step = covered
	}
	r.setFactor(r.Factor * (1 + step*min(0.3, max(0.01, 5/window))))
}

func (r *record) setFactor(factor float64) { r.Factor = min(max(factor, 0.01), 100) }

func within(v, limit float64) float64 { return min(max(v, -limit), limit) }
