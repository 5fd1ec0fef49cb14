package compare

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/result"
)

// Sentences compares each pair of lanes, of an experiment with so many seeds,
// beginning with the best lane's. name gives a lane's name.
func Sentences(results []result.Result, seeds int, name func(lane string) string) (said []string) {
	all := gaps(results)
	first := againstBest(all)
	others := slices.DeleteFunc(slices.Clone(all), func(g gap) bool { return slices.Contains(g.lanes[:], first[0].lanes[1]) })
	for _, g := range slices.Concat(first, others) {
		said = append(said, g.sentence(len(all), seeds, name))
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

func (g gap) sentence(pairs, seeds int, name func(lane string) string) string {
	if g.mean < 0 {
		g = g.reversed()
	}
	c, worse, better, label := g.comparison(), name(g.lanes[0]), name(g.lanes[1]), g.measure.Label
	evidence := fmt.Sprintf("95%% interval %s, %s", Interval(c), chance(c.P))
	if pairs > 1 {
		evidence += fmt.Sprintf(" allowing for %d comparisons", pairs)
	}
	if c.Seeds < seeds {
		evidence += fmt.Sprintf("; leaving out %s on which a run diverged", words.Count(seeds-c.Seeds, "seed"))
	}
	relation, size, whose := "ratio", Times(c.Ratio), "is "+Times(c.Ratio)+" times as large"
	if c.Difference != nil {
		relation, size = "difference", words.Rounded(*c.Difference, 3)
		whose = "differs by " + size
	}
	const rounding = 1e-12
	labels := strings.Replace(label+"s", "cys", "cies", 1)
	switch {
	case g.mean+g.margin < rounding:
		return fmt.Sprintf("%d seeds cannot tell %s and %s apart: their %s are the same on each.", c.Seeds, better, worse, labels)
	case g.margin < rounding:
		return fmt.Sprintf("%s is better than %s, whose %s %s on each of %d seeds, which therefore tell no more than one.", better, worse, label, whose, c.Seeds)
	case Significant(c):
		return fmt.Sprintf("Over %d seeds, %s is better than %s, whose %s %s (%s).", c.Seeds, better, worse, label, whose, evidence)
	}
	return fmt.Sprintf("%d seeds cannot tell %s and %s apart: the %s of their %s is %s (%s).", c.Seeds, worse, better, relation, labels, size, evidence)
}

// Interval writes the ends of a comparison's interval.
func Interval(c result.Comparison) string {
	if c.Difference != nil {
		return words.Rounded(c.Low, 3) + " to " + words.Rounded(c.High, 3)
	}
	return Times(c.Low) + " to " + Times(c.High)
}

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
