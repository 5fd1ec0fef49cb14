package observe

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/sim/learner"
)

// Inspection is what a learner makes of one place, in the user's units.
type Inspection struct {
	// Place gives the inputs in words.
	Place string `json:"place"`
	// Truth is nil for data.
	Truth      *float64 `json:"truth"`
	Prediction float64  `json:"prediction"`
	// Confidence is nil on uncovered ground.
	Confidence *float64 `json:"confidence"`
	// Actions gives the value of each of a world's actions in words.
	Actions string `json:"actions"`
	// Class tells the true and the predicted class in words, if the output is one.
	Class string `json:"class,omitempty"`
	// Votes come largest share first.
	Votes []Vote `json:"votes"`
	// Chosen is nil if the field asked for is gone.
	Chosen *Detail `json:"chosen"`
}

// Vote is one field's part in a prediction.
type Vote struct {
	Field int     `json:"field"`
	Value float64 `json:"value"`
	Share float64 `json:"share"`
	// Class is the Value in words, if the output is a class.
	Class string `json:"class,omitempty"`
}

// Detail describes one field.
type Detail struct {
	Field int `json:"field"`
	// Height and Slopes give its model at its centre; for a linear one, wholly.
	Height float64   `json:"height"`
	Slopes []float64 `json:"slopes"`
	// Weights are the learner's own, for inputs and an output as it sees them.
	Weights    []float64 `json:"weights"`
	Error      float64   `json:"error"`
	Fitness    float64   `json:"fitness"`
	Experience int       `json:"experience"`
	Copies     int       `json:"copies"`
}

// Inspect looks at a place, and at one chosen field unless that is 0. The
// snapshot holds the fields concerned.
func (o *Observer) Inspect(m *model.Predictor, u, v float64, chosen int) (Inspection, *snapshot.Snapshot, error) {
	x := slices.Clone(o.slice.Place(o.x, u, v))
	p := m.At(x)
	found := Inspection{Place: o.describe(x), Prediction: p.Value, Votes: []Vote{}}
	if y, defined := o.problem.Truth(x, o.output); defined {
		found.Truth = &y
	}
	if p.Covered {
		found.Confidence = new(min(p.Confidence, math.MaxFloat64))
	}
	if a, acts := m.Learner.(interface {
		Values(state []float64) ([]float64, error)
	}); acts {
		values, _ := a.Values(x) // none, if a learner has diverged
		found.Actions = listValues(o.problem.World, values)
	}
	votes, err := m.Learner.Explain(m.In(x))
	shares, largest := map[int]float64{}, math.SmallestNonzeroFloat64
	for _, vote := range votes {
		found.Votes = append(found.Votes, Vote{Field: vote.Field, Value: m.Output.Out(vote.Value), Share: vote.Share})
		shares[vote.Field], largest = vote.Share, max(largest, vote.Share)
	}
	slices.SortStableFunc(found.Votes, func(a, b Vote) int { return cmp.Compare(b.Share, a.Share) })

	s, sh := o.blank(), o.shapes(m)
	var kept *learner.Field
	for f := range m.Learner.Fields() {
		if share, voted := shares[f.ID]; f.ID == chosen {
			kept = new(f.Clone())
		} else if voted {
			sh.add(s, f, 0.6*share/largest)
		}
	}
	if kept != nil {
		sh.add(s, kept, 1)
		if !o.flat() {
			s.Patch = sh.patch(kept)
		}
		found.Chosen = detail(m, kept)
	}
	return found, s, err
}

func detail(m *model.Predictor, f *learner.Field) *Detail {
	height, slopes := m.Tangent(f)
	return &Detail{
		Field: f.ID, Height: height, Slopes: slopes, Weights: f.Weights,
		Error: m.Output.Scale * f.Error, Fitness: f.Fitness, Experience: f.Experience, Copies: f.Copies,
	}
}

// describe names the place on the slice that is nearest to x.
func (o *Observer) describe(x []float64) string {
	u, v := o.slice.Project(x)
	parts := []string{coordinate(snapshot.Axis(o.slice.Across), u)}
	if !o.flat() {
		parts = append(parts, coordinate(snapshot.Axis(o.slice.Up), v))
	}
	return strings.Join(parts, ", ")
}

// describeSample names all the inputs of a sample, if they are few.
func (o *Observer) describeSample(x []float64) string {
	const few = 4
	if len(x) <= 2 || len(x) > few || o.problem.Hides() {
		return o.describe(x)
	}
	parts := make([]string, len(x))
	for i, input := range o.problem.Inputs {
		parts[i] = coordinate(snapshot.Axis(input), input.Share(x[i]))
	}
	return strings.Join(parts, ", ")
}

// coordinate writes a place to about a thousandth of its axis.
func coordinate(a snapshot.Axis, share float64) string {
	step := math.Pow(10, math.Floor(math.Log10(a.High-a.Low))-2)
	return a.Name + " = " + words.Typeset(step*math.Round((a.Low+share*(a.High-a.Low))/step), 12)
}

// Scene is one stage of a narrated sample.
type Scene struct {
	Name    string `json:"name"`
	Caption string `json:"caption"`
	// Snapshot holds the sample and the fields concerned, encoded.
	Snapshot []byte `json:"snapshot"`
}

// story is what the next sample will do to the learner that is shown.
type story struct {
	X      []float64
	Y      float64
	Stages []learner.Stage
}

// story narrates that sample on a copy of the learner, so that watching changes nothing.
func (o *Observer) story(r *run.Run) (story, error) {
	x, y, err := r.Source.Peek(r.Model)
	if err != nil {
		return story{}, err
	}
	p, targets := o.predictor(r).Clone(), r.Model.Targets(y)
	_, stages, err := p.Learner.Narrate(p.In(x), p.Output.In(targets[min(o.experiment.View.Output, len(targets)-1)]), learner.Units{Offset: p.Output.Offset, Scale: p.Output.Scale})
	return story{x, y[o.output], stages}, err
}

// Narrate tells what the run's next sample will do, after a line on the sample itself.
func (o *Observer) Narrate(r *run.Run) (sample string, scenes []Scene, err error) {
	switch {
	case r.Reached(r.Experiment.Samples()):
		return "", nil, errors.New("the run has ended")
	case r.Model.Frozen:
		return "", nil, learner.ErrFrozen
	case r.Acting() != nil:
		return o.narrateStep(r)
	}
	story, err := o.story(r)
	if err != nil {
		return "", nil, err
	}
	u, v := o.slice.Project(story.X)
	for _, stage := range story.Stages {
		s := o.blank()
		s.Points = []snapshot.Point{{U: narrow(u), V: narrow(v), Height: narrow(story.Y)}}
		o.addStage(s, r, story.X, stage)
		scenes = append(scenes, Scene{stage.Name, stage.Caption, s.Encode()})
	}
	output := words.Rounded(story.Y, 5)
	if o.problem.Classes != nil {
		output = o.problem.Classes[int(story.Y)]
	}
	return o.describeSample(story.X) + ", " + o.problem.Outputs[o.output].Name + " = " + output, scenes, nil
}

// addStage adds a stage's fields as the plane through the sample x cuts them, for they would miss the slice itself.
func (o *Observer) addStage(s *snapshot.Snapshot, r *run.Run, x []float64, stage learner.Stage) {
	const few = 4
	through, weight := *o, 1.0
	through.slice = o.slice.Through(x)
	if len(stage.Fields) > few {
		weight = 0.25
	}
	sh := through.shapes(r.Shown())
	for i := range stage.Fields {
		sh.add(s, &stage.Fields[i], weight)
	}
}
