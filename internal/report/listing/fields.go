package listing

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/model"
	"fieldlab/sim/learner"
)

// describe makes rules of the most used fields of one predictor.
func (l *List) describe(predictor int, samples [][]float64, most int) (all []Rule) {
	p := l.model.Predictors[predictor]
	for f := range p.Learner.Fields() {
		all = append(all, Rule{Rows: f.Experience, Error: p.Output.Scale * f.Error, Field: f.ID, use: float64(f.Experience*f.Copies) * f.Fitness})
	}
	if l.measured {
		shareBySamples(all, p, samples)
	} else {
		shareByRows(all)
	}
	slices.SortStableFunc(all, func(a, b Rule) int { return cmp.Compare(b.use, a.use) })
	all = all[:min(most, len(all))]
	kept := map[int]*Rule{}
	for i, r := range all {
		kept[r.Field] = &all[i]
	}
	for f := range p.Learner.Fields() {
		if r := kept[f.ID]; r != nil {
			sides, isBox := boxOf(f)
			if !isBox {
				sides = reachOf(f)
			}
			r.If = l.conditions(p, sides, isBox)
			r.Approximate = !l.answer(r, predictor, f) || !isBox && slices.ContainsFunc(f.Metric, func(entry float64) bool { return entry != 0 })
		}
	}
	l.nameLearned(kept)
	return all
}

// boxOf gives a field's range along each input, if all its borders lie along the axes.
func boxOf(f *learner.Field) (sides []model.Range, isBox bool) {
	n := len(f.Centre)
	sides = slices.Repeat([]model.Range{{Low: math.Inf(-1), High: math.Inf(1)}}, n)
	isSet := func(part float64) bool { return part != 0 }
	for border := range slices.Chunk(f.Borders, n+1) {
		switch i := slices.IndexFunc(border[:n], isSet); {
		case i < 0 || slices.ContainsFunc(border[i+1:n], isSet):
			return nil, false
		case border[i] > 0:
			sides[i].High = min(sides[i].High, border[n]/border[i])
		default:
			sides[i].Low = max(sides[i].Low, border[n]/border[i])
		}
	}
	return sides, len(f.Borders) > 0
}

// reachOf gives how far a field's ellipsoid reaches from its centre along each input.
func reachOf(f *learner.Field) (sides []model.Range) {
	for i, centre := range f.Centre {
		radius := 1 / math.Sqrt(f.Metric[i*len(f.Centre)+i])
		sides = append(sides, model.Range{Low: centre - radius, High: centre + radius})
	}
	return sides
}

// conditions puts a range for each feature, in the learner's units, into the user's. One that rules nothing out is left out.
func (l *List) conditions(p *model.Predictor, sides []model.Range, isBox bool) []Condition {
	all, scalings := []Condition{}, p.Inputs
	for _, column := range l.model.Inputs {
		c, side, s := Condition{Input: column.Name}, sides[0], scalings[0]
		switch whole := l.extent(s); {
		case column.Type == model.Category:
			if in := levelsWithin(column, sides, scalings); len(in) < len(column.Levels) {
				c.In = in
			}
		case isBox:
			if side.Low > whole.Low {
				c.Above = new(s.Inverse(side.Low))
			}
			if side.High < whole.High {
				c.AtMost = new(s.Inverse(side.High))
			}
		case side.Low > whole.Low || side.High < whole.High:
			c.Near, c.Reach = new(s.Inverse((side.Low+side.High)/2)), new(s.Scale*(side.High-side.Low)/2)
		}
		if c.In != nil || c.Above != nil || c.AtMost != nil || c.Near != nil {
			all = append(all, c)
		}
		sides, scalings = sides[column.Width():], scalings[column.Width():]
	}
	return all
}

// extent is the range in which a learner sees an input.
func (l *List) extent(s model.Scaling) model.Range {
	switch {
	case s.Bulk != nil:
		return s.Tails()
	case s.Offset == 0 && s.Scale == 1 && l.model.Kind.Sees == kinds.Raw:
		return model.Range{Low: math.Inf(-1), High: math.Inf(1)}
	case l.model.Kind.Sees == kinds.FromZero:
		return model.Range{High: 1}
	}
	return model.Range{Low: -1, High: 1}
}

// levelsWithin lists the levels whose features all lie in their ranges, or else the one that is nearest to that.
func levelsWithin(column model.Column, sides []model.Range, scalings []model.Scaling) (levels []string) {
	least := math.Inf(1)
	for _, level := range column.Levels {
		features, _ := model.Columns{column}.Code([]string{level}) // its own level
		outside := 0.0
		for i, feature := range features {
			outside += max(sides[i].Low-scalings[i].In(feature), scalings[i].In(feature)-sides[i].High, 0)
		}
		if outside < least {
			least, levels = outside, nil
		}
		if outside == least {
			levels = append(levels, level)
		}
	}
	return levels
}

// answer gives a rule its field's tangent plane at the centre, or the class that is likeliest there. It reports whether that tells all.
func (l *List) answer(r *Rule, predictor int, f *learner.Field) (whole bool) {
	const negligible = 1e-7 // as a share of the output's scale, over an input's
	p, classes := l.model.Predictors[predictor], l.model.Classes()
	height, slopes := p.Tangent(f)
	r.Then = Answer{Constant: new(height), Slopes: map[string]float64{}}
	for i, input := range p.Inputs {
		centre := input.Inverse(f.Centre[i])
		if r.centre = append(r.centre, roundedFor(centre, 10*input.Scale)); math.Abs(slopes[i])*input.Scale > negligible*p.Output.Scale {
			r.Then.Slopes[input.Name] = slopes[i]
			*r.Then.Constant -= slopes[i] * centre
		}
	}
	if classes == nil {
		return len(f.Weights) <= 1+len(p.Inputs)
	}
	class, against, probability := l.model.Reading(predictor, height)
	whole, r.Then = len(r.Then.Slopes) == 0, Answer{Class: class, Probability: &probability}
	if against {
		r.Then.Class, r.Then.Not = "", class
	}
	return whole
}

// nameLearned tells, of an agent's rules by their fields, what each predicts.
func (l *List) nameLearned(rules map[int]*Rule) {
	m, a := l.model, l.model.Agent()
	for action := 0; a != nil && action < a.Task().Actions; action++ {
		name := fmt.Sprintf("action %d", action)
		if w := m.World(); w != nil {
			name = w.Actions[action]
		}
		for i := range a.Learners(action) {
			subject := "reward of " + name
			if len(a.Learners(action)) == 1 {
				subject = "value of " + name
			} else if i < len(m.Inputs) {
				subject = "change of " + m.Inputs[i].Name + " by " + name
			}
			for f := range m.FieldsOf(action, i, nil) {
				if r := rules[f.ID]; r != nil {
					r.subject = subject
				}
			}
		}
	}
}
