package check

import (
	"encoding/json"
	"fmt"

	"fieldlab/sim/learner"
)

// Load reads a saved state from JSON, and has restore make a learner of it. What
// either refuses is learner.ErrDamaged.
func Load[Saved, Learner any](data []byte, restore func(*Saved) (*Learner, error)) (l *Learner, err error) {
	var s Saved
	if err = json.Unmarshal(data, &s); err == nil {
		l, err = restore(&s)
	}
	if err != nil {
		// The cause is only quoted: a bad setting in a file is damage, not ErrSettings.
		return nil, fmt.Errorf("%w: %s", learner.ErrDamaged, err.Error())
	}
	return l, nil
}
