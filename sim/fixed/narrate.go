package fixed

import (
	"fmt"
	"math"

	"fieldlab/sim/learner"
)

// Narrate learns exactly as Learn does, and tells it in three stages: match,
// predict and update.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	s := &narration{Learner: l, x: x, y: y, units: units}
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
}

// tell adds a stage, if anyone is listening.
func (s *narration) tell(stage func(*narration) learner.Stage) {
	if s != nil {
		s.stages = append(s.stages, stage(s))
	}
}

// stage is about the matching classifiers.
func (s *narration) stage(name, caption string, args ...any) learner.Stage {
	stage := learner.Stage{Name: name, Caption: fmt.Sprintf(caption, args...)}
	for _, k := range s.matched {
		stage.Fields = append(stage.Fields, s.view(k))
	}
	return stage
}

func matched(s *narration) learner.Stage {
	switch {
	case len(s.matched) == 0:
		return s.stage("match", "The sample lies in no classifier's interval.")
	case s.settings.Local.Graded:
		degree := 0.0
		for _, v := range s.votes {
			degree = max(degree, v.Weight)
		}
		return s.stage("match", "The sample is matched by %d of the %d intervals, at best to a degree of %.2g, where 1 is an interval's very centre.",
			len(s.matched), len(s.classifiers), degree)
	}
	return s.stage("match", "The sample is matched by %d of the %d intervals.", len(s.matched), len(s.classifiers))
}

func predicted(s *narration) learner.Stage {
	value, covered := s.predict(s.x[0])
	outcome := fmt.Sprintf("%s. The sample's output is %s, so the error is %s.",
		s.units.Value(value), s.units.Value(s.y), s.units.Difference(math.Abs(s.y-value)))
	switch {
	case !covered:
		k := s.nearest(s.x[0])
		stage := s.stage("predict", "With none to mix, the nearest classifier, number %d, answers %s", k+1, outcome)
		stage.Fields = []learner.Field{s.view(k)}
		return stage
	case s.settings.Local.Mix == learner.MixAggregate:
		return s.stage("predict", "The matching classifiers' answers add up to %s", outcome)
	case len(s.matched) == 1:
		return s.stage("predict", "Classifier %d answers alone: %s", s.matched[0]+1, outcome)
	}
	lead := 0
	for i, v := range s.votes {
		if v.Share > s.votes[lead].Share {
			lead = i
		}
	}
	return s.stage("predict", "With a share of %.0f%% for classifier %d, which no other exceeds, the answers mix to %s",
		100*s.votes[lead].Share, s.matched[lead]+1, outcome)
}

func updated(s *narration) learner.Stage {
	most, moved, learned := 0, -1.0, false
	for i, k := range s.matched {
		learned = learned || s.votes[i].Weight > 0
		if move := math.Abs(s.answer(k, s.x[0]) - s.votes[i].Value); move > moved {
			most, moved = i, move
		}
	}
	if !learned {
		return s.stage("update", "No classifier matches to any degree, so none learns from this sample.")
	}
	how := "Each matching classifier corrects its weights by its own error, and updates its estimate of that error."
	switch {
	case s.settings.Local.Update == learner.Gradient:
		how = "Each matching classifier steps down the true gradient over its whole interval; the sample only feeds its error estimate."
	case s.settings.Local.Mix == learner.MixAggregate:
		how = "Each matching classifier corrects its weights by the error of the sum, so none has an error of its own."
	}
	k := s.matched[most]
	return s.stage("update", "%s Classifier %d moves furthest here, from %s to %s.",
		how, k+1, s.units.Value(s.votes[most].Value), s.units.Value(s.answer(k, s.x[0])))
}
