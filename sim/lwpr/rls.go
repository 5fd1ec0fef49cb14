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
	Covariance []float64 `json:"covariance"` // P, row by row
	TraceA     []float64 `json:"traceA"`     // A, a vector, and B, a matrix, stand in
	TraceB     []float64 `json:"traceB"`     // for past samples in the gradient of the metric
	FittedSum  float64   `json:"fittedSum"`  // F
	Freedom    float64   `json:"freedom"`    // Ω, the degrees of freedom used up
	runningSums

	centre   []float64 // the field's
	features []float64 // z at the latest point
	gain     []float64 // Pz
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

// quadratic is vᵀMv.
func quadratic(matrix, v []float64, work *workspace) float64 {
	dots(work.product, v, matrix, len(v))
	return vector.Dot(v, work.product)
}

func (m *rls) output(x []float64, _ *workspace) float64 { return vector.Dot(m.Weights, m.at(x)) }

func (m *rls) leverage(x []float64, work *workspace) float64 {
	return quadratic(m.Covariance, m.at(x), work)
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
	z, gain, size := m.at(x), m.gain, len(m.Weights)
	leaveOut := y - vector.Dot(m.Weights, z)

	// Forgetting inflates P without end along a direction that the samples
	// never take, so it pauses while P is at its bound.
	keep := m.Forgetting
	dots(gain, z, m.Covariance, size)
	for i := range gain {
		if m.Covariance[i*size+i] > largestCovariance*m.Forgetting {
			keep = 1
		}
	}

	// P ← (P − PzzᵀP/(λ/w + zᵀPz))/λ, and then β ← β + wεPz with the new P.
	shrink, inflate := 1/(keep/w+vector.Dot(z, gain)), 1/keep
	total, covariance := 0.0, m.Covariance
	for i, gi := range gain {
		row, mirror := covariance[i*size:][:i+1], i
		for j, gj := range gain[:len(row)] {
			entry := (row[j] - gi*gj*shrink) * inflate
			row[j], covariance[mirror] = entry, entry
			mirror += size
		}
		total += math.Abs(row[i]) + math.Abs(gi)
	}
	for i := range gain {
		gain[i] *= shrink / w // the new P times z, which is π
	}
	vector.AddScaled(m.Weights, w*leaveOut, gain)

	*report = fit{
		fitted: y - vector.Dot(m.Weights, z), leaveOut: leaveOut, leverage: vector.Dot(z, gain),
		mature: m.Seen*(1-m.Forgetting) > maturity,
	}
	m.WeightSum = m.Forgetting*m.WeightSum + w
	m.Freedom = m.Forgetting*m.Freedom + w*w*report.leverage
	report.size = total + vector.Dot(m.Weights, m.Weights) + leaveOut*leaveOut + math.Abs(m.Freedom)
	if report.mature {
		m.FittedSum = m.Forgetting*m.FittedSum + w*report.fitted*report.fitted
		m.LeaveOutSum = m.Forgetting*m.LeaveOutSum + w*leaveOut*leaveOut
		report.weightSum, report.fittedSum, report.leaveOutSum = m.WeightSum, m.FittedSum, m.LeaveOutSum
		report.traceA, report.traceB = vector.Dot(gain, m.TraceA), quadratic(m.TraceB, gain, work)
	}
}

func (m *rls) addToTraces(gainA, gainB float64) (size float64) {
	z := m.features
	for i, zi := range z {
		m.TraceA[i] = m.Forgetting*m.TraceA[i] + gainA*zi
		row, keep, gain := m.TraceB[i*len(z):][:len(z)], m.Forgetting, gainB*zi
		for j, zj := range z {
			row[j] = keep*row[j] + gain*zj
		}
		size += math.Abs(m.TraceA[i]) + math.Abs(row[i])
	}
	return size
}

func (m *rls) age(s *Settings) { m.count(s) }

func (m *rls) clone(centre []float64) *rls {
	c := *m
	b := make(block, 0, 4*len(m.Weights)+2*len(m.Covariance))
	c.Weights, c.Covariance = b.copy(m.Weights), b.copy(m.Covariance)
	c.TraceA, c.TraceB = b.copy(m.TraceA), b.copy(m.TraceB)
	c.centre, c.features, c.gain = centre, b.copy(m.Weights), b.copy(m.Weights) // scratch of the right length
	return &c
}
