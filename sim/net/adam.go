package net

import (
	"math"

	"fieldlab/internal/kit/portable"
)

// adam keeps running means of each weight's gradient and of its square. Their ratio
// makes every weight move at about the same pace, whatever the size of its gradient.
type adam struct {
	Steps  int       `json:"steps"`
	Mean   []float64 `json:"mean"`
	Square []float64 `json:"square"`
}

// step moves the weights against their gradient. Decay shrinks them apart from it, as in AdamW.
func (a *adam) step(weights, gradient []float64, rate, decay float64) {
	const keepMean, keepSquare = 0.9, 0.999 // β₁, β₂
	// tiny keeps the means of an idle weight from 0, and from the slow numbers just above it.
	const tiny = 1e-16
	a.Steps++
	shrink := 1 - float64(rate*decay)
	// Both means start from 0, and are too small by a known factor.
	rate *= math.Sqrt(1-portable.Pow(keepSquare, float64(a.Steps))) / (1 - portable.Pow(keepMean, float64(a.Steps)))
	gradient, means, squares := gradient[:len(weights)], a.Mean[:len(weights)], a.Square[:len(weights)]
	for i, g := range gradient {
		mean, square := float64(keepMean*means[i])+float64((1-keepMean)*g)+tiny*tiny, float64(keepSquare*squares[i])+float64((1-keepSquare)*g*g)+tiny
		means[i], squares[i] = mean, square
		weights[i] = float64(shrink*weights[i]) - rate*mean/math.Sqrt(square)
	}
}
