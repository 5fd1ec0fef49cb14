// Package setting describes a setting once, so that the link parser, the
// page's controls, the command line's help and the manual all agree on it.
package setting

import "strconv"

// Kind is the type of a setting's value.
type Kind string

// The kinds of setting.
const (
	Int    Kind = "int"
	Real   Kind = "real"
	Switch Kind = "switch" // 0 or 1
	Choice Kind = "choice"
	List   Kind = "list" // any of the options, with commas
	Text   Kind = "text"
)

// Setting is one key of a link.
type Setting struct {
	Key    string `json:"key"`
	Kind   Kind   `json:"kind"`
	Label  string `json:"label"`
	Help   string `json:"help"`
	Symbol string `json:"symbol,omitempty"` // as the paper writes it
	Unit   string `json:"unit,omitempty"`
	// Group is where the page puts the control: a heading under "More", or
	// one of the places that the page knows by name. With none, it has none.
	Group string `json:"group,omitempty"`

	// Default stands unless Derive gives another, which Derived explains.
	Default string              `json:"default"`
	Derive  func(Values) string `json:"-"`
	Derived string              `json:"-"`

	// Min and Max bound a number, and Word may stand in its place.
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	Word string  `json:"word,omitempty"`
	// Slider is the part of the range that is worth dragging through.
	Slider *Slider `json:"slider,omitempty"`

	Options []Option `json:"options,omitempty"`

	// Form says what a Text looks like. Check, if set, has the last word on a value.
	Form  string                            `json:"form,omitempty"`
	Check func(text string, v Values) error `json:"-"`

	// Needs is what must hold for the setting to make sense.
	Needs *Condition `json:"-"`
	// Cosmetic marks a setting that changes no result.
	Cosmetic bool `json:"-"`
}

// Slider is the range of a slider.
type Slider struct {
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	Log bool    `json:"log"`
}

// Option is one value of a Choice or a List.
type Option struct {
	Value string     `json:"value"`
	Label string     `json:"label"`
	Help  string     `json:"help,omitempty"`
	Needs *Condition `json:"-"`
}

// Condition is something that must hold of the settings earlier in a table.
type Condition struct {
	Text  string // such as "update=kalman"
	Holds func(Values) bool
}

// Met reports whether the condition holds. No condition is always met.
func (c *Condition) Met(v Values) bool { return c == nil || c.Holds(v) }

// DefaultFor is the setting's default, given the settings before it. A derived
// number is kept within the setting's range.
func (s *Setting) DefaultFor(v Values) string {
	if s.Derive == nil {
		return s.Default
	}
	derived := s.Derive(v)
	if derived == "" {
		return s.Default
	}
	if number, err := strconv.ParseFloat(derived, 64); err == nil && (s.Kind == Int || s.Kind == Real) {
		return Format(min(max(number, s.Min), s.Max))
	}
	return derived
}

// Offered lists the options that make sense, given the settings before it.
func (s *Setting) Offered(v Values) []Option {
	var offered []Option
	for _, o := range s.Options {
		if o.Needs.Met(v) {
			offered = append(offered, o)
		}
	}
	return offered
}

// Describe names a value briefly, as in a legend.
func (s *Setting) Describe(value string) string {
	for _, o := range s.Options {
		if o.Value == value {
			return o.Label
		}
	}
	if s.Kind == Switch {
		return map[string]string{"0": "no "}[value] + s.Key
	}
	return s.Key + " " + value
}
