package lwpr

import (
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/internal/grid"
)

// index finds the fields that may be within reach of a point, where inputs are
// few. Metrics move a little with every sample, so it lists each field larger
// than it is, and lists it anew only when it may have outgrown that.
//
// A nil index is in order: it lists nothing, and leaves the search to a scan.
type index struct {
	grid   *grid.Index
	shape  shape
	reach  float64
	places []int32
	metric []float64
}

// listing is a field's entry in the index.
type listing struct {
	factor    triangle // L when it was listed
	tolerance float64  // the sum of squares by which L may differ from that
}

// slack is the listed radius over the true one.
const slack = 1.06

func newIndex(s shape, reach float64) *index {
	g := grid.New(s.inputs, -1, 1)
	if g == nil {
		return nil
	}
	return &index{grid: g, shape: s, reach: reach, metric: make([]float64, s.inputs*s.inputs)}
}

// candidates returns, in order, the places of all fields within reach of x, and a few more.
func (ix *index) candidates(x []float64) (places []int32, indexed bool) {
	if ix == nil {
		return nil, false
	}
	ix.places = ix.grid.Candidates(ix.places[:0], x)
	return ix.places, true
}

// list enters f at its place in Learner.fields.
func (ix *index) list(place int, f *field) {
	if ix == nil {
		return
	}
	ix.shape.metric(ix.metric, f.Factor)
	ix.grid.Set(place, f.Centre, ix.metric, ix.reach*slack*slack)

	// If L shrinks no vector to less than σ times its length, a change of
	// (1 − 1/slack)σ in L lengthens no radius by more than the slack.
	// With two inputs, σ is at least |det L|/‖L‖.
	least := f.Factor[0] * f.Factor[0] // σ²
	if last := f.Factor[len(f.Factor)-1]; ix.shape.inputs == 2 {
		least *= last * last / (vector.Dot(f.Factor, f.Factor) + tiny)
	}
	copy(f.listing.factor[:], f.Factor)
	f.listing.tolerance = (1 - 1/slack) * (1 - 1/slack) * least
}

// follow keeps up with a field whose metric has moved.
func (ix *index) follow(place int, f *field) {
	if ix == nil {
		return
	}
	drift := 0.0
	for i, entry := range f.Factor {
		drift += float64((entry - f.listing.factor[i]) * (entry - f.listing.factor[i]))
	}
	if drift > f.listing.tolerance {
		ix.list(place, f)
	}
}

func (ix *index) unlist(place int) {
	if ix != nil {
		ix.grid.Remove(place)
	}
}
