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
		f.Factor[k] += lost * (initial - f.Factor[k])
		f.StepSizes[k] += lost * (initialStep - f.StepSizes[k])
	}
	for k := range f.LogStepSizes {
		f.LogStepSizes[k] += lost * (l.initialLogStep - f.LogStepSizes[k])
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
	least := leastScoreShare*m.Projections[0].ScoreSquare + leastScoreSquare
	for k := range m.Projections {
		p := &m.Projections[k]
		p.fade(keep)
		vector.Scale(p.InputTarget, keep)
		vector.Scale(p.InputScore, keep)
		p.ScoreSquare, p.ScoreTarget = max(keep*p.ScoreSquare, least), keep*p.ScoreTarget
		p.TraceA, p.TraceB = keep*p.TraceA, keep*p.TraceB
	}
}

// Where inputs move together, a later projection's scores are only rounding
// errors. S is kept at a share of the first's, and above 0, or T/S would run away.
const (
	leastScoreShare  = 1e-6
	leastScoreSquare = 1e-30
)

func (m *rls) weight() float64 { return m.WeightSum }

func (m *rls) fade(keep float64) {
	m.runningSums.fade(keep)
	m.FittedSum *= keep
	m.Freedom *= keep
	vector.Scale(m.TraceA, keep)
	vector.Scale(m.TraceB, keep)
	vector.Scale(m.Covariance, 1/keep)

	// In a direction that the samples never take, P would grow for ever. A weight
	// whose variance passes the bound is observed to be what it is, which halves that.
	size, column := len(m.Weights), m.gain
	for j := range size {
		if variance := m.Covariance[j*size+j]; variance > largestCovariance {
			copy(column, m.Covariance[j*size:])
			shrink := (1 - largestCovariance/2/variance) / variance
			for i, ci := range column {
				for k, ck := range column {
					m.Covariance[i*size+k] -= ci * ck * shrink
				}
			}
		}
	}
}
