//go:build !unix

package main

import (
	"errors"
	"syscall"
)

// surviveClosedPipes has nothing to do where a closed pipe raises no signal.
func surviveClosedPipes() {}

// isClosedPipe knows Windows' ERROR_BROKEN_PIPE and ERROR_NO_DATA.
func isClosedPipe(err error) bool {
	const brokenPipe, noData syscall.Errno = 109, 232
	return errors.Is(err, brokenPipe) || errors.Is(err, noData)
}
