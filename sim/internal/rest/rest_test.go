package rest

import (
	"math"
	"math/rand/v2"
	"testing"
)

// counted is how many of so many samples count, after as many uniform ones as warm says.
func counted(warm, samples int, next func(i int, x []float64, random *rand.Rand)) (count int) {
	var d Detector
	x, random := []float64{0.5, 0.5}, rand.New(rand.NewPCG(1, 1))
	for range warm {
		d.Resting([]float64{random.Float64(), random.Float64()})
	}
	for i := range samples {
		if next(i, x, random); !d.Resting(x) {
			count++
		}
	}
	return count
}

func TestMovingInputsAreNeverAtRest(t *testing.T) {
	for name, next := range map[string]func(int, []float64, *rand.Rand){
		"tiny":       func(_ int, x []float64, r *rand.Rand) { x[0] = 1e-6 * r.Float64() },
		"skewed":     func(_ int, x []float64, r *rand.Rand) { x[0] = 1e-3 * math.Exp(r.NormFloat64()) },
		"two places": func(i int, x []float64, _ *rand.Rand) { x[0] = float64(i % 2) },
		"a walk":     func(_ int, x []float64, r *rand.Rand) { x[0] = 1 - math.Abs(1-math.Abs(x[0]+0.025*r.NormFloat64())) },
		"a sweep":    func(i int, x []float64, _ *rand.Rand) { x[0] = 0.5 + math.Sin(float64(i)/100)/2 },
		"a move":     func(i int, x []float64, r *rand.Rand) { x[0] = r.Float64() + float64(i/1000%2)*1e6 },
		"a spike": func(i int, x []float64, r *rand.Rand) {
			if x[0] = r.Float64(); i == 10 {
				x[0] = math.MaxFloat64
			}
		},
	} {
		const samples = 1_000_000
		if count := counted(0, samples, next); count != samples {
			t.Errorf("%s: %d samples do not count", name, samples-count)
		}
	}
}

func TestFewSamplesOfARestCount(t *testing.T) {
	for _, jitter := range []float64{0, 1e-9, 0.02} {
		count := counted(10_000, 100_000, func(_ int, x []float64, r *rand.Rand) {
			x[0], x[1] = 0.3+jitter*r.NormFloat64(), 0.6+jitter*r.NormFloat64()
		})
		if count < 600 || count > 1000 {
			t.Errorf("with jitter %v, %d count", jitter, count)
		}
	}
}
