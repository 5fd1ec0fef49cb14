// Package listing writes any model's fields as rules, in the user's units. The learner
// "rules" is made of them. Other learners' fields are described as boxes where they
// are boxes, and otherwise by their centre and reach.
package listing

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/lab/model"
	"fieldlab/sim/rules"
)

// Rule is one field. docs/classes.md describes its JSON.
type Rule struct {
	// Output is named if the model has several.
	Output string      `json:"output,omitempty"`
	If     []Condition `json:"if"`
	Then   Answer      `json:"then"`
	// Rows counts the samples that it has learned from, and Share is that of the samples for which it holds.
	Rows  int     `json:"rows"`
	Share float64 `json:"share"`
	// Error is its own estimate.
	Error float64 `json:"error"`
	// Approximate marks a rule that only describes its field: that is no box, or its model is no plane.
	Approximate bool `json:"approximate,omitempty"`
	// Predictor and Field find it in its model.
	Predictor int `json:"-"`
	Field     int `json:"-"`

	// subject is what its answer is of.
	subject string
	// centre, if set, is a round place near the field's centre, about which its plane is written.
	centre []float64
	// use is its share in all the answers, which orders a list.
	use float64
}

// Condition bounds one input.
type Condition struct {
	Input  string   `json:"input"`
	Above  *float64 `json:"above,omitempty"`
	AtMost *float64 `json:"atMost,omitempty"`
	In     []string `json:"in,omitempty"`
	// An ellipsoid is Near a value, and ends at its Reach from there.
	Near  *float64 `json:"near,omitempty"`
	Reach *float64 `json:"reach,omitempty"`
}

// Answer is a plane that may be clipped, or else a class with its probability.
type Answer struct {
	Constant *float64           `json:"constant,omitempty"`
	Slopes   map[string]float64 `json:"slopes,omitzero"`
	Least    *float64           `json:"least,omitempty"`
	Most     *float64           `json:"most,omitempty"`
	Class    string             `json:"class,omitempty"`
	// Not stands in for Class in a rule that only speaks against one.
	Not         string   `json:"not,omitempty"`
	Probability *float64 `json:"probability,omitempty"`
}

// List is a model's rules, the most used first.
type List struct {
	Rules []Rule
	model *model.Model
	// exact tells that the rules are the model, and measured that their shares come from samples.
	exact, measured bool
}

// MostSamples is how many samples are enough to tell the rules' shares.
const MostSamples = 2000

// All asks Of for every rule.
const All = math.MaxInt

// Of lists a model's most used rules. Their shares are measured on some samples' inputs. With none, they follow from the fields' experience.
func Of(m *model.Model, samples [][]float64, most int) (*List, error) {
	if !m.Kind.Listable() {
		return nil, fmt.Errorf("%s has no rules to list; try a=rules", m.Kind.Label)
	}
	l := &List{Rules: []Rule{}, model: m, measured: len(samples) > 0 && m.Agent() == nil}
	for k, p := range m.Predictors {
		var own []Rule
		if learner, is := p.Learner.(*rules.Learner); is {
			own, l.exact = l.read(learner), true
			shareByRows(own)
		} else {
			own = l.describe(k, samples, most)
		}
		for i := range own {
			own[i].Predictor, own[i].subject = k, cmp.Or(own[i].subject, m.Outputs[min(k, len(m.Outputs)-1)].Name)
			if len(m.Outputs) > 1 || m.Agent() != nil {
				own[i].Output = own[i].subject
			}
		}
		l.Rules = append(l.Rules, own...)
	}
	slices.SortStableFunc(l.Rules, func(a, b Rule) int {
		// Outputs stay apart. Among classes, a rule that names its class says more than one that rules a class out.
		if len(m.Outputs) > 1 && a.Predictor != b.Predictor {
			return a.Predictor - b.Predictor
		}
		return cmp.Or(cmp.Compare(min(len(a.Then.Not), 1), min(len(b.Then.Not), 1)), cmp.Compare(b.use, a.use))
	})
	l.Rules = l.Rules[:min(most, len(l.Rules))]
	return l, nil
}

// read takes the rules of the learner that is made of them, as they are.
func (l *List) read(learner *rules.Learner) (all []Rule) {
	for _, own := range learner.Rules() {
		r := Rule{If: []Condition{}, Rows: own.Rows, Error: own.Error, Field: own.ID, use: float64(own.Rows)}
		for _, test := range own.If {
			column := l.model.Inputs[test.Column]
			c := Condition{Input: column.Name, Above: test.Above, AtMost: test.AtMost}
			for _, level := range test.In {
				c.In = append(c.In, column.Levels[level])
			}
			r.If = append(r.If, c)
		}
		if class := int(own.Constant); l.model.Classes() != nil {
			r.Then = Answer{Class: l.model.Classes()[class], Probability: &own.Probabilities[class]}
		} else {
			r.Then = Answer{Constant: &own.Constant, Slopes: map[string]float64{}, Least: &own.Least, Most: &own.Most}
		}
		for _, term := range own.Slopes {
			r.Then.Slopes[l.model.Inputs[term.Column].Name] = term.Slope
		}
		all = append(all, r)
	}
	return all
}

func shareByRows(own []Rule) {
	total := 0
	for _, r := range own {
		total += r.Rows
	}
	for i := range own {
		own[i].Share = float64(own[i].Rows) / float64(max(total, 1))
	}
}

func shareBySamples(own []Rule, p *model.Predictor, samples [][]float64) {
	held, use := map[int]float64{}, map[int]float64{}
	for _, x := range samples {
		if !p.At(x).Covered { // the nearest field answers, but does not hold
			continue
		}
		votes, _ := p.Learner.Explain(p.In(x)) // a sample that is refused has none
		for _, vote := range votes {
			held[vote.Field]++
			use[vote.Field] += vote.Share
		}
	}
	for i, r := range own {
		own[i].Share, own[i].use = held[r.Field]/float64(len(samples)), use[r.Field]
	}
}
