package setting

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"fieldlab/internal/kit/words"
)

// spell checks a value against the field, and returns its usual spelling.
func (f *Field) spell(text string) (string, error) {
	if f.Kind == KindText {
		return text, nil
	}
	text = strings.ToLower(strings.TrimSpace(text))
	if f.Word != "" && text == f.Word {
		return text, nil
	}
	switch f.Kind {
	case KindChoice:
		return text, f.checkOption(text)
	case KindList:
		items := strings.Split(strings.ReplaceAll(text, " ", ""), ",")
		for _, item := range items {
			if err := f.checkOption(item); err != nil {
				return "", err
			}
		}
		return strings.Join(items, ","), nil
	case KindSwitch:
		if text == "0" || text == "1" {
			return text, nil
		}
	default:
		number, err := Number(text)
		if err == nil && f.Min <= number && number <= f.Max && (f.Kind == KindReal || number == math.Trunc(number)) {
			return words.Exact(number), nil
		}
	}
	return "", f.refusal()
}

func (f *Field) refusal() error { return errors.New("it must be " + f.Allowed()) }

func (f *Field) checkOption(text string) error {
	o := f.option(text)
	if o == nil {
		return f.refusal()
	}
	if needs := o.Needs; !needs.Met() {
		return fmt.Errorf("it only makes sense with %s; here it may be %s", needs.Text, listOptions(f.Offered(), "or"))
	}
	return nil
}

// Allowed says in words which values the setting takes.
func (f *Field) Allowed() string {
	var allowed string
	switch f.Kind {
	case KindInt:
		allowed = "a whole number from " + words.Exact(f.Min) + " to " + words.Exact(f.Max)
	case KindReal:
		allowed = "a number from " + words.Exact(f.Min) + " to " + words.Exact(f.Max)
	case KindSwitch:
		allowed = "0 or 1"
	case KindChoice:
		allowed = listOptions(f.Options, "or")
	case KindList:
		allowed = "any of " + listOptions(f.Options, "and") + ", with commas"
	case KindText:
		allowed = f.Form
	}
	if f.Word != "" {
		allowed += ", or " + f.Word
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
		return 0, fmt.Errorf("%s is not a finite number", words.Quote(text))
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
			return nil, fmt.Errorf("%s is not a range such as -1:1", words.Quote(item))
		case low >= high:
			return nil, fmt.Errorf("the range %s must run from low to high", words.Quote(item))
		case max(-low, high) > largest || high-low < 1/largest:
			return nil, fmt.Errorf("the range %s is too large or too narrow to compute with", words.Quote(item))
		}
		ranges = append(ranges, [2]float64{low, high})
	}
	return ranges, nil
}
