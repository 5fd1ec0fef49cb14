package kinds

import (
	"slices"

	"fieldlab/sim/learner"
)

// Ending tells how to call off a learner's end phase.
type Ending struct {
	// Switches are the keys that turn its parts on, and Details the others that shape it.
	Switches, Details []string
	CallOff           func(learner.Learner)
}

// AskedFor reports whether a lane's settings choose an end phase, rather than leave it to the defaults.
func (e *Ending) AskedFor(given func(key string) string) bool {
	return slices.ContainsFunc(e.Switches, func(key string) bool { return given(key) == "1" }) ||
		slices.ContainsFunc(e.Details, func(key string) bool { return given(key) != "" })
}
