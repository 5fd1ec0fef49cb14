package local

import (
	"math"

	"fieldlab/internal/kit/portable"
	"fieldlab/sim/learner"
)

// Vote is one matching classifier's part in a prediction.
type Vote struct {
	// Value is its prediction.
	Value float64
	// MSE is its error ε, and Leverage its φ′A⁻¹φ.
	MSE, Leverage float64
	// Weight is its matching degree. For MixFitness, multiply it by the fitness.
	Weight float64
	// Young marks a model whose error says little yet: it can fit as many
	// samples as it has weights exactly, and a few more by luck.
	Young bool
	// Share (ψ) is set by Mix.
	Share float64
}

// uncertainty is φ′Σφ.
func (v *Vote) uncertainty() float64 { return float64(v.MSE * v.Leverage) }

// Vote is m's vote at a point that it matches to a degree.
func (f *Fitter) Vote(m *Model, phi []float64, degree float64) (v Vote) {
	f.VoteValue(&v, m, phi, degree)
	v.Leverage = f.Leverage(m, phi)
	return v
}

// VoteValue sets out to Vote's result, but with no Leverage.
func (f *Fitter) VoteValue(out *Vote, m *Model, phi []float64, degree float64) {
	out.Value, out.MSE, out.Leverage, out.Weight, out.Young = m.Value(phi), f.MSE(m), 0, degree, f.young(m)
}

func (f *Fitter) young(m *Model) bool { return m.Count < float64(2*f.size+2) }

// Mix sets each vote's Share, and returns the mixed prediction Σψ·value (Eq. 5).
// Shares sum to 1, except under MixAggregate, where each is the matching degree.
func (f *Fitter) Mix(votes []Vote) float64 {
	switch f.config.Mix {
	case learner.MixError:
		shareByError(votes, f.config.Nu, 0) // Eq. 17
	case learner.MixLikelihood:
		shareByError(votes, 1, 1) // §5.2
	default:
		for i := range votes {
			votes[i].Share = votes[i].Weight
		}
	}
	sum, total := 0.0, 0.0
	for i := range votes {
		sum += float64(votes[i].Share * votes[i].Value)
		total += votes[i].Share
	}
	if f.config.Mix == learner.MixAggregate || len(votes) == 0 {
		return sum
	}
	if total == 0 { // every vote is at the very edge of its field
		for i := range votes {
			votes[i].Share = 1
			sum += votes[i].Value
			total++
		}
	}
	for i := range votes {
		votes[i].Share /= total
	}
	return sum / total
}

// shareByError sets shares in proportion to (ε + uncertaintyWeight·φ′Σφ)^−ν. It works with
// ratios to the least, so that an error of 0 and a ν of ∞ are both in order.
// Young votes count only if there are no others, and then equally.
func shareByError(votes []Vote, nu, uncertaintyWeight float64) {
	least := math.Inf(1)
	for i := range votes {
		v := &votes[i]
		if e := v.MSE + float64(uncertaintyWeight*v.uncertainty()); !v.Young && v.Weight > 0 && e < least {
			least = e
		}
	}
	for i := range votes {
		v := &votes[i]
		switch e := v.MSE + float64(uncertaintyWeight*v.uncertainty()); {
		case nu == 0 || math.IsInf(least, 1):
			v.Share = v.Weight
		case v.Young:
			v.Share = 0
		case e <= least:
			v.Share = v.Weight
		case nu == 1:
			v.Share = v.Weight * (least / e)
		default: // Pow would differ in its last bit between native code and WebAssembly
			v.Share = v.Weight * portable.Exp2(nu*portable.Log(least/e)/math.Ln2)
		}
	}
}

// Confidence is one standard deviation of the value that Mix gave for these
// votes: that of the mixture of the classifiers' Gaussians N(w′φ, φ′Σφ + ε), so
// it grows where they disagree. Aggregated classifiers are not rival answers,
// and each one's ε is already that of their sum. It is always finite.
func (f *Fitter) Confidence(votes []Vote, value float64) float64 {
	aggregated := f.config.Mix == learner.MixAggregate
	variance := 0.0
	for i := range votes {
		switch v := &votes[i]; {
		case aggregated:
			variance += v.MSE/float64(len(votes)) + float64(v.Share*v.Share*v.uncertainty())
		case v.Share > 0:
			variance += float64(v.Share * (v.MSE + v.uncertainty() + float64((v.Value-value)*(v.Value-value))))
		}
	}
	if !(variance < largest*largest) {
		return largest
	}
	return math.Sqrt(variance)
}
