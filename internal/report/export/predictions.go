package export

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/problem/datafile"
)

// Predictions writes a row for each point, in which NaN is a missing value. Its
// notes say which rows got no answer.
func Predictions(w io.Writer, models run.Models, points []float64, gradient bool) (notes []string, err error) {
	n := len(models.InputNames())
	if _, err := models.Gradient(make([]float64, n)); gradient && errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	out, header := csv.NewWriter(w), predictionHeader(models, gradient)
	if err := out.Write(header); err != nil {
		return nil, err
	}
	var missing, tooLarge int
	for x := range slices.Chunk(points, n) {
		values, err := answers(models, x, gradient)
		if slices.ContainsFunc(x, math.IsNaN) {
			missing++
		} else if err != nil {
			tooLarge++
		}
		row := make([]string, len(header))
		for i, value := range slices.Concat(x, values) {
			row[i] = cell(value)
		}
		if err := out.Write(row); err != nil {
			return nil, err
		}
	}
	out.Flush()
	if missing > 0 {
		notes = append(notes, fmt.Sprintf("no prediction for %d of %d rows: an input is missing", missing, len(points)/n))
	}
	if tooLarge > 0 {
		notes = append(notes, fmt.Sprintf("no prediction for %d of %d rows: an input is too large to compute with", tooLarge, len(points)/n))
	}
	return notes, out.Error()
}

func predictionHeader(models run.Models, gradient bool) []string {
	header, suffixes := models.InputNames(), []string{""}
	if len(models) > 1 {
		suffixes = nil
		for _, name := range models.OutputNames() {
			suffixes = append(suffixes, "_"+name)
		}
	}
	for _, suffix := range suffixes {
		header = append(header, "prediction"+suffix, "confidence"+suffix)
	}
	for i := 0; gradient && i < len(suffixes); i++ {
		for _, input := range models.InputNames() {
			header = append(header, "gradient"+suffixes[i]+"_"+input)
		}
	}
	for i, name := range header {
		header[i] = datafile.Cell(name)
	}
	return header
}

// answers gives a row's numbers after its inputs.
func answers(models run.Models, x []float64, gradient bool) (values []float64, err error) {
	predictions, err := models.Predict(x)
	for _, p := range predictions {
		values = append(values, p.Value, p.Confidence)
	}
	if err != nil || !gradient {
		return values, err
	}
	slopes, err := models.Gradient(x)
	if err != nil {
		return nil, err
	}
	return append(values, slices.Concat(slopes...)...), nil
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
