package observe

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/summary"
	"fieldlab/internal/picture/snapshot"
)

// Curves gives one lane's curves: over several seeds, their mean and standard
// deviation. A run that diverged counts for as far as it got.
func Curves(e *experiment.Experiment, lane *experiment.Lane, outcomes []run.Outcome) []snapshot.Series {
	outcomes = slices.Clone(outcomes)
	var longest []run.Point
	for i, o := range outcomes {
		outcomes[i].Curve = steadied(o.Shown(e).Curve)
		if len(o.Curve) > len(longest) {
			longest = o.Curve
		}
	}
	if len(longest) == 0 {
		return nil
	}
	var all []snapshot.Series
	add := func(name, label string, measure func(run.Point) *float64, optimum ...float32) {
		// The share of wrong classes often reaches 0.
		s := snapshot.Series{Name: name, Label: label, Optimum: optimum, Linear: e.Problem.Classes != nil && (name == snapshot.Error || name == snapshot.TestError)}
		var values []float64
		for i, point := range longest {
			values = values[:0]
			for _, o := range outcomes {
				if i < len(o.Curve) && measure(o.Curve[i]) != nil {
					values = append(values, *measure(o.Curve[i]))
				}
			}
			if spread := summary.Spread(values); spread != nil {
				s.X, s.Y = append(s.X, float32(point.Sample)), append(s.Y, narrow(spread.Mean))
				if len(outcomes) > 1 {
					s.Spread = append(s.Spread, narrow(spread.SD))
				}
			}
		}
		if len(s.X) > 0 {
			all = append(all, s)
		}
	}
	add(snapshot.Error, "", func(p run.Point) *float64 { return &p.MAE })
	if test := func(p run.Point) *float64 { return p.Test }; e.Problem.World != nil {
		add(snapshot.Return, "", test, narrow(e.Problem.World.Solved))
	} else {
		add(snapshot.TestError, "", test)
	}
	add(snapshot.Fields, "", func(p run.Point) *float64 { return new(float64(p.Fields)) })
	add(snapshot.Volume, "", func(p run.Point) *float64 {
		if p.Volume == 0 { // the learner has no fields with a size
			return nil
		}
		return new(min(p.Volume, 1)) // what lies beyond the domain covers none of it
	})
	if longest[0].Projections > 0 {
		add(snapshot.Projections, "", func(p run.Point) *float64 { return &p.Projections })
	}

	optima, _ := lane.Optima()
	for k, weights := range longest[0].Weights {
		var best, least []float32
		if k < len(optima) && optima[k].Weights != nil {
			least = []float32{narrow(optima[k].MSE)}
		}
		for i := range weights {
			if least != nil && i < len(optima[k].Weights) {
				best = []float32{narrow(optima[k].Weights[i])}
			}
			add(snapshot.Weights, symbol("w"+subscript(i), k, len(longest[0].Weights)), func(p run.Point) *float64 {
				if k >= len(p.Weights) {
					return nil
				}
				return at(p.Weights[k], i)
			}, best...)
		}
		add(snapshot.Estimates, symbol("ε", k, len(longest[0].Weights)), func(p run.Point) *float64 { return at(p.Estimates, k) }, least...)
	}
	return all
}

// steadied averages the online error of a short run, whose points are only a few
// samples apart, over the last 25 samples or the last fifth if that is fewer.
func steadied(curve []run.Point) []run.Point {
	const window = 25
	if len(curve) == 0 || curve[0].Sample >= window {
		return curve
	}
	steady := slices.Clone(curve)
	for i, point := range curve {
		sum, count := 0.0, 0.0
		for j := i; j >= 0 && point.Sample-curve[j].Sample <= min(window-1, point.Sample/5); j-- {
			sum, count = sum+curve[j].MAE, count+1
		}
		steady[i].MAE = sum / count
	}
	return steady
}

func at(values []float64, i int) *float64 {
	if i >= len(values) {
		return nil
	}
	return &values[i]
}

// symbol names a quantity of classifier k, where there are several.
func symbol(name string, k, classifiers int) string {
	if classifiers == 1 {
		return name
	}
	return fmt.Sprintf("%s of %d", name, k+1)
}

func subscript(i int) string {
	return strings.Map(func(digit rune) rune { return '₀' + digit - '0' }, fmt.Sprint(i))
}
