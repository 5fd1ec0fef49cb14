package learner

import (
	"encoding/json"
	"fmt"
	"math"
)

// Local chooses a classifier's local model and how classifiers are mixed,
// after Drugowitsch and Barry (2006), whose sections are cited here. XCSF and
// the fixed learner share it.
type Local struct {
	// Update is the rule that fits the weights.
	Update Update `json:"update"`
	// Form is how Kalman keeps its covariance. Other rules ignore it.
	Form Form `json:"form"`
	// Features are the terms that the weights multiply (φ).
	Features Features `json:"features"`
	// Centred takes features relative to the field's centre rather than raw.
	// Radial features always move and scale with the field.
	Centred bool `json:"centred"`
	// Estimate is how a classifier tracks its own error (ε).
	Estimate Estimate `json:"estimate"`
	// StepSize (α, from 1e-9 to 100) scales each step of LMS, NLMS and Gradient.
	StepSize float64 `json:"stepSize"`
	// MAM starts LMS and NLMS with a plain average of the first 1/α samples.
	// It needs Constant features.
	MAM bool `json:"mam"`
	// Forgetting (λ, from 0.01 to 1) discounts old samples in RLS. Other rules need 1.
	Forgetting float64 `json:"forgetting"`
	// Prior (δ, from 1e-9 to 1e9) is the starting covariance δI of RLS and Kalman.
	Prior float64 `json:"prior"`
	// Mix is how the matching classifiers' predictions are combined.
	Mix Mix `json:"mix"`
	// Nu (ν, from 0 to +Inf) is the exponent of MixError. In JSON its key is
	// "nu", and +Inf is the string "inf".
	Nu float64 `json:"-"`
	// Graded matches to a degree (§2.4.1): a sample counts fully at a field's
	// centre and not at all at its edge, in learning and in mixing.
	Graded bool `json:"graded"`
}

// localJSON is Local as it is saved, since JSON has no number for infinity.
type localJSON struct {
	plainLocal
	Nu any `json:"nu"`
}

// plainLocal is Local without its methods.
type plainLocal Local

// MarshalJSON writes the settings, with an infinite Nu as "inf".
func (l Local) MarshalJSON() ([]byte, error) {
	saved := localJSON{plainLocal(l), l.Nu}
	if math.IsInf(l.Nu, 1) {
		saved.Nu = "inf"
	}
	return json.Marshal(saved)
}

// UnmarshalJSON reads what MarshalJSON wrote. A missing key keeps its value.
func (l *Local) UnmarshalJSON(data []byte) error {
	saved := localJSON{plainLocal(*l), l.Nu}
	if err := json.Unmarshal(data, &saved); err != nil {
		return err
	}
	nu, isNumber := saved.Nu.(float64)
	if !isNumber {
		if saved.Nu != "inf" {
			return fmt.Errorf(`nu is %v, and must be a number or "inf"`, saved.Nu)
		}
		nu = math.Inf(1)
	}
	*l = Local(saved.plainLocal)
	l.Nu = nu
	return nil
}

// Update names a rule that fits a local model's weights.
type Update string

// The update rules.
const (
	RLS      Update = "rls"      // recursive least squares (§4.3.4)
	LMS      Update = "lms"      // least mean squares (§4.2)
	NLMS     Update = "nlms"     // normalised LMS (§4.2.4)
	Kalman   Update = "kalman"   // the Kalman filter (§4.3)
	Gradient Update = "gradient" // steepest descent on the true gradient (§4.1); fixed only
	PLS      Update = "pls"      // incremental partial least squares; LWPR only
)

// Form names one of the Kalman filter's equivalent forms.
type Form string

// The forms of the Kalman filter.
const (
	Covariance Form = "covariance" // §4.3.2 and §4.3.6, from δI
	Inverse    Form = "inverse"    // §4.3.3, from no prior at all
	SquareRoot Form = "sqrt"       // §4.3.7, from δI
)

// Features names a set of terms for a local model.
type Features string

// The feature sets. A polynomial has no products of different inputs where
// they would take it past 64 terms: above 9 inputs for Quadratic, and above 5
// for Cubic. Radial is a constant, a Gaussian at the field's centre, and two
// more on each of its axes.
const (
	Constant  Features = "constant"
	Linear    Features = "linear"
	Quadratic Features = "quadratic"
	Cubic     Features = "cubic"
	Radial    Features = "rbf"
)

// Estimate names a way for a classifier to track its own error.
type Estimate string

// The error estimates.
const (
	Absolute Estimate = "absolute" // XCS's running absolute error
	Squared  Estimate = "squared"  // a running squared error (§4.4)
	Exact    Estimate = "exact"    // the exact MSE of Theorem 4.1; RLS and Kalman only
)

// Mix names a way to combine the predictions of matching classifiers.
type Mix string

// The mixing schemes.
const (
	MixFitness    Mix = "fitness"    // by XCSF's fitness; XCSF only
	MixError      Mix = "error"      // by ε^−ν (Eq. 17)
	MixLikelihood Mix = "likelihood" // by 1/(φ′Σφ + ε) (§5.2); RLS and Kalman only
	MixAggregate  Mix = "aggregate"  // summed, and trained on the sum (§2.4.2); fixed only
)
