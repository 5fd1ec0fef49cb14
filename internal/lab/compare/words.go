package compare

import (
	"fmt"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/result"
)

// Sentences compares each pair of lanes, of an experiment with so many seeds,
// beginning with the best lane's. name gives a lane's name.
func Sentences(results []result.Result, seeds int, name func(lane string) string) (said []string) {
	all, first := Lanes(results), AgainstBest(results)
	others := slices.DeleteFunc(slices.Clone(all), func(c result.Comparison) bool { return slices.Contains(c.Lanes[:], first[0].Lanes[1]) })
	for _, c := range slices.Concat(first, others) {
		said = append(said, sentence(c, len(all), seeds, name))
	}
	return said
}

// Verdict is the one sentence on the best lane and its nearest rival, or "" if
// there is nothing to compare.
func Verdict(results []result.Result, seeds int, name func(lane string) string) string {
	if said := Sentences(results, seeds, name); len(said) > 0 {
		return said[0]
	}
	return ""
}

func sentence(c result.Comparison, pairs, seeds int, name func(lane string) string) string {
	if c.Ratio < 1 {
		c = reversed(c)
	}
	worse, better := name(c.Lanes[0]), name(c.Lanes[1])
	measure := map[string]string{testError: "test error", onlineError: "training error"}[c.Measure]
	evidence := fmt.Sprintf("95%% interval %s, %s", Interval(c), chance(c.P))
	if pairs > 1 {
		evidence += fmt.Sprintf(" allowing for %d comparisons", pairs)
	}
	if c.Seeds < seeds {
		evidence += fmt.Sprintf("; leaving out %s on which a run diverged", words.Count(seeds-c.Seeds, "seed"))
	}
	const rounding = 1 + 1e-12
	switch {
	case c.High < rounding:
		return fmt.Sprintf("%d seeds cannot tell %s and %s apart: their %ss are the same on each.", c.Seeds, better, worse, measure)
	case c.High < rounding*c.Low:
		return fmt.Sprintf("%s has %s times the %s of %s on each of %d seeds, which therefore tell no more than one.", worse, Times(c.Ratio), measure, better, c.Seeds)
	case Significant(c):
		return fmt.Sprintf("Over %d seeds, %s is better than %s, whose %s is %s times as large (%s).", c.Seeds, better, worse, measure, Times(c.Ratio), evidence)
	}
	return fmt.Sprintf("%d seeds cannot tell %s and %s apart: the ratio of their %ss is %s (%s).", c.Seeds, worse, better, measure, Times(c.Ratio), evidence)
}

// Interval writes the ends of a comparison's interval.
func Interval(c result.Comparison) string { return Times(c.Low) + " to " + Times(c.High) }

// Times writes a ratio with three digits, or as many as show on which side of 1 it lies.
func Times(ratio float64) string {
	digits := 3
	for digits < 8 && words.Round(ratio, digits) == 1 {
		digits++
	}
	return words.Rounded(ratio, digits)
}

func chance(p float64) string {
	if p < 0.001 {
		return "p < 0.001"
	}
	// A p that would round to the level shows on which side of it it lies.
	digits := 2
	for digits < 6 && words.Round(p, digits) == level {
		digits++
	}
	return "p = " + words.Rounded(p, digits)
}
