package experiment

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"fieldlab/internal/setting"
	"fieldlab/sim/fixed"
	"fieldlab/sim/learner"
)

const maxIntervals = 32

var fixedKind = &Kind{
	Name: "fixed", Label: "Fixed", Noun: "classifiers", Sees: Raw, needs: withOneInput, settle: settleFixed,
	About: "Classifiers that you place yourself, as in the framework of Drugowitsch and Barry.",
	Load:  func(state []byte) (learner.Learner, error) { return asLearner(fixed.Load(state)) },
	new:   func(l *Lane, _ uint64) (learner.Learner, error) { return asLearner(fixed.New(l.Fixed())) },
	Settings: slices.Concat(
		[]*setting.Setting{{
			Key: "fields", Kind: setting.Text, Form: "intervals such as 0:1.57,1.57:3.14", Check: checkIntervals, Group: groupLane,
			Derive: halvesAndWhole, Derived: "each half of the domain, and the whole",
			Label: "Classifiers", Symbol: "S", Help: "The interval that each classifier matches.",
		}},
		localSettings(fixed.Defaults().Local,
			[]setting.Option{{Value: "gradient", Label: "Steepest descent", Help: "Steps down the true gradient, which needs the whole target.", Needs: withFunction}},
			[]setting.Option{{Value: "aggregate", Label: "Sum (aggregate)", Needs: setting.Is("update", "rls", "nlms", "lms", "kalman")}}),
		[]*setting.Setting{{
			Key: "beta", Kind: setting.Real, Default: setting.Format(fixed.Defaults().ErrorRate), Min: 0.001, Max: 1, Slider: logSlider(0.001, 1),
			Group: groupModel, Needs: setting.Is("estimate", "absolute", "squared"),
			Label: "Error rate", Symbol: "β", Help: "How fast a running error estimate follows the samples.",
		}},
	),
}

// Fixed gives the settings of a lane that runs the fixed learner.
func (l *Lane) Fixed() fixed.Settings {
	s := fixed.Settings{Local: localFrom(l.Values), ErrorRate: l.Values.Real("beta")}
	ranges, _ := setting.Ranges(l.Values["fields"]) // checked by the table
	for _, r := range ranges {
		s.Intervals = append(s.Intervals, fixed.Interval{Low: r[0], High: r[1]})
	}
	if p, axis := l.problem, l.problem.Inputs[0]; p.Data == nil {
		s.Truth = fixed.Truth{
			Low: axis.Low, High: axis.High, Noise: p.Noise,
			Density: func(x float64) float64 { return p.Sampling.Density(axis.Share(x)) },
			Function: func(x float64) float64 {
				if y, defined := p.Truth([]float64{x}); defined {
					return y
				}
				return 0 // an isolated point adds nothing to an integral
			},
		}
	}
	return s
}

// Optima gives the best that each classifier of a fixed lane can do. There are
// none for other learners, for data, or for classifiers that learn as a sum.
func (l *Lane) Optima() []fixed.Optimum {
	if l.optima == nil {
		return nil
	}
	return l.optima()
}

func settleFixed(l *Lane) {
	if l.problem.Data != nil || l.Values["mix"] == "aggregate" {
		return
	}
	l.optima = sync.OnceValue(func() []fixed.Optimum {
		optima, _ := fixed.Optima(l.Fixed()) // without them the lane still runs
		return optima
	})
}

func halvesAndWhole(v setting.Values) string {
	// People will edit these, so they are rounded, with the ends rounded outwards.
	from, to := v.Real(factLow), v.Real(factHigh)
	step := math.Pow10(int(math.Floor(math.Log10(to-from))) - 4)
	brief := func(value float64, round func(float64) float64) string {
		if short := setting.Round(value, 6); short == setting.Format(value) {
			return short
		}
		return setting.Round(step*round(value/step), 15)
	}
	low, middle, high := brief(from, math.Floor), brief((from+to)/2, math.Round), brief(to, math.Ceil)
	halves, whole := low+":"+middle+","+middle+":"+high, low+":"+high
	if _, err := setting.Ranges(halves); err != nil {
		return whole // too narrow to halve
	}
	return halves + "," + whole
}

func checkIntervals(text string, v setting.Values) error {
	ranges, err := setting.Ranges(text)
	if len(ranges) > maxIntervals {
		return fmt.Errorf("there may be %d intervals at most", maxIntervals)
	}
	for _, r := range ranges {
		if r[1] <= v.Real(factLow) || r[0] >= v.Real(factHigh) {
			return fmt.Errorf("the interval %g:%g lies outside the domain, %s:%s", r[0], r[1], v[factLow], v[factHigh])
		}
	}
	return err
}
