package main

import (
	"fmt"
	"io"

	"fieldlab/internal/lab/source"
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
	points, err := table.Points(saved.Models.InputNames())
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name, err)
	}
	return emit(func(w io.Writer) error {
		notes, err := export.Predictions(w, saved.Models, points, *gradient)
		for _, note := range notes {
			tell("%s", note)
		}
		return err
	})
}
