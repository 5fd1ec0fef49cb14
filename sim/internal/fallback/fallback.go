// Package fallback keeps a local learner from extrapolating. A local model is
// trusted within the spread of the samples that it has learned from. Beyond
// that its share of the answer goes to the models that are trusted there, and
// where there are none, to one plane that is fitted to all the samples.
package fallback

import (
	"errors"
	"fmt"
	"math"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/linear"
)

// Row declares the setting that turns the fallback on.
func Row(f setting.Facts, on *bool, group string) *setting.Setting {
	return &setting.Setting{
		Key: "fallback", Field: setting.Switch(on), Group: group,
		Derive: setting.Prefer(f.Measured, on, true), Derived: "1 for a table or a stream",
		Label: "Fall back on a plane", Help: "Away from the samples that a field has learned from, its answer gives way to one plane through all the samples.",
	}
}

// Trust is how far, from 0 to 1, a model of so many weights counts at a point. The
// distance is the point's leverage times the model's number of samples, which is 1
// plus the squared Mahalanobis distance from them, and averages the number of weights.
func Trust(distance float64, weights int) float64 {
	ratio := float64(3*weights) / distance
	switch {
	case ratio >= 1 || distance <= 0:
		return 1
	case ratio > leastRatio:
		return (ratio * ratio) * (ratio * ratio)
	}
	return leastRatio * leastRatio * leastRatio * leastRatio
}

// leastRatio keeps trust above 0, so that shares can be divided by their sum.
const leastRatio = 1e-30

// Plane is the plane through all the samples. A nil Plane is a fallback that is turned off.
type Plane struct{ *linear.Learner }

// New returns a plane that forgets as its learner does, or nil unless it is on.
func New(on bool, inputs, memory int) *Plane {
	if !on {
		return nil
	}
	l, _ := linear.New(inputs, linear.Settings{Memory: memory}) // the learner has checked both numbers
	return &Plane{l}
}

// Add takes in a sample, unless its numbers are too large to compute with.
func (p *Plane) Add(x []float64, y float64) {
	if p != nil {
		_, _ = p.Learn(x, y)
	}
}

// Blend is the plane's part in one answer. The zero Blend changes nothing.
type Blend struct {
	// Share is the plane's share of the answer, and Value and Variance its own prediction.
	Share, Value, Variance float64
}

// Blend gives the plane's part at x, given the local models' mean trust as a share of what is enough.
func (p *Plane) Blend(x []float64, trust float64) Blend {
	if trust >= 1 {
		return Blend{}
	}
	answer, err := p.Predict(x)
	if err != nil {
		return Blend{}
	}
	return Blend{1 - trust, answer.Value, answer.Confidence * answer.Confidence}
}

// Mix blends the local models' value with the plane's.
func (b Blend) Mix(value float64) float64 {
	if b.Share == 0 {
		return value
	}
	return float64((1-b.Share)*value) + float64(b.Share*b.Value)
}

// Confidence is the standard deviation of the mixture of the local models' Gaussian and the plane's.
func (b Blend) Confidence(value, confidence float64) float64 {
	if b.Share == 0 {
		return confidence
	}
	gap := value - b.Value
	variance := float64((1-b.Share)*(float64(confidence*confidence)+float64(b.Share*gap*gap))) + float64(b.Share*b.Variance)
	if !vector.Finite(variance) { // the plane has too few samples to know its error
		return max(confidence, 1)
	}
	return math.Sqrt(variance)
}

// MixGradient blends the local models' gradient at x with the plane's slopes, in place.
func (p *Plane) MixGradient(gradient, x []float64, b Blend) {
	if b.Share > 0 {
		slopes, _ := p.Gradient(x) // Blend has accepted x
		vector.Scale(gradient, 1-b.Share)
		vector.AddScaled(gradient, b.Share, slopes)
	}
}

// Clone returns an independent copy.
func (p *Plane) Clone() *Plane {
	if p == nil {
		return nil
	}
	return &Plane{p.Learner.Clone().(*linear.Learner)}
}

// UnmarshalJSON reads what the plane's MarshalJSON wrote.
func (p *Plane) UnmarshalJSON(data []byte) (err error) {
	p.Learner, err = linear.Load(data)
	return err
}

// Check says what is wrong with a plane read from a file, if anything.
func (p *Plane) Check(on bool, inputs int) error {
	if (p != nil) != on {
		return errors.New("it must have a plane if it falls back on one, and only then")
	}
	if p != nil {
		if _, err := p.Predict(make([]float64, inputs)); err != nil {
			return errors.New("its plane does not fit its inputs")
		}
	}
	return nil
}

// Caption is a sentence to add to the narration of a prediction, if the plane has a part in it.
func (b Blend) Caption() string {
	if b.Share == 0 {
		return ""
	}
	return fmt.Sprintf(" This is far from earlier samples, so %.0f%% of that answer comes from a plane through them all.", 100*b.Share)
}
