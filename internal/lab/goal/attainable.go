package goal

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/lab/measure"
	"fieldlab/internal/problem"
)

// Attainable says why no run on a problem could ever meet the goal, if that is so.
func (g Goal) Attainable(p *problem.Problem) error {
	for _, b := range g.bounds {
		m := b.measure
		switch {
		case m.Applies != nil && !m.Applies(p):
			return fmt.Errorf("it can never be met, as this target has no %s", m.Label)
		case g.Learner != nil && g.Learner.Noun == "" && (m == measure.Fields || m == measure.Volume):
			return fmt.Errorf("it can never be met, as %s has no fields", g.Learner.Label)
		case !g.allowsAny(m):
			return fmt.Errorf("it can never be met: no run ends with %s", Goal{bounds: g.on(m)}.Words())
		}
	}
	return nil
}

// on lists the bounds on one measure.
func (g Goal) on(m *measure.Measure) []bound {
	return slices.DeleteFunc(slices.Clone(g.bounds), func(b bound) bool { return b.measure != m })
}

// allowsAny reports whether some value that a measure can have is within all its bounds. If so, one next to a limit is.
func (g Goal) allowsAny(m *measure.Measure) bool {
	var candidates []float64
	for _, b := range g.on(m) {
		if m == measure.Fields {
			candidates = append(candidates, 1, math.Ceil(b.limit)-1, math.Round(b.limit), math.Floor(b.limit)+1)
		} else {
			candidates = append(candidates, 0, math.Nextafter(b.limit, math.Inf(-1)), b.limit, math.Nextafter(b.limit, math.Inf(1)))
		}
	}
	return slices.ContainsFunc(candidates, func(value float64) bool {
		impossible := m.ByRatio && value < 0 || m.UpToOne && value > 1 || m == measure.Fields && value < 1
		return !impossible && !slices.ContainsFunc(g.on(m), func(b bound) bool { return !b.relation.holds(value, b.limit) })
	})
}
