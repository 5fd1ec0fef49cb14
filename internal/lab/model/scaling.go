package model

import (
	"math"

	"fieldlab/internal/lab/kinds"
)

// Range is the least and the greatest of some values.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

func (r Range) width() float64 { return r.High - r.Low }

// beyond is how far a value lies outside the range.
func (r Range) beyond(value float64) float64 { return max(r.Low-value, value-r.High, 0) }

func (r *Range) include(value float64) { r.Low, r.High = min(r.Low, value), max(r.High, value) }

// Scaling maps one feature: what the user sees is Offset + Scale times what the learner sees.
type Scaling struct {
	Name   string  `json:"name"`
	Offset float64 `json:"offset"`
	Scale  float64 `json:"scale"`
	// Bulk, if set, is where that map holds, in the learner's units. The tails
	// beyond it are compressed, each into half its width.
	Bulk *Range `json:"bulk,omitempty"`
}

// Scale maps a range onto the one that a learner wants. A single value gets some width.
func Scale(name string, r Range, onto kinds.Range) Scaling {
	if r.width() == 0 {
		margin := max(1, math.Abs(r.Low))
		r = Range{r.Low - margin, r.High + margin}
	}
	switch onto {
	case kinds.FromZero:
		return Scaling{Name: name, Offset: r.Low, Scale: r.width()}
	case kinds.AboutZero:
		return Scaling{Name: name, Offset: r.Low + float64(r.width()/2), Scale: r.width() / 2}
	}
	return Scaling{Name: name, Scale: 1}
}

// Compressing is the scaling with the tails beyond a range compressed.
func (s Scaling) Compressing(r Range) Scaling {
	s.Bulk = &Range{s.In(r.Low), s.In(r.High)}
	return s
}

// In turns the user's value into the learner's.
func (s *Scaling) In(value float64) float64 {
	u := (value - s.Offset) / s.Scale
	if s.Bulk == nil || s.Bulk.beyond(u) == 0 {
		return u
	}
	edge := min(max(u, s.Bulk.Low), s.Bulk.High)
	return edge + float64((u-edge)*s.shrinkage(u))
}

// shrinkage is the share of its distance from the bulk that a scaled value keeps.
func (s *Scaling) shrinkage(u float64) float64 { return 1 / (1 + 2*s.Bulk.beyond(u)/s.Bulk.width()) }

// Out turns the learner's value into the user's, within the bulk.
func (s *Scaling) Out(value float64) float64 { return s.Offset + float64(s.Scale*value) }

// Tails is the range into which all values fall, if the scaling has a Bulk.
func (s *Scaling) Tails() Range {
	return Range{s.Bulk.Low - float64(s.Bulk.width()/2), s.Bulk.High + float64(s.Bulk.width()/2)}
}

// Inverse is Out for the tails too.
func (s *Scaling) Inverse(value float64) float64 {
	if s.Bulk != nil {
		const leastKept = 1e-9
		edge := min(max(value, s.Bulk.Low), s.Bulk.High)
		value = edge + (value-edge)/max(1-2*s.Bulk.beyond(value)/s.Bulk.width(), leastKept)
	}
	return s.Out(value)
}

// stretch is the user's units to one of the learner's, at a value.
func (s *Scaling) stretch(value float64) float64 {
	if s.Bulk == nil {
		return s.Scale
	}
	kept := s.shrinkage((value - s.Offset) / s.Scale)
	return s.Scale / (kept * kept)
}

func (s Scaling) sound() bool { return s.Scale > 0 && (s.Bulk == nil || s.Bulk.width() > 0) }
