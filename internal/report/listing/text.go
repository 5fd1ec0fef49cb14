package listing

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/problem/datafile"
	"fieldlab/internal/report/table"
)

// Text is a rule in words: its conditions, of which one that always holds has none, and its answer.
type Text struct {
	If     []string `json:"if"`
	Answer string   `json:"answer"`
	Share  string   `json:"share"`
	Error  string   `json:"error"`
}

// Text writes a rule. The numbers of an exact list are not rounded.
func (l *List) Text(r Rule) Text {
	var conditions []string
	for _, c := range r.If {
		conditions = append(conditions, l.condition(c))
	}
	t := Text{If: conditions, Answer: l.then(r), Share: percent(r.Share), Error: words.Typeset(r.Error, 2)}
	if r.Approximate {
		t.Answer += " (approximate)"
	}
	return t
}

func (t Text) String() string {
	if len(t.If) == 0 {
		return "ALWAYS " + t.Answer
	}
	return "IF " + strings.Join(t.If, " AND ") + " THEN " + t.Answer
}

func percent(share float64) string {
	if 0 < share && share < 0.0095 {
		return words.Rounded(100*share, 1) + "%"
	}
	return strconv.Itoa(int(math.Round(100*share))) + "%"
}

func (l *List) number(value float64) string {
	if l.exact {
		return words.Typeset(value, 17)
	}
	return words.Typeset(value, 3)
}

// roundedFor rounds a value to about a hundredth of a scale, however far it lies from 0.
func roundedFor(value, scale float64) float64 {
	step := math.Pow(10, math.Floor(math.Log10(scale))-2)
	return words.Round(step*math.Round(value/step), 15)
}

func (l *List) isDate(feature string) bool {
	_, is := l.model.Inputs.Dates()[feature]
	return is
}

// place writes a value of a feature.
func (l *List) place(feature string, value float64) string {
	scale := l.model.Predictors[0].Inputs[slices.Index(l.model.Inputs.Features(), feature)].Scale
	if !l.exact {
		value = roundedFor(value, scale)
	}
	if l.isDate(feature) {
		date := datafile.WriteDate(value)
		if day, _, _ := strings.Cut(date, "T"); !l.exact && scale > 0.1 {
			return day
		}
		return date
	}
	return words.Typeset(value, 17)
}

func (l *List) condition(c Condition) string {
	switch {
	case c.In != nil:
		return c.Input + " is " + strings.Join(c.In, " or ")
	case c.Near != nil:
		return c.Input + " ≈ " + l.place(c.Input, *c.Near) + " ± " + words.Typeset(*c.Reach, 2) + map[bool]string{true: " years"}[l.isDate(c.Input)]
	case c.Above == nil:
		return c.Input + " ≤ " + l.place(c.Input, *c.AtMost)
	case c.AtMost == nil:
		return c.Input + " > " + l.place(c.Input, *c.Above)
	}
	return l.place(c.Input, *c.Above) + " < " + c.Input + " ≤ " + l.place(c.Input, *c.AtMost)
}

// then writes an answer. A field's plane is written about its centre, where rounding does it least harm.
func (l *List) then(r Rule) string {
	a := r.Then
	if a.Probability != nil {
		return r.subject + map[bool]string{true: " is ", false: " is not "}[a.Not == ""] + cmp.Or(a.Class, a.Not) + " (" + percent(*a.Probability) + ")"
	}
	constant, terms := *a.Constant, ""
	for i, feature := range l.model.Inputs.Features() {
		slope, has := a.Slopes[feature]
		if !has {
			continue
		}
		if r.centre != nil {
			feature, constant = l.about(feature, r.centre[i]), constant+slope*r.centre[i]
		}
		terms += map[bool]string{true: " − ", false: " + "}[slope < 0] + l.number(math.Abs(slope)) + "·" + feature
	}
	if !l.exact { // What is left of a 0 by rounding is no figure.
		constant = roundedFor(constant, l.model.Predictors[r.Predictor].Output.Scale/100)
	}
	text := r.subject + " = " + words.Typeset(constant, 17) + terms
	if a.Least != nil && len(a.Slopes) > 0 {
		text += ", kept from " + l.number(*a.Least) + " to " + l.number(*a.Most)
	}
	return text
}

// about writes a feature less its value at a centre.
func (l *List) about(feature string, centre float64) string {
	place := words.Typeset(centre, 17)
	if size, negative := strings.CutPrefix(place, "−"); negative {
		return "(" + feature + " + " + size + ")"
	} else if place == "0" {
		return feature
	}
	return "(" + feature + " − " + place + ")"
}

// Note says how the rules make an answer, and what their figures are.
func (l *List) Note() string {
	switch {
	case l.exact && l.model.Classes() != nil:
		return "Exactly one rule holds for any row. Its error is the chance that it is wrong."
	case l.exact:
		return "Exactly one rule holds for any row. Its error is an estimate of its RMS error on new rows."
	}
	note := "An answer mixes the rules that hold, and the most used are those with most weight in the mixes. A rule's error is its own estimate of its mean absolute error."
	if !l.measured {
		note += " The samples are not at hand, so a share is that of all the rules' experience."
	}
	return note
}

// Table is the list for the terminal, or for a file.
func (l *List) Table() table.Table {
	t := table.Table{
		Caption: l.model.Kind.Label + ": " + words.Count(len(l.Rules), "rule") + " for " + strings.Join(l.model.Outputs.Names(), ", ") + ", the most used first.",
		Notes:   []string{l.Note()},
		Columns: []table.Column{
			{Heading: "#", Keys: []string{"number"}, Numbers: true}, {Heading: "share", Keys: []string{"share"}, Numbers: true},
			{Heading: "error", Keys: []string{"error"}, Numbers: true}, {Heading: "rule", Keys: []string{"rule"}, Wraps: true},
		},
	}
	for i, r := range l.Rules {
		text := l.Text(r)
		t.Rows = append(t.Rows, []table.Cell{
			{Text: strconv.Itoa(i + 1), Values: []float64{float64(i + 1)}}, {Text: text.Share, Values: []float64{r.Share}},
			{Text: text.Error, Values: []float64{r.Error}}, {Text: text.String()},
		})
	}
	return t
}
