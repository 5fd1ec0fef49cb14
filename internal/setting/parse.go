package setting

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Parse checks a value against the setting and the settings before it, and
// returns its usual spelling. An error says what is allowed.
func (s *Setting) Parse(text string, v Values) (string, error) {
	if !s.Needs.Met(v) {
		return "", fmt.Errorf("it only makes sense with %s", s.Needs.Text)
	}
	value, err := s.spell(text, v)
	if err == nil && s.Check != nil {
		err = s.Check(value, v)
	}
	return value, err
}

func (s *Setting) spell(text string, v Values) (string, error) {
	if s.Kind == Text {
		return text, nil
	}
	text = strings.ToLower(strings.TrimSpace(text))
	if s.Word != "" && text == s.Word {
		return text, nil
	}
	switch s.Kind {
	case Choice:
		return text, s.checkOption(text, v)
	case List:
		items := strings.Split(strings.ReplaceAll(text, " ", ""), ",")
		for _, item := range items {
			if err := s.checkOption(item, v); err != nil {
				return "", err
			}
		}
		return strings.Join(items, ","), nil
	case Switch:
		if text == "0" || text == "1" {
			return text, nil
		}
	default:
		number, err := Number(text)
		if err == nil && s.Min <= number && number <= s.Max && (s.Kind == Real || number == math.Trunc(number)) {
			return Format(number), nil
		}
	}
	return "", s.refusal()
}

func (s *Setting) refusal() error { return errors.New("it must be " + s.Allowed()) }

func (s *Setting) checkOption(text string, v Values) error {
	i := slices.IndexFunc(s.Options, func(o Option) bool { return o.Value == text })
	if i < 0 {
		return s.refusal()
	}
	if needs := s.Options[i].Needs; !needs.Met(v) {
		return fmt.Errorf("it only makes sense with %s; here it may be %s", needs.Text, listOptions(s.Offered(v), "or"))
	}
	return nil
}

// Allowed says in words which values the setting takes.
func (s *Setting) Allowed() string {
	var allowed string
	switch s.Kind {
	case Int:
		allowed = "a whole number from " + Format(s.Min) + " to " + Format(s.Max)
	case Real:
		allowed = "a number from " + Format(s.Min) + " to " + Format(s.Max)
	case Switch:
		allowed = "0 or 1"
	case Choice:
		allowed = listOptions(s.Options, "or")
	case List:
		allowed = "any of " + listOptions(s.Options, "and") + ", with commas"
	case Text:
		allowed = s.Form
	}
	if s.Word != "" {
		allowed += ", or " + s.Word
	}
	return allowed
}

func listOptions(options []Option, conjunction string) string {
	var b strings.Builder
	for i, o := range options {
		switch {
		case i > 0 && i == len(options)-1:
			b.WriteString(" " + conjunction + " ")
		case i > 0:
			b.WriteString(", ")
		}
		b.WriteString(o.Value)
	}
	return b.String()
}

// Number reads one finite decimal number.
func Number(text string) (float64, error) {
	text = strings.ReplaceAll(strings.TrimSpace(text), "−", "-")
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) || strings.ContainsAny(text, "xX_") {
		return 0, fmt.Errorf("%s is not a finite number", Quote(text))
	}
	if number == 0 {
		return 0, nil // not −0
	}
	return number, nil
}

// Numbers reads finite numbers with commas between them.
func Numbers(text string) ([]float64, error) {
	var numbers []float64
	for item := range strings.SplitSeq(text, ",") {
		number, err := Number(item)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

// Ranges reads low:high pairs with commas between them.
func Ranges(text string) ([][2]float64, error) {
	const largest = 1e30
	var ranges [][2]float64
	for item := range strings.SplitSeq(text, ",") {
		from, to, found := strings.Cut(item, ":")
		low, lowErr := Number(from)
		high, highErr := Number(to)
		switch {
		case !found || lowErr != nil || highErr != nil:
			return nil, fmt.Errorf("%s is not a range such as -1:1", Quote(item))
		case low >= high:
			return nil, fmt.Errorf("the range %s must run from low to high", Quote(item))
		case max(-low, high) > largest || high-low < 1/largest:
			return nil, fmt.Errorf("the range %s is too large or too narrow to compute with", Quote(item))
		}
		ranges = append(ranges, [2]float64{low, high})
	}
	return ranges, nil
}

// Quote puts a user's text in quotes for a message.
func Quote(text string) string { return strconv.Quote(Shorten(text)) }

// Shorten cuts a user's text to a length that a message can hold.
func Shorten(text string) string {
	const most = 60
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most]) + "…"
	}
	return text
}
