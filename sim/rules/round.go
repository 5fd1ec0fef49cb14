package rules

import (
	"math"

	"fieldlab/internal/kit/words"
)

// roundest is the number from low to high with the fewest digits, where a last 5 counts as half a
// digit. Of several it is the nearest to their middle.
func roundest(low, high float64) float64 {
	middle := float64(low/2) + float64(high/2)
	if low <= 0 && high >= 0 {
		return 0
	}
	first := int(math.Ceil(math.Log10(math.Abs(middle))))
	for power := first; power > first-15; power-- {
		for _, step := range [2]float64{math.Pow10(power), math.Pow10(power) / 2} {
			if v := step * math.Round(middle/step); v >= low-step/1e6 && v <= high+step/1e6 {
				if v = words.Round(v, 15); v >= low && v <= high {
					return v
				}
			}
		}
	}
	return middle
}

// near is the roundest number within a distance of v.
func near(v, distance float64) float64 { return roundest(v-distance, v+distance) }
