package lwpr

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
)

// pls is a plane fitted by incremental, weighted partial least squares.
type pls struct {
	MeanInput   []float64    `json:"meanInput"` // μ
	Projections []projection `json:"projections"`
	MeanOutput  float64      `json:"meanOutput"` // ȳ
	FittedSum   float64      `json:"fittedSum"`  // F
	Freedom     float64      `json:"freedom"`    // Ω, the degrees of freedom used up
}

// projection is one round of PLS. Its input r is what the earlier rounds left
// of x−μ, its target is the error that they left of y−ȳ, and its score is s = u·r.
type projection struct {
	Direction   []float64 `json:"direction"`   // u, which is g at unit length
	Loading     []float64 `json:"loading"`     // p = v/S: the next round gets r − s·p
	InputTarget []float64 `json:"inputTarget"` // g = Σw·r·target
	InputScore  []float64 `json:"inputScore"`  // v = Σw·r·s
	Slope       float64   `json:"slope"`       // b = T/S
	ScoreSquare float64   `json:"scoreSquare"` // S = Σw·s²
	ScoreTarget float64   `json:"scoreTarget"` // T = Σw·s·target
	TraceA      float64   `json:"traceA"`      // A and B stand in for past samples
	TraceB      float64   `json:"traceB"`      // in the gradient of the metric
	runningSums

	score float64 // the latest sample's s, after the update
}

// leastDirection is the |g|² below which g points nowhere in particular.
const leastDirection = 1e-24

func newPLS(s *Settings, inputs, projections int, level float64) pls {
	m := pls{MeanInput: make([]float64, inputs), MeanOutput: level}
	for k := range projections {
		m.Projections = append(m.Projections, newProjection(s, inputs, k))
	}
	return m
}

// newProjection starts along input k.
func newProjection(s *Settings, n, k int) projection {
	v := make([]float64, 4*n)
	p := projection{
		Direction: v[:n], Loading: v[n : 2*n], InputTarget: v[2*n : 3*n], InputScore: v[3*n:],
		ScoreSquare: s.InitS2, runningSums: newSums(s),
	}
	p.Direction[k], p.Loading[k] = 1, 1
	return p
}

// usable leaves out the last projection until it has seen 2n samples.
func (m *pls) usable() []projection {
	last := len(m.Projections) - 1
	if m.Projections[last].Seen > float64(2*len(m.MeanInput)) {
		return m.Projections
	}
	return m.Projections[:last]
}

// final is the last usable projection, whose error is the model's.
func (m *pls) final() *projection { return &m.Projections[max(len(m.usable())-1, 0)] }

// score is projection k's score. Call it for each k in turn, with the score before:
// it first takes out of r what that one accounts for.
func (m *pls) score(k int, r []float64, before float64) (score float64) {
	direction := m.Projections[k].Direction[:len(r)]
	if k == 0 {
		return vector.Dot(direction, r)
	}
	for i, loading := range m.Projections[k-1].Loading[:len(r)] {
		left := r[i] - float64(before*loading)
		r[i] = left
		score += float64(direction[i] * left)
	}
	return score
}

func (m *pls) output(x []float64, work *workspace) float64 {
	subtract(work.residual, x, m.MeanInput)
	return m.rise(m.MeanOutput, work.residual)
}

// rise adds Σb·s to a height, for an offset r from the mean input. It uses r up.
func (m *pls) rise(height float64, r []float64) float64 {
	usable, score := m.usable(), 0.0
	for k := range usable {
		score = m.score(k, r, score)
		height += float64(usable[k].Slope * score)
	}
	return height
}

// leverage is Σs²/S. As in the C library, it leaves out the mean's own variance.
func (m *pls) leverage(x []float64, work *workspace) (leverage float64) {
	subtract(work.residual, x, m.MeanInput)
	usable, score := m.usable(), 0.0
	for k := range usable {
		score = m.score(k, work.residual, score)
		leverage += score * score / usable[k].ScoreSquare
	}
	return leverage
}

// noise is C/(W−Ω).
func (m *pls) noise() float64 { return m.final().LeaveOutSum / (m.final().WeightSum - m.Freedom) }

func (m *pls) plane(weights []float64, work *workspace) {
	slopes := weights[1:]
	for i := range slopes {
		clear(work.residual)
		work.residual[i] = 1
		slopes[i] = m.rise(0, work.residual)
	}
	weights[0] = m.MeanOutput - vector.Dot(slopes, m.MeanInput)
}

// slopes goes back through the projections: each adds its own slope, less what
// its deflation takes from those after it.
func (m *pls) slopes(slopes []float64) {
	clear(slopes)
	usable := m.usable()
	for k := len(usable) - 1; k >= 0; k-- {
		p := &usable[k]
		vector.AddScaled(slopes, p.Slope-vector.Dot(p.Loading, slopes), p.Direction)
	}
}

func (m *pls) level() float64 { return m.MeanOutput }

func (m *pls) shift(height float64) { m.MeanOutput += height }

func (m *pls) meanSquaredError() float64 { return m.final().LeaveOutSum / m.final().WeightSum }

func (m *pls) seen() float64 { return m.Projections[0].Seen }

// mature reports whether projection k has seen enough to steer the metric.
func (m *pls) mature(k int) bool {
	return m.Projections[k].Seen*(1-m.Projections[0].Forgetting) > maturity
}

func (m *pls) fit(x []float64, y, w float64, report *fit, work *workspace) {
	first, last := &m.Projections[0], &m.Projections[len(m.Projections)-1]
	usable, mature := len(m.usable()), m.mature(0)

	// Move the weighted means, and centre the sample on them.
	past := float64(first.Forgetting * first.WeightSum)
	share := w / (past + w)
	means, size := m.MeanInput[:len(x)], 0.0
	centred, r := work.offset[:len(x)], work.residual[:len(x)] // z, and what is left of it
	for i, xi := range x {
		mean := means[i] + float64(share*(xi-means[i]))
		z := xi - mean
		means[i], centred[i], r[i] = mean, z, z
		size += float64(z * z)
	}
	m.MeanOutput += float64(share * (y - m.MeanOutput))
	rise := y - m.MeanOutput // η

	// Each projection learns from what those before it, as they were, left over.
	target, leaveOut, freedom := rise, rise, 0.0
	size += float64(rise * rise)
	for k := range m.Projections {
		p := &m.Projections[k]
		var score float64
		score, target = p.learn(r, target, w)
		if mature {
			p.LeaveOutSum = float64(p.Forgetting*p.LeaveOutSum) + float64(w*target*target)
		}
		if k < usable {
			leaveOut = target
		}
		freedom += w * score * w * score / p.ScoreSquare
		size += float64(p.Slope*p.Slope) + p.ScoreSquare + float64(target*target)
	}
	m.Freedom = float64(last.Forgetting*m.Freedom) + freedom

	// Score the sample again, with the projections as they are now.
	*report = fit{fitted: rise, leaveOut: leaveOut, size: size, mature: mature}
	score := 0.0
	for k := range m.Projections {
		p := &m.Projections[k]
		score = m.score(k, centred, score)
		p.score = score
		if k < usable {
			report.fitted -= float64(p.Slope * p.score)
		}
		if m.mature(k) {
			sensitivity := p.score / p.ScoreSquare // π
			report.leverage += float64(sensitivity * p.score)
			report.traceA += float64(sensitivity * p.TraceA)
			report.traceB += float64(sensitivity * sensitivity * p.TraceB)
		}
	}
	if mature {
		m.FittedSum = float64(last.Forgetting*m.FittedSum) + float64(w*report.fitted*report.fitted)
		report.weightSum, report.fittedSum, report.leaveOutSum = first.WeightSum, m.FittedSum, m.final().LeaveOutSum
	}
}

// learn updates one projection. It returns the score and the error that the
// projection had before, and deflates r as the projection would have before.
func (p *projection) learn(r []float64, target, w float64) (score, left float64) {
	n := len(r)
	direction, loading, inputTarget, inputScore := p.Direction[:n], p.Loading[:n], p.InputTarget[:n], p.InputScore[:n]
	score = vector.Dot(direction, r)
	left = target - float64(p.Slope*score)

	keep := p.Forgetting
	keepDirection := 0.9 + float64(0.1*keep) // directions have ten times the memory
	p.WeightSum = float64(keep*p.WeightSum) + w
	p.ScoreSquare = float64(keep*p.ScoreSquare) + float64(w*score*score)
	p.ScoreTarget = float64(keep*p.ScoreTarget) + float64(w*score*target)
	perSquare := 1 / p.ScoreSquare
	p.Slope = p.ScoreTarget * perSquare

	length, byTarget, byScore := 0.0, w*target, w*score
	for i, ri := range r {
		g, v := float64(keepDirection*inputTarget[i])+float64(byTarget*ri), float64(keep*inputScore[i])+float64(byScore*ri)
		length += float64(g * g)
		r[i] = ri - float64(score*loading[i])
		inputTarget[i], inputScore[i], loading[i] = g, v, v*perSquare
	}
	if length > leastDirection {
		scale := 1 / math.Sqrt(length)
		for i, g := range inputTarget {
			direction[i] = g * scale
		}
	}
	return score, left
}

func (m *pls) addToTraces(gainA, gainB float64) (size float64) {
	for k := range m.Projections {
		if p := &m.Projections[k]; m.mature(k) {
			p.TraceA = float64(p.Forgetting*p.TraceA) + float64(gainA*p.score)
			p.TraceB = float64(p.Forgetting*p.TraceB) + float64(gainB*p.score*p.score)
			size += math.Abs(p.TraceA) + math.Abs(p.TraceB)
		}
	}
	return size
}

func (m *pls) age(s *Settings) {
	if m.needsProjection(s) {
		p := newProjection(s, len(m.MeanInput), len(m.Projections))
		p.Seen = 0
		m.Projections = append(m.Projections, p)
		m.Freedom = 0
	}
	for k := range m.Projections {
		m.Projections[k].count(s)
	}
}

// needsProjection reports whether the last projection has cut the error by
// enough, over enough samples, for another to be worth trying.
func (m *pls) needsProjection(s *Settings) bool {
	count := len(m.Projections)
	if count == len(m.MeanInput) {
		return false
	}
	last, before := &m.Projections[count-1], &m.Projections[count-2]
	return last.Seen > 0.99*m.seen() && last.Seen*(1-last.Forgetting) > 0.5 &&
		last.LeaveOutSum/last.WeightSum+tiny < s.AddThreshold*(before.LeaveOutSum/before.WeightSum+tiny)
}

func (m *pls) clone(b *block) pls {
	c := *m
	c.MeanInput, c.Projections = b.copy(m.MeanInput), slices.Clone(m.Projections)
	for k := range c.Projections {
		p := &c.Projections[k]
		p.Direction, p.Loading = b.copy(p.Direction), b.copy(p.Loading)
		p.InputTarget, p.InputScore = b.copy(p.InputTarget), b.copy(p.InputScore)
	}
	return c
}
