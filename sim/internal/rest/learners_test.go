package rest_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"fieldlab/sim/knn"
	"fieldlab/sim/learner"
	"fieldlab/sim/linear"
	"fieldlab/sim/lwpr"
	"fieldlab/sim/net"
	"fieldlab/sim/xcsf"
)

// stream feeds a learner sin(4x)·cos(3y) with noise, on the unit square.
type stream struct {
	t      *testing.T
	l      learner.Learner
	low    float64 // the learner's inputs run from here to 1
	offset float64 // added to the outputs
	random *rand.Rand
}

func truth(x, y float64) float64 { return math.Sin(4*x) * math.Cos(3*y) }

func (s *stream) scaled(x, y float64) []float64 {
	return []float64{s.low + (1-s.low)*x, s.low + (1-s.low)*y}
}

func (s *stream) learn(samples int, point func() (x, y float64)) {
	for range samples {
		x, y := point()
		if _, err := s.l.Learn(s.scaled(x, y), s.offset+truth(x, y)+0.02*s.random.NormFloat64()); err != nil {
			s.t.Fatal(err)
		}
	}
}

func (s *stream) anywhere() (x, y float64) { return s.random.Float64(), s.random.Float64() }

func (s *stream) resting(jitter float64) func() (x, y float64) {
	return func() (float64, float64) {
		return 0.3 + jitter*s.random.NormFloat64(), 0.6 + jitter*s.random.NormFloat64()
	}
}

func (s *stream) mae(point func() (x, y float64)) (mae float64) {
	const points = 1000
	for range points {
		x, y := point()
		p, _ := s.l.Predict(s.scaled(x, y))
		mae += math.Abs(p.Value-s.offset-truth(x, y)) / points
	}
	return mae
}

func (s *stream) clone() *stream {
	c := *s
	c.l = s.l.Clone()
	return &c
}

// trained gives each learner after 10,000 uniform samples.
func trained(t *testing.T, memory int, names ...string) map[string]*stream {
	all := map[string]*stream{}
	for _, name := range names {
		s := &stream{t: t, low: -1, random: rand.New(rand.NewPCG(1, 2))}
		x, w, k := xcsf.Defaults(), lwpr.Defaults(), knn.Defaults()
		x.Memory, w.Memory, k.Memory, x.EndAt, x.PopulationLimit = memory, memory, memory, math.MaxInt, 800
		switch name {
		case "xcsf inverse":
			x.Local.Update, x.Local.Form, x.PopulationLimit = learner.Kalman, learner.Inverse, 300
		case "xcsf λ":
			x.Memory, x.Local.Forgetting, x.PopulationLimit = 0, 0.99, 300
		case "lwpr rls":
			w.Update = learner.RLS
		case "lwpr λ", "lwpr rls λ":
			w.Memory, w.InitLambda, w.FinalLambda = 0, 0.99, 0.99
			if name == "lwpr rls λ" {
				w.Update = learner.RLS
			}
		}
		var err error
		switch name[:3] {
		case "xcs":
			s.low = 0
			s.l, err = xcsf.New(2, x, 1)
		case "lwp":
			s.l, err = lwpr.New(2, w)
		case "knn":
			s.l, err = knn.New(2, k, 1)
		case "net":
			s.l, err = net.New(2, net.Defaults(), 1)
		case "lin":
			s.l, err = linear.New(2, linear.Settings{Memory: memory})
		}
		if err != nil {
			t.Fatal(err)
		}
		s.learn(10_000, s.anywhere)
		all[name] = s
	}
	return all
}

func TestALearnerAtRestKeepsWhatItKnows(t *testing.T) {
	for _, memory := range []int{0, 2000} {
		for name, start := range trained(t, memory, "xcsf", "lwpr", "lwpr rls", "knn") {
			before := start.mae(start.anywhere)
			for _, jitter := range []float64{0, 1e-4, 0.02} {
				s, name := start.clone(), fmt.Sprintf("%s with memory %d and jitter %v", name, memory, jitter)
				s.learn(40_000, s.resting(jitter))
				after, near := s.mae(s.anywhere), s.mae(s.resting(0.02))
				if after > 1.5*before || near > 0.03 {
					t.Errorf("%s: the error goes from %.4f to %.4f, and is %.4f nearby", name, before, after, near)
				}
				s.offset = 0.3
				s.learn(2000, s.resting(jitter))
				if left := s.mae(s.resting(jitter)); left > s.offset/5 {
					t.Errorf("%s: a change at rest leaves an error of %.4f", name, left)
				}
			}
		}
	}
}

// Every weight of a network serves the whole space, so it loses some of what it knows.
func TestANetworkAtRestStaysFarBetterThanAPlane(t *testing.T) {
	all := trained(t, 0, "net", "linear")
	s, plane := all["net"], all["linear"]
	s.learn(40_000, s.resting(0.001))
	if got, bar := s.mae(s.anywhere), plane.mae(plane.anywhere)/3; got > bar {
		t.Errorf("its error is %.3f, and should be under %.3f", got, bar)
	}
}

func TestForgettingDoesNotWindUpAlongAnInputHeldStill(t *testing.T) {
	for name, start := range trained(t, 2000, "xcsf", "xcsf inverse", "xcsf λ", "lwpr", "lwpr rls", "lwpr λ", "lwpr rls λ", "linear") {
		for _, jitter := range []float64{0, 1e-7, 1e-4} {
			s := start.clone()
			line := func(y float64) func() (float64, float64) {
				return func() (float64, float64) { return s.random.Float64(), y + jitter*s.random.NormFloat64() }
			}
			s.learn(25_000, line(0.6))
			on, beside := s.mae(line(0.6)), s.mae(line(0.61))
			if beside > on+0.05 { // with no slope at all it would be 0.02 more
				t.Errorf("%s with jitter %v: the error is %.4f on the line, and %.4g just beside it", name, jitter, on, beside)
			}
		}
	}
}
