package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/problem/datafile"
)

// PredictFile writes a row for each of the file's rows, with or without an
// answer. Its notes are the reader's, and say which rows got none.
func PredictFile(w io.Writer, m *model.Model, file *setup.File, gradient bool) (notes []string, err error) {
	if _, err := m.Gradient(make([]float64, len(m.Inputs.Features()))); gradient && errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	reading := setup.Reading(link.Parse(m.Link))
	reading.EveryRow, reading.Categories, reading.DateColumns = true, m.Inputs.Levels(), m.Inputs.Dates()
	table, err := file.ReadLike(reading, m.Inputs.Names())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	points, err := table.Points(m.Inputs.Names())
	if err != nil {
		return table.Notes, fmt.Errorf("%s: %w", file.Name, err)
	}
	out, header := csv.NewWriter(w), predictionHeader(m, gradient)
	if err := out.Write(header); err != nil {
		return nil, err
	}
	var missing, tooLarge int
	for i := range points.Rows {
		x, row := points.Row(i)
		values, err := answers(m, x, gradient)
		if slices.ContainsFunc(x, math.IsNaN) {
			missing++
		} else if err != nil {
			tooLarge++
		}
		if err := out.Write(padded(append(row, values...), len(header))); err != nil {
			return nil, err
		}
	}
	out.Flush()
	if notes = slices.Concat(table.Notes, points.Notes); missing > 0 {
		notes = append(notes, fmt.Sprintf("no prediction for %d of %d rows: an input is missing", missing, points.Rows))
	}
	if tooLarge > 0 {
		notes = append(notes, fmt.Sprintf("no prediction for %d of %d rows: an input is too large to compute with", tooLarge, points.Rows))
	}
	return notes, out.Error()
}

func predictionHeader(m *model.Model, gradient bool) []string {
	header, suffixes := m.Inputs.Names(), []string{""}
	if a := m.Agent(); a != nil {
		header, suffixes = append(header, "action"), nil
		for action := range a.Task().Actions {
			header = append(header, "value_"+strconv.Itoa(action))
		}
	} else if len(m.Outputs) > 1 {
		suffixes = nil
		for _, name := range m.Outputs.Names() {
			suffixes = append(suffixes, "_"+name)
		}
	}
	for _, suffix := range suffixes {
		if header = append(header, "prediction"+suffix); m.Classes() == nil {
			header = append(header, "confidence"+suffix)
		}
	}
	for _, class := range m.Classes() {
		header = append(header, "probability_"+class)
	}
	for i := 0; gradient && i < len(suffixes); i++ {
		for _, input := range m.Inputs.Features() {
			header = append(header, "gradient"+suffixes[i]+"_"+input)
		}
	}
	for i, name := range header {
		header[i] = datafile.Cell(name)
	}
	return header
}

// answers gives a row's cells after its inputs.
func answers(m *model.Model, x []float64, gradient bool) (cells []string, err error) {
	if a := m.Agent(); a != nil {
		values, err := a.Values(x)
		if err != nil {
			return nil, err
		}
		action, err := a.Act(x)
		return append([]string{strconv.Itoa(action)}, numbers(values)...), err
	}
	reply, err := m.Ask(x)
	var slopes [][]float64
	if err == nil && gradient {
		slopes, err = m.Gradient(x)
	}
	switch {
	case err != nil:
		return nil, err
	case m.Classes() != nil:
		return append([]string{datafile.Cell(m.Classes()[int(reply.Predictions[0].Value)])}, numbers(reply.Probabilities)...), nil
	}
	for _, p := range reply.Predictions {
		cells = append(cells, cell(p.Value), cell(p.Confidence))
	}
	return append(cells, numbers(slices.Concat(slopes...))...), nil
}

func cell(value float64) string {
	switch {
	case math.IsNaN(value):
		return ""
	case math.IsInf(value, 1):
		return "inf"
	}
	return Number(value)
}
