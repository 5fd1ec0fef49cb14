package learner_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/forest"
	"fieldlab/sim/knn"
	"fieldlab/sim/learner"
	"fieldlab/sim/linear"
	"fieldlab/sim/lwpr"
	"fieldlab/sim/net"
	"fieldlab/sim/rules"
	"fieldlab/sim/split"
	"fieldlab/sim/tiles"
	"fieldlab/sim/xcsf"
)

const streamInputs = 8

// forStream gives settings the defaults of a stream.
func forStream[S any](s S, rows func(*S, setting.Facts) setting.Rows) S {
	for _, row := range rows(&s, setting.Facts{Inputs: streamInputs, Measured: true, Endless: true, Reach: 0.6, Height: 1}) {
		row.Default()
	}
	return s
}

// BenchmarkSlowestReply reports the slowest reply in a stream of 8 inputs, as a multiple of the mean.
// Each sample's time is its least in five runs, which leaves out the machine's own pauses.
func BenchmarkSlowestReply(b *testing.B) {
	x, w := forStream(xcsf.Defaults(), (*xcsf.Settings).Rows), forStream(lwpr.Defaults(), (*lwpr.Settings).Rows)
	for name, create := range map[string]func() (learner.Regressor, error){
		"xcsf":   func() (learner.Regressor, error) { return xcsf.New(streamInputs, x, 1) },
		"lwpr":   func() (learner.Regressor, error) { return lwpr.New(streamInputs, w) },
		"split":  func() (learner.Regressor, error) { return split.New(streamInputs, split.Defaults()) },
		"forest": func() (learner.Regressor, error) { return forest.New(streamInputs, forest.Defaults(streamInputs), 1) },
		"rules":  func() (learner.Regressor, error) { return rules.New(streamInputs, rules.Defaults(), 1) },
		"tiles":  func() (learner.Regressor, error) { return tiles.New(streamInputs, tiles.Defaults(), 1) },
		"linear": func() (learner.Regressor, error) { return linear.New(streamInputs, linear.Defaults()) },
		"knn": func() (learner.Regressor, error) {
			return knn.New(streamInputs, knn.Settings{Neighbours: 5, SampleLimit: 5000, Memory: 5000}, 1)
		},
		"net": func() (learner.Regressor, error) { return net.New(streamInputs, net.Defaults(), 1) },
	} {
		b.Run(name, func(b *testing.B) {
			times, low := slices.Repeat([]time.Duration{time.Hour}, 30_000), -1.0
			if name == "xcsf" {
				low = 0
			}
			for b.Loop() {
				for range 5 {
					l, _ := create()
					timeReplies(b, l, low, times)
				}
			}
			var all time.Duration
			for _, took := range times {
				all += took
			}
			b.ReportMetric(all.Seconds()*1e6/float64(len(times)), "µs/reply")
			b.ReportMetric(float64(len(times))*slices.Max(times).Seconds()/all.Seconds(), "slowest/mean")
		})
	}
}

func timeReplies(b *testing.B, l learner.Regressor, low float64, least []time.Duration) {
	random, x := rand.New(rand.NewPCG(1, 1)), make([]float64, streamInputs)
	for i := range least {
		for k := range x {
			x[k] = low + (1-low)*random.Float64()
		}
		y, start := math.Sin(3*x[0])*x[1]+0.02*random.NormFloat64(), time.Now()
		if _, err := l.Learn(x, y); err != nil {
			b.Fatal(err)
		}
		least[i] = min(least[i], time.Since(start))
	}
}
