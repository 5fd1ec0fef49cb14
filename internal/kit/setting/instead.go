package setting

import (
	"cmp"
	"fmt"
	"strings"

	"fieldlab/internal/kit/words"
)

// Instead gives some rows other defaults, by their keys, on one kind of problem,
// which where names for the manual. Real numbers are cut to two digits. A row is
// left alone if it makes no sense with what a link gave, or was given in another spelling.
func (rows Rows) Instead(holds bool, where string, values map[string]any) Rows {
	for key := range values {
		s := rows.Find(key)
		s.Derived = strings.TrimPrefix(s.Derived+"; its own "+where, "; ")
	}
	return rows.InsteadIf(When(where, holds), values)
}

// InsteadIf is Instead for a condition on earlier rows. The manual does not tell of it.
func (rows Rows) InsteadIf(c *Condition, values map[string]any) Rows {
	for key, value := range values {
		if number, isReal := value.(float64); isReal {
			value = words.Rounded(number, 2)
		}
		s := rows.Find(key)
		usual, twin := s.Derive, rows.Find(cmp.Or(s.Replaces, key))
		s.Derive = func() {
			if usual != nil {
				usual()
			}
			if c.Met() && s.Needs.Met() && !twin.Given() {
				_ = s.set(fmt.Sprint(value)) // the pinned defaults would show a bad one
			}
		}
	}
	return rows
}
