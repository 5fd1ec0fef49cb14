package xcsf

import "testing"

// Evolution replaces old classifiers anyway, so this switches it off.
func TestMemoryFollowsAChange(t *testing.T) {
	errorWith := func(memory int) float64 {
		s := Defaults()
		s.BreedingInterval, s.MinCoverRadius, s.Memory = 1e6, 0.5, memory
		l := mustNew(t, 2, s, 1)
		train(t, l, func(x []float64) float64 { return x[0] }, 4000, 1)
		return train(t, l, func(x []float64) float64 { return 1 + x[1] }, 2000, 2)
	}
	if short, all := errorWith(1000), errorWith(0); short > 0.002 || all < 0.5 {
		t.Errorf("the error is %v with a memory, and %v without", short, all)
	}
}
