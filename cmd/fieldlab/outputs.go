package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/report/export"
	"fieldlab/internal/report/figure"
	"fieldlab/internal/report/table"
)

// output is a file that run is to write.
type output struct {
	flag, path string
	content    func(*task.Done) ([]byte, error)
}

// outputs lists the files to write, and makes sure beforehand that they can be.
func (o runOptions) outputs() ([]output, error) {
	format, err := figure.FormatOf(o.plot)
	if o.plot != "" && err != nil {
		return nil, usagef("--plot %s: %w", o.plot, err)
	}
	write, err := table.FormatOf(o.table)
	if o.table != "" && err != nil {
		return nil, usagef("--table %s: %w", o.table, err)
	}
	outputs := slices.DeleteFunc([]output{
		{"--save", o.save, o.modelFile},
		{"--curves", o.curves, curvesFile},
		{"--plot", o.plot, func(done *task.Done) ([]byte, error) { return figure.Draw(done, format) }},
		{"--table", o.table, func(done *task.Done) ([]byte, error) {
			t := table.Of(done.Experiment, done.Report)
			t.Notes = append(t.Notes, remarks(done)...)
			return write(t), nil
		}},
	}, func(out output) bool { return out.path == "" })

	taken := []output{{flag: "--data", path: o.data}, {flag: "--test", path: o.test}, {flag: "--load", path: o.load}}
	for _, out := range outputs {
		if out.path == stdinName {
			return nil, usagef("%s needs a file's name: standard output has the results", out.flag)
		}
		for _, other := range taken {
			if updatesModel := out.flag == "--save" && other.flag == "--load"; !updatesModel && sameFile(out.path, other.path) {
				return nil, usagef("%s would overwrite %s, the file of %s", out.flag, out.path, other.flag)
			}
		}
		if err := checkWritable(out.path); err != nil {
			return nil, err
		}
		taken = append(taken, out)
	}
	return outputs, nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	if b == stdinName {
		second, secondErr = os.Stdin.Stat()
	}
	if firstErr != nil || secondErr != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	return first.Mode().IsRegular() && os.SameFile(first, second)
}

func (out output) write(done *task.Done) error {
	content, err := out.content(done)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", out.path, err)
	}
	return writeWhole(out.path, content)
}

func (o runOptions) modelFile(done *task.Done) ([]byte, error) {
	m, err := done.Firsts[0].Save()
	if err != nil {
		return nil, err
	}
	cautionOf(m, o.predictOnly)
	return saved.Encode(m, o.predictOnly)
}

// cautionOf tells what a file for predicting only still holds of the data.
func cautionOf(m *model.Model, predictOnly bool) {
	if caution := saved.Caution(m); predictOnly && caution != "" {
		tell("%s", caution)
	}
}

func curvesFile(done *task.Done) ([]byte, error) {
	var text bytes.Buffer
	err := export.Curves(&text, done.Outcomes)
	return text.Bytes(), err
}
