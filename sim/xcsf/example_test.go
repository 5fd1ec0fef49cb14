package xcsf_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"fieldlab/sim/xcsf"
)

func Example() {
	settings := xcsf.Defaults()
	settings.PopulationLimit, settings.EndAt = 500, 18000
	l, err := xcsf.New(2, settings, 1)
	if err != nil {
		log.Fatal(err)
	}

	rng := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		x, y := rng.Float64(), rng.Float64()
		if _, err := l.Learn([]float64{x, y}, x*y); err != nil {
			log.Fatal(err)
		}
	}

	p, err := l.Predict([]float64{0.5, 0.8})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("0.5 × 0.8 ≈ %.1f, covered: %v\n", p.Value, p.Covered)
	// Output: 0.5 × 0.8 ≈ 0.4, covered: true
}
