// Package compare tells whether one lane's error is really below another's, or
// only by the luck of the seeds.
package compare

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"fieldlab/sim/result"
)

// level is how often lanes that are alike may be called different.
const level = 0.05

// The measures, by their keys in JSON.
const (
	testError   = "testMAE"
	onlineError = "mae"
)

// Measure is the error by which results are judged, by its key in JSON: the test
// error, unless nothing was held out.
func Measure(results []result.Result) string {
	if slices.ContainsFunc(results, func(r result.Result) bool { return r.TestMAE != nil }) {
		return testError
	}
	return onlineError
}

// Error is a result's error by a Measure, or nil if it has none.
func Error(r result.Result, measure string) *float64 {
	if measure == testError {
		return r.TestMAE
	}
	return r.MAE
}

// Log is the logarithm of an error. A perfect run counts as far better than any other.
func Log(miss float64) float64 { return math.Log(max(miss, 1e-100)) }

// Lanes compares every pair of lanes that have two sound seeds in common.
func Lanes(results []result.Result) (all []result.Comparison) {
	measure := Measure(results)
	var lanes []string
	for _, r := range results {
		if !slices.Contains(lanes, r.Lane) {
			lanes = append(lanes, r.Lane)
		}
	}
	for i, first := range lanes {
		for _, second := range lanes[i+1:] {
			if logs := logRatios(results, measure, first, second); len(logs) > 1 {
				c := pairedTest(logs)
				c.Lanes, c.Measure = [2]string{first, second}, measure
				all = append(all, c)
			}
		}
	}
	holm(all)
	return all
}

// Significant reports whether the seeds tell the two lanes apart.
func Significant(c result.Comparison) bool { return c.P < level }

// Leaders are the lane with the lowest error, and those that the seeds cannot tell from it.
func Leaders(results []result.Result) (lanes []string) {
	for i, c := range AgainstBest(results) {
		if i == 0 {
			lanes = append(lanes, c.Lanes[1])
		}
		if !Significant(c) {
			lanes = append(lanes, c.Lanes[0])
		}
	}
	return lanes
}

// AgainstBest gives each other lane's error over that of the best, the nearest first.
func AgainstBest(results []result.Result) (against []result.Comparison) {
	all := Lanes(results)
	if len(all) == 0 {
		return nil
	}
	for _, c := range all {
		all = append(all, reversed(c))
	}
	// Each lane is a challenger in turn: pairs come in the order of their first lanes.
	best := all[0].Lanes[0]
	for _, c := range all[:len(all)/2] {
		if c.Lanes[0] == best && c.Ratio > 1 {
			best = c.Lanes[1]
		}
	}
	against = slices.DeleteFunc(all, func(c result.Comparison) bool { return c.Lanes[1] != best })
	slices.SortStableFunc(against, func(a, b result.Comparison) int { return cmp.Compare(a.Ratio, b.Ratio) })
	return against
}

func reversed(c result.Comparison) result.Comparison {
	c.Lanes, c.Ratio, c.Low, c.High = [2]string{c.Lanes[1], c.Lanes[0]}, 1/c.Ratio, 1/c.High, 1/c.Low
	return c
}

// logRatios has an entry for each seed on which both lanes have an error.
func logRatios(results []result.Result, measure, first, second string) (logs []float64) {
	for _, a := range results {
		for _, b := range results {
			if over, under := Error(a, measure), Error(b, measure); a.Lane == first && b.Lane == second && a.Seed == b.Seed && over != nil && under != nil {
				logs = append(logs, Log(*over)-Log(*under))
			}
		}
	}
	return logs
}

// pairedTest is Student's t-test that the logarithms have a mean of 0.
func pairedTest(logs []float64) result.Comparison {
	count := float64(len(logs))
	mean, sd := stat.MeanStdDev(logs, nil)
	standardError, student := stat.StdErr(sd, count), distuv.StudentsT{Sigma: 1, Nu: count - 1}
	margin := student.Quantile(1-level/2) * standardError
	// A ratio and its reciprocal must both be finite.
	ratio := func(log float64) float64 { return math.Exp(min(max(log, -700), 700)) }
	c := result.Comparison{Ratio: ratio(mean), Low: ratio(mean - margin), High: ratio(mean + margin), P: 1, Seeds: len(logs)}
	if mean != 0 {
		c.P = 2 * student.CDF(-math.Abs(mean)/standardError)
	}
	return c
}

// holm corrects each p for the number of comparisons, by Holm's step-down rule.
func holm(all []result.Comparison) {
	ranked := make([]*result.Comparison, len(all))
	for i := range all {
		ranked[i] = &all[i]
	}
	slices.SortFunc(ranked, func(a, b *result.Comparison) int { return cmp.Compare(a.P, b.P) })
	least := 0.0
	for i, c := range ranked {
		least = max(least, min(1, c.P*float64(len(all)-i)))
		c.P = least
	}
}
