package lwpr

import (
	"math"

	"fieldlab/internal/kit/vector"
)

// largestStep is the share of the factor's largest entry by which one step may
// lower an entry. A step that would go further is refused, and halves the step size.
const largestStep = 0.1

// stepMetric moves a field's factor L one step down the gradient of its cost,
//
//	J = Σwε²/W + (γ/n)·ΣD²,
//
// which is its leave-one-out error plus a penalty for being narrow. It returns
// the size of the numbers that it changed.
func (l *Learner) stepMetric(a *activation, x []float64) float64 {
	f, n, r := a.field, l.shape.inputs, &a.fit
	offset, metric := l.work.offset, l.work.metric // δ and D
	subtract(offset, x, f.Centre)
	l.shape.metric(metric, f.Factor, l.work.columns)

	slope, bend := l.settings.Kernel.derivatives(a.distance, a.weight) // ∂w/∂q, ∂²w/∂q²
	costSlope := r.costSlope()                                         // ∂J/∂w
	damping := r.damping()
	// Each sample bears its share w/W of the penalty.
	penalty := 4 * l.settings.Penalty / float64(n) * a.weight / r.weightSum

	limit := 0.0
	for _, entry := range f.Factor {
		if size := largestStep * math.Abs(entry); size > limit {
			limit = size
		}
	}

	size, start := 0.0, 0
	for i := range n {
		row := f.Factor[start:][:l.shape.width(i)]
		along := 2 * vector.Dot(row, offset[i:]) // ∂q/∂Lᵢⱼ = 2(Lδ)ᵢδⱼ

		// By the chain rule, ∂J/∂Lᵢⱼ = ∂J/∂w · ∂w/∂q · ∂q/∂Lᵢⱼ + penalty·(LD)ᵢⱼ.
		gradient := l.work.gradient[:len(row)]
		dots(gradient, row, metric[i*n+i:], n) // row i of LD
		for k, delta := range offset[i:][:len(row)] {
			gradient[k] = costSlope*slope*along*delta + penalty*gradient[k]
		}

		if l.settings.Meta {
			costBend, rowSquare := r.costBend(), vector.Dot(row, row)
			for k, entry := range row {
				j := i + k
				dq := along * offset[j]
				curvature := penalty*(metric[j*n+j]+entry*entry+rowSquare) + // ∂²J/∂Lᵢⱼ²
					costSlope*(bend*dq*dq+2*slope*offset[j]*offset[j]) + costBend*slope*dq*slope*dq
				size += f.adaptStepSize(start+k, damping*gradient[k], damping*curvature, l.settings.MetaRate)
			}
		}

		stepSizes := f.StepSizes[start:][:len(row)]
		for k := range row {
			if step := stepSizes[k] * damping * gradient[k]; step > limit {
				stepSizes[k] /= 2
			} else {
				row[k] -= step
			}
			size += row[k] * row[k]
		}
		start += len(row)
	}
	return size + f.model().remember(r.traceGains(a.weight, damping))
}

// costSlope is ∂J/∂w (G): what more weight on this sample would do to the error.
func (r *fit) costSlope() float64 {
	return (r.leaveOut*r.leaveOut - r.leaveOutSum/r.weightSum - 2*(r.fitted*r.traceA+r.traceB)) / r.weightSum
}

// costBend is ∂²J/∂w² (G₂).
func (r *fit) costBend() float64 {
	e, total := r.fitted, r.weightSum
	return (2*(e*e*r.leverage-r.leaveOut*r.leaveOut/total) + r.leaveOutSum/(total*total) +
		4*e*(1/total+r.leverage)*r.traceA) / total
}

// damping is ρ = min(1, (F/E)⁴). While the plane is still settling, its fitted
// error F is far below its leave-one-out error E, and the metric waits.
func (r *fit) damping() float64 {
	ratio := r.fittedSum / (r.leaveOutSum + tiny)
	if ratio > 1 {
		return 1
	}
	ratio *= ratio
	return ratio * ratio
}

// traceGains are what a sample adds to A and B, per score and per squared score.
func (r *fit) traceGains(w, damping float64) (gainA, gainB float64) {
	gainA = damping * w * r.leaveOut / (1 - w*r.leverage)
	return gainA, gainA * w * r.leaveOut
}

// adaptStepSize is meta learning: a step size grows while the gradient keeps
// its direction, and shrinks when it turns. It returns the size of the memory.
func (f *field) adaptStepSize(entry int, gradient, curvature, rate float64) float64 {
	const (
		largestChange = 0.1
		largestLog    = 10
		largestSize   = 22026.465794806718 // e¹⁰
	)
	memory := f.StepMemory[entry]
	logSize := clamp(f.LogStepSizes[entry]-clamp(rate*gradient*memory, largestChange), largestLog)
	stepSize := largestSize * decay(largestLog-logSize)
	memory = memory*max(0, 1-stepSize*curvature) - stepSize*gradient
	f.LogStepSizes[entry], f.StepSizes[entry], f.StepMemory[entry] = logSize, stepSize, memory
	return math.Abs(memory)
}

// clamp keeps v within ±limit.
func clamp(v, limit float64) float64 {
	if v > limit {
		return limit
	}
	if v < -limit {
		return -limit
	}
	return v
}
