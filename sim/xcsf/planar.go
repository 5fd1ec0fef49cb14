package xcsf

import (
	"math"

	"fieldlab/sim/internal/local"
	"fieldlab/sim/learner"
)

// The runs of Stalph et al. update a classifier five million times each. This
// file does what fit and rateAccuracy do for their settings, in one pass with no calls,
// and gives the same bits. Read update.go instead.

// papersUpdate reports whether fitAndJudgePlanes applies.
func (l *Learner) papersUpdate() bool {
	return l.planar && l.settings.Local.Estimate == learner.Absolute && l.settings.AccuracyPower == 5
}

func (l *Learner) fitAndRatePlanes(y float64) (accuracy, copies float64, stable bool) {
	set, classifiers, rates := l.set, l.classifiers, l.rates
	target, scale, runaway := l.settings.TargetError, l.settings.AccuracyScale, local.Runaway*l.largest
	stable = true
	for i := range set {
		m := &set[i]
		cl := &classifiers[m.slot]
		model, u, v := &cl.Model, m.u, m.v
		w, p := (*[3]float64)(model.Weights), (*[6]float64)(model.Matrix)
		p0, p1, p2, p3, p4, p5 := p[0], p[1], p[2], p[3], p[4], p[5]
		g0, g1, g2 := p0+float64(p1*u)+float64(p3*v), p1+float64(p2*u)+float64(p4*v), p3+float64(p4*u)+float64(p5*v)
		leverage := g0 + float64(u*g1) + float64(v*g2)
		if leverage < 0 { // rounding has made the covariance indefinite
			return l.finishGenerally(i, y)
		}
		shrink := 1 / (1 + leverage)
		step := shrink * (y - (w[0] + float64(w[1]*u) + float64(w[2]*v)))
		w[0], w[1], w[2] = w[0]+float64(step*g0), w[1]+float64(step*g1), w[2]+float64(step*g2)
		k0, k1, k2 := g0*shrink, g1*shrink, g2*shrink
		p[0], p[1], p[2], p[3], p[4], p[5] = p0-float64(k0*g0), p1-float64(k1*g0), p2-float64(k1*g1), p3-float64(k2*g0), p4-float64(k2*g1), p5-float64(k2*g2)

		model.Count++
		model.Remembered++
		e := model.Error + float64(rates[min(uint(int(model.Count)), uint(len(rates)-1))]*(math.Abs(step)-model.Error))
		model.Error = e
		if !(e <= runaway) {
			stable = false
		}

		ratio := target / e
		square := ratio * ratio
		accurate := 0
		if e <= target { // hard to predict, so a table lookup replaces the branch
			accurate = 1
		}
		n := float64(cl.Copies)
		m.accuracy = [2]float64{float64(scale*(ratio*(square*square))) + tiny, 1}[accurate&1] * n
		accuracy += float64(m.accuracy)
		copies += n
	}
	return accuracy, copies, stable
}

// finishGenerally leaves the members from one on to the general code.
func (l *Learner) finishGenerally(from int, y float64) (accuracy, copies float64, stable bool) {
	for _, m := range l.set[from:] {
		l.fitter.UpdatePlane(&l.classifiers[m.slot].Model, m.u, m.v, y)
	}
	return l.rateAccuracy()
}
