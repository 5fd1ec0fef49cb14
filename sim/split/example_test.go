package split_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"fieldlab/sim/split"
)

// A roof with a slanting ridge is learned without being told where the ridge runs.
func Example() {
	l, err := split.New(2, split.Defaults())
	if err != nil {
		log.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 1))
	for range 20_000 {
		x := []float64{2*r.Float64() - 1, 2*r.Float64() - 1}
		if _, err := l.Learn(x, 1-math.Abs(x[0]-2*x[1])); err != nil {
			log.Fatal(err)
		}
	}
	p, err := l.Predict([]float64{0.5, 0.1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", p.Value)
	// Output: 0.70
}
