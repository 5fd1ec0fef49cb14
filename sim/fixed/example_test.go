package fixed_test

import (
	"fmt"
	"log"
	"math"

	"fieldlab/sim/fixed"
)

// Three classifiers learn half a period of a sine, and end at their optima.
func Example() {
	s := fixed.Defaults()
	s.Truth = fixed.Truth{Function: math.Sin, Low: 0, High: math.Pi}
	l, err := fixed.New(s)
	if err != nil {
		log.Fatal(err)
	}
	for i := range 10_000 {
		x := math.Pi * (float64(i) + 0.5) / 10_000
		if _, err := l.Learn([]float64{x}, math.Sin(x)); err != nil {
			log.Fatal(err)
		}
	}
	optima, err := fixed.Optima(s)
	if err != nil {
		log.Fatal(err)
	}
	for k, c := range l.Classifiers() {
		fmt.Printf("intercept %.3f (best %.3f), error %.4f (least %.4f)\n", c.Weights[0], optima[k].Weights[0], c.MSE, optima[k].MSE)
	}
	// Output:
	// intercept 0.115 (best 0.115), error 0.0039 (least 0.0039)
	// intercept 2.202 (best 2.202), error 0.0039 (least 0.0039)
	// intercept 0.637 (best 0.637), error 0.0947 (least 0.0947)
}
