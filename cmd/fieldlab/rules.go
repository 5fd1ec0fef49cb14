package main

import (
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/report/listing"
	"fieldlab/internal/report/table"
)

func rulesCommand(args []string) error {
	var data, tablePath string
	flags := newFlags("rules")
	asJSON := flags.Bool("json", false, "")
	pathFlag(flags, &data, "data")
	pathFlag(flags, &tablePath, "table")
	paths, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	write, unknown := table.FormatOf(tablePath)
	switch {
	case len(paths) != 1:
		return usagef("rules needs one model, as in: fieldlab rules model.json")
	case tablePath != "" && unknown != nil:
		return usagef("--table %s: %w", tablePath, unknown)
	case tablePath != "" && (sameFile(tablePath, paths[0]) || sameFile(tablePath, data)):
		return usagef("--table would overwrite %s, which is read", tablePath)
	}
	list, err := listRules(paths[0], data)
	if err == nil && tablePath != "" {
		err = writeWhole(tablePath, write(list.Table()))
	}
	switch {
	case err != nil:
		return err
	case *asJSON:
		return emitJSON(list.Rules)
	}
	t := list.Table()
	return emitText(t.Caption + "\n\n" + columns(t.Texts()) + "\n" + lines(t.Notes))
}

func listRules(modelPath, dataPath string) (*listing.List, error) {
	m, err := readFile(modelPath, task.ReadModel)
	if err != nil {
		return nil, err
	}
	var file *setup.File
	if dataPath != "" {
		if file, err = readData(dataPath); err != nil {
			return nil, err
		}
	}
	samples, err := samplesOf(m, file)
	if err != nil && file != nil { // Without one, the model's own samples may well not be at hand.
		return nil, err
	}
	return listing.Of(m, samples, listing.All)
}

// samplesOf gives inputs from a file, or if that is nil from the problem of a model's link.
func samplesOf(m *model.Model, file *setup.File) ([][]float64, error) {
	var given link.Pairs
	if file != nil {
		given = file.Attach(nil)
	}
	e, err := saved.Continue(experiment.NewResolver(file), m, given)
	if err == nil {
		err = e.Err()
	}
	if err != nil || e.Problem.World != nil {
		return nil, err
	}
	return e.Problem.Typical(listing.MostSamples).X, nil
}
