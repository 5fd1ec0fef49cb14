package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/problem/datafile"
	"fieldlab/internal/report/export"
)

func predictCommand(args []string) error {
	paths, err := parseFlags(newFlags("predict"), args)
	switch {
	case err != nil:
		return err
	case len(paths) != 2:
		return usagef("predict needs a model and a data file, as in: fieldlab predict model.json points.csv")
	case paths[0] == stdinName && paths[1] == stdinName:
		return usagef("only one of the model and the data can be standard input")
	}
	saved, err := readFile(paths[0], task.ReadModel)
	if err != nil {
		return err
	}
	file, err := readData(paths[1])
	if err != nil {
		return err
	}
	table, err := file.Read(source.Reading(saved.Link))
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	for _, note := range table.Notes {
		tell("%s", note)
	}
	points, err := table.Points(saved.Model.InputNames())
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	return emit(func(w io.Writer) error { return writePredictions(w, saved, points) })
}

// writePredictions answers at each point, in which NaN is a missing value.
func writePredictions(w io.Writer, saved *run.Saved, points []float64) error {
	m, out := saved.Model, csv.NewWriter(w)
	var row []string
	for _, name := range append(m.InputNames(), "prediction", "confidence") {
		row = append(row, datafile.Cell(name))
	}
	if err := out.Write(row); err != nil {
		return err
	}
	var missing, tooLarge int
	for x := range slices.Chunk(points, len(m.Inputs)) {
		row = row[:0]
		for _, value := range x {
			row = append(row, cell(value))
		}
		if p, err := saved.Predict(x); err == nil {
			row = append(row, cell(p.Value), cell(p.Confidence))
		} else if row = append(row, "", ""); slices.ContainsFunc(x, math.IsNaN) {
			missing++
		} else {
			tooLarge++
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	rows := len(points) / len(m.Inputs)
	if missing > 0 {
		tell("no prediction for %d of %d rows: an input is missing", missing, rows)
	}
	if tooLarge > 0 {
		tell("no prediction for %d of %d rows: an input is too large to compute with", tooLarge, rows)
	}
	return out.Error()
}

func cell(value float64) string {
	switch {
	case math.IsNaN(value):
		return ""
	case math.IsInf(value, 1):
		return "inf"
	}
	return export.Number(value)
}
