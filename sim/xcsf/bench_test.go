package xcsf

import (
	"fmt"
	"math"
	"testing"
)

// BenchmarkPaper times the 100,000-sample runs of Stalph et al.
func BenchmarkPaper(b *testing.B) {
	for _, run := range paperRuns {
		b.Run(run.name, func(b *testing.B) {
			s := Defaults()
			s.PopulationLimit = run.limit
			for b.Loop() {
				train(b, mustNew(b, 2, s, 1), run.f, 100000, 1)
			}
		})
	}
}

// BenchmarkGrowth times a sample among ten times the classifiers at about the
// same overlap, which a finer target and smaller covering radii bring about.
func BenchmarkGrowth(b *testing.B) {
	for _, times := range []int{1, 10} {
		b.Run(fmt.Sprintf("x%d", times), func(b *testing.B) {
			fine := math.Pow(float64(times), 0.55) // a little over the root, as fewer fields hang over the edge
			f := func(x []float64) float64 { return math.Sin(4*fine*x[0]) * math.Sin(4*fine*x[1]) }
			s := Defaults()
			s.PopulationLimit, s.CoverRadius, s.EndAt = 2500*times, 0.2/fine, math.MaxInt
			l := mustNew(b, 2, s, 1)
			train(b, l, f, 30000*times, 1)
			const batch = 10000
			seed := uint64(1)
			for b.Loop() {
				seed++
				train(b, l, f, batch, seed)
			}
			overlap := 0
			for i := range 1024 {
				l.match([]float64{(float64(i%32) + 0.5) / 32, (float64(i/32) + 0.5) / 32})
				overlap += len(l.set)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*batch), "ns/sample")
			b.ReportMetric(float64(l.count()), "fields")
			b.ReportMetric(float64(overlap)/1024, "overlap")
		})
	}
}

// BenchmarkSurface times the 64×64 predictions behind one picture.
func BenchmarkSurface(b *testing.B) {
	for _, samples := range []int{50000, 100000} {
		b.Run(fmt.Sprint(samples), func(b *testing.B) {
			l, x := mustNew(b, 2, Defaults(), 1), make([]float64, 2)
			train(b, l, ridge, samples, 1)
			for b.Loop() {
				for i := range 64 * 64 {
					x[0], x[1] = float64(i%64)/63, float64(i/64)/63
					_, _ = l.Predict(x)
				}
			}
		})
	}
}

func BenchmarkClone(b *testing.B) {
	l := mustNew(b, 2, Defaults(), 1)
	train(b, l, ridge, 50000, 1)
	for b.Loop() {
		l.Clone()
	}
}

// BenchmarkTable has the size of SARCOS, and the settings of a table.
func BenchmarkTable(b *testing.B) {
	s := Defaults()
	s.Shape, s.PopulationLimit, s.MinCoverRadius, s.CoverRadius, s.Local.Prior, s.Fallback = AxisParallel, 500, 1.3, 3, 30, true
	for b.Loop() {
		train(b, mustNew(b, 21, s, 1), sine, 3000, 1)
	}
}
