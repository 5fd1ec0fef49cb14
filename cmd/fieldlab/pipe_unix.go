//go:build unix

package main

import (
	"os/signal"
	"syscall"
)

// surviveClosedPipes makes a closed pipe an error that can be reported.
func surviveClosedPipes() { signal.Ignore(syscall.SIGPIPE) }
