// Package compare tells whether one lane is really better than another, or
// only by the luck of the seeds.
package compare

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/lab/measure"
	"fieldlab/sim/result"
)

// level is how often lanes that are alike may be called different.
const level = 0.05

// gap is a paired t-test of how much more loss the first lane has than the second.
type gap struct {
	lanes   [2]string
	measure *measure.Measure
	// mean ± margin is the 95% interval.
	mean, margin, p float64
	seeds           int
}

// Lanes compares every pair of lanes that have two sound seeds in common.
func Lanes(results []result.Result) (all []result.Comparison) {
	for _, g := range gaps(results) {
		all = append(all, g.comparison())
	}
	return all
}

func gaps(results []result.Result) (all []gap) {
	m := measure.Judging(results...)
	var lanes []string
	for _, r := range results {
		if !slices.Contains(lanes, r.Lane) {
			lanes = append(lanes, r.Lane)
		}
	}
	for i, first := range lanes {
		for _, second := range lanes[i+1:] {
			if losses := extraLosses(results, m, first, second); len(losses) > 1 {
				g := pairedTest(losses)
				g.lanes, g.measure = [2]string{first, second}, m
				all = append(all, g)
			}
		}
	}
	holm(all)
	return all
}

// comparison tells the gap in the measure's own terms.
func (g gap) comparison() result.Comparison {
	c, mean := result.Comparison{Lanes: g.lanes, Measure: g.measure.Key, P: g.p, Seeds: g.seeds}, g.mean
	if g.measure.Higher {
		mean = -mean
	}
	if !g.measure.ByRatio {
		c.Difference, c.Low, c.High = &mean, mean-g.margin, mean+g.margin
		return c
	}
	// A ratio and its reciprocal must both be finite.
	ratio := func(log float64) float64 { return portable.Exp(min(max(log, -700), 700)) }
	c.Ratio, c.Low, c.High = ratio(mean), ratio(mean-g.margin), ratio(mean+g.margin)
	return c
}

// Significant reports whether the seeds tell the two lanes apart.
func Significant(c result.Comparison) bool { return c.P < level }

// Leaders are the best lane, and those that the seeds cannot tell from it.
func Leaders(results []result.Result) (lanes []string) {
	for i, g := range againstBest(gaps(results)) {
		if i == 0 {
			lanes = append(lanes, g.lanes[1])
		}
		if g.p >= level {
			lanes = append(lanes, g.lanes[0])
		}
	}
	return lanes
}

// againstBest gives each other lane's gap to the best, the nearest first.
func againstBest(all []gap) (against []gap) {
	if len(all) == 0 {
		return nil
	}
	// Each lane is a challenger in turn: pairs come in the order of their first lanes.
	best := all[0].lanes[0]
	for _, g := range all {
		if g.lanes[0] == best && g.mean > 0 {
			best = g.lanes[1]
		}
		against = append(against, g, g.reversed())
	}
	against = slices.DeleteFunc(against, func(g gap) bool { return g.lanes[1] != best })
	slices.SortStableFunc(against, func(a, b gap) int { return cmp.Compare(a.mean, b.mean) })
	return against
}

func (g gap) reversed() gap {
	g.lanes, g.mean = [2]string{g.lanes[1], g.lanes[0]}, -g.mean
	return g
}

// extraLosses has an entry for each seed on which both lanes have the measure.
func extraLosses(results []result.Result, m *measure.Measure, first, second string) (losses []float64) {
	for _, a := range results {
		for _, b := range results {
			if own, other := m.Of(a), m.Of(b); a.Lane == first && b.Lane == second && a.Seed == b.Seed && own != nil && other != nil {
				losses = append(losses, m.Loss(*own)-m.Loss(*other))
			}
		}
	}
	return losses
}

// pairedTest is Student's t-test that some differences have a mean of 0.
func pairedTest(differences []float64) gap {
	count := float64(len(differences))
	mean, sd := stat.MeanStdDev(differences, nil)
	standardError, student := stat.StdErr(sd, count), distuv.StudentsT{Sigma: 1, Nu: count - 1}
	g := gap{mean: mean, margin: student.Quantile(1-level/2) * standardError, p: 1, seeds: len(differences)}
	if mean != 0 {
		g.p = 2 * student.CDF(-math.Abs(mean)/standardError)
	}
	return g
}

// holm corrects each p for the number of comparisons, by Holm's step-down rule.
func holm(all []gap) {
	ranked := make([]*gap, len(all))
	for i := range all {
		ranked[i] = &all[i]
	}
	slices.SortFunc(ranked, func(a, b *gap) int { return cmp.Compare(a.p, b.p) })
	least := 0.0
	for i, g := range ranked {
		least = max(least, min(1, g.p*float64(len(all)-i)))
		g.p = least
	}
}
