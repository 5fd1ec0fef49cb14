package lwpr

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// rls is a plane fitted by weighted recursive least squares on the features
// z = (1, x−c), in the manner of LWPR's predecessor RFWR. It uses all inputs
// at once, so an update costs n² where a projection's costs n.
type rls struct {
	Weights    []float64 `json:"weights"`    // β
	Covariance []float64 `json:"covariance"` // P, row by row, up to the diagonal
	TraceA     []float64 `json:"traceA"`     // A, a vector, and B, the lower half of a matrix,
	TraceB     []float64 `json:"traceB"`     // stand in for past samples in the gradient of the metric
	FittedSum  float64   `json:"fittedSum"`  // F
	Freedom    float64   `json:"freedom"`    // Ω, the degrees of freedom used up
	runningSums

	centre   []float64 // the field's
	features []float64 // z at the latest point
	gain     []float64 // Pz
	point    int       // the workspace's count of points when gain was found, or 0
}

// largestCovariance bounds P's diagonal. Beyond it, the rounding errors of the
// first updates would be as large as what P shrinks to.
const largestCovariance = 1e8

func newRLS(s *Settings, centre []float64, level float64) *rls {
	size := len(centre) + 1
	m := &rls{
		Weights: make([]float64, size), Covariance: make([]float64, size*size),
		TraceA: make([]float64, size), TraceB: make([]float64, size*size), runningSums: newSums(s),
	}
	m.Weights[0] = level
	for i := range size {
		m.Covariance[i*size+i] = min(1/s.InitS2, largestCovariance)
	}
	return m.clone(centre)
}

// at sets the features for the point x, and returns them.
func (m *rls) at(x []float64) []float64 {
	m.features[0] = 1
	subtract(m.features[1:], x, m.centre)
	return m.features
}

// quadratic is vᵀMv for a symmetric M, of which it reads the lower triangle, two rows at a time.
func quadratic(matrix, v []float64) (sum float64) {
	size, i := len(v), len(v)%2
	if i == 1 {
		sum = float64(matrix[0] * v[0] * v[0])
	}
	for ; i < size; i += 2 {
		upper, lower := matrix[i*size:][:i+1], matrix[(i+1)*size:][:i+2]
		var a, b float64
		for j, vj := range v[:i] {
			a, b = a+float64(upper[j]*vj), b+float64(lower[j]*vj)
		}
		p, q := v[i], v[i+1]
		sum += float64(p*(2*a+float64(upper[i]*p))) + float64(q*(2*(b+float64(lower[i]*p))+float64(lower[i+1]*q)))
	}
	return sum
}

func (m *rls) output(x []float64, _ *workspace) float64 { return vector.Dot(m.Weights, m.at(x)) }

// leverage is zᵀPz. Predicting and fitting both need it, and share the work.
func (m *rls) leverage(x []float64, work *workspace) float64 {
	z, gain, size := m.at(x), m.gain, len(m.Weights)
	if m.point == work.point {
		return vector.Dot(z, gain)
	}
	m.point, gain[0] = work.point, m.Covariance[0]
	for i := size % 2; i < size; i += 2 { // two rows at a time, with every sum in the plain order
		upper, lower, u, v := m.Covariance[i*size:][:i+1], m.Covariance[(i+1)*size:][:i+2], z[i], z[i+1]
		var a, b float64
		for j, zj := range z[:i] {
			a, b = a+float64(upper[j]*zj), b+float64(lower[j]*zj)
			gain[j] = gain[j] + float64(upper[j]*u) + float64(lower[j]*v)
		}
		gain[i], gain[i+1] = a+float64(upper[i]*u)+float64(lower[i]*v), b+float64(lower[i]*u)+float64(lower[i+1]*v)
	}
	return vector.Dot(z, gain)
}

// addOuter sets the lower triangle of M to keep·M + scale·vvᵀ, two rows at a time.
func addOuter(matrix []float64, keep, scale float64, v []float64) {
	size := len(v)
	if size%2 == 1 {
		matrix[0] = float64(keep*matrix[0]) + float64(scale*v[0]*v[0])
	}
	for i := size % 2; i < size; i += 2 {
		upper, lower, a, b := matrix[i*size:][:i+1], matrix[(i+1)*size:][:i+2], scale*v[i], scale*v[i+1]
		for j, vj := range v[:i+1] {
			upper[j], lower[j] = float64(keep*upper[j])+float64(a*vj), float64(keep*lower[j])+float64(b*vj)
		}
		lower[i+1] = float64(keep*lower[i+1]) + float64(b*v[i+1])
	}
}

func (m *rls) noise() float64 { return m.LeaveOutSum / (m.WeightSum - m.Freedom) }

func (m *rls) plane(weights []float64, _ *workspace) {
	copy(weights, m.Weights)
	weights[0] -= vector.Dot(m.centre, m.Weights[1:])
}

func (m *rls) slopes(slopes []float64) { copy(slopes, m.Weights[1:]) }

func (m *rls) level() float64 { return m.Weights[0] }

func (m *rls) shift(height float64) { m.Weights[0] += height }

func (m *rls) meanSquaredError() float64 { return m.LeaveOutSum / m.WeightSum }

func (m *rls) seen() float64 { return m.Seen }

func (m *rls) fit(x []float64, y, w float64, report *fit, work *workspace) {
	leverage, z, gain, size := m.leverage(x, work), m.features, m.gain, len(m.Weights)
	leaveOut := y - vector.Dot(m.Weights, z)

	// Forgetting inflates P without end along a direction that the samples
	// never take, so it pauses while P is at its bound.
	keep := m.Forgetting
	for i := range gain {
		if m.Covariance[i*size+i] > largestCovariance*m.Forgetting {
			keep = 1
		}
	}

	// P ← (P − PzzᵀP/(λ/w + zᵀPz))/λ, and then β ← β + wεPz with the new P.
	shrink, total := 1/(keep/w+leverage), 0.0
	addOuter(m.Covariance, 1/keep, -shrink/keep, gain)
	for i, g := range gain {
		total += math.Abs(m.Covariance[i*size+i]) + math.Abs(g)
		gain[i] = g * (shrink / w) // the new P times z, which is π
	}
	m.point = 0
	vector.AddScaled(m.Weights, w*leaveOut, gain)

	*report = fit{
		fitted: y - vector.Dot(m.Weights, z), leaveOut: leaveOut, leverage: vector.Dot(z, gain),
		mature: m.Seen*(1-m.Forgetting) > maturity,
	}
	m.WeightSum = float64(m.Forgetting*m.WeightSum) + w
	m.Freedom = float64(m.Forgetting*m.Freedom) + float64(w*w*report.leverage)
	report.size = total + vector.Dot(m.Weights, m.Weights) + float64(leaveOut*leaveOut) + math.Abs(m.Freedom)
	if report.mature {
		m.FittedSum = float64(m.Forgetting*m.FittedSum) + float64(w*report.fitted*report.fitted)
		m.LeaveOutSum = float64(m.Forgetting*m.LeaveOutSum) + float64(w*leaveOut*leaveOut)
		report.weightSum, report.fittedSum, report.leaveOutSum = m.WeightSum, m.FittedSum, m.LeaveOutSum
		report.traceA, report.traceB = vector.Dot(gain, m.TraceA), quadratic(m.TraceB, gain)
	}
}

func (m *rls) addToTraces(gainA, gainB float64) (size float64) {
	addOuter(m.TraceB, m.Forgetting, gainB, m.features)
	for i, z := range m.features {
		m.TraceA[i] = float64(m.Forgetting*m.TraceA[i]) + float64(gainA*z)
		size += math.Abs(m.TraceA[i]) + math.Abs(m.TraceB[i*len(m.features)+i])
	}
	return size
}

func (m *rls) age(s *Settings) { m.count(s) }

func (m *rls) clone(centre []float64) *rls {
	c := *m
	c.point = 0
	b := make(block, 0, 4*len(m.Weights)+2*len(m.Covariance))
	c.Weights, c.Covariance = b.copy(m.Weights), b.copy(m.Covariance)
	c.TraceA, c.TraceB = b.copy(m.TraceA), b.copy(m.TraceB)
	c.centre, c.features, c.gain = centre, b.copy(m.Weights), b.copy(m.Weights) // scratch of the right length
	return &c
}
