package lwpr

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
)

// fade discounts all that each learning field has learned, for the time since
// its last sample. A field always keeps the weight of n+1 samples: with less, one
// faint sample at its rim could tilt its plane at will.
func (l *Learner) fade() {
	l.samples++
	least := float64(l.shape.inputs + 1)
	for i := range l.active {
		a := &l.active[i]
		if !a.learns() {
			continue
		}
		f := a.field
		keep := max(setting.Fade(l.settings.Memory, l.samples-f.Latest), least/f.model().weight())
		f.Latest = l.samples
		if keep < 1 {
			f.model().fade(keep)
			l.fadeShape(f, keep)
			l.regularise(f)
			l.index.follow(a.place, f)
		}
	}
}

// fadeShape takes a field back towards the shape and step sizes of a new one. The
// metric is the sum of all its past steps, and those taken while the target
// changed, when errors were large, would otherwise outweigh all that follow.
func (l *Learner) fadeShape(f *field, keep float64) {
	lost, initialStep := 1-keep, l.settings.InitAlpha
	for k, initial := range l.initialFactor {
		f.Factor[k] += float64(lost * (initial - f.Factor[k]))
		f.StepSizes[k] += float64(lost * (initialStep - f.StepSizes[k]))
	}
	for k := range f.LogStepSizes {
		f.LogStepSizes[k] += float64(lost * (l.initialLogStep - f.LogStepSizes[k]))
	}
	vector.Scale(f.StepMemory, keep)
}

func (t *runningSums) fade(keep float64) {
	t.WeightSum *= keep
	t.LeaveOutSum *= keep
}

func (m *pls) weight() float64 { return m.Projections[0].WeightSum }

func (m *pls) fade(keep float64) {
	m.FittedSum *= keep
	m.Freedom *= keep
	for k := range m.Projections {
		p := &m.Projections[k]
		p.fade(keep)
		vector.Scale(p.InputTarget, keep)
		vector.Scale(p.InputScore, keep)
		p.ScoreSquare, p.ScoreTarget = keep*p.ScoreSquare, keep*p.ScoreTarget
		p.TraceA, p.TraceB = keep*p.TraceA, keep*p.TraceB
	}
}

func (m *rls) weight() float64 { return m.WeightSum }

func (m *rls) fade(keep float64) {
	m.runningSums.fade(keep)
	m.FittedSum *= keep
	m.Freedom *= keep
	vector.Scale(m.TraceA, keep)
	vector.Scale(m.TraceB, keep)
	vector.Scale(m.Covariance, 1/keep)
	m.point = 0
}

// scatterShare is the least scatter Σws² of a field's samples in any direction, as a
// share of its squared radius 1/tr D. Samples that fill the field have far more.
const scatterShare = 0.03

// regularise prevents wind-up. Where an input is held still, or inputs move together,
// forgetting takes the scatter in some direction towards 0, and the slope there
// would then be fitted to noise or to rounding errors.
func (l *Learner) regularise(f *field) {
	if model := f.model(); model.leastScatter() < l.leastScatter {
		model.regularise(min(scatterShare/vector.Dot(f.Factor, f.Factor), l.leastScatter))
	}
}

func (m *pls) leastScatter() float64 {
	least := m.Projections[0].ScoreSquare
	for k := range m.Projections {
		if scatter := m.Projections[k].ScoreSquare; scatter < least {
			least = scatter
		}
	}
	return least
}

func (m *rls) leastScatter() float64 {
	largest, step := 0.0, len(m.Weights)+1
	for k := step; k < len(m.Covariance); k += step {
		if m.Covariance[k] > largest {
			largest = m.Covariance[k]
		}
	}
	return 1 / largest
}

// regularise is a ridge penalty on each slope T/S.
func (m *pls) regularise(scatter float64) {
	for k := range m.Projections {
		p := &m.Projections[k]
		if justAdded := p.Seen < m.seen()-1 && !m.mature(k); p.ScoreSquare < scatter && !justAdded {
			p.ScoreSquare = scatter
		}
	}
}

// regularise gives each weight whose variance has passed 1/scatter a
// pseudo-observation of its present value, which brings that to half as much.
func (m *rls) regularise(scatter float64) {
	size, column, bound := len(m.Weights), m.gain, 1/scatter
	for j := 1; j < size; j++ {
		if variance := m.Covariance[j*size+j]; variance > bound {
			for i := range column {
				column[i] = m.Covariance[max(i, j)*size+min(i, j)]
			}
			addOuter(m.Covariance, 1, -(1-bound/2/variance)/variance, column)
		}
	}
}
