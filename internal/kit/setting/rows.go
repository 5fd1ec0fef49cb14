package setting

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
)

// Rows are settings in the order of a link. A row may depend on those before it.
type Rows []*Setting

// Find gives the row of a key, or nil.
func (rows Rows) Find(key string) *Setting {
	if i := slices.IndexFunc(rows, func(s *Setting) bool { return s.Key == key && key != "" }); i >= 0 {
		return rows[i]
	}
	return nil
}

// Keyed leaves out the rows that no link can give.
func (rows Rows) Keyed() Rows {
	return slices.DeleteFunc(slices.Clone(rows), func(s *Setting) bool { return s.Key == "" })
}

// Cosmetic marks all the rows as changing no result.
func (rows Rows) Cosmetic() Rows {
	for _, s := range rows {
		s.Cosmetic = true
	}
	return rows
}

// Validate checks the fields as a Go program has set them.
func (rows Rows) Validate() error {
	for _, s := range rows {
		if err := s.validate(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Setting) validate() error {
	name := "the " + strings.ToLower(s.Label)
	if s.Key != "" {
		name += " (" + s.Key + ")"
	}
	low, high := s.Min, s.Max
	if s.library != nil {
		low, high = s.library[0], s.library[1]
	}
	switch value := s.get(); {
	case s.numeric() && !s.within(value, low, high):
		return fmt.Errorf("%s is %s, and must be from %s to %s", name, value, words.Exact(low), words.Exact(high))
	case s.Kind == KindChoice:
		if err := s.checkOption(value); err != nil {
			return fmt.Errorf("%s is %q: %w", name, value, err)
		}
	case s.Idle != "" && value != s.Idle && !s.Needs.Met():
		return fmt.Errorf("%s is %s: it only makes sense with %s", name, value, s.Needs.Text)
	}
	if s.Check != nil {
		return s.Check()
	}
	return nil
}
