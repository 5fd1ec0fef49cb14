package main

import (
	"io"
	"slices"
	"strings"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/report/export"
)

func predictCommand(args []string) error {
	flags := newFlags("predict")
	gradient := flags.Bool("gradient", false, "")
	paths, err := parseFlags(flags, args)
	switch {
	case err != nil:
		return err
	case len(paths) < 2 || slices.ContainsFunc(paths[2:], func(text string) bool { return !strings.Contains(text, "=") }):
		return usagef("predict needs a model and a data file, as in: fieldlab predict model.json points.csv")
	case paths[0] == stdinName && paths[1] == stdinName:
		return usagef("only one of the model and the data can be standard input")
	}
	m, err := readFile(paths[0], task.ReadModel)
	if err != nil {
		return err
	}
	// The file is read as the model's own data was, unless settings say otherwise.
	own := link.Parse(m.Link)
	for _, pair := range link.Parse(strings.Join(paths[2:], "&")) {
		if err := setup.CheckReading(pair); err != nil {
			return usagef("%s=%s: %w", pair.Key, pair.Value, err)
		}
		own = own.With(pair.Key, pair.Value)
	}
	m.Link = own.String()
	file, err := readData(paths[1])
	if err != nil {
		return err
	}
	return emit(func(w io.Writer) error {
		notes, err := export.PredictFile(w, m, file, *gradient)
		for _, note := range notes {
			tell("%s", note)
		}
		return err
	})
}
