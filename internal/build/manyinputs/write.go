package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/compare"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/report/figure"
	"fieldlab/internal/report/observe"
	"fieldlab/internal/report/table"
	"fieldlab/sim/result"
)

// drawn is how many of the lanes fit in one link.
const drawn = 4

// tables writes each case's errors.
func tables(rows []row) string {
	var errors strings.Builder
	for i, f := range families {
		t := table.Table{Columns: []table.Column{{Heading: "Inputs", Numbers: true}}}
		for _, lane := range lanes {
			t.Columns = append(t.Columns, table.Column{Heading: kinds.Named(link.Parse(lane)[0].Value).Label, Numbers: true})
		}
		t.Columns = append(t.Columns, table.Column{Heading: "XCSF over LWPR"})
		for _, r := range rows {
			if r.family != i {
				continue
			}
			t.Rows = append(t.Rows, r.cells())
		}
		fmt.Fprintf(&errors, "\n### %s\n\n%s", f.title, t.Markdown())
	}
	return errors.String()
}

// links are the two that give a row, with the settings that tuning found.
func (r row) links() [2]string {
	return [2]string{r.problem + "&" + strings.Join(r.lanes[:drawn], "&"), r.problem + "&" + strings.Join(r.lanes[drawn:], "&")}
}

func printLinks(rows []row) {
	for _, r := range rows {
		fmt.Printf("%s, with %d inputs:\n%s\n%s\n\n", families[r.family].title, r.inputs, r.links()[0], r.links()[1])
	}
}

func (r row) of(lane int) []result.Result {
	return slices.DeleteFunc(slices.Clone(r.results), func(o result.Result) bool { return o.Lane != letter(lane) })
}

func (r row) cells() []table.Cell {
	cells, leaders := []table.Cell{{Text: strconv.Itoa(r.inputs)}}, compare.Leaders(r.results)
	for lane := range lanes {
		cells = append(cells, table.Cell{Text: summary(r.of(lane), lane < drawn), Bold: slices.Contains(leaders, letter(lane))})
	}
	ratio := table.Nothing
	if c := compare.Lanes(slices.Concat(r.of(0), r.of(1))); len(c) > 0 {
		ratio = fmt.Sprintf("%s (%s)", compare.Times(c[0].Ratio), compare.Interval(c[0]))
	}
	return append(cells, table.Cell{Text: ratio})
}

// summary is a lane's mean test error, and if asked for, its mean number of fields.
func summary(results []result.Result, withFields bool) string {
	var misses, fields []float64
	for _, o := range results {
		if o.TestMAE != nil {
			misses, fields = append(misses, *o.TestMAE), append(fields, float64(o.Fields))
		}
	}
	if misses == nil {
		return "diverged"
	}
	text := words.Rounded(stat.Mean(misses, nil), 3)
	if count := stat.Mean(fields, nil); withFields && count > 0 {
		text += fmt.Sprintf(" (%.0f)", count)
	}
	if lost := len(results) - len(misses); lost > 0 {
		text += fmt.Sprintf(", %d diverged", lost)
	}
	return text
}

// draw shows each case as a sweep of the number of inputs.
func draw(rows []row) ([]byte, error) {
	reports, values := make([]result.Report, len(families)), []string{}
	for _, r := range rows {
		if r.family == 0 {
			values = append(values, strconv.Itoa(r.inputs))
		}
		for lane := range drawn {
			reports[r.family].Sweep = append(reports[r.family].Sweep, result.SweepPoint{Value: strconv.Itoa(r.inputs), Results: r.of(lane)})
		}
	}
	e, err := new(experiment.Resolver).Parse(fmt.Sprintf("runs=%d&%s&sweep=dims:%s", len(rows[0].of(0)), strings.Join(lanes[:drawn], "&"), strings.Join(values, ",")))
	if err != nil {
		return nil, err
	}
	var sweeps []figure.Sweep
	for i, f := range families {
		series := observe.Sweep(e, &reports[i])
		series[0].Along.Name = "inputs"
		sweeps = append(sweeps, figure.Sweep{Title: f.title, Measure: "test MAE", Series: series})
	}
	return figure.Sweeps(e, figure.SVG, sweeps...)
}
