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
func (l *Learner) stepMetric(a *activation, x []float64) (size float64) {
	f, r := a.field, &a.fit
	slope, _ := l.settings.Kernel.derivatives(a.distance, a.weight) // ∂w/∂q
	damping := r.damping()
	// Each sample bears its share w/W of the penalty.
	penalty := 4 * l.settings.Penalty / float64(l.shape.inputs) * a.weight / r.weightSum

	if l.lazyPenalty {
		if f.Experience%penaltyPeriod == 0 {
			penalty *= penaltyPeriod
		} else if penalty = 0; l.stepRankOne(a, x, 2*damping*r.costSlope()*slope) {
			return f.model().addToTraces(r.traceGains(a.weight, damping))
		}
	}
	gradient := l.metricGradient(f, x, r.costSlope()*slope, penalty)
	if l.settings.Meta {
		size = l.adaptStepSizes(a, x, gradient, penalty)
	}

	factor, stepSizes := f.Factor[:len(gradient)], f.StepSizes[:len(gradient)]
	limit := largestStep * largestEntry(factor)
	for k, entry := range factor {
		if step := float64(stepSizes[k] * damping * gradient[k]); step > limit {
			stepSizes[k] /= 2
		} else {
			entry -= step
			factor[k] = entry
		}
		size += float64(entry * entry)
	}
	return size + f.model().addToTraces(r.traceGains(a.weight, damping))
}

// metricGradient is ∂J/∂L, laid out as the factor is, given ∂J/∂q. With δ = x−c,
//
//	∂J/∂Lᵢⱼ = ∂J/∂q · ∂q/∂Lᵢⱼ + penalty·(LD)ᵢⱼ, where ∂q/∂Lᵢⱼ = 2(Lδ)ᵢδⱼ.
func (l *Learner) metricGradient(f *field, x []float64, sensitivity, penalty float64) []float64 {
	gradient, factor := l.work.metricGradient, f.Factor
	if l.shape.diagonal {
		gradient, centre, x := gradient[:len(factor)], f.Centre[:len(factor)], x[:len(factor)]
		for i, entry := range factor {
			delta := x[i] - centre[i]
			gradient[i] = float64(sensitivity*(2*float64(entry*delta))*delta) + float64(penalty*(entry*(entry*entry)))
		}
		return gradient
	}
	subtract(l.work.offset, x, f.Centre)
	l.work.penalty.find(factor, len(x))
	for i := range x {
		offset := l.work.offset[i:]
		along := sensitivity * (2 * vector.Dot(offset, factor))
		row, penalties := gradient[:len(offset)], l.work.penalty.row(i)[:len(offset)]
		for k, delta := range offset {
			row[k] = float64(along*delta) + float64(penalty*penalties[k])
		}
		factor, gradient = factor[len(row):], gradient[len(row):]
	}
	return l.work.metricGradient
}

// adaptStepSizes gives adaptStepSize each entry's gradient and curvature ∂²J/∂Lᵢⱼ².
func (l *Learner) adaptStepSizes(a *activation, x, gradient []float64, penalty float64) (size float64) {
	f, r, offset := a.field, &a.fit, l.work.offset
	subtract(offset, x, f.Centre)
	slope, bend := l.settings.Kernel.derivatives(a.distance, a.weight) // ∂w/∂q, ∂²w/∂q²
	costSlope, costBend, damping := r.costSlope(), r.costBend(), r.damping()
	start := 0
	for i := range x {
		row := f.Factor[start:][:l.shape.width(i)]
		along, rowSquare := 2*vector.Dot(row, offset[i:]), vector.Dot(row, row)
		for k, entry := range row {
			delta, metric := offset[i+k], rowSquare // δⱼ and Dⱼⱼ
			if !l.shape.diagonal {
				metric = l.work.penalty.diagonal(i + k)
			}
			dq := along * delta
			curvature := float64(penalty*(metric+float64(entry*entry)+rowSquare)) +
				float64(costSlope*(float64(bend*dq*dq)+float64(2*slope*delta*delta))) + float64(costBend*slope*dq*slope*dq)
			size += f.adaptStepSize(start+k, damping*gradient[start+k], damping*curvature, l.settings.MetaRate)
		}
		start += len(row)
	}
	return size
}

// costSlope is ∂J/∂w (G): what more weight on this sample would do to the error.
func (r *fit) costSlope() float64 {
	return (float64(r.leaveOut*r.leaveOut) - r.leaveOutSum/r.weightSum - 2*(float64(r.fitted*r.traceA)+r.traceB)) / r.weightSum
}

// costBend is ∂²J/∂w² (G₂).
func (r *fit) costBend() float64 {
	e, total := r.fitted, r.weightSum
	return (2*(float64(e*e*r.leverage)-r.leaveOut*r.leaveOut/total) + r.leaveOutSum/(total*total) +
		float64(4*e*(1/total+r.leverage)*r.traceA)) / total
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
	gainA = damping * w * r.leaveOut / (1 - float64(w*r.leverage))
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
	memory = float64(memory*max(0, 1-float64(stepSize*curvature))) - float64(stepSize*gradient)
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
