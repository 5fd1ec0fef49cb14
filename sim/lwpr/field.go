package lwpr

import (
	"slices"

	"fieldlab/sim/learner"
)

// field is one receptive field. Its exported members are its saved state.
type field struct {
	inside  planarStorage // see planar.go
	listing listing       // see index.go

	Centre []float64 `json:"centre"` // c
	Factor []float64 `json:"factor"` // L, laid out as shape says

	// Each entry of the factor has a step size (α). Meta learning adds the
	// step size's logarithm (ℓ) and a memory of recent steps (m).
	StepSizes    []float64 `json:"stepSizes"`
	LogStepSizes []float64 `json:"logStepSizes,omitempty"`
	StepMemory   []float64 `json:"stepMemory,omitempty"`

	ID         int  `json:"id"`
	Experience int  `json:"experience"`
	Trusted    bool `json:"trusted"`
	// Latest is the sample of the stream at which it last faded, under a Memory.
	Latest int `json:"latest,omitempty"`

	// The local model is RLS if that is set, and otherwise PLS.
	PLS pls  `json:"pls,omitzero"`
	RLS *rls `json:"rls,omitempty"`
}

// localModel is a field's plane, with the statistics that metric learning needs.
type localModel interface {
	// output is the plane's height at x.
	output(x []float64, work *workspace) float64
	// leverage is that output's variance, as a multiple of the noise.
	leverage(x []float64, work *workspace) float64
	// noise is the variance of the samples about the plane, and 0 until the field is mature.
	noise() float64
	// plane writes the intercept and the slopes.
	plane(weights []float64, work *workspace)
	// slopes writes the slopes alone, in time proportional to what the model holds.
	slopes(slopes []float64)
	// level is a height that involves no slope, for when slopes cannot be relied on.
	level() float64
	// meanSquaredError is the leave-one-out error, and 0 until the field is mature.
	meanSquaredError() float64
	// seen is the discounted number of samples before the present one (N).
	seen() float64
	// weight is the discounted sum of their activations (W).
	weight() float64

	// fit learns from a sample of activation w, and reports how it went.
	fit(x []float64, y, w float64, report *fit, work *workspace)
	// addToTraces adds the latest sample to the traces A and B, with the gains
	// given, and returns their size.
	addToTraces(gainA, gainB float64) float64
	// age ends a sample: it counts it, and lengthens the model's memory.
	age(s *Settings)
	// fade keeps a share of every sum over past samples, and leaves the plane as it is.
	fade(keep float64)
	// leastScatter is the samples' scatter in the direction in which it is least, and regularise raises it.
	leastScatter() float64
	regularise(scatter float64)
	// shift raises the plane.
	shift(height float64)
}

func (f *field) model() localModel {
	if f.RLS != nil {
		return f.RLS
	}
	return &f.PLS
}

// fit is what a local model reports of one sample. Here s are the sample's
// scores after the update, and π = s/S; with RLS, s is (1, x−c) and π = Ps.
type fit struct {
	fitted   float64 // e, the error after the update
	leaveOut float64 // ε, the error before it, as if the sample had been left out
	size     float64 // a sum of the model's numbers, to see whether they run away

	// The rest is set only if the field is mature.
	mature      bool
	weightSum   float64 // W = Σw
	fittedSum   float64 // F = Σwe²
	leaveOutSum float64 // E = Σwε²
	leverage    float64 // s·π; times w, it is the sample's leverage h
	traceA      float64 // π·A
	traceB      float64 // πᵀBπ
}

func (r *fit) stable(largestOutput float64) bool {
	limit := runawayRatio * largestOutput
	return r.size < runawaySize && r.fitted*r.fitted <= limit*limit
}

// runningSums are what a projection, or an RLS model, keeps of its samples.
type runningSums struct {
	WeightSum   float64 `json:"weightSum"`   // W
	LeaveOutSum float64 `json:"leaveOutSum"` // C
	Seen        float64 `json:"seen"`        // N
	Forgetting  float64 `json:"forgetting"`  // λ
}

const (
	// tiny keeps a sum that starts at nothing from being divided by.
	tiny = 1e-10
	// maturity is the share of its memory, 1/(1−λ) samples, that a mature model has filled.
	maturity = 0.1
)

func newSums(s *Settings) runningSums {
	return runningSums{WeightSum: tiny, Seen: tiny, Forgetting: s.InitLambda}
}

// count adds a sample, and moves the forgetting factor towards its final value.
func (t *runningSums) count(s *Settings) {
	t.Seen = float64(t.Forgetting*t.Seen) + 1
	t.Forgetting = float64(s.TauLambda*t.Forgetting) + float64((1-s.TauLambda)*s.FinalLambda)
}

// newModel gives f an untrained local model at the given level.
func (f *field) newModel(s *Settings, projections int, level float64) {
	if s.Update == learner.RLS {
		f.RLS = newRLS(s, f.Centre, level)
		return
	}
	f.PLS = newPLS(s, len(f.Centre), projections, level)
}

// clone copies a field. The copy's vectors lie side by side in memory, which
// makes it faster to use than one that was put together piece by piece.
func (f *field) clone() *field {
	c := *f
	c.LogStepSizes, c.StepMemory = slices.Clone(f.LogStepSizes), slices.Clone(f.StepMemory)
	n := len(f.Centre)
	if n == 2 && len(f.Factor) == len(triangle{}) && f.RLS == nil {
		c.moveInside()
		return &c
	}
	block := make(block, 0, 2*n+2*len(f.Factor)+4*n*len(f.PLS.Projections))
	c.Centre, c.Factor, c.StepSizes = block.copy(f.Centre), block.copy(f.Factor), block.copy(f.StepSizes)
	if f.RLS != nil {
		c.RLS = f.RLS.clone(c.Centre)
	} else {
		c.PLS = f.PLS.clone(&block)
	}
	return &c
}
