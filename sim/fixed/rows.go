package fixed

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/local"
	"fieldlab/sim/learner"
)

// Rows declares the settings to the rest of Fieldlab. Other programs cannot call it.
func (s *Settings) Rows(f setting.Facts) setting.Rows {
	intervals := &setting.Setting{
		Key: "fields", Field: setting.Parsed("intervals such as 0:1.57,1.57:3.14", s.writeIntervals, func(text string) error { return s.readIntervals(text, f) }).OfNumbers(),
		Check: s.checkIntervals, Group: setting.OnCard, InTargetUnits: true,
		Derive: func() { s.Intervals = halvesAndWhole(f.Low, f.High) }, Derived: "each half of the domain, and the whole",
		Label: "Classifiers", Symbol: "S", Help: "The interval that each classifier matches.",
	}
	shared := local.Rows(&s.Local, &s.Memory,
		[]setting.Option{{
			Value: "gradient", Label: "Steepest descent", Help: "Steps down the true gradient, which needs the whole target.",
			Needs: setting.When("a function, not a data file", f.Rows == 0 && !f.Measured),
		}},
		[]setting.Option{{
			Value: "aggregate", Label: "Sum (aggregate)",
			Needs: setting.Is("update", &s.Local.Update, learner.RLS, learner.NLMS, learner.LMS, learner.Kalman),
		}})
	return slices.Concat(setting.Rows{intervals}, shared, setting.Rows{{
		Key: "beta", Field: setting.Real(&s.ErrorRate, 0.001, 1).Library(math.SmallestNonzeroFloat64, 1), Slider: setting.Log(0.001, 1),
		Group: local.Group, Needs: setting.Is("estimate", &s.Local.Estimate, learner.Absolute, learner.Squared),
		Label: "Error rate", Symbol: "β", Help: "How fast a running error estimate follows the samples.",
	}})
}

func (s *Settings) checkIntervals() error {
	for i, in := range s.Intervals {
		if !in.valid() {
			return fmt.Errorf("interval %d is %v:%v, and must run upwards, within ±%v", i+1, in.Low, in.High, farthest)
		}
	}
	return check.InRange("the number of intervals", len(s.Intervals), 1, maxIntervals)
}

func (s *Settings) writeIntervals() string {
	texts := make([]string, len(s.Intervals))
	for i, in := range s.Intervals {
		texts[i] = words.Exact(in.Low) + ":" + words.Exact(in.High)
	}
	return strings.Join(texts, ",")
}

// readIntervals takes as many as the page can show, each on the problem's domain.
func (s *Settings) readIntervals(text string, f setting.Facts) error {
	const mostInALink = 32
	ranges, err := setting.Ranges(text)
	if len(ranges) > mostInALink {
		return fmt.Errorf("there may be %d intervals at most", mostInALink)
	}
	var intervals []Interval
	for _, r := range ranges {
		if r[1] <= f.Low || r[0] >= f.High {
			return fmt.Errorf("the interval %g:%g lies outside the domain, %s:%s", r[0], r[1], words.Exact(f.Low), words.Exact(f.High))
		}
		intervals = append(intervals, Interval{r[0], r[1]})
	}
	if err == nil {
		s.Intervals = intervals
	}
	return err
}

// halvesAndWhole rounds its intervals, the ends outwards, since people will edit them.
func halvesAndWhole(from, to float64) []Interval {
	step := math.Pow10(int(math.Floor(math.Log10(to-from))) - 4)
	brief := func(value float64, round func(float64) float64) float64 {
		if words.Round(value, 6) != value {
			value = words.Round(step*round(value/step), 15)
		}
		if value == 0 {
			return 0 // not −0
		}
		return value
	}
	low, middle, high := brief(from, math.Floor), brief((from+to)/2, math.Round), brief(to, math.Ceil)
	all := []Interval{{low, middle}, {middle, high}, {low, high}}
	if !all[0].valid() || !all[1].valid() {
		return all[2:] // too narrow to halve
	}
	return all
}
