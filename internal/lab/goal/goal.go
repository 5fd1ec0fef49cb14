// Package goal reads what a challenge asks of a run, such as
// "testMAE<0.01,fields<=100", and holds results to it.
package goal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/measure"
	"fieldlab/sim/result"
)

// Goal is what one lane must achieve. The zero Goal asks nothing.
type Goal struct {
	// Learner is the only one that counts, unless it is nil.
	Learner *kinds.Kind
	bounds  []bound
}

// bound holds one measure to a limit.
type bound struct {
	measure  *measure.Measure
	relation *relation
	limit    float64
}

type relation struct {
	sign, label string
	holds       func(value, limit float64) bool
}

var relations = []*relation{
	{"<", "under", func(value, limit float64) bool { return value < limit }},
	{"<=", "at most", func(value, limit float64) bool { return value <= limit }},
	{">", "over", func(value, limit float64) bool { return value > limit }},
	{">=", "at least", func(value, limit float64) bool { return value >= limit }},
}

const mostTerms = 8

// Form says what a goal looks like.
func Form() string {
	keys := make([]string, len(measure.All))
	for i, m := range measure.All {
		keys[i] = m.Key
	}
	return "limits with commas, such as testMAE<0.01,fields<=100, on " + strings.Join(keys, ", ") + "; and learner=NAME"
}

// Parse reads a goal.
func Parse(text string) (g Goal, err error) {
	if strings.TrimSpace(text) == "" {
		return g, nil
	}
	terms := splitTerms(strings.NewReplacer("≤", "<=", "≥", ">=").Replace(text))
	if len(terms) > mostTerms {
		return g, fmt.Errorf("a goal has %d parts at most", mostTerms)
	}
	for _, text := range terms {
		start := strings.IndexAny(text, "<>=")
		if start < 0 {
			return Goal{}, fmt.Errorf("%s is not a limit; a goal is %s", words.Quote(text), Form())
		}
		value := strings.TrimLeft(text[start:], "<>=")
		if err := g.add(strings.TrimSpace(text[:start]), text[start:len(text)-len(value)], strings.TrimSpace(value)); err != nil {
			return Goal{}, err
		}
	}
	if len(g.bounds) == 0 {
		return Goal{}, errors.New("a goal needs a limit, such as testMAE<0.01")
	}
	return g, nil
}

// splitTerms cuts at commas, but for those inside a number.
func splitTerms(text string) (terms []string) {
	for part := range strings.SplitSeq(text, ",") {
		if len(terms) > 0 && part != "" && '0' <= part[0] && part[0] <= '9' {
			terms[len(terms)-1] += "," + part
		} else {
			terms = append(terms, part)
		}
	}
	return terms
}

func (g *Goal) add(key, sign, value string) error {
	if strings.EqualFold(key, "learner") {
		if sign != "=" || g.Learner != nil {
			return errors.New("a goal names one learner at most, as in learner=xcsf")
		}
		if g.Learner = kinds.Named(strings.ToLower(value)); g.Learner == nil {
			return fmt.Errorf("there is no learner %s", words.Quote(value))
		}
		return nil
	}
	m := measure.Named(key)
	r := slices.IndexFunc(relations, func(r *relation) bool { return r.sign == sign })
	value, ambiguous := setting.AnyNumber(m == measure.Fields).Typed(value)
	limit, err := setting.Number(value)
	switch {
	case m == nil:
		return fmt.Errorf("there is no measure %s; a goal is %s", words.Quote(key), Form())
	case r < 0:
		return fmt.Errorf("%s needs one of <, <=, > and >=", key)
	case ambiguous != nil || err != nil:
		return cmp.Or(ambiguous, err)
	}
	g.bounds = append(g.bounds, bound{m, relations[r], limit})
	return nil
}

// Set reports whether the goal asks anything.
func (g Goal) Set() bool { return len(g.bounds) > 0 }

// String spells the goal for a link. Goals that ask the same are spelt the same.
func (g Goal) String() string {
	var terms []string
	for _, b := range g.bounds {
		terms = append(terms, b.measure.Key+b.relation.sign+words.Exact(b.limit))
	}
	if g.Learner != nil {
		terms = append(terms, "learner="+g.Learner.Name)
	}
	slices.Sort(terms)
	return strings.Join(slices.Compact(terms), ",")
}

// Words says the goal, as in "test error under 0.01, at most 100 fields".
func (g Goal) Words() string {
	var parts []string
	for _, b := range g.bounds {
		parts = append(parts, b.say(b.relation.label+" "+words.Exact(b.limit)))
	}
	if g.Learner != nil {
		parts = append(parts, "with "+g.Learner.Label)
	}
	return strings.Join(parts, ", ")
}

func (b bound) say(amount string) string {
	if b.measure == measure.Fields {
		if amount == "1" || strings.HasSuffix(amount, " 1") {
			return amount + " field"
		}
		return amount + " fields"
	}
	return b.measure.Label + " " + amount
}

// Met reports whether one run meets the goal.
func (g Goal) Met(r result.Result) bool {
	met, _ := g.Judge([]result.Result{r})
	return met
}

// Judge holds one lane's runs to the goal, which each of them must meet. It says
// how they stand: of each measure, the worst.
func (g Goal) Judge(runs []result.Result) (met bool, standing string) {
	switch {
	case len(runs) == 0:
		return false, "it has not run"
	case g.Learner != nil && runs[0].Learner != g.Learner.Name:
		return false, "only " + g.Learner.Label + " counts"
	case slices.ContainsFunc(runs, func(r result.Result) bool { return r.Diverged != "" }):
		return false, "it diverged"
	}
	met = true
	var parts []string
	for _, b := range g.bounds {
		holds, said := b.judge(runs)
		met, parts = met && holds, append(parts, said)
	}
	return met, strings.Join(parts, ", ")
}

func (b bound) judge(runs []result.Result) (holds bool, said string) {
	var worst float64
	for i, r := range runs {
		value := b.measure.Of(r)
		// A learner that has no fields must not meet every limit on them.
		if value == nil || r.Fields == 0 && (b.measure == measure.Fields || b.measure == measure.Volume) {
			return false, "no " + b.measure.Label + " to measure"
		}
		if i == 0 || !b.relation.holds(*value, worst) {
			worst = *value
		}
	}
	holds = b.relation.holds(worst, b.limit)
	// Rounding must not carry a figure across its limit, nor change a count.
	digits := 3
	for digits < 17 && (b.relation.holds(words.Round(worst, digits), b.limit) != holds || b.measure == measure.Fields && words.Round(worst, digits) != worst) {
		digits++
	}
	if said = b.say(words.Rounded(worst, digits)); !holds {
		said += " (must be " + b.relation.label + " " + words.Exact(b.limit) + ")"
	}
	return holds, said
}
