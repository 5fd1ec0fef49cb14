package lwpr

import "math"

// This file repeats the work of a sample for the usual case: two inputs, PLS
// and a full metric. Its loops over inputs and projections are written out, and
// it does the same arithmetic in the same order, so a run is the same to the
// last bit. The explanations are with the general code.

type (
	pair     = [2]float64
	triangle = [3]float64 // L₁₁, L₁₂, L₂₂
)

// planarStorage holds such a field's vectors within the field itself. Its slices
// point here, so the general code works as ever, and this file can skip them.
type planarStorage struct {
	centre      pair
	factor      triangle
	meanInput   pair
	vectors     [2]struct{ direction, loading, inputTarget, inputScore pair }
	stepSizes   triangle
	projections [2]projection
}

// moveInside copies f's vectors into its own storage, and points its slices there.
func (f *field) moveInside() {
	move := func(vector *[]float64, to []float64) {
		copy(to, *vector)
		*vector = to
	}
	in := &f.inside
	move(&f.Centre, in.centre[:])
	move(&f.Factor, in.factor[:])
	move(&f.StepSizes, in.stepSizes[:])
	move(&f.PLS.MeanInput, in.meanInput[:])
	in.projections, f.PLS.Projections = [2]projection(f.PLS.Projections), in.projections[:]
	for k := range in.projections {
		p, v := &in.projections[k], &in.vectors[k]
		move(&p.Direction, v.direction[:])
		move(&p.Loading, v.loading[:])
		move(&p.InputTarget, v.inputTarget[:])
		move(&p.InputScore, v.inputScore[:])
	}
}

func planarDistance(f *field, x0, x1 float64) float64 {
	c, factor := &f.inside.centre, &f.inside.factor
	first, second := float64(factor[0]*(x0-c[0]))+float64(factor[1]*(x1-c[1])), factor[2]*(x1-c[1])
	return float64(first*first) + float64(second*second)
}

func (l *Learner) activatePlanar(candidates []int32, x0, x1 float64) {
	if cap(l.active) < len(candidates) {
		l.active = make([]activation, 2*len(candidates))
	}
	fields, active, reach, count := l.fields, l.active[:len(candidates)], l.reach, 0
	// Writing every candidate down, and keeping only some, needs no branch. The
	// processor can then fetch many fields from memory at once.
	for _, place := range candidates {
		f, a := fields[place], &active[count]
		q := planarDistance(f, x0, x1)
		a.field, a.place, a.distance = f, int(place), q
		keep := 0
		if q < reach {
			keep = 1
		}
		count += keep
	}
	active = active[:count]
	l.active = active
	if len(fields) > cachedFields {
		l.work.fetched = fetch(active)
	}
	gaussian := l.settings.Kernel == Gaussian
	for i := range active {
		if a := &active[i]; gaussian {
			a.weight = decay(a.distance / 2)
		} else {
			a.weight = Bisquare.weight(a.distance)
		}
	}
}

// cachedFields is about how many fields fit in a processor's second-level cache.
const cachedFields = 1000

// fetch stands in for a prefetch instruction. It reads a number from each part
// of each field, so that the waits for memory overlap instead of coming one by
// one in the later stages. The sum means nothing.
func fetch(active []activation) (sum float64) {
	for i := range active {
		f := active[i].field
		vectors, first, last := &f.inside.vectors, &f.inside.projections[0], &f.inside.projections[1]
		sum += vectors[0].direction[1] + vectors[1].direction[1] + f.inside.stepSizes[0] + first.Slope + first.score +
			last.Slope + last.score + f.listing.tolerance + float64(f.Experience) + f.PLS.MeanOutput
	}
	return sum
}

func (l *Learner) nearestPlanar(x0, x1 float64) *field {
	best, least := l.fields[0], math.Inf(1)
	for _, f := range l.fields {
		if q := planarDistance(f, x0, x1); q < least {
			best, least = f, q
		}
	}
	return best
}

func (l *Learner) votePlanar(x0, x1 float64) (outputSum, weightSum float64) {
	active, cutoff := l.active, l.settings.Cutoff
	for i := range active {
		a := &active[i]
		if !a.votes(cutoff) {
			continue
		}
		m, in := &a.field.PLS, &a.field.inside
		p, q := &in.projections[0], &in.projections[1]
		r0, r1 := x0-in.meanInput[0], x1-in.meanInput[1]
		u := &in.vectors[0].direction
		score := float64(u[0]*r0) + float64(u[1]*r1)
		output := m.MeanOutput + float64(p.Slope*score)
		if q.Seen > 4 {
			loading, u := &in.vectors[0].loading, &in.vectors[1].direction
			output += float64(q.Slope * (float64(u[0]*(r0-float64(score*loading[0]))) + float64(u[1]*(r1-float64(score*loading[1])))))
		}
		a.output = output
		outputSum += float64(a.weight * output)
		weightSum += a.weight
	}
	return outputSum, weightSum
}

func (l *Learner) updatePlanar(x0, x1, y float64) *field {
	active := l.active
	for i := range active {
		a := &active[i]
		if !a.learns() {
			continue
		}
		f, w, report := a.field, a.weight, &a.fit
		m := &f.PLS
		mean, both := &f.inside.meanInput, &f.inside.projections
		first, last := &both[0], &both[1]
		mature := first.Seen*(1-first.Forgetting) > maturity

		share := w / (float64(first.Forgetting*first.WeightSum) + w)
		mean[0] += float64(share * (x0 - mean[0]))
		mean[1] += float64(share * (x1 - mean[1]))
		m.MeanOutput += float64(share * (y - m.MeanOutput))
		z0, z1, rise := x0-mean[0], x1-mean[1], y-m.MeanOutput

		// One pass serves both scorings: r follows the old projections, z the new.
		r0, r1, target, fitted, leaveOut := z0, z1, rise, rise, rise
		size := float64(z0*z0) + float64(z1*z1) + float64(rise*rise)
		var freedom, leverage, traceA, traceB float64
		for k := range both {
			p, vectors := &both[k], &f.inside.vectors[k]
			u, loading, g, v := &vectors.direction, &vectors.loading, &vectors.inputTarget, &vectors.inputScore
			score, keep := float64(u[0]*r0)+float64(u[1]*r1), p.Forgetting
			keepDirection := 0.9 + float64(0.1*keep)
			g0, g1 := float64(keepDirection*g[0])+float64(w*target*r0), float64(keepDirection*g[1])+float64(w*target*r1)
			g[0], g[1] = g0, g1
			if length := float64(g0*g0) + float64(g1*g1); length > leastDirection {
				scale := 1 / math.Sqrt(length)
				u[0], u[1] = g0*scale, g1*scale
			}
			square := float64(keep*p.ScoreSquare) + float64(w*score*score)
			perSquare := 1 / square
			p.WeightSum = float64(keep*p.WeightSum) + w
			p.ScoreSquare = square
			p.ScoreTarget = float64(keep*p.ScoreTarget) + float64(w*score*target)
			target -= float64(p.Slope * score)
			p.Slope = p.ScoreTarget * perSquare
			v[0], v[1] = float64(keep*v[0])+float64(w*score*r0), float64(keep*v[1])+float64(w*score*r1)
			r0, r1 = r0-float64(score*loading[0]), r1-float64(score*loading[1])
			loading[0], loading[1] = v[0]*perSquare, v[1]*perSquare
			if mature {
				p.LeaveOutSum = float64(keep*p.LeaveOutSum) + float64(w*target*target)
			}
			freedom += w * score * w * score / square
			size += float64(p.Slope*p.Slope) + square + float64(target*target)

			score = float64(u[0]*z0) + float64(u[1]*z1)
			z0, z1 = z0-float64(score*loading[0]), z1-float64(score*loading[1])
			p.score = score
			if k == 0 || p.Seen > 4 {
				fitted -= float64(p.Slope * score)
				leaveOut, report.leaveOutSum = target, p.LeaveOutSum
			}
			if p.Seen*(1-first.Forgetting) > maturity {
				sensitivity := score / square
				leverage += float64(sensitivity * score)
				traceA += float64(sensitivity * p.TraceA)
				traceB += float64(sensitivity * sensitivity * p.TraceB)
			}
		}
		m.Freedom = float64(last.Forgetting*m.Freedom) + freedom
		if mature {
			m.FittedSum = float64(last.Forgetting*m.FittedSum) + float64(w*fitted*fitted)
		}
		report.fitted, report.leaveOut, report.size, report.mature = fitted, leaveOut, size, mature
		report.weightSum, report.fittedSum = first.WeightSum, m.FittedSum
		report.leverage, report.traceA, report.traceB = leverage, traceA, traceB

		f.Experience++
		if first.Seen > 4 {
			f.Trusted = true
		}
		if !report.stable(l.largestOutput) {
			return f
		}
		if mature && (first.ScoreSquare < l.leastScatter || last.ScoreSquare < l.leastScatter) {
			l.regularise(f)
		}
	}
	return nil
}

// reshapePlanar leaves meta learning to the general code.
func (l *Learner) reshapePlanar(x0, x1 float64) *field {
	active, s := l.active, &l.settings
	gaussian := s.Kernel == Gaussian
	for i := range active {
		a := &active[i]
		if !a.learns() {
			continue
		}
		f, w, r := a.field, a.weight, &a.fit
		both := &f.inside.projections
		if s.UpdateD && r.mature {
			c, factor, stepSizes := &f.inside.centre, &f.inside.factor, &f.inside.stepSizes
			d0, d1 := x0-c[0], x1-c[1]
			l00, l01, l11 := factor[0], factor[1], factor[2]
			m00, m01, m11 := l00*l00, l00*l01, float64(l01*l01)+float64(l11*l11)

			slope := -w / 2
			if !gaussian {
				slope, _ = Bisquare.derivatives(a.distance, w)
			}
			sensitivity, damping := r.costSlope()*slope, r.damping()
			penalty := 4 * s.Penalty / 2 * w / r.weightSum
			along0, along1 := 2*(float64(l00*d0)+float64(l01*d1)), 2*float64(l11*d1)
			gradient := triangle{
				float64(sensitivity*along0*d0) + float64(penalty*(float64(l00*m00)+float64(l01*m01))),
				float64(sensitivity*along0*d1) + float64(penalty*(float64(l00*m01)+float64(l01*m11))),
				float64(sensitivity*along1*d1) + float64(penalty*(l11*m11)),
			}

			largest := math.Abs(l00)
			if entry := math.Abs(l01); entry > largest {
				largest = entry
			}
			if entry := math.Abs(l11); entry > largest {
				largest = entry
			}
			listed := &f.listing.factor
			var size, drift, traces float64
			for k := range factor {
				if step := float64(stepSizes[k] * damping * gradient[k]); step > largestStep*largest {
					stepSizes[k] /= 2
				} else {
					factor[k] -= step
				}
				size += float64(factor[k] * factor[k])
				drift += float64((factor[k] - listed[k]) * (factor[k] - listed[k]))
			}

			gainA, gainB := r.traceGains(w, damping)
			for k := range both {
				if p := &both[k]; p.Seen*(1-both[0].Forgetting) > maturity {
					p.TraceA = float64(p.Forgetting*p.TraceA) + float64(gainA*p.score)
					p.TraceB = float64(p.Forgetting*p.TraceB) + float64(gainB*p.score*p.score)
					traces += math.Abs(p.TraceA) + math.Abs(p.TraceB)
				}
			}
			if !(size+traces < runawaySize) {
				return f
			}
			if drift > f.listing.tolerance {
				l.index.list(a.place, f)
			}
		}
		both[0].count(s)
		both[1].count(s)
	}
	return nil
}
