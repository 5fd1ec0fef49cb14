//go:build !unix

package main

// surviveClosedPipes has nothing to do where a closed pipe raises no signal.
func surviveClosedPipes() {}
