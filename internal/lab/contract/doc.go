// Package contract holds only tests: those that every learner must pass, with
// every option. Their cases are made from the table of settings, so a new
// learner or option is covered as soon as a link can name it.
//
// Two longer checks sit behind flags:
//
//	go test ./internal/lab/contract -run RandomLinks -links 100000 -timeout 2h
//	go test ./internal/lab/contract -run FlatMemory -long -v
package contract
