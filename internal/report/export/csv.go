// Package export writes runs as CSV, in the user's units and at full precision.
package export

import (
	"io"
	"slices"
	"strconv"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/problem/datafile"
)

// Number writes a value so that it reads back exactly.
func Number(v float64) string { return words.Exact(v) }

func optional(v *float64) string {
	if v == nil {
		return ""
	}
	return Number(*v)
}

// Results writes a row for each run. Here and in Curves, maeSamples says how many of the latest
// samples mae covers, and each of several outputs has its own errors too.
func Results(w io.Writer, outcomes []run.Outcome) error {
	header := []string{"lane", "learner", "seed", "samples", "fields", "mae", "testMAE", "testRMSE", "volume", "seconds", "diverged", "maeSamples", "testR2"}
	classes := slices.ContainsFunc(outcomes, func(o run.Outcome) bool { return o.Result.Classes != nil })
	if classes {
		header = append(header, "testAccuracy", "testLogLoss")
	}
	rows := [][]string{append(header, outputHeadings(outcomes, "mae", "testMAE", "testRMSE")...)}
	for _, o := range outcomes {
		r := o.Result
		row := []string{
			r.Lane, r.Learner, strconv.FormatUint(r.Seed, 10), strconv.Itoa(r.Samples), strconv.Itoa(r.Fields),
			optional(r.MAE), optional(r.TestMAE), optional(r.TestRMSE), Number(r.Volume), Number(r.Seconds), datafile.Cell(r.Diverged),
			strconv.Itoa(model.OnlineSamples(r.Samples)), optional(r.TestR2),
		}
		if classes {
			row = append(row, optional(r.TestAccuracy), optional(r.TestLogLoss))
		}
		for _, own := range r.Outputs {
			row = append(row, optional(own.MAE), optional(own.TestMAE), optional(own.TestRMSE))
		}
		rows = append(rows, padded(row, len(rows[0])))
	}
	return Table(w, rows)
}

// outputHeadings names some measures of each of several outputs, as in mae_NAME.
func outputHeadings(outcomes []run.Outcome, keys ...string) (headings []string) {
	for _, o := range outcomes { // one that diverged has none
		for _, output := range o.Result.Outputs {
			for _, key := range keys {
				headings = append(headings, datafile.Cell(key+"_"+output.Name))
			}
		}
		if headings != nil {
			break
		}
	}
	return headings
}

// Curves writes a row for each point of each run. The fixed learner adds a
// column for each classifier's weights and error estimate.
func Curves(w io.Writer, outcomes []run.Outcome) error {
	classifiers, weights := 0, 0
	for _, o := range outcomes {
		if len(o.Curve) > 0 && len(o.Curve[0].Weights) > 0 {
			classifiers, weights = max(classifiers, len(o.Curve[0].Weights)), max(weights, len(o.Curve[0].Weights[0]))
		}
	}
	header := []string{"lane", "learner", "seed", "sample", "mae", "testMAE", "fields", "volume", "projections"}
	if len(outcomes) > 0 && outcomes[0].Result.Return != nil {
		header[slices.Index(header, "testMAE")] = "return"
	}
	for k := range classifiers {
		prefix := "c" + strconv.Itoa(k+1) + "_"
		header = append(append(header, prefix+"mse"), numbered(prefix+"w", weights)...)
	}
	traced := len(header)
	header = append(header, outputHeadings(outcomes, "mae", "testMAE")...)
	rows := [][]string{append(header, "maeSamples")}
	for _, o := range outcomes {
		before := 0
		for _, p := range o.Curve {
			row := []string{
				o.Result.Lane, o.Result.Learner, strconv.FormatUint(o.Result.Seed, 10), strconv.Itoa(p.Sample),
				Number(p.MAE), optional(p.Test), strconv.Itoa(p.Fields), Number(p.Volume), "",
			}
			if p.Projections > 0 {
				row[len(row)-1] = Number(p.Projections)
			}
			for k := range min(len(p.Estimates), len(p.Weights), classifiers) {
				row = append(append(row, Number(p.Estimates[k])), padded(numbers(p.Weights[k]), weights)...)
			}
			for _, own := range p.Outputs {
				row = append(padded(row, max(len(row), traced)), Number(own.MAE), optional(own.Test))
			}
			rows, before = append(rows, append(padded(row, len(header)), strconv.Itoa(p.Sample-before))), p.Sample
		}
	}
	return Table(w, rows)
}

// Population writes a row for each field. Centres, the metric D of the ellipsoid
// (x−c)ᵀD(x−c) < 1, the model's height and slopes at the centre, and the error
// are in the user's units.
func Population(w io.Writer, m *model.Predictor) error {
	var names []string
	for _, input := range m.Inputs {
		names = append(names, input.Name)
	}
	header := []string{"field", "copies", "experience", "fitness", "error", "height"}
	for _, prefix := range []string{"centre ", "slope "} {
		for _, name := range names {
			header = append(header, prefix+name)
		}
	}
	for i, first := range names {
		for _, second := range names[i:] {
			header = append(header, "metric "+first+" "+second)
		}
	}
	rows := [][]string{header}
	for f := range m.Learner.Fields() {
		height, slopes := m.Tangent(f)
		values := []float64{float64(f.ID), float64(f.Copies), float64(f.Experience), f.Fitness, m.Output.Scale * f.Error, height}
		for i, column := range m.Inputs {
			values = append(values, column.Out(f.Centre[i]))
		}
		values = append(values, slopes...)
		for i, first := range m.Inputs {
			for j := i; j < len(names); j++ {
				values = append(values, f.Metric[i*len(names)+j]/(first.Scale*m.Inputs[j].Scale))
			}
		}
		rows = append(rows, numbers(values))
	}
	return Table(w, rows)
}

func numbers(values []float64) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = Number(v)
	}
	return texts
}

func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i)
	}
	return names
}

// padded fills a row out with empty cells, or cuts it, to a width.
func padded(row []string, width int) []string {
	return append(slices.Clip(row), make([]string, max(0, width-len(row)))...)[:width]
}
