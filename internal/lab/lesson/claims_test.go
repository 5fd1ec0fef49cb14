package lesson_test

import (
	"math"
	"slices"
	"strings"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/problem/arm"
	"fieldlab/internal/report/observe"
)

// claims checks what each lesson says to look for, on each of a number of seeds.
var claims = map[string]struct {
	seeds int
	check func(s *showing)
}{
	"value": {2, valueClaim}, "exploring": {1, exploringClaim}, "targets": {2, targetsClaim}, "locality": {1, localityClaim}, "planning": {2, planningClaim},
	"classes": {3, classesClaim}, "spiral": {3, spiralClaim}, "multiplexer": {1, multiplexerClaim}, "piecewise": {2, piecewiseClaim}, "rules": {1, rulesClaim},
	"local": {5, func(s *showing) {
		l := s.lanes[0]
		s.above("the share of fields made by sample 50", l.fieldsAt(50)/l.fields(), 0.6)
		s.between("the number of fields", l.fields(), 12, 18)
		s.below("the error", l.testError(), 0.03)
		s.above("the height of the bump, which is 1,", l.Shown().At([]float64{0}).Value, 0.7)
	}},
	"ridge": {3, func(s *showing) {
		xcsf, lwpr := s.lanes[0], s.lanes[1]
		s.below("LWPR's early error over XCSF's", lwpr.errorOver(1000, 5000)/xcsf.errorOver(1000, 5000), 0.2)
		for _, l := range s.lanes {
			s.between("the final error", l.finalError(), 0.003, 0.007)
			s.between("the number of fields", l.fields(), 380, 500)
		}
	}},
	"sine": {3, func(s *showing) {
		xcsf, lwpr := s.lanes[0], s.lanes[1]
		s.above("XCSF's elongation", xcsf.median(elongation), 10)
		s.below("XCSF's angle to the waves", xcsf.median(offDiagonal), 3)
		s.below("LWPR's elongation", lwpr.median(elongation), 1.5)
		s.below("XCSF's error over LWPR's", xcsf.finalError()/lwpr.finalError(), 0.8)
	}},
	"sinsine": {3, func(s *showing) {
		xcsf, lwpr, meta := s.lanes[0], s.lanes[1], s.lanes[2]
		s.above("XCSF's elongation", xcsf.median(elongation), 3)
		s.below("XCSF's error over LWPR's", xcsf.finalError()/lwpr.finalError(), 0.9)
		s.above("the elongation with meta learning over that without", meta.median(elongation)/lwpr.median(elongation), 1.2)
		s.below("the fields with meta learning over those without", meta.fields()/lwpr.fields(), 0.5)
		s.above("the error with meta learning over that without", meta.finalError()/lwpr.finalError(), 2)
	}},
	"population": {3, func(s *showing) {
		small, large := s.lanes[0], s.lanes[1]
		s.above("the small population's late error over its early one", small.errorOver(40000, 45000)/small.errorOver(10000, 15000), 0.5)
		s.above("the small population's error over the large one's", small.finalError()/large.finalError(), 5)
	}},
	"radius": {3, func(s *showing) {
		wide, narrow := s.lanes[0], s.lanes[1]
		s.above("the share that wide fields cover at sample 500", coveredAt(s, wide, 500), 0.95)
		s.below("the share that narrow fields cover at sample 500", coveredAt(s, narrow, 500), 0.5)
		s.below("the narrow fields' error over the wide ones'", narrow.finalError()/wide.finalError(), 1.0/3)
		s.between("the number of narrow fields over wide ones", narrow.fields()/wide.fields(), 7, 14)
	}},
	"condensation": {3, func(s *showing) {
		condensed, compacted := s.lanes[0], s.lanes[1]
		end, _ := condensed.Shown().EndPhase()
		s.between("the start of the end phase", float64(end), 45000, 45000)
		s.between("the number of rules before", condensed.fieldsAt(44700), 1700, 2300)
		s.above("the number just after condensation starts", condensed.fieldsAt(45300), 1200)
		s.between("the number after condensation", condensed.fields(), 200, 600)
		s.below("the number just after compaction", compacted.fieldsAt(45300), 199)
	}},
	"average": {5, func(s *showing) {
		lms, rls, kalman := s.lanes[0], s.lanes[1], s.lanes[2]
		weight := func(p run.Point) float64 { return p.Weights[0][0] }
		estimate := func(p run.Point) float64 { return p.Estimates[0] }
		s.below("LMS's weight at sample 3", weight(lms.at(3)), 3.5)
		s.between("LMS's late weight", lms.mean(100, 200, weight), 4.6, 5.4)
		s.above("LMS's jitter over Kalman's", jitter(lms, weight)/jitter(kalman, weight), 10)
		for i, p := range rls.Curve {
			s.below("the gap between RLS and Kalman", math.Abs(weight(p)-weight(kalman.Curve[i])), 1e-6)
		}
		s.between("Kalman's estimate", estimate(kalman.at(200)), 0.7, 1.3)
		s.above("the others' jitter in the estimate over Kalman's", min(jitter(lms, estimate), jitter(rls, estimate))/jitter(kalman, estimate), 10)
	}},
	"weights": {5, func(s *showing) {
		nlms, kalman := s.lanes[0], s.lanes[1]
		off := func(p run.Point) float64 { return math.Hypot(p.Weights[0][0]-2.202, p.Weights[0][1]+0.664) }
		s.below("Kalman's distance at sample 50", off(kalman.at(50)), 0.2)
		s.above("NLMS's distance at sample 50", off(nlms.at(50)), 1.5)
		s.between("NLMS's distance at the end over that midway", off(nlms.at(500))/off(nlms.at(250)), 0.1, 0.8)
	}},
	"mixing": {5, func(s *showing) {
		alike, weighted := s.lanes[0], s.lanes[1]
		s.below("the error at ν = 1 over that at ν = 0", weighted.testError()/alike.testError(), 0.5)
		votes, _ := weighted.Shown().Learner.Explain([]float64{1})
		s.below("the flat line's share", min(votes[0].Share, votes[1].Share), 0.1)
	}},
	"aggregate": {5, func(s *showing) {
		averaged, added := s.lanes[0], s.lanes[1]
		s.between("the ratio of the errors", added.testError()/averaged.testError(), 0.9, 1.1)
		s.below("the own error of an averaged half", slices.Max(averaged.ownErrors()[:2]), 0.06)
		s.above("the least own error of an added line", slices.Min(added.ownErrors()), 0.2)
	}},
	"diverge": {2, func(s *showing) {
		stable, unstable := s.lanes[0], s.lanes[1]
		optima, _ := stable.Lane.Optima()
		s.between("the limit", optima[0].MaxStepSize, 0.4885, 0.4895)
		slope := func(l finished, sample int) float64 { return l.at(sample).Weights[0][1] }
		s.below("the stable line's last slope, which should be 0,", math.Abs(slope(stable, 200)), 0.001)
		s.above("the stable line's first swing", slope(stable, 1)-slope(stable, 2), 0.2)
		for i := 10; i+2 < unstable.Seen(); i++ {
			s.above("a swing over the last, reversed,", (slope(unstable, i+1)-slope(unstable, i+2))/(slope(unstable, i+1)-slope(unstable, i)), 1.01)
		}
		if stable.Failure != "" || !strings.Contains(unstable.Failure, "step size") {
			s.Errorf("the lanes end with %q and %q", stable.Failure, unstable.Failure)
		}
	}},
	"cube": {2, func(s *showing) {
		xcsf, lwpr := s.lanes[0], s.lanes[1]
		s.above("XCSF's middle radius over its shortest", xcsf.median(radii(1, 2)), 5)
		s.below("XCSF's longest radius over its middle one", xcsf.median(radii(0, 1)), 3)
		s.below("the angle of XCSF's shortest axis to the diagonal", xcsf.median(offCubeDiagonal(2)), 5)
		s.below("LWPR's longest radius over its shortest", lwpr.median(radii(0, 2)), 1.5)
		tubes := again(s, xcsf, "fn=tubes")
		s.above("on tubes, the longest radius over the middle one", tubes.median(radii(0, 1)), 3)
		s.below("on tubes, the middle radius over the shortest", tubes.median(radii(1, 2)), 2.5)
		s.below("on tubes, the angle of the longest axis to the diagonal", tubes.median(offCubeDiagonal(0)), 10)
	}},
	"irrelevant": {2, func(s *showing) {
		l := s.lanes[0]
		s.below("the error", l.testError(), 0.05)
		for _, p := range l.Curve {
			s.between("the mean number of projections", p.Projections, 2, 2.3)
		}
		s.above("the error at full spread over this one", again(s, l, "spread=1").testError()/l.testError(), 5)
	}},
	"many": {3, func(s *showing) {
		lwpr, split, plane := s.lanes[0], s.lanes[1], s.lanes[2]
		s.between("LWPR's error over the plane's", lwpr.testError()/plane.testError(), 0.8, 1)
		s.below("Split's error over LWPR's", split.testError()/lwpr.testError(), 1.0/3)
	}},
	"forest": {3, func(s *showing) {
		one, many := s.lanes[0], s.lanes[1]
		s.between("the error of twelve trees over that of one", many.testError()/one.testError(), 0.35, 0.6)
		view := observe.New(many.Experiment).Run(many.Run, observe.Coarse)
		middle := slices.Sorted(slices.Values(view.Disagreement))[len(view.Disagreement)/2]
		errs := map[bool]float64{}
		for i, miss := range view.Misses {
			errs[view.Disagreement[i] > middle] += float64(miss)
		}
		s.above("the error on the disputed half of the map over that on the rest", errs[true]/errs[false], 1.5)
	}},
	"noise": {3, func(s *showing) {
		for _, l := range s.lanes {
			s.between("the online error", l.finalError(), 0.15, 0.17)
		}
		s.between("the rules with the higher target over those with the lower", s.lanes[1].fields()/s.lanes[0].fields(), 1.0/3, 2.0/3)
	}},
	"forgetting": {3, func(s *showing) {
		lwpr, net := s.lanes[0], s.lanes[1]
		for _, l := range s.lanes {
			s.below("the error where the samples are", l.errorOver(2000, 20000), 0.1)
		}
		// The samples are on the middle ridge at sample 10,000.
		behind := func(l finished) (sum float64) {
			for i := range 100 {
				x := []float64{-0.045 + 0.01*float64(i%10), -0.9 + 0.2*float64(i/10)}
				truth, _ := l.Problem().Truth(x, 0)
				sum += math.Abs(l.Shown().Value(x) - truth)
			}
			return sum
		}
		s.above("the network's last error there over its earlier one", behind(net)/behind(s.changed("at=10000", "b")), 5)
		s.below("LWPR's last error there over its earlier one", behind(lwpr)/behind(s.changed("at=10000", "a")), 1)
		s.above("the network's test error over LWPR's", net.testError()/lwpr.testError(), 10)
		s.above("XCSF's test error over LWPR's", s.changed("c=xcsf", "c").testError()/lwpr.testError(), 10)
	}},
	"network": {2, func(s *showing) {
		lwpr, xcsf, net := s.lanes[0], s.lanes[1], s.lanes[2]
		s.below("the network's error over the others'", net.testError()/min(lwpr.testError(), xcsf.testError()), 0.2)
		s.below("LWPR's error over the network's, with two inputs,", s.changed("dims=2", "a").testError()/s.changed("dims=2", "c").testError(), 1)
	}},
	"race": {3, func(s *showing) {
		xcsf, lwpr, split := s.lanes[0], s.lanes[1], s.lanes[2]
		s.below("LWPR's early error over the others'", lwpr.errorOver(0, 3000)/min(xcsf.errorOver(0, 3000), split.errorOver(0, 3000)), 0.8)
		s.below("Split's error over the others'", split.finalError()/min(xcsf.finalError(), lwpr.finalError()), 0.5)
		s.above("XCSF's rules midway", xcsf.fieldsAt(50000), 3000)
		s.below("Split's cells midway", split.fieldsAt(50000), 530)
		for _, l := range s.lanes {
			s.between("the number of fields", l.fields(), 470, 600)
		}
	}},
	"memory": {2, func(s *showing) {
		long, short := s.lanes[0], s.lanes[1]
		for _, l := range s.lanes {
			s.above("the leap of the error", l.errorOver(20000, 20400)/l.errorOver(19000, 20000), 10)
		}
		s.below("the short memory's error, against that before the change,", short.finalError()/short.errorOver(19000, 20000), 1)
		s.above("the long memory's error over the short one's", long.finalError()/short.finalError(), 10)
		s.above("the error with too short a memory, over that,", s.changed("d=split&d.memory=300", "d").finalError()/short.finalError(), 3)
	}},
	"reach": {2, func(s *showing) {
		local, plane := s.lanes[0].Outcome().Result.Reach, s.lanes[1].Outcome().Result.Reach
		s.above("LWPR's share of what a perfect model reaches", local.Reached/local.Exact, 0.9)
		s.below("the plane's share", plane.Reached/plane.Exact, 0.7)
		s.above("the plane's error", s.lanes[1].testError(), 0.2)
		s.below("LWPR's miss in the last picture", s.lanes[0].lastMiss(), arm.Touch)
	}},
	"tool": {2, func(s *showing) {
		for _, l := range s.lanes {
			s.between("the miss at the change", again(s, l, "samples=4001").Outcome().Result.Reach.BlindError, 0.1, 0.16)
		}
		s.below("the miss of the one that forgets", s.lanes[0].Outcome().Result.Reach.BlindError, 0.005)
		s.below("its error over the other's", s.lanes[0].testError()/s.lanes[1].testError(), 0.25)
		s.below("its miss in the last picture", s.lanes[0].lastMiss(), arm.Touch)
	}},
	"joints": {1, func(s *showing) {
		lwpr, split := s.lanes[0].Outcome().Result.Reach, s.lanes[1].Outcome().Result.Reach
		s.below("Split's miss", split.BlindError, 0.04)
		s.above("LWPR's miss over Split's", lwpr.BlindError/split.BlindError, 3)
		s.below("Split's miss in the last picture", s.lanes[1].lastMiss(), 0.04)
		s.above("LWPR's over Split's, in the last picture,", s.lanes[0].lastMiss()/s.lanes[1].lastMiss(), 3)
	}},
}

// lastMiss is how far the arm is from its goal, in the picture on which the lesson comes to rest.
func (f finished) lastMiss() float64 {
	return float64(observe.New(f.Experiment).Run(f.Run, observe.Rough).Arm.Miss)
}

// jitter is how far a measure moves from one point to the next, over a run's second half.
func jitter(l finished, measure func(run.Point) float64) (sum float64) {
	for i := len(l.Curve) / 2; i < len(l.Curve); i++ {
		sum += math.Abs(measure(l.Curve[i]) - measure(l.Curve[i-1]))
	}
	return sum
}

// again runs a lane to its end with some changes to its link.
func again(s *showing, l finished, changes string) finished {
	e, err := edit.With(l.Experiment, link.Parse(changes)...)
	if err != nil {
		s.Fatal(err)
	}
	r, err := run.New(e, e.Lane(l.Lane.ID), l.Seed)
	if err != nil {
		s.Fatal(err)
	}
	r.Advance(e.Samples(), math.MaxInt64)
	return finished{r}
}

// coveredAt is the share of the test points that a lane covers at an earlier sample.
func coveredAt(s *showing, l finished, sample int) float64 {
	r, err := run.New(l.Experiment, l.Lane, l.Seed)
	if err != nil {
		s.Fatal(err)
	}
	r.Advance(sample, math.MaxInt64)
	points, covered := l.Source.Tests(l.Seen()).Head(1000).X, 0.0
	for _, x := range points {
		if r.Shown().At(x).Covered {
			covered++
		}
	}
	return covered / float64(len(points))
}
