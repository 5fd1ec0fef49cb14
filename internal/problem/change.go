package problem

import "math"

// Schedule places a problem in a run.
type Schedule struct {
	// Samples is the length of the run, which a scan takes to cross the domain.
	Samples int
	// A change begins once Change samples have been learned, and takes Over more.
	Change, Over int
}

// Becoming is the problem with targets that turn into others, one for each output.
func (p *Problem) Becoming(then ...Target) *Problem {
	changing := *p
	changing.then = then
	return &changing
}

// Changes reports whether the targets turn into others.
func (p *Problem) Changes() bool { return p.then != nil }

// Scheduled is the problem as a run meets it.
func (p *Problem) Scheduled(s Schedule) *Problem {
	placed := *p
	placed.Schedule = s
	return &placed
}

// Turned is how far the targets had changed, from 0 to 1, at the last of so many samples.
func (p *Problem) Turned(samples int) float64 {
	if p.then == nil || samples <= p.Schedule.Change {
		return 0
	}
	return min(1, float64(samples-p.Schedule.Change)/float64(max(1, p.Schedule.Over)))
}

// After is the problem of the moment, when so many samples have been learned.
// Its Truth and its test points are those of the last sample's target.
func (p *Problem) After(samples int) *Problem {
	if p.turned == p.Turned(samples) {
		return p
	}
	now := *p
	now.turned = p.Turned(samples)
	return &now
}

func (p *Problem) value(x []float64, output int, turned float64) float64 {
	if p.Classes != nil { // classes cannot be blended, so they change halfway
		turned = math.Round(turned)
	}
	switch turned {
	case 0:
		return p.targets[output](x)
	case 1:
		return p.then[output](x)
	}
	return float64((1-turned)*p.targets[output](x)) + float64(turned*p.then[output](x))
}
