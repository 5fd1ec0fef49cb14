package stream

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/upgrade"
	"fieldlab/internal/problem/datafile"
)

// Example is the settings of a new model, for messages and the help.
const Example = "a=lwpr&domain=0:1,0:10&range=-5:5"

// fileName stands in the link of a model that was made for a stream. Like one from
// a large data file, it has learned from samples that its link does not hold.
const fileName = "stream"

// columnKeys describe a new model's columns.
var columnKeys = []string{"domain", "range", "inputs", "output", "categories", "dates"}

// New opens a model that has learned nothing. Its settings name one learner. They may give the names
// and the ranges of its inputs and outputs, or else a target whose columns it is to have.
func New(settings link.Pairs) (*Stream, error) {
	if settings = upgrade.Link(settings); len(experiment.LanesNamed(settings)) != 1 {
		return nil, errors.New("a model is one lane, and a new one needs its learner, as in a=forest or " + Example)
	}
	if settings.Has("actions") {
		m, err := newAgent(settings)
		return Open(m), err
	}
	if slices.ContainsFunc(setup.TargetKeys, settings.Has) && !settings.Has("range") {
		m, err := forTarget(settings)
		return Open(m), err
	}
	for _, pair := range settings.Without(columnKeys...).Without("v", "seed", "samples") {
		if !link.OfLane(pair.Key) {
			return nil, fmt.Errorf("%s: a new model takes only %s, seed, samples, and a learner with its settings, as in a=lwpr&a.memory=5000", words.Quote(pair.Key), strings.Join(columnKeys, ", "))
		}
	}
	s := &Stream{settings: settings}
	return s, s.shape(0, 0)
}

func forTarget(settings link.Pairs) (*model.Model, error) {
	e := (&experiment.Resolver{Endless: true}).Resolve(settings)
	switch {
	case e.Err() != nil:
		return nil, e.Err()
	case e.Studies.Tune || e.Studies.Fair || e.Sweep != nil || len(e.Seeds()) > 1:
		return nil, errors.New("a model is one run, and a new one has no samples to search with; leave out runs, sweep, fair and tune")
	}
	m, err := e.NewModel(e.Lanes[0], e.Seeds()[0])
	if err == nil {
		m.Link = e.ForModel(e.Lanes[0], e.Seeds()[0]).String()
	}
	return m, err
}

// shape makes the model, with so many columns where its settings leave that open.
func (s *Stream) shape(inputs, outputs int) error {
	in, inErr := s.side("inputs", "domain", "x", inputs, datafile.MaxInputs)
	out, outErr := s.side("output", "range", "f", outputs, datafile.MaxOutputs)
	if err := cmp.Or(inErr, outErr); err != nil {
		return err
	}
	if err := s.checkClass(&out); err != nil {
		return err
	}
	names := slices.Concat(in.columns, out.columns).Names()
	for i, name := range names {
		if slices.Index(names, name) != i {
			return fmt.Errorf("two columns have the name %s", words.Quote(name))
		}
	}
	facts := setup.StreamFacts(len(in.ranges), len(out.columns), 0)
	facts.Classes = len(out.columns[0].Levels)
	if first := in.ranges[0]; first != nil {
		facts.Low, facts.High = first.Low, first.High
	}
	e, err := experiment.ReadLane(s.settings.Without(columnKeys...), facts)
	if err != nil {
		return err
	}
	lane, seed := e.Lanes[0], e.Seeds()[0]
	d := lane.Design(seed)
	d.Inputs, d.Outputs, d.Bounded = in.columns, out.columns, !lane.Kind.Exact && lane.Kind.Sees != kinds.Raw
	if facts.Classes > 0 {
		out.ranges = nil
	}
	for i, r := range slices.Concat(in.ranges, out.ranges) {
		onto, scaling, expected := lane.Kind.Sees, model.Scaling{}, model.Range{Low: 1}
		if i >= len(in.ranges) {
			onto = kinds.AboutZero
		}
		if r != nil {
			scaling, expected = model.Scale("", *r, onto), *r
		} else if onto == kinds.Raw {
			return fmt.Errorf("%s places its classifiers before it has seen a sample, so it needs domain", lane.Kind.Label)
		}
		d.Scalings, d.Expected = append(d.Scalings, scaling), append(d.Expected, expected)
	}
	if facts.Classes > 0 {
		scalings, expected := d.ClassScalings()
		d.Scalings, d.Expected = append(d.Scalings, scalings...), append(d.Expected, expected...)
	}
	m, err := model.New(d)
	if err != nil {
		return err
	}
	m.Link, s.Model, s.shaped = linkOf(e, m), m, in.given && out.given
	return nil
}

// checkClass refuses outputs of which one is a class, unless that is alone and has its levels.
func (s *Stream) checkClass(out *side) error {
	for _, c := range out.columns {
		distinct := len(slices.Compact(slices.Sorted(slices.Values(c.Levels)))) == len(c.Levels)
		switch {
		case c.Levels == nil && !slices.Contains(link.Names(s.settings.Get("categories")), c.Name):
		case len(c.Levels) < 2 || len(c.Levels) > datafile.MaxLevels || !distinct:
			return fmt.Errorf("a new model needs from 2 to %d different classes, named as in categories=%s=a,%[2]s=b", datafile.MaxLevels, c.Name)
		case len(out.columns) > 1 || s.settings.Has("range"):
			return fmt.Errorf("%s holds classes, so it must be the only output, and has no range", words.Quote(c.Name))
		default:
			out.given = true
		}
	}
	return nil
}

// side is a new model's inputs, or its outputs.
type side struct {
	columns model.Columns
	// ranges has one for each feature, which is nil if it is to be learned.
	ranges []*model.Range
	// given tells that the settings say how many columns there are.
	given bool
}

// side reads the names under one key and the ranges under another. One range serves for all the names.
func (s *Stream) side(namesKey, rangesKey, letter string, count, most int) (side, error) {
	refuse := func(cause error) (side, error) {
		return side{}, link.Fault{Key: rangesKey, Value: s.settings.Get(rangesKey), Cause: cause}
	}
	var ranges [][2]float64
	if text := s.settings.Get(rangesKey); text != "" {
		var err error
		if ranges, err = setup.Ranges(text); err != nil {
			return refuse(err)
		}
	}
	names, noun := link.Names(s.settings.Get(namesKey)), strings.TrimSuffix(namesKey, "s")
	found := side{given: len(names)+len(ranges) > 0}
	switch count = cmp.Or(len(names), len(ranges), count, 1); {
	case len(ranges) > 1 && len(ranges) != count:
		return refuse(fmt.Errorf("it has %d ranges, for %s; give one range, or one for each", len(ranges), words.Count(count, noun)))
	case count == 1 && names == nil:
		names = []string{letter}
	}
	for i := len(names); i < count; i++ {
		names = append(names, letter+strconv.Itoa(i+1))
	}
	for i, c := range model.Numbers(names...) {
		var r *model.Range
		if len(ranges) > 0 {
			r = &model.Range{Low: ranges[i%len(ranges)][0], High: ranges[i%len(ranges)][1]}
		}
		if c.Levels = datafile.CategoryOf(c.Name, link.Names(s.settings.Get("categories"))).Levels; c.Levels != nil {
			c.Type, r = model.Category, &model.Range{High: 1}
		} else if namesKey == "inputs" && slices.Contains(link.Names(s.settings.Get("dates")), c.Name) {
			c.Type = model.Date
		}
		found.columns, found.ranges = append(found.columns, c), append(found.ranges, slices.Repeat([]*model.Range{r}, c.Width())...)
	}
	if len(found.ranges) > most && (namesKey == "inputs" || found.columns.Plain()) {
		return side{}, fmt.Errorf("there are %d %ss, and the limit is %d", len(found.ranges), noun, most)
	}
	return found, nil
}

// Agrees refuses settings that say more than a saved model does already.
func Agrees(m *model.Model, settings link.Pairs) error {
	for _, pair := range settings.Without("v") {
		if !link.OfLane(pair.Key) {
			return fmt.Errorf("%s: a saved model keeps the columns and the settings that it was made with", words.Quote(pair.Key))
		}
	}
	_, err := saved.Overlay(m, settings)
	return err
}
