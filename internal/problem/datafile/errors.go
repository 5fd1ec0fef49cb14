package datafile

import (
	"errors"
	"fmt"
)

// Error is a refusal that concerns one key of a link: "encoding", "header", "inputs" or "output".
type Error struct {
	Key string
	// Value, if not empty, is the likeliest one with which the file is read.
	Value string
	// Names are those of a header that does not match the rows.
	Names []string
	Err   error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// ErrEncoding is the cause of a refusal of bytes that are not valid in the file's encoding.
var ErrEncoding = errors.New("bytes that are not valid")

var errNoRows = errors.New("the file has no rows of data")

func blame(key string, err error) error {
	if err == nil {
		return nil
	}
	return &Error{Key: key, Err: err}
}

// headerError is a refusal that header=value ends.
func headerError(value any, format string, args ...any) *Error {
	return &Error{Key: "header", Value: fmt.Sprint(value), Err: fmt.Errorf(format, args...)}
}
