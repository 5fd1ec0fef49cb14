package sim_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/fixed"
	"fieldlab/sim/lwpr"
	"fieldlab/sim/split"
	"fieldlab/sim/xcsf"
)

func lines(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
}

// TestReleasedLinksAreAccepted has every key at the ends of its released range.
func TestReleasedLinksAreAccepted(t *testing.T) {
	for _, text := range lines(t, "testdata/accepted-v1.txt") {
		if _, err := sim.Parse(text); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
}

// TestReleasedSettingsAreAccepted has the library's ranges, of which some are wider than a link's.
func TestReleasedSettingsAreAccepted(t *testing.T) {
	accepted := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Error(err)
		}
	}
	for end := range 2 {
		count := func(ends ...int) int { return ends[end] }
		number := func(ends ...float64) float64 { return ends[end] }
		const most, tiny = math.MaxInt, math.SmallestNonzeroFloat64

		x := xcsf.Defaults()
		x.PopulationLimit, x.CoverRadius, x.MinCoverRadius = count(1, 1e6), number(1e-6, 100), number(1e-6, 100)
		x.TargetError, x.LearningRate, x.AccuracyScale, x.AccuracyPower = number(1e-12, 1e12), number(0.001, 1), number(0.001, 1), count(1, 50)
		x.BreedingInterval, x.TournamentShare, x.CrossoverRate, x.Mutations = count(0, most), number(0.01, 1), number(0, 1), number(0, 1000)
		x.SubsumptionExperience, x.DeletionExperience, x.DeletionFitness = count(0, most), count(0, most), number(0, 1)
		x.EndAt, x.ClosestCount = count(0, most), count(1, 1000)
		x.Local.StepSize, x.Local.Forgetting, x.Local.Prior, x.Local.Nu = number(1e-9, 100), number(0.01, 1), number(1e-9, 1e9), number(0, math.Inf(1))
		accepted(xcsf.New(count(1, 20), x, 1))

		l := lwpr.Defaults()
		l.InitD, l.InitAlpha, l.MetaRate, l.Penalty = []float64{number(1e-12, 1e12)}, number(0, 1e9), number(0, 1e9), number(0, 1e6)
		l.WGen, l.WPrune, l.InitLambda, l.FinalLambda, l.TauLambda = number(0, 1), number(0, 1), number(tiny, 1), number(tiny, 1), number(0, 1)
		l.InitS2, l.AddThreshold, l.Cutoff, l.FieldLimit = number(1e-30, 1e6), number(0, 1), number(0, 1), count(0, most)
		accepted(lwpr.New(count(1, 256), l))

		s := split.Defaults()
		s.CellLimit, s.DistinctSamples = count(1, 100_000), count(0, most)
		accepted(split.New(count(1, 100), s))

		f := fixed.Defaults()
		f.Intervals, f.ErrorRate = slices.Repeat([]fixed.Interval{{Low: number(0, -1e30), High: number(1e-30, 1e30)}}, count(1, 1000)), number(tiny, 1)
		accepted(fixed.New(f))
	}
}
