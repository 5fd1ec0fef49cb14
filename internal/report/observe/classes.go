package observe

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/picture/snapshot"
)

// mostDots is the most samples of a function of classes that a picture shows, and roughTests the test points behind a running lane's confusions.
const mostDots, roughTests = 200, 400

// showsDots reports whether a function's samples are drawn. Among more inputs they would lie on the wrong ground.
func (o *Observer) showsDots() bool { return o.problem.Classes != nil && len(o.x) <= 2 }

// classify adds a run's answers, samples and confusions, where the output is a class.
func (o *Observer) classify(s *snapshot.Snapshot, r *run.Run, whole bool) {
	tests := roughTests
	if whole {
		r.Calibrate()
		tests = source.AllPoints
	}
	o.eachPlace(s.Side, func(x []float64) {
		var margin, confidence float32
		c, err := r.Model.Classify(x)
		if err == nil {
			slices.Sort(c.Probabilities)
			likeliest := c.Probabilities[len(c.Probabilities)-2:]
			margin = float32(likeliest[1] - likeliest[0])
		}
		if !c.Covered {
			confidence = float32(math.Inf(1))
		}
		s.Heights, s.Classes.Margins, s.Confidence = append(s.Heights, float32(c.Class)), append(s.Classes.Margins, margin), append(s.Confidence, confidence)
	})
	if s.Tint = o.tintScale(); o.problem.Data != nil {
		s.Points = o.points(nil, r.Source.Tests(r.Seen()).Head(mostRows/3), nil, true)
		s.Points = o.points(s.Points, r.Source.Samples(r.Seen(), mostRows-len(s.Points)), nil, false)
	} else if o.showsDots() {
		s.Points = o.points(nil, r.Source.Samples(r.Seen(), mostDots), nil, false)
	}
	if tested := r.Measure(tests).Classes; tested != nil {
		for _, count := range slices.Concat(tested.Confusions...) {
			s.Classes.Confusions = append(s.Classes.Confusions, float32(count))
		}
	}
}

// InspectRun is Inspect for the predictor that is shown, with what the whole model says of classes.
func (o *Observer) InspectRun(r *run.Run, u, v float64, chosen int) (Inspection, *snapshot.Snapshot, error) {
	found, focus, err := o.Inspect(o.predictor(r), u, v, chosen)
	classes := r.Model.Classes()
	if classes == nil || err != nil {
		return found, focus, err
	}
	c, err := r.Model.Classify(o.slice.Place(o.x, u, v))
	if err != nil {
		return found, focus, err
	}
	if found.Class = "predicted " + withChance(classes[c.Class], c.Probabilities[c.Class]); found.Truth != nil {
		found.Class = "true " + classes[int(*found.Truth)] + " · " + found.Class
	}
	for i, vote := range found.Votes {
		found.Votes[i].Class = says(r.Model, o.experiment.View.Output, vote.Value)
	}
	return found, focus, nil
}

func withChance(class string, probability float64) string {
	return fmt.Sprintf("%s (%.0f%%)", class, 100*probability)
}

// says puts a field's value into words.
func says(m *model.Model, predictor int, value float64) string {
	class, against, probability := m.Reading(predictor, value)
	switch {
	case m.Kind.Classifies:
		return class
	case against:
		class = "not " + class
	}
	return withChance(class, probability)
}
