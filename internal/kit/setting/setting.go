// Package setting declares a setting once, as a row that is bound to the field
// which holds its value. The row checks a library's Settings, reads a link, and
// gives the page its control and the manual its entry.
package setting

import (
	"fmt"
	"slices"
	"strings"
)

// Setting is one row.
type Setting struct {
	// Key names it in a link. A row with none is a field that only the library
	// sets, or that Derive works out from the rows before it.
	Key string
	Field

	Label, Help string
	Symbol      string // as the paper writes it
	Unit        string
	// Group is where the page puts the control: a heading under "More", or one
	// of the places below. With none, it has none.
	Group string
	// Slider is the part of the range that is worth dragging through.
	Slider *Slider

	// Derive may give the field another default than the one that it holds,
	// and Derived says in words when it does. The result is kept within range.
	Derive  func()
	Derived string

	// Needs is what must hold for a link to give the setting. Where it does
	// not hold the library ignores the field, or insists on Idle if that is set.
	Needs *Condition
	Idle  string
	// Check, if set, has the last word on a value, once the field holds it.
	Check func() error

	// Cosmetic marks a setting that changes no result.
	Cosmetic bool
	// NoSweep keeps a setting that does change results out of sweeps.
	NoSweep bool
	// Replaces is a key for the same thing, which gives way when this one is edited.
	Replaces string
	// InTargetUnits marks a value that means nothing on another target.
	InTargetUnits bool

	// given is the link's value, in its usual spelling, and before what the field held until then.
	given  *string
	before string
}

// The groups that the page gives a place of their own.
const (
	OnTarget    = "target"
	OnTransport = "transport"
	OnCard      = "lane"
	OnMap       = "map"
)

// Slider is the range of a slider.
type Slider struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	Log bool    `json:"log"`
}

// Linear is a slider of even steps.
func Linear(low, high float64) *Slider { return &Slider{Min: low, Max: high} }

// Log is a slider of even ratios.
func Log(low, high float64) *Slider { return &Slider{Min: low, Max: high, Log: true} }

// Condition is something that must hold of the problem, or of earlier rows.
type Condition struct {
	Text  string // such as "update=kalman"
	Holds func() bool
}

// Met reports whether the condition holds. No condition is always met.
func (c *Condition) Met() bool { return c == nil || c.Holds() }

// When is a condition whose answer is known already.
func When(text string, holds bool) *Condition {
	return &Condition{text, func() bool { return holds }}
}

// Is is the condition that a choice has one of the given values.
func Is[T ~string](key string, field *T, values ...T) *Condition {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	return &Condition{key + "=" + strings.Join(names, " or "), func() bool { return slices.Contains(values, *field) }}
}

// On is the condition that a switch is on.
func On(key string, field *bool) *Condition {
	return &Condition{key + "=1", func() bool { return *field }}
}

// Both is the condition that two conditions hold.
func Both(a, b *Condition) *Condition {
	return &Condition{a.Text + ", with " + b.Text, func() bool { return a.Holds() && b.Holds() }}
}

// Value is what the field holds, as a link spells it.
func (s *Setting) Value() string {
	if s.given != nil {
		return *s.given
	}
	return s.get()
}

// Stated is the default as the manual states it, of a row that has read no
// link. A number that is out of range stands for none.
func (s *Setting) Stated() string {
	if s.numeric() && !s.within(s.get(), s.Min, s.Max) {
		return ""
	}
	return s.get()
}

// Given reports whether the value came from a link.
func (s *Setting) Given() bool { return s.given != nil }

// Try checks a link's value, and returns its usual spelling. An error says what is allowed.
func (s *Setting) Try(text string) (string, error) {
	if !s.Needs.Met() {
		return "", fmt.Errorf("it only makes sense with %s", s.Needs.Text)
	}
	value, err := s.spell(text)
	if err != nil || s.Check == nil {
		return value, err
	}
	before := s.get()
	if err = s.set(value); err == nil {
		err = s.Check()
	}
	_ = s.set(before) // it was there
	return value, err
}

// Give reads a link's value into the field. A bad one changes nothing.
func (s *Setting) Give(text string) error {
	value, err := s.Try(text)
	if err != nil {
		return err
	}
	before := s.get()
	if err := s.set(value); err != nil {
		return err
	}
	s.given, s.before = &value, before
	return nil
}

// Default gives the field its default, taking back what a link gave.
func (s *Setting) Default() {
	if s.given != nil {
		_ = s.set(s.before) // it was there
		s.given = nil
	}
	if s.Derive != nil {
		s.Derive()
		s.clamp()
	}
}

// Sweepable reports whether a sweep of the setting makes sense.
func (s *Setting) Sweepable() bool {
	return s.Group != "" && !s.Cosmetic && !s.NoSweep && s.Kind != KindText && s.Kind != KindList
}

// Describe names the present value briefly, as in a legend.
func (s *Setting) Describe() string {
	value := s.Value()
	if o := s.option(value); o != nil {
		return o.Label
	}
	if s.Kind == KindSwitch {
		return map[string]string{"0": "no "}[value] + s.Key
	}
	return s.Key + " " + value
}
