package experiment

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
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

// Warnings are none for a function.
func (e *Experiment) Warnings() (all []Warning) {
	d := e.Problem.Data
	if d == nil {
		return nil
	}
	warn := func(remedy, key, value, format string, args ...any) {
		all = append(all, Warning{fmt.Sprintf(format, args...), remedy, link.Pair{Key: key, Value: value}})
	}
	all = e.extremes()
	if d.Undated != "" {
		warn("Read it as dates", "dates", d.Order, "Column %s looks like dates with the %s first, but is read as numbers, which jump at the end of each month or year.",
			words.Quote(d.Undated), map[string]string{"ymd": "year", "dmy": "day", "mdy": "month"}[d.Order])
	}
	if rows := e.Facts.Rows; rows > 2*e.Samples() {
		warn("Learn every row", "samples", strconv.Itoa(rows), "Most rows are never learned: the run ends after %d of the %d training rows.", e.Samples(), rows)
	}
	switch {
	case d.Test != nil:
	case d.HeldOut == 0 && e.Setup.Holdout > 0:
		warn("", "", "", "Nothing is held out, as the table has too few rows or places. The error on rows that were learned is too low.")
	case d.HeldOut == 0:
		warn("Hold out a fifth", "holdout", "0.2", "Nothing is held out, so there is no test error. The error on rows that were learned is too low.")
	case d.Holding == problem.Last && d.Backwards != "":
		warn("", "", "", "Column %s runs backwards in time, so the last rows, which are held out, are the oldest. To test a forecast, sort the file the other way.", words.Quote(d.Backwards))
	case d.Holding == problem.Random:
		if places, leaked := e.Setup.Survey.Replicates(); leaked > 0.5 && places > 1 {
			warn("Hold out whole places", "test", string(problem.Places),
				"The %d rows have only %d different inputs, so most test rows repeat a place that was learned. The error at a new place may be far higher.", d.Rows, places)
		}
	}
	return all
}

// extremes warns once of all codes for "missing", and once of all outliers.
func (e *Experiment) extremes() (all []Warning) {
	const mostTold = 3
	for _, isCode := range []bool{true, false} {
		var told []string
		missing := slices.Clone(e.Setup.Reading.Missing)
		for _, x := range e.Setup.Survey.Extremes() {
			if x.Code != isCode {
				continue
			}
			var values []string
			for _, value := range x.Values {
				entry := words.Exact(value)
				// -999 is a code wherever it stands, but 0 or 99 may be a measurement elsewhere.
				if values = append(values, entry); !x.Code || value > -99 && value < 999 {
					entry = x.Column + "=" + entry
				}
				if !slices.Contains(missing, entry) {
					missing = append(missing, entry)
				}
			}
			told = append(told, fmt.Sprintf("%s has %s in %s, and otherwise runs from %s to %s",
				words.Quote(x.Column), strings.Join(values, ", "), words.Count(x.Rows, "row"), words.Rounded(x.Others.Low, 4), words.Rounded(x.Others.High, 4)))
		}
		if len(told) > mostTold {
			told = append(told[:mostTold], "and "+words.Count(len(told)-mostTold, "more column"))
		}
		lead := "An outlier squeezes the other values into a sliver of the range, where learners can hardly tell them apart: "
		if isCode {
			lead = "A number that looks like a code for a missing value is learned as a measurement: "
		}
		if told != nil {
			all = append(all, Warning{lead + strings.Join(told, "; ") + ".", "Leave those rows out", link.Pair{Key: "missing", Value: link.JoinNames(missing)}})
		}
	}
	return all
}
