// Command fieldlab runs the page's experiments from a terminal, and serves the
// page. docs/command-line.md is its manual.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"

	"fieldlab/internal/kit/words"
)

// The exit codes.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// usageError is a bad link or a bad command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// lastWish, if a command has set it, is carried out on an interrupt.
var lastWish atomic.Pointer[func() error]

func main() {
	surviveClosedPipes()
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(interrupted, syscall.SIGHUP)
	}
	ended := make(chan error, 1)
	go func() { ended <- dispatch(os.Args[1:]) }()

	// A command may be stuck on a pipe, so an interrupt does not wait for it.
	select {
	case err := <-ended:
		os.Exit(conclude(err))
	case <-interrupted:
		if wish := lastWish.Load(); wish != nil {
			conclude((*wish)())
		}
		haltWrites()
		status.close()
		tell("interrupted")
		os.Exit(exitInterrupted)
	}
}

func dispatch(args []string) error {
	if len(args) == 0 {
		return usagef("a command is needed\n\n%s", strings.TrimSpace(usage))
	}
	switch name, rest := args[0], args[1:]; name {
	case "run":
		return runCommand(rest)
	case "predict":
		return predictCommand(rest)
	case "rules":
		return rulesCommand(rest)
	case "stream":
		return streamCommand(rest)
	case "check":
		return checkCommand(rest)
	case "reproduce":
		return reproduceCommand(rest)
	case "serve":
		return serveCommand(rest)
	case "version", "-version", "--version":
		return versionCommand(rest)
	case "help", "-h", "-help", "--help":
		return helpCommand(rest)
	default:
		return usagef("there is no command %q; there are run, predict, rules, stream, check, reproduce, serve, version and help", name)
	}
}

// conclude reports how a command ended, and gives the exit code.
func conclude(err error) int {
	if errors.Is(err, flag.ErrHelp) {
		err = helpCommand(nil)
	}
	if err == nil {
		return 0
	}
	tell("%v", err)
	if _, isUsage := errors.AsType[usageError](err); isUsage {
		return exitUsage
	}
	return exitFailed
}

// tell writes a message on standard error.
func tell(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "fieldlab:", words.Printable(fmt.Sprintf(format, args...)))
}
