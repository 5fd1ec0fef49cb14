package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/task"
	"fieldlab/sim/result"
)

// nothing fills a cell that has no value.
const nothing = "-"

// measure is a column of the table of results.
type measure struct {
	heading string
	// of gives nil where a run has no such measure.
	of func(result.Result) *float64
}

var measures = []measure{
	{"fields", func(r result.Result) *float64 { return new(float64(r.Fields)) }},
	{"MAE", func(r result.Result) *float64 { return r.MAE }},
	{"test MAE", func(r result.Result) *float64 { return r.TestMAE }},
	{"test RMSE", func(r result.Result) *float64 { return r.TestRMSE }},
}

// tabulate writes a task's results for people.
func tabulate(done *task.Done) string {
	e := done.Experiment
	heading := e.Link.Without("data").String() + "\n"
	if d := done.Report.Data; d != nil {
		heading += fmt.Sprintf("%s from %s: %d rows, %d skipped\n", d.Output, strings.Join(d.Inputs, ", "), d.Rows, d.Skipped)
	}
	parts := []string{heading, columns(laneRows(done))}
	if len(done.Report.Sweep) > 0 {
		parts = append(parts, columns(sweepRows(done.Report.Sweep)))
	}
	if said := remarks(done); len(said) > 0 {
		parts = append(parts, strings.Join(said, "\n")+"\n")
	}
	return strings.Join(parts, "\n")
}

// laneRows has a row for each lane. Runs that diverged are left out of it.
func laneRows(done *task.Done) [][]string {
	header := []string{"lane", "learner", "runs", "samples"}
	for _, m := range measures {
		header = append(header, m.heading)
	}
	rows := [][]string{append(header, "seconds")}
	for _, lane := range done.Experiment.Lanes {
		own := run.OfLane(done.Outcomes, lane.ID)
		sound := slices.DeleteFunc(slices.Clone(own), func(o run.Outcome) bool { return o.Result.Diverged != "" })
		row := []string{lane.ID, done.Experiment.LaneName(lane), strconv.Itoa(len(own)), strconv.Itoa(done.Experiment.Stop())}
		if len(sound) < len(own) {
			row[2] = fmt.Sprintf("%d of %d", len(sound), len(own))
		}
		for _, m := range measures {
			row = append(row, spreadText(m.over(sound), len(sound)))
		}
		seconds := measure{of: func(r result.Result) *float64 { return &r.Seconds }}.over(own)
		rows = append(rows, append(row, fmt.Sprintf("%.2f", seconds.Mean)))
	}
	return rows
}

func (m measure) over(outcomes []run.Outcome) *result.Spread {
	var values []float64
	for _, o := range outcomes {
		if value := m.of(o.Result); value != nil {
			values = append(values, *value)
		}
	}
	return run.Spread(values)
}

func sweepRows(points []result.SweepPoint) [][]string {
	rows := [][]string{{points[0].Key, "lane", "runs", "fields", "MAE", "test MAE"}}
	for _, p := range points {
		rows = append(rows, []string{
			p.Value, p.Lane, strconv.Itoa(p.Runs), spreadText(p.Fields, p.Runs), spreadText(p.MAE, p.Runs), spreadText(p.TestMAE, p.Runs),
		})
	}
	return rows
}

func spreadText(s *result.Spread, runs int) string {
	switch {
	case s == nil:
		return nothing
	case runs == 1:
		return words.Tabular(s.Mean, 4)
	}
	return words.Tabular(s.Mean, 4) + " ± " + words.Tabular(s.SD, 2)
}

// remarks are what the numbers do not say.
func remarks(done *task.Done) (said []string) {
	if done.Finding != "" {
		said = append(said, done.Finding)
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
