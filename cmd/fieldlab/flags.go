package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
)

func newFlags(command string) *flag.FlagSet {
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flags
}

// pathFlag declares a flag that names a file. An empty name, as an unset shell
// variable gives, is not taken for a flag left out, and a second name does not drop the first.
func pathFlag(flags *flag.FlagSet, path *string, name string) {
	flags.Func(name, "", func(value string) error {
		if *path != "" && *path != value {
			return fmt.Errorf("--%s is given twice, and takes one file: %s or this one", name, *path)
		}
		if *path = value; value == "" {
			return errors.New("a file's name is needed")
		}
		return nil
	})
}

// parseFlags reads flags wherever they stand, up to a "--", and gives the other arguments.
func parseFlags(flags *flag.FlagSet, args []string) (others []string, err error) {
	var plain []string
	if end := slices.Index(args, "--"); end >= 0 {
		args, plain = args[:end], args[end+1:]
	}
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			return nil, err
		} else if err != nil {
			if name, unknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); unknown {
				return nil, noSuchFlag(flags, name)
			}
			return nil, usagef("%s: %w; see fieldlab help", flags.Name(), err)
		}
		if flags.NArg() == 0 {
			return append(others, plain...), nil
		}
		others, args = append(others, flags.Arg(0)), flags.Args()[1:]
	}
}

func noSuchFlag(flags *flag.FlagSet, name string) error {
	advice := "see fieldlab help"
	if flags.Lookup("load") != nil { // the commands that take settings
		advice = "settings are written without dashes, as in seed=3, and fieldlab help lists the flags"
	}
	return usagef("%s has no flag --%s; %s", flags.Name(), name, advice)
}

// parseSettings reads flags, and joins the other arguments into one link.
func parseSettings(flags *flag.FlagSet, args []string) (settings link.Pairs, err error) {
	texts, err := parseFlags(flags, args)
	for _, text := range texts {
		if strings.HasPrefix(text, "'") { // cmd.exe keeps them, and cuts the line at the first &
			return nil, usagef(`%s starts with a single quote, which this shell does not take off; use double quotes, as in "fn=sine&runs=10"`, words.Shorten(text))
		}
		if !strings.ContainsAny(text, "=#?") {
			switch ending := strings.ToLower(filepath.Ext(text)); {
			case ending == ".json":
				return nil, usagef("%s is no setting; give a model with --load", text)
			case (ending == ".csv" || ending == ".tsv") && flags.Lookup("data") != nil:
				return nil, usagef("%s is no setting; give a data file with --data", text)
			}
		}
		settings = append(settings, link.Parse(text)...)
	}
	return settings, err
}
