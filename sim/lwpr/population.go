package lwpr

import (
	"slices"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
)

// templateShare is the share of WGen above which a field's activation makes it
// a close enough neighbour for a new field to copy.
const templateShare = 0.1

// addOrPrune adds a field at x if none is active enough. Otherwise, if two are
// too active, it deletes the wider.
func (l *Learner) addOrPrune(x []float64, y float64) {
	s := &l.settings
	first, second := l.strongest()
	switch {
	case first == nil || first.weight <= s.WGen:
		if !l.full() {
			l.add(x, y, l.template(first))
		}
	case second != nil && second.weight > s.WPrune:
		wider := second
		if a, b := first.field.Factor, second.field.Factor; vector.Dot(a, a) < vector.Dot(b, b) { // the traces of D
			wider = first
		}
		l.remove(wider.place)
	}
}

// strongest finds the two most active fields, if there are so many. The earlier wins a tie.
func (l *Learner) strongest() (first, second *activation) {
	for i := range l.active {
		switch a := &l.active[i]; {
		case first == nil || a.weight > first.weight:
			first, second = a, first
		case second == nil || a.weight > second.weight:
			second = a
		}
	}
	return first, second
}

func (l *Learner) full() bool {
	return l.settings.FieldLimit > 0 && len(l.fields) >= l.settings.FieldLimit
}

// template is the most active field if a new field may copy it, or else nil.
func (l *Learner) template(first *activation) *field {
	if first != nil && first.weight > templateShare*l.settings.WGen && first.field.Trusted {
		return first.field
	}
	return nil
}

// add makes a field at x, which starts to learn with its next sample. It takes
// its shape, step sizes, number of projections and level from the template, if
// there is one.
func (l *Learner) add(x []float64, y float64, template *field) {
	s := &l.settings
	l.lastID++
	f := field{ID: l.lastID, Latest: l.samples, Centre: slices.Clone(x)}
	if template != nil {
		f.Factor, f.StepSizes = template.Factor, template.StepSizes
		f.newModel(s, len(template.PLS.Projections), template.model().level())
	} else {
		f.Factor, f.StepSizes = l.initialFactor, slices.Repeat([]float64{s.InitAlpha}, len(l.initialFactor))
		f.newModel(s, min(2, len(x)), y)
	}
	if s.Meta {
		f.StepMemory = make([]float64, len(f.StepSizes))
		for _, stepSize := range f.StepSizes {
			f.LogStepSizes = append(f.LogStepSizes, portable.Log(stepSize+tiny))
		}
	}
	l.insert(f.clone())
}

func (l *Learner) insert(f *field) {
	l.fields = append(l.fields, f)
	l.work.along = append(l.work.along[:(len(l.fields)-1)*len(f.Centre)], f.Centre...) // room for its Lδ
	l.index.list(len(l.fields)-1, f)
}

// remove deletes a field, and moves the last one into its place.
func (l *Learner) remove(place int) {
	last := len(l.fields) - 1
	l.fields[place] = l.fields[last]
	l.index.list(place, l.fields[place])
	l.index.unlist(last)
	l.fields[last] = nil
	l.fields = l.fields[:last]
}
