package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"sync"
	"time"

	"fieldlab/internal/kit/words"
)

// stdinName stands for standard input wherever a file is read.
const stdinName = "-"

// readFile hands a file to a reader, and names the file in any error.
func readFile[T any](path string, read func(io.Reader) (T, error)) (value T, err error) {
	file := os.Stdin
	if path != stdinName {
		if file, err = os.Open(path); err == nil {
			defer file.Close()
		}
	}
	if err == nil {
		value, err = read(file)
	}
	if inner, found := errors.AsType[*fs.PathError](err); found {
		return value, fmt.Errorf("cannot read %s: %w", shownName(path), inner.Err)
	} else if err != nil {
		return value, fmt.Errorf("%s: %w", shownName(path), err)
	}
	return value, nil
}

func shownName(path string) string {
	if path == stdinName {
		return "stdin"
	}
	return path
}

// emit writes to standard output. The buffer keeps the first error of writing,
// so write need not look for one.
func emit(write func(w io.Writer) error) error {
	buffer := bufio.NewWriter(os.Stdout)
	refused := write(buffer)
	switch err := buffer.Flush(); {
	case isClosedPipe(err):
		return errors.New("the output is incomplete: its pipe was closed")
	case err != nil:
		return fmt.Errorf("the output is incomplete: %w", err)
	}
	return refused
}

func emitText(text string) error {
	return emit(func(w io.Writer) error { _, err := io.WriteString(w, words.Printable(text)); return err })
}

func emitJSON(value any) error {
	return emit(func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(value)
	})
}

// statusLine shows progress on standard error, if that is a terminal.
type statusLine struct {
	lock   sync.Mutex
	shown  time.Time
	width  int // of the longest text shown
	stage  string
	begun  time.Time // when the stage did
	closed bool
}

var status statusLine

func (s *statusLine) show(stage string, share float64) {
	const interval = 100 * time.Millisecond
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.closed || time.Since(s.shown) < interval {
		return
	}
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&fs.ModeCharDevice == 0 || os.Getenv("TERM") == "dumb" {
		s.closed = true
		return
	}
	s.shown = time.Now()
	if stage != s.stage {
		s.stage, s.begun = stage, s.shown
	}
	text := fmt.Sprintf("%s: %.0f%%", stage, 100*share) + timeLeft(s.shown.Sub(s.begun), share)
	s.width = max(s.width, len(text))
	// Spaces erase the last text, since Windows' classic console prints escape sequences.
	fmt.Fprintf(os.Stderr, "\r%-*s", s.width, text)
}

// timeLeft tells how long the rest will take, if the whole takes over ten seconds.
func timeLeft(spent time.Duration, share float64) string {
	whole := spent.Seconds() / share
	if spent < time.Second || share <= 0 || whole <= 10 {
		return ""
	}
	return fmt.Sprintf(", about %v left", time.Duration(math.Ceil(whole-spent.Seconds()))*time.Second)
}

// close erases the line for good.
func (s *statusLine) close() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !s.closed && !s.shown.IsZero() {
		fmt.Fprintf(os.Stderr, "\r%*s\r", s.width, "")
	}
	s.closed = true
}
