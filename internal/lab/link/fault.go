package link

import (
	"errors"
	"fmt"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/problem/formula"
)

// Fault is one bad pair of a link.
type Fault struct {
	Key, Value string
	Cause      error
}

func (f Fault) Error() string {
	shown := f.Value
	// Of a long formula, show the part that is at fault.
	const before = 40
	if flaw, found := errors.AsType[*formula.Error](f.Cause); found && len(shown) > len(words.Shorten(shown)) {
		if letters := []rune(shown); flaw.Pos > before && flaw.Pos-before < len(letters) {
			shown = "…" + string(letters[flaw.Pos-before:])
		}
	}
	return fmt.Sprintf("%s=%s: %v", words.Shorten(f.Key), words.Shorten(shown), f.Cause)
}

// Unwrap gives the cause, such as a *formula.Error with its place in the text.
func (f Fault) Unwrap() error { return f.Cause }
