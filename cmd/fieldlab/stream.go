package main

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/stream"
	"fieldlab/internal/lab/task"
)

func streamCommand(args []string) error {
	var load, save string
	flags := newFlags("stream")
	pathFlag(flags, &load, "load")
	pathFlag(flags, &save, "save")
	settings, err := parseSettings(flags, args)
	switch {
	case err != nil:
		return err
	case load == stdinName || save == stdinName:
		return usagef("--load and --save need a file's name: standard input and output carry the stream")
	}
	s, err := openStream(load, settings)
	if err != nil {
		return err
	}
	var using sync.Mutex
	keep := func() error { return nil }
	if save != "" {
		if err := checkWritable(save); err != nil {
			return err
		}
		keep = sync.OnceValue(func() error {
			using.Lock() // for good: nothing more is learned or answered
			text, err := s.Save()
			if err != nil {
				return fmt.Errorf("%s was not written: %w", save, err)
			}
			return writeWhole(save, text)
		})
		lastWish.Store(&keep)
	}
	err = s.Serve(os.Stdin, os.Stdout, &using)
	if errors.Is(err, syscall.EPIPE) {
		err = errors.New("the stream ends early: its output's pipe was closed")
	}
	return errors.Join(err, keep())
}

func openStream(load string, settings link.Pairs) (*stream.Stream, error) {
	if load == "" {
		model, err := stream.New(settings)
		if err != nil {
			return nil, usageError{err}
		}
		return stream.Open(model), nil
	}
	model, err := readFile(load, task.ReadModel)
	if err != nil {
		return nil, err
	}
	if err := stream.Agrees(model, settings); err != nil {
		return nil, usageError{err}
	}
	return stream.Open(model), nil
}
