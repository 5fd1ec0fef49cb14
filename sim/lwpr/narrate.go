package lwpr

import (
	"fmt"
	"math"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/learner"
)

// Narrate learns exactly as Learn does, and tells it in five stages: activate,
// predict, update, reshape and add.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	s := &narration{Learner: l, x: x, y: y, units: units, fieldsBefore: len(l.fields)}
	prediction, err := l.learn(x, y, s)
	if err != nil {
		return prediction, nil, err
	}
	return prediction, s.stages, nil
}

// narration watches a learner go through one sample.
type narration struct {
	*Learner
	x      []float64
	y      float64
	units  learner.Units
	stages []learner.Stage

	// What there was before the sample.
	fieldsBefore    int
	logVolumeBefore map[*field]float64
}

// tell adds a stage, if anyone is listening.
func (s *narration) tell(stage func(*narration) learner.Stage) {
	if s != nil {
		s.stages = append(s.stages, stage(s))
	}
}

// rested tells the last three stages of a sample at rest.
func (s *narration) rested() {
	if s != nil {
		s.stages = append(s.stages,
			learner.Stage{Name: "update", Fields: s.views((*activation).learns), Caption: "The inputs are at rest, so the active fields only shift their level towards " + s.units.Value(s.y) + "."},
			learner.Stage{Name: "reshape", Caption: "No field changes shape while the inputs are at rest."},
			learner.Stage{Name: "add", Caption: "No field is added either."})
	}
}

func activated(s *narration) learner.Stage {
	stage := learner.Stage{Name: "activate", Fields: s.views((*activation).learns)}
	switch first, _ := s.strongest(); {
	case len(s.fields) == 0:
		stage.Caption = "There are no fields yet, so the sample activates none."
	case len(stage.Fields) == 0:
		stage.Caption = fmt.Sprintf("The sample is too far from every field to activate any by more than %v.", learningThreshold)
	default:
		stage.Caption = fmt.Sprintf("The sample activates %d of %s by more than %v. The strongest activation is %.3g, where 1 is a field's very centre.",
			len(stage.Fields), words.Count(len(s.fields), "field"), learningThreshold, first.weight)
	}
	return stage
}

func predicted(s *narration) learner.Stage {
	stage := learner.Stage{Name: "predict"}
	m := s.predict(s.x)
	outcome := fmt.Sprintf("%s. The sample's output is %s, so the error is %s.",
		s.units.Value(m.value()), s.units.Value(s.y), s.units.Difference(math.Abs(s.y-m.value()))) + m.blend.Caption()
	switch {
	case len(s.fields) == 0:
		stage.Caption = "With no field to ask, the prediction is " + outcome
	case !m.covered():
		stage.Fields = []learner.Field{s.view(s.nearest(s.x))}
		stage.Caption = "No field with enough experience is active here, so the nearest field answers alone: " + outcome
	default:
		stage.Fields = s.views(func(a *activation) bool { return a.votes(s.settings.Cutoff) })
		stage.Caption = fmt.Sprintf("Weighted by activation, the vote of %s comes to %s", words.Count(len(stage.Fields), "experienced field"), outcome)
	}
	return stage
}

func updated(s *narration) learner.Stage {
	stage := learner.Stage{Name: "update", Fields: s.views((*activation).learns)}
	s.logVolumeBefore = map[*field]float64{}
	for _, a := range s.active {
		s.logVolumeBefore[a.field] = s.shape.logVolume(a.field.Factor)
	}
	if len(stage.Fields) == 0 {
		stage.Caption = "No field is active enough to learn from this sample."
		return stage
	}
	first, _ := s.strongest()
	stage.Caption = fmt.Sprintf("Each active field moves its plane towards the sample, the more the stronger its activation. The strongest now answers %s, against the sample's %s.",
		s.units.Value(s.y-first.fit.fitted), s.units.Value(s.y))
	return stage
}

func reshaped(s *narration) learner.Stage {
	stage := learner.Stage{Name: "reshape"}
	if !s.settings.UpdateD {
		stage.Caption = "Metric learning is switched off, so every field keeps its shape."
		return stage
	}
	stage.Fields = s.views(func(a *activation) bool { return a.learns() && a.fit.mature })
	if len(stage.Fields) == 0 {
		stage.Caption = "No active field has seen enough samples to judge its own error, so none changes shape."
		return stage
	}
	largest := 0.0
	for _, a := range s.active {
		change := math.Expm1(s.shape.logVolume(a.field.Factor) - s.logVolumeBefore[a.field])
		if math.Abs(change) > math.Abs(largest) {
			largest = finiteOr(change, largest)
		}
	}
	stage.Caption = fmt.Sprintf("A mature field draws back from a sample that it predicts worse than usual, and reaches towards one that it predicts better. Of %s here, the greatest change of volume is %+.2g%%.",
		words.Count(len(stage.Fields), "such field"), 100*largest)
	return stage
}

func added(s *narration) learner.Stage {
	stage := learner.Stage{Name: "add"}
	first, second := s.strongest()
	wGen := s.settings.WGen
	switch {
	case len(s.fields) > s.fieldsBefore:
		stage.Fields = []learner.Field{s.view(s.fields[len(s.fields)-1])}
		shape := "It starts with the initial shape."
		if s.template(first) != nil {
			shape = "It copies the shape of its most active neighbour."
		}
		stage.Caption = fmt.Sprintf("No activation is above w_gen = %v, so a new field is centred on the sample. %s", wGen, shape)
	case len(s.fields) < s.fieldsBefore:
		stage.Fields = []learner.Field{s.view(first.field), s.view(second.field)}
		stage.Caption = fmt.Sprintf("No field is added. Two overlap too much, with activations of %.3g and %.3g above w_prune = %v, so the wider is deleted.",
			first.weight, second.weight, s.settings.WPrune)
	case first == nil || first.weight <= wGen:
		stage.Caption = fmt.Sprintf("No activation is above w_gen = %v, but the limit of %s leaves no room for another.", wGen, words.Count(len(s.fields), "field"))
	default:
		stage.Fields = []learner.Field{s.view(first.field)}
		stage.Caption = fmt.Sprintf("The strongest activation, %.3g, is above w_gen = %v, so no new field is needed.", first.weight, wGen)
	}
	return stage
}

// views describes the active fields that pass a test.
func (s *narration) views(test func(*activation) bool) []learner.Field {
	var views []learner.Field
	for i := range s.active {
		if a := &s.active[i]; test(a) {
			views = append(views, s.view(a.field))
		}
	}
	return views
}

func (s *narration) view(f *field) learner.Field {
	view := s.newView()
	s.describe(f, &view)
	return view
}
