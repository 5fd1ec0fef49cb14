package lwpr

import (
	"errors"
	"fmt"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Settings are LWPR's parameters, under the names that its authors gave them.
type Settings struct {
	// InitD (D₀) is the metric of a field made from scratch; larger is
	// narrower. It holds one number for every input, n numbers for a diagonal,
	// or n×n row by row, which must be symmetric and positive definite. Its
	// diagonal lies between 1e-12 and 1e12. The default is 500.
	InitD []float64 `json:"initD"`
	// InitAlpha (α₀, 0 to 1e9, default 1000) is the first step size of metric learning.
	InitAlpha float64 `json:"initAlpha"`
	// DiagOnly (default false) keeps fields parallel to the axes. It needs a diagonal InitD.
	DiagOnly bool `json:"diagOnly"`
	// UpdateD (default true) lets each field learn its metric.
	UpdateD bool `json:"updateD"`
	// Meta (default false) lets the step sizes adapt too.
	Meta bool `json:"meta"`
	// MetaRate (θ, 0 to 1e9, default 250) is how fast they adapt.
	MetaRate float64 `json:"metaRate"`
	// Penalty (γ, 0 to 1e6, default 1e-9) is the cost of a narrow field.
	Penalty float64 `json:"penalty"`
	// WGen (0 to 1, default 0.2): a sample that activates no field by more
	// than this gets a new one.
	WGen float64 `json:"wGen"`
	// WPrune (0 to 1, default 1, which is never): of two fields that one
	// sample activates by more than this, the wider is deleted.
	WPrune float64 `json:"wPrune"`
	// InitLambda (above 0 and at most 1, default 0.999) is a new field's
	// forgetting factor λ.
	InitLambda float64 `json:"initLambda"`
	// FinalLambda (above 0 and at most 1, default 0.99999) is where λ tends.
	FinalLambda float64 `json:"finalLambda"`
	// TauLambda (τ, 0 to 1, default 0.9999) is how slowly it gets there.
	TauLambda float64 `json:"tauLambda"`
	// InitS2 (S₀, 1e-30 to 1e6, default 1e-10) is the sum of squared scores
	// that a projection starts with. It acts as a ridge penalty that fades.
	InitS2 float64 `json:"initS2"`
	// AddThreshold (φ, 0 to 1, default 0.5): a field gains a projection when
	// its last one has cut the error to less than this share.
	AddThreshold float64 `json:"addThreshold"`
	// Kernel (default Gaussian) turns distance into activation.
	Kernel Kernel `json:"kernel"`
	// Cutoff (0 to 1, default 0.001) is the activation that a field must
	// exceed to take part in a prediction.
	Cutoff float64 `json:"cutoff"`
	// Update fits the local models: learner.PLS, the default, or learner.RLS,
	// as in LWPR's predecessor RFWR.
	Update learner.Update `json:"update"`
	// FieldLimit stops new fields from being added once there are this many.
	// The default, 0, sets no limit.
	FieldLimit int `json:"fieldLimit"`
	// Memory is the number of samples after which one has all but stopped
	// counting in the fields' planes and shapes. The default, 0, remembers all; otherwise
	// from 10 to 1e9. It acts beside λ, which counts a field's own samples.
	Memory int `json:"memory,omitempty"`
	// Fallback (default false) keeps the fields from extrapolating: away from the samples
	// that one has learned from, its answer gives way to a plane through all the samples.
	Fallback bool `json:"fallback,omitempty"`
}

// Kernel names a function from the squared distance q = (x−c)ᵀD(x−c) to an activation.
type Kernel string

// The kernels.
const (
	Gaussian Kernel = "gaussian" // exp(−q/2)
	Bisquare Kernel = "bisquare" // (1 − q/4)², and 0 beyond q = 4
)

// maxInputs bounds the n×n matrices that every field holds.
const maxInputs = 256

// Defaults returns the settings of Stalph et al. (2010), Table 1, which suit
// two inputs from −1 to 1.
func Defaults() Settings {
	return Settings{
		InitD: []float64{500}, InitAlpha: 1000, UpdateD: true, MetaRate: 250, Penalty: 1e-9,
		WGen: 0.2, WPrune: 1, InitLambda: 0.999, FinalLambda: 0.99999, TauLambda: 0.9999,
		InitS2: 1e-10, AddThreshold: 0.5, Kernel: Gaussian, Cutoff: 0.001, Update: learner.PLS,
	}
}

// validate checks the settings for n inputs, and returns the Cholesky factor of D₀.
func (s *Settings) validate(n int) ([]float64, error) {
	if err := check.Inputs(n, maxInputs); err != nil {
		return nil, err
	}
	if err := check.Settings(s.Rows(setting.Facts{Inputs: n})); err != nil {
		return nil, err
	}
	return s.initialFactor(n)
}

func (s *Settings) initialFactor(n int) ([]float64, error) {
	metric, err := s.initialMetric(n)
	if err != nil {
		return nil, err
	}
	factor, ok := cholesky(metric, n)
	if !ok {
		return nil, errors.New("init_d is not positive definite, so it describes no ellipsoid")
	}
	return factor, nil
}

// initialMetric spells InitD out as an n×n matrix.
func (s *Settings) initialMetric(n int) ([]float64, error) {
	d := make([]float64, n*n)
	switch len(s.InitD) {
	case n * n:
		copy(d, s.InitD)
	case 1, n:
		for i := range n {
			d[i*n+i] = s.InitD[i%len(s.InitD)]
		}
	default:
		return nil, fmt.Errorf("init_d has %d numbers, and with %d inputs it takes 1, %d or %d", len(s.InitD), n, n, n*n)
	}
	for i := range n {
		if v := d[i*n+i]; !(v >= 1e-12 && v <= 1e12) {
			return nil, fmt.Errorf("init_d has %v on its diagonal, which must be from 1e-12 to 1e12", v)
		}
		for j := range i {
			if d[i*n+j] != d[j*n+i] {
				return nil, fmt.Errorf("init_d is not symmetric: row %d, column %d is %v, and its mirror image is %v", i+1, j+1, d[i*n+j], d[j*n+i])
			}
			if s.DiagOnly && d[i*n+j] != 0 {
				return nil, errors.New("diag_only needs an init_d that is 0 off its diagonal")
			}
		}
	}
	return d, nil
}

// cholesky finds the upper triangular L with LᵀL = d, if d is positive definite.
func cholesky(d []float64, n int) ([]float64, bool) {
	packed, lower := make(vector.Triangle, vector.TriangleSize(n)), make(vector.Triangle, vector.TriangleSize(n))
	for i := range n {
		copy(packed.Row(i), d[i*n:])
	}
	rank, l := lower.Cholesky(packed, n, 0, nil), make([]float64, n*n)
	for i := range n {
		for j, v := range lower.Row(i) {
			l[j*n+i] = v
		}
	}
	return l, rank == n
}
