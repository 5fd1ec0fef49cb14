package experiment

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
)

// Warning is a reason not to trust the errors on a table.
type Warning struct {
	Text string
	// Remedy says what Change does about it, in words that fit a button. Both may be empty.
	Remedy string
	Change link.Pair
}

// String is the warning with its remedy as a setting to type.
func (w Warning) String() string {
	if w.Remedy == "" {
		return w.Text
	}
	return fmt.Sprintf("%s %s with %s=%s.", w.Text, w.Remedy, w.Change.Key, w.Change.Value)
}

// Told is all that there is to say of the data: the reader's notes, and then the warnings.
func (e *Experiment) Told() []string {
	told := slices.Clone(e.Notes)
	for _, w := range e.Warnings() {
		told = append(told, w.String())
	}
	return told
}

// Warnings are what Fieldlab cannot decide of a table. A function has none.
func (e *Experiment) Warnings() (all []Warning) {
	d := e.Problem.Data
	if d == nil {
		return nil
	}
	if d.Tested() == 0 && e.Setup.Holdout > 0 {
		all = append(all, Warning{Text: "Nothing is held out, as the table has too few rows or places. The error on rows that were learned is too low."})
	}
	const mostTold = 3
	var told []string
	missing := slices.Clone(e.Setup.Reading.Missing)
	for _, x := range e.Setup.Survey.Extremes() {
		var values []string
		for _, value := range x.Values {
			values, missing = append(values, words.Exact(value)), append(missing, x.Column+"="+words.Exact(value))
		}
		told = append(told, fmt.Sprintf("%s has %s in %s, and otherwise runs from %s to %s",
			words.Quote(x.Column), strings.Join(values, ", "), words.Count(x.Rows, "row"), words.Rounded(x.Low, 4), words.Rounded(x.High, 4)))
	}
	if len(told) > mostTold {
		told = append(told[:mostTold], "and "+words.Count(len(told)-mostTold, "more column"))
	}
	if told != nil {
		text := "A far value is taken for a measurement, but may be a mistake or mean a missing one: " + strings.Join(told, "; ") + "."
		all = append(all, Warning{text, "Leave those rows out", link.Pair{Key: "missing", Value: link.JoinNames(missing)}})
	}
	return all
}
