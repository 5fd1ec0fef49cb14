package lwpr_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"fieldlab/sim/lwpr"
)

func Example() {
	l, err := lwpr.New(2, lwpr.Defaults())
	if err != nil {
		log.Fatal(err)
	}
	target := func(x []float64) float64 { return math.Sin(3*x[0]) * x[1] }
	random := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		x := []float64{2*random.Float64() - 1, 2*random.Float64() - 1}
		if _, err := l.Learn(x, target(x)); err != nil {
			log.Fatal(err)
		}
	}

	x := []float64{0.2, 0.5}
	p, err := l.Predict(x)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("predicted %.2f, true %.2f, covered %v\n", p.Value, target(x), p.Covered)
	// Output: predicted 0.28, true 0.28, covered true
}
