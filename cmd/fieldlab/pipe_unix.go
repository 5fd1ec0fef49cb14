//go:build unix

package main

import (
	"errors"
	"os/signal"
	"syscall"
)

// surviveClosedPipes makes a closed pipe an error that can be reported.
func surviveClosedPipes() { signal.Ignore(syscall.SIGPIPE) }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
