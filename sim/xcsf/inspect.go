package xcsf

import (
	"iter"
	"slices"

	"fieldlab/sim/learner"
)

// Summary counts the distinct classifiers, and gives the mean volume of a copy.
func (l *Learner) Summary() learner.Summary {
	s := learner.Summary{Fields: l.count()}
	for _, slot := range l.usedSlots() {
		cl := &l.classifiers[slot]
		s.Volume += l.genome.volume(cl.Genes) * float64(cl.Copies) / float64(l.copies)
	}
	return s
}

// Fields visits every classifier. The Field is reused between visits.
func (l *Learner) Fields() iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		var f learner.Field
		for slot := 0; slot < len(l.classifiers); slot++ {
			if cl := &l.classifiers[slot]; cl.Copies > 0 {
				l.describe(&f, cl, l.shape(int32(slot)))
				if !yield(&f) {
					return
				}
			}
		}
	}
}

// describe fills f, reusing its slices.
func (l *Learner) describe(f *learner.Field, cl *classifier, shape ellipsoid) {
	n := l.inputs
	f.ID, f.Experience, f.Copies = cl.ID, cl.Experience, cl.Copies
	f.Error, f.Fitness = l.fitter.MAE(&cl.Model), min(cl.Fitness, 1)
	f.Centre = append(f.Centre[:0], shape[:n]...)
	f.Weights = append(f.Weights[:0], cl.Model.Weights...)
	f.Metric = slices.Grow(f.Metric[:0], n*n)[:n*n]
	shape.metric(f.Metric, n)
	if l.genome.box {
		f.Borders = l.genome.appendBorders(f.Borders[:0], cl.Genes)
	}
}
