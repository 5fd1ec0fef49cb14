package reproduce

import "math"

// Basis is where a row's figure comes from.
type Basis string

// The bases.
const (
	// Printed is a number that stands in the paper.
	Printed Basis = "printed"
	// Theory is what the paper's equations give for a run that it only plots.
	Theory Basis = "theory"
)

// mean is a quantity's mean over some runs, and one run's standard deviation.
type mean struct {
	value, sd float64
	runs      int
}

// target is a value, and how far from it a mean of ours may lie.
type target struct {
	value     float64
	basis     Basis
	tolerance func(ours mean) float64
}

func (t target) holds(ours mean) bool { return math.Abs(ours.value-t.value) <= t.tolerance(ours) }

// near is a target whose tolerance is known beforehand.
func near(basis Basis, value, tolerance float64) target {
	return target{value, basis, func(mean) float64 { return tolerance }}
}

// measured is somebody else's mean. Ours may differ from it by three standard
// errors of the difference of two such means, and by what rounding hides.
// Where they give no deviation, ours stands in.
func measured(theirs mean, rounding float64) target {
	return target{theirs.value, Printed, func(ours mean) float64 {
		sd := theirs.sd
		if sd == 0 {
			sd = ours.sd
		}
		return rounding + 3*sd*math.Sqrt(1/float64(theirs.runs)+1/float64(ours.runs))
	}}
}

// expected is a value that theory gives, apart from a known bias. Ours may
// differ from it by that and four standard errors.
func expected(value, bias float64) target {
	return target{value, Theory, func(ours mean) float64 { return bias + 4*ours.sd/math.Sqrt(float64(ours.runs)) }}
}

// atMost caps the tolerance, so that runs that scatter widely cannot pass for that.
func (t target) atMost(limit float64) target {
	return target{t.value, t.basis, func(ours mean) float64 { return min(t.tolerance(ours), limit) }}
}

// within caps the tolerance at a share of the value.
func (t target) within(share float64) target { return t.atMost(share * math.Abs(t.value)) }
