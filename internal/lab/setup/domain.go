package setup

import (
	"fmt"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/problem/formula"
)

// Ranges reads a list such as a domain, whose bounds may be sums such as 2pi.
func Ranges(text string) ([][2]float64, error) {
	items := strings.Split(text, ",")
	for i, item := range items {
		bounds := strings.Split(item, ":")
		for k, bound := range bounds {
			if _, err := setting.Number(bound); err != nil {
				if value, isConstant := formula.Constant(bound); isConstant {
					bounds[k] = words.Exact(value)
				}
			}
		}
		items[i] = strings.Join(bounds, ":")
	}
	return setting.Ranges(strings.Join(items, ","))
}

// checkDomain leaves enough digits for samples to differ, and for a formula to be checked.
func (s *Setup) checkDomain() error {
	const largest, narrowest = 1e12, 1e-9
	ranges, err := Ranges(s.Domain)
	for _, r := range ranges {
		if size := max(-r[0], r[1]); size > largest || r[1]-r[0] < narrowest*max(size, 1e-3) {
			return fmt.Errorf("the range %g:%g is too large or too narrow to compute with", r[0], r[1])
		}
	}
	return err
}

// FitDomain gives a domain of several ranges as many as a formula has inputs: it
// drops the last ones, or repeats the last. Any other domain stays as it is.
func FitDomain(domain, text string) string {
	all, err := formula.ParseAll(text)
	ranges := strings.Split(domain, ",")
	if err != nil || len(ranges) == 1 {
		return domain
	}
	for len(ranges) < all[0].Inputs() {
		ranges = append(ranges, ranges[len(ranges)-1])
	}
	return strings.Join(ranges[:all[0].Inputs()], ",")
}
