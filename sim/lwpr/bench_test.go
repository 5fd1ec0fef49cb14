package lwpr

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/sim/learner"
)

func benchmarkRun(b *testing.B, name string, s Settings, points []point) {
	b.Run(name, func(b *testing.B) {
		var l *Learner
		for b.Loop() {
			l = mustNew(b, len(points[0].x), s)
			train(b, l, points)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(points)), "ns/sample")
		b.ReportMetric(float64(len(l.fields)), "fields")
	})
}

// BenchmarkPaper times the runs of Stalph et al., Table 2.
func BenchmarkPaper(b *testing.B) {
	for _, name := range []string{"ridge", "sine", "sinsine"} {
		benchmarkRun(b, name, Defaults(), draw(1, 100_000, 2, named(name)))
	}
}

func BenchmarkRLS(b *testing.B) {
	benchmarkRun(b, "ridge", with(func(s *Settings) { s.Update = learner.RLS }), draw(1, 100_000, 2, named("ridge")))
}

// BenchmarkGrowth has ten times the fields at the same overlap, each as experienced.
func BenchmarkGrowth(b *testing.B) {
	for _, times := range []int{1, 10} {
		s := with(func(s *Settings) { s.InitD = []float64{500 * float64(times)} })
		benchmarkRun(b, fmt.Sprint(times, "x"), s, draw(1, 100_000*times, 2, named("ridge")))
	}
}

func BenchmarkTenInputs(b *testing.B) {
	s := with(func(s *Settings) { s.InitD, s.InitAlpha = []float64{1}, 10 })
	benchmarkRun(b, "full", s, draw(1, 10_000, 10, sineOfSum))
}

// BenchmarkTable has the size of SARCOS, and the settings of a table.
func BenchmarkTable(b *testing.B) {
	s := with(func(s *Settings) {
		s.InitD, s.InitAlpha, s.DiagOnly, s.FieldLimit = []float64{0.5}, 10, true, 100
		s.Update, s.InitS2, s.WGen, s.Fallback = learner.RLS, 0.02, 0.05, true
	})
	benchmarkRun(b, "rls", s, draw(1, 5000, 21, sineOfSum))
}

func sineOfSum(x []float64) float64 { return math.Sin(floats.Sum(x)) }

func BenchmarkTrained(b *testing.B) {
	points := draw(1, 100_000, 2, named("ridge"))
	l := mustNew(b, 2, Defaults())
	train(b, l, points)
	b.Run("Predict", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			_, _ = l.Predict(points[i%len(points)].x)
		}
	})
	b.Run("Clone", func(b *testing.B) {
		for b.Loop() {
			l.Clone()
		}
	})
	b.Run("Summary", func(b *testing.B) {
		for b.Loop() {
			l.Summary()
		}
	})
}
