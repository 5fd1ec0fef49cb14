package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/stream"
	"fieldlab/internal/lab/task"
)

func streamCommand(args []string) error {
	var load, save string
	flags := newFlags("stream")
	pathFlag(flags, &load, "load")
	pathFlag(flags, &save, "save")
	predictOnly := flags.Bool("predict-only", false, "")
	settings, err := parseSettings(flags, args)
	switch {
	case err != nil:
		return err
	case load == stdinName || save == stdinName:
		return usagef("--load and --save need a file's name: standard input and output carry the stream")
	case *predictOnly && save == "":
		return usagef("--predict-only says how to save, so it needs --save FILE")
	}
	s, err := openStream(load, settings)
	if err != nil {
		return err
	}
	var using sync.Mutex
	if save == "" {
		return answerLines(s, &using, nil)
	}
	if err := cmp.Or(checkReplaceable(save, load), checkWritable(save)); err != nil {
		return err
	}
	write := func() error { return saveStream(s, save, *predictOnly) }
	last := sync.OnceValue(func() error {
		using.Lock() // for good: nothing more is learned or answered
		return write()
	})
	lastWish.Store(&last)
	return errors.Join(answerLines(s, &using, write), last())
}

func answerLines(s *stream.Stream, using sync.Locker, save func() error) error {
	err := s.Serve(os.Stdin, os.Stdout, using, save)
	if isClosedPipe(err) {
		return errors.New("the stream ends early: its output's pipe was closed")
	}
	return err
}

// checkReplaceable lets a stream replace no file but that of the model which it has loaded, or one with nothing to lose.
func checkReplaceable(save, load string) error {
	if sameFile(save, stdinName) {
		return usagef("--save would overwrite %s, which holds the samples", save)
	}
	if info, _ := os.Stat(save); info == nil || !info.Mode().IsRegular() || info.Size() == 0 || load != "" && sameFile(save, load) {
		return nil
	}
	switch old, err := readFile(save, task.ReadModel); {
	case err != nil:
		return usagef("--save would overwrite %s, which is no model that Fieldlab can read; choose another name, or delete it first", save)
	case load == "" && old.Seen > 0:
		return usagef("--save would replace %s, which has learned %s, with a new model; go on with it by --load %[1]s, or delete it first", save, words.Count(old.Seen, "sample"))
	}
	return nil
}

func saveStream(s *stream.Stream, path string, predictOnly bool) error {
	text, err := s.Save(predictOnly)
	if err != nil {
		return fmt.Errorf("%s was not written: %w", path, err)
	}
	cautionOf(s.Model, predictOnly)
	return writeWhole(path, text)
}

func openStream(load string, settings link.Pairs) (*stream.Stream, error) {
	if load == "" {
		s, err := stream.New(settings)
		if err != nil {
			return nil, usageError{err}
		}
		return s, nil
	}
	m, err := readFile(load, task.ReadModel)
	if err != nil {
		return nil, err
	}
	if err := stream.Agrees(m, settings); err != nil {
		return nil, usageError{err}
	}
	return stream.Open(m), nil
}
