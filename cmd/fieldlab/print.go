package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"fieldlab/internal/lab/challenge"
	"fieldlab/internal/lab/summary"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/report/table"
)

// nothing fills a cell that has no value.
const nothing = table.Nothing

// tabulate writes a task's results for people.
func tabulate(done *task.Done) string {
	e := done.Experiment
	heading := e.Shared().Without("text", "chain", "data").String() + "\n"
	if d := done.Report.Data; d != nil {
		heading += fmt.Sprintf("%s from %s: %d rows, %d skipped\n", strings.Join(e.Problem.Data.Outputs, ", "), strings.Join(d.Inputs, ", "), d.Rows, d.Skipped)
	}
	lanes := table.Lanes(e, done.Report)
	parts := []string{heading, columns(timed(lanes.Texts(), done)), lines(lanes.Notes)}
	parts = append(parts, lines(table.AboutData(done.Report.Data)))
	for _, t := range table.Details(e, done.Report) {
		parts = append(parts, columns(t.Texts()))
	}
	if len(done.Report.Sweep) > 0 {
		sweep := table.Sweep(e, done.Report)
		parts = append(parts, columns(sweep.Texts()), lines(sweep.Notes))
	}
	return strings.Join(slices.DeleteFunc(append(parts, lines(remarks(done))), func(part string) bool { return part == "" }), "\n")
}

func lines(said []string) string {
	if len(said) == 0 {
		return ""
	}
	return strings.Join(said, "\n") + "\n"
}

// timed adds each lane's mean time to the table of lanes.
func timed(rows [][]string, done *task.Done) [][]string {
	rows[0] = append(rows[0], "seconds")
	for i, lane := range done.Experiment.Lanes {
		own, seconds := summary.OfLane(done.Outcomes, lane.ID), 0.0
		for _, o := range own {
			seconds += o.Result.Seconds
		}
		rows[i+1] = append(rows[i+1], fmt.Sprintf("%.2f", seconds/float64(len(own))))
	}
	return rows
}

// remarks are what the numbers do not say.
func remarks(done *task.Done) []string {
	said := slices.Clone(done.Findings)
	if e := done.Experiment; e.Teaching.Goal.Set() {
		v := challenge.Judge(e, e, done.Report.Results)
		said = append(said, fmt.Sprintf("The goal is %s. %s.", v.Verdict, strings.Join(v.Reasons, "; ")))
	}
	for _, r := range done.Report.Results {
		if r.Diverged != "" {
			said = append(said, fmt.Sprintf("Lane %s, seed %d: %s", r.Lane, r.Seed, r.Diverged))
		}
	}
	for _, p := range done.Report.Sweep {
		if lost := len(done.Experiment.Seeds()) - p.Runs; lost > 0 {
			said = append(said, fmt.Sprintf("Lane %s with %s=%s: %d of %d runs diverged.", p.Lane, p.Key, p.Value, lost, lost+p.Runs))
		}
	}
	return said
}

func columns(rows [][]string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	w.Flush()
	return text.String()
}
