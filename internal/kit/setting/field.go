package setting

import (
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
)

// Kind is the type of a setting's value.
type Kind string

// The kinds of setting.
const (
	KindInt    Kind = "int"
	KindReal   Kind = "real"
	KindSwitch Kind = "switch" // 0 or 1
	KindChoice Kind = "choice"
	KindList   Kind = "list" // any of the options, with commas
	KindText   Kind = "text"
)

// Field binds a row to a variable, and says which values a link may give it.
// What the variable holds to begin with is the default.
type Field struct {
	Kind Kind
	// Min and Max bound a number, and Word may stand in its place.
	Min, Max float64
	Word     string
	Options  []Option
	// Form says what a text looks like.
	Form string

	// Retype, if set, spells a text that a person has typed as a link spells it.
	Retype func(text string) (string, error)

	// library is the range that a Go program may use, if it is wider.
	library *[2]float64
	get     func() string
	set     func(value string) error
}

// Option is one value of a choice or a list.
type Option struct {
	Value string     `json:"value"`
	Label string     `json:"label"`
	Help  string     `json:"help,omitempty"`
	Needs *Condition `json:"-"`
}

// Int binds a whole number.
func Int(field *int, low, high float64) Field {
	return Field{
		Kind: KindInt, Min: low, Max: high, get: func() string { return strconv.Itoa(*field) },
		set: func(value string) (err error) { *field, err = strconv.Atoi(value); return err },
	}
}

// Real binds a number.
func Real(field *float64, low, high float64) Field {
	return Computed(func() float64 { return *field }, func(number float64) { *field = number }, low, high)
}

// Computed binds a number that is kept in another form.
func Computed(get func() float64, set func(float64), low, high float64) Field {
	return Field{
		Kind: KindReal, Min: low, Max: high, get: func() string { return words.Exact(get()) },
		set: func(value string) error {
			number, err := strconv.ParseFloat(value, 64)
			set(number)
			return err
		},
	}
}

// Switch binds something that is on or off.
func Switch(field *bool) Field {
	return Field{
		Kind: KindSwitch, get: func() string { return map[bool]string{false: "0", true: "1"}[*field] },
		set: func(value string) error { *field = value == "1"; return nil },
	}
}

// Choice binds one of some names.
func Choice[T ~string](field *T, options ...Option) Field {
	return Field{
		Kind: KindChoice, Options: options, get: func() string { return string(*field) },
		set: func(value string) error { *field = T(value); return nil },
	}
}

// List binds any of some names. The word "none" stands for the empty list.
func List(field *[]string, options ...Option) Field {
	return Field{
		Kind: KindList, Options: options, get: func() string { return strings.Join(*field, ",") },
		set: func(value string) error {
			*field = strings.FieldsFunc(value, func(r rune) bool { return r == ',' })
			return nil
		},
	}.or("none", "")
}

// Text binds a text, which is kept as it was typed.
func Text(field *string, form string) Field {
	return Parsed(form, func() string { return *field }, func(text string) error { *field = text; return nil })
}

// NumberList binds numbers with commas between them.
func NumberList(field *[]float64, form string) Field {
	return Parsed(form, func() string {
		texts := make([]string, len(*field))
		for i, number := range *field {
			texts[i] = words.Exact(number)
		}
		return strings.Join(texts, ",")
	}, func(text string) (err error) {
		var numbers []float64
		if text != "" {
			numbers, err = Numbers(text)
		}
		if err == nil {
			*field = numbers
		}
		return err
	}).OfNumbers()
}

// Parsed binds a value that has a syntax of its own. A text that cannot be read must change nothing.
func Parsed(form string, write func() string, read func(text string) error) Field {
	return Field{Kind: KindText, Form: form, get: write, set: read}
}

// Or lets a word stand for a number, such as "none" for 0.
func (f Field) Or(word string, number float64) Field { return f.or(word, words.Exact(number)) }

func (f Field) or(word, meaning string) Field {
	get, set := f.get, f.set
	f.Word = word
	f.get = func() string {
		if value := get(); value != meaning {
			return value
		}
		return word
	}
	f.set = func(value string) error {
		if value == word {
			value = meaning
		}
		return set(value)
	}
	return f
}

// Library gives Go programs a wider range than links have.
func (f Field) Library(low, high float64) Field {
	f.library = &[2]float64{low, high}
	return f
}

// Offered lists the options that make sense at present.
func (f *Field) Offered() []Option {
	return slices.DeleteFunc(slices.Clone(f.Options), func(o Option) bool { return !o.Needs.Met() })
}

func (f *Field) option(value string) *Option {
	if i := slices.IndexFunc(f.Options, func(o Option) bool { return o.Value == value }); i >= 0 {
		return &f.Options[i]
	}
	return nil
}

// OptionLabel is how a menu shows a value.
func (f *Field) OptionLabel(value string) string {
	if o := f.option(value); o != nil {
		return o.Label
	}
	if f.Kind == KindSwitch && (value == "0" || value == "1") {
		return map[string]string{"0": "off", "1": "on"}[value]
	}
	return value
}

func (f *Field) numeric() bool { return f.Kind == KindInt || f.Kind == KindReal }

func (f *Field) within(value string, low, high float64) bool {
	number, err := strconv.ParseFloat(value, 64)
	return value == f.Word || err == nil && low <= number && number <= high
}

func (f *Field) clamp() {
	if f.numeric() && !f.within(f.get(), f.Min, f.Max) {
		number, _ := strconv.ParseFloat(f.get(), 64) // it wrote itself
		_ = f.set(words.Exact(min(max(number, f.Min), f.Max)))
	}
}

// Index binds the place, from 0, of one of some options.
func Index(field *int, options ...Option) Field {
	return Field{
		Kind: KindChoice, Options: options, get: func() string { return options[*field].Value },
		set: func(value string) error {
			*field = slices.IndexFunc(options, func(o Option) bool { return o.Value == value })
			return nil
		},
	}
}
