package render

import "math"

// Ebiten's vertices are float32, and package math is not.

func hypot(x, y float32) float32 {
	return float32(math.Sqrt(float64(x)*float64(x) + float64(y)*float64(y)))
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

func round(v float32) float32 { return float32(math.Floor(float64(v) + 0.5)) }

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

func finite(v float32) bool { return abs(v) <= math.MaxFloat32 }

// clamp keeps v from low to high. NaN stays NaN.
func clamp(v, low, high float32) float32 {
	if v < low {
		return low
	}
	if v > high {
		return high
	}
	return v
}
