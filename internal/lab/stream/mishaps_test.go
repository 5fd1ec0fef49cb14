package stream

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
)

// sensor feeds a stream noisy samples of a smooth function on the unit square.
type sensor struct {
	*Stream
	*rand.Rand
}

func hills(x []float64) float64 { return math.Sin(4*x[0]) * math.Cos(3*x[len(x)-1]) }

func (s sensor) anywhere() []float64 { return []float64{s.Float64(), s.Float64()}[:len(s.Inputs)] }

func (s sensor) send(x []float64, offset float64) Reply {
	return must(s.Answer(Request{X: x, Y: []float64{hills(x) + offset + 0.02*s.NormFloat64()}}))
}

func (s sensor) roam(samples int) {
	for range samples {
		s.send(s.anywhere(), 0)
	}
}

// miss is the mean absolute error at fixed points.
func (s sensor) miss() (mae float64) {
	fixed := sensor{s.Stream, rand.New(rand.NewPCG(0, 0))}
	for range 200 {
		x := fixed.anywhere()
		mae += math.Abs(must(s.Predict(x))[0].Value-hills(x)) / 200
	}
	return mae
}

// trained has learned enough to have something to lose.
func trained(kind *kinds.Kind, settings string, seed uint64) sensor {
	small := map[string]string{"xcsf": "&a.pop=400", "forest": "&a.trees=2", "fixed": "&a.fields=0:0.5,0.5:1"}[kind.Name]
	if kind.OneInput {
		settings = strings.ReplaceAll(settings, "0:1,0:1", "0:1")
	}
	s := sensor{open("a=" + kind.Name + small + settings), rand.New(rand.NewPCG(seed, 1))}
	must(0, s.Fit(map[bool]int{false: 2, true: 1}[kind.OneInput], 1))
	s.roam(2000)
	return s
}

func TestRestsSpikesAndRepeatsDoEveryLearnerLittleHarm(t *testing.T) {
	mishaps := map[string]func(t *testing.T, s sensor){
		"spikes": func(t *testing.T, s sensor) {
			spared := sensor{Open(s.Clone()), nil}
			for i := range uint64(6) {
				x, wild := s.anywhere(), math.Pow(10, 2+8*s.Float64())*float64(1-2*s.IntN(2))
				if s.IntN(2) == 0 {
					x[0], wild = wild, 0
				}
				if !s.send(x, wild).Doubted {
					t.Errorf("%v, off by %v, is not doubted", x, wild)
				}
				for _, stream := range []*Stream{s.Stream, spared.Stream} {
					sensor{stream, rand.New(rand.NewPCG(i, 3))}.roam(30)
				}
			}
			if s.miss() != spared.miss() {
				t.Errorf("with spikes the error is %v, and without them %v", s.miss(), spared.miss())
			}
		},
		"rest": func(_ *testing.T, s sensor) {
			place, jitter := s.anywhere(), 1e-4*float64(s.IntN(2))
			for range 8000 {
				s.send([]float64{place[0] + jitter*s.NormFloat64(), place[len(place)-1]}[:len(place)], 0)
			}
		},
		"repeats": func(_ *testing.T, s sensor) {
			for range 10 {
				sensor{s.Stream, rand.New(rand.NewPCG(7, 7))}.roam(300)
			}
		},
	}
	for seed, kind := range kinds.All() {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			start := trained(kind, []string{"&domain=0:1,0:1&range=-1:1", "&domain=0:1,0:1"}[seed%2], uint64(seed))
			before := start.miss()
			for name, mishap := range mishaps {
				// A global model weighs each place by its samples, and the plane takes every sample as it is.
				if name == "spikes" && kind.Name == "linear" || name == "rest" && (kind.Name == "linear" || kind.Name == "net" || kind.Name == "fixed") {
					continue
				}
				s := sensor{Open(start.Clone()), rand.New(rand.NewPCG(uint64(seed), 2))}
				if mishap(t, s); name != "spikes" && s.miss() > 1.5*before+0.005 {
					t.Errorf("%s: the error goes from %.4f to %.4f", name, before, s.miss())
				}
			}
		})
	}
}

func TestForgettingNeverWindsUp(t *testing.T) {
	for seed, kind := range kinds.All() {
		t.Run(kind.Name, func(t *testing.T) {
			t.Parallel()
			if experiment.LaneSettings(kind).Find("memory") == nil {
				t.Skip("it has no memory")
			}
			r := trained(kind, "&a.memory=200&domain=0:1,0:1&range=-1:1", uint64(seed))
			for range 6000 {
				r.send([]float64{0.3, 0.6}[:len(r.Inputs)], 0)
			}
			if x := []float64{0.31, 0.6}[:len(r.Inputs)]; math.Abs(must(r.Predict(x))[0].Value-hills(x)) > 0.1 {
				t.Errorf("beside its rest it predicts %+v for %v", must(r.Predict(x)), hills(x))
			}
		})
	}
}

func TestALastingMoveIsFollowed(t *testing.T) {
	for _, settings := range []string{"a=split&domain=0:1,0:1&range=-1:1", "a=lwpr&inputs=p,q"} {
		s := sensor{open(settings), rand.New(rand.NewPCG(1, 1))}
		s.roam(1500)
		doubted := 0
		for range 1500 {
			if s.send([]float64{5 + s.Float64(), s.Float64()}, 100).Doubted {
				doubted++
			}
		}
		x := []float64{5.5, 0.5}
		if got := must(s.Predict(x))[0].Value; doubted == 0 || doubted > 16 || math.Abs(got-100-hills(x)) > 0.2 {
			t.Errorf("%s: %d samples are doubted, and it predicts %v for %v", settings, doubted, got, 100+hills(x))
		}
	}
}

func TestRowsInAListAreAnsweredAsTheyAreAlone(t *testing.T) {
	one, all := open("a=split"), open("a=split")
	var xs, ys, replies []string
	for i := range 40 {
		xs, ys = append(xs, fmt.Sprintf("[%d,%d]", i*i%17, i%5)), append(ys, fmt.Sprintf("[%d,1]", i%7))
		reply := string(must(one.Line(fmt.Appendf(nil, `{"x": %s, "y": %s}`, xs[i], ys[i]))))
		replies = append(replies, reply[strings.Index(reply, "["):strings.Index(reply, "]")+1])
	}
	got := string(must(all.Line(fmt.Appendf(nil, `{"x": [%s], "y": [%s]}`, strings.Join(xs, ","), strings.Join(ys, ",")))))
	if want := `{"prediction":[` + strings.Join(replies, ",") + "]"; !strings.HasPrefix(got, want) || string(must(one.Save(false))) != string(must(all.Save(false))) {
		t.Errorf("the list gets %s, and the rows %s", got, want)
	}
}
