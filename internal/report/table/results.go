package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/compare"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/study"
	"fieldlab/internal/lab/summary"
	"fieldlab/sim/result"
)

// Nothing fills a cell that has no value.
const Nothing = "-"

// Of is the table of a paper: the sweep if there is one, and otherwise the lanes.
func Of(e *experiment.Experiment, report *result.Report) Table {
	t := Lanes(e, report)
	if len(report.Sweep) > 0 {
		t = Sweep(e, report)
	}
	t.Link, t.Caption = e.Shared().Without("data").String(), "Errors on "+subject(e)
	if e.Facts.Acts() {
		t.Caption = "Returns on " + subject(e)
	} else if e.Problem.Classes != nil {
		t.Caption = "Accuracy on " + subject(e)
	}
	for i, c := range t.Columns {
		always := func(text string) bool {
			return !slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[i].Text != text })
		}
		switch c.Keys[0] {
		case "lane":
			t.Columns[i].Aside = true
		case "mae":
			t.Columns[i].Aside = measure.Judging(report.Results...) != measure.OnlineMAE
		case "runs":
			t.Columns[i].Aside = always(strconv.Itoa(len(e.Seeds())))
		case "samples":
			if t.Columns[i].Aside = always(t.Rows[0][i].Text); t.Columns[i].Aside && t.Rows[0][i].Values != nil {
				t.Caption += " after " + t.Rows[0][i].Text + " samples"
			}
		}
	}
	if seeds := len(e.Seeds()); seeds > 1 {
		t.Caption += fmt.Sprintf(": mean ± standard deviation over %d seeds", seeds)
	}
	t.Caption += "."
	if slices.ContainsFunc(slices.Concat(t.Rows...), func(c Cell) bool { return c.Bold }) {
		t.Caption += " Bold marks the best, and those that a paired t-test cannot tell from it."
	}
	return t
}

func subject(e *experiment.Experiment) string {
	if e.Problem.Data != nil {
		return strings.TrimSpace(e.Setup.File + " (" + strings.Join(e.Problem.Data.Outputs, ", ") + ")")
	}
	if e.Setup.Formula != "" {
		return e.Setup.Formula
	}
	return e.Setup.Named().Label
}

// Lanes has a row for each lane. Runs that diverged are left out of it.
func Lanes(e *experiment.Experiment, report *result.Report) Table {
	t := Table{Columns: columns(e), Notes: compare.Sentences(report.Results, len(e.Seeds()), e.NameOf)}
	t.Notes = append(t.Notes, aboutClasses(report.Results)...)
	for _, lane := range e.Lanes {
		t.Rows = append(t.Rows, row(e, lane.ID, report.Results))
	}
	return t
}

// Sweep has a row for each value and lane. A lane that the sweep does not touch
// stands beside the others at every value.
func Sweep(e *experiment.Experiment, report *result.Report) Table {
	key := e.Sweep.Key
	t := Table{Columns: append([]Column{{Heading: key, Keys: []string{key}}}, columns(e)...)}
	t.Notes = study.Verdicts(e, report)
	for value, results := range study.ByValue(e, report) {
		for _, lane := range e.Lanes {
			t.Rows = append(t.Rows, append([]Cell{{Text: value}}, row(e, lane.ID, results)...))
		}
	}
	return t
}

func columns(e *experiment.Experiment) []Column {
	all := []Column{
		{Heading: "lane", Keys: []string{"lane"}}, {Heading: "learner", Keys: []string{"learner"}},
		{Heading: "runs", Keys: []string{"runs"}, Numbers: true}, {Heading: "samples", Keys: []string{"samples"}, Numbers: true},
	}
	for _, m := range measure.Columns(e.Problem) {
		heading := m.Heading
		if m == measure.OnlineMAE && e.Facts.Rows > 0 { // after one pass, the rows that it is measured on have been learned
			heading = "training " + heading
		}
		all = append(all, Column{Heading: heading, Keys: []string{m.Key, m.Key + "_sd"}, Numbers: true})
	}
	return all
}

// row is one lane among the results of all.
func row(e *experiment.Experiment, lane string, all []result.Result) []Cell {
	own := slices.DeleteFunc(slices.Clone(all), func(r result.Result) bool { return r.Lane != lane })
	sound := slices.DeleteFunc(slices.Clone(own), func(r result.Result) bool { return r.Diverged != "" })
	runs, samples := count(len(sound)), Cell{Text: Nothing}
	if len(sound) < len(own) {
		runs.Text += " of " + strconv.Itoa(len(own))
	}
	if len(sound) > 0 {
		samples = count(sound[0].Samples)
	}
	cells := []Cell{{Text: lane}, {Text: e.NameOf(lane)}, runs, samples}
	leaders := compare.Leaders(all)
	for _, m := range measure.Columns(e.Problem) {
		cell := Spread(m.Values(own))
		if solved := len(m.Values(own)); m == measure.SolvedAt && 0 < solved && solved < len(own) {
			cell.Text += fmt.Sprintf(" (%d of %d)", solved, len(own))
		}
		cell.Bold = m == measure.Judging(all...) && slices.Contains(leaders, lane)
		cells = append(cells, cell)
	}
	return cells
}

func count(n int) Cell { return Cell{Text: strconv.Itoa(n), Values: []float64{float64(n)}} }

// Spread is the mean of some values, with their standard deviation if there are several.
func Spread(values []float64) Cell {
	s := summary.Spread(values)
	switch len(values) {
	case 0:
		return Cell{Text: Nothing}
	case 1:
		return Cell{Text: words.Tabular(s.Mean, 4), Values: values}
	}
	return Cell{Text: words.Tabular(s.Mean, 4) + " ± " + words.Tabular(s.SD, 2), Values: []float64{s.Mean, s.SD}}
}
