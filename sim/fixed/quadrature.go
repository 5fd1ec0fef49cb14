package fixed

import (
	"math"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/integrate/quad"
)

// node is a point of a quadrature rule for one classifier: its expectation
// Eₖ(f), of Eq. 3, is the sum of weight × f over the nodes.
type node struct {
	weight float64
	phi    []float64 // φ
	target float64   // V
}

// largestTarget keeps the squares of the true function finite.
const largestTarget = 1e100

// nodes returns the rule for classifier k. It is empty if no sample ever falls in its interval.
func (s *Settings) nodes(k int) ([]node, error) {
	t, in, fitter := &s.Truth, s.Intervals[k], s.fitter()
	if err := t.validate(); err != nil {
		return nil, err
	}
	sampled := Interval{max(in.Low, t.Low), min(in.High, t.High)}
	if sampled.Low >= sampled.High {
		return nil, nil
	}
	density := t.Density
	if density == nil {
		density = func(float64) float64 { return 1 }
	}

	var nodes []node
	total := 0.0
	for _, panel := range panels(sampled, density, func(x float64) float64 { return density(x) * t.Function(x) }) {
		xs, weights := gaussRule(panel)
		for i, x := range xs {
			target, often := t.Function(x), density(x)
			if !(math.Abs(target) <= largestTarget && often >= 0 && often <= largestTarget) {
				return nil, badSettings("at %v the true function is %v and the density %v, so interval %d has no optimum", x, target, often, k+1)
			}
			if weight := float64(weights[i] * often * in.degree(x, s.Local.Graded)); weight > 0 {
				n := node{weight, make([]float64, fitter.Size()), target}
				in.features(fitter, n.phi, x)
				nodes, total = append(nodes, n), total+weight
			}
		}
	}
	for i := range nodes {
		nodes[i].weight /= total
	}
	return nodes, nil
}

// gaussPoints is the number of Gauss–Legendre nodes on a panel.
const gaussPoints = 8

func gaussRule(panel Interval) (xs, weights [gaussPoints]float64) {
	quad.Legendre{}.FixedLocations(xs[:], weights[:], panel.Low, panel.High)
	return xs, weights
}

// gauss integrates f over a panel. quad.Fixed would too, but it brings the
// tables of other rules into the page's download.
func gauss(f func(float64) float64, panel Interval) (sum float64) {
	xs, weights := gaussRule(panel)
	for i, x := range xs {
		sum += float64(weights[i] * f(x))
	}
	return sum
}

// panels cuts an interval into pieces on which every function given is smooth.
//
// A piece is halved while two rules disagree on it. One of them includes the
// piece's ends, so a jump cannot hide beyond the outermost Gauss node.
func panels(whole Interval, functions ...func(float64) float64) []Interval {
	const (
		first     = 32
		most      = 4096 // a function that is rough everywhere stops here
		tolerance = 1e-13
	)
	var queue []Interval
	for i := range first {
		// An interval only a few floats wide has fewer pieces.
		if panel := (Interval{whole.at(float64(i) / first), whole.at(float64(i+1) / first)}); panel.Low < panel.High {
			queue = append(queue, panel)
		}
	}
	scales := make([]float64, len(functions)) // about ∫|f|
	for i, f := range functions {
		for _, panel := range queue {
			scales[i] += math.Abs(gauss(f, panel))
		}
	}

	var done []Interval
	for ; len(queue) > 0; queue = queue[1:] {
		panel, rough := queue[0], false
		middle := panel.centre()
		if len(done)+len(queue) < most && panel.radius() > tolerance*whole.radius() && panel.Low < middle && middle < panel.High {
			for i, f := range functions {
				rough = rough || !(disagreement(f, panel) <= tolerance*scales[i])
			}
		}
		if rough {
			queue = append(queue, Interval{panel.Low, middle}, Interval{middle, panel.High})
		} else {
			done = append(done, panel)
		}
	}
	return done
}

// disagreement is the difference between Gauss's and Romberg's integral of f.
func disagreement(f func(float64) float64, panel Interval) float64 {
	const steps = 8
	var values [steps + 1]float64
	for i := range values {
		values[i] = f(panel.at(float64(i) / steps))
	}
	romberg := float64(integrate.Romberg(values[:], 1.0/steps) * (panel.High - panel.Low))
	return math.Abs(romberg - gauss(f, panel))
}

// at is the point a share of the way through the interval.
func (in Interval) at(share float64) float64 {
	return min(in.Low+float64(share*(in.High-in.Low)), in.High)
}

// moments are all that the true gradient depends on (§4.1).
type moments struct {
	Correlation []float64 `json:"correlation"` // Eₖ(φφ′), row by row
	Cross       []float64 `json:"cross"`       // Eₖ(Vφ)
}

func momentsOf(nodes []node, size int) *moments {
	m := &moments{make([]float64, size*size), make([]float64, size)}
	for _, n := range nodes {
		for i, a := range n.phi {
			m.Cross[i] += float64(n.weight * a * n.target)
			for j, b := range n.phi {
				m.Correlation[i*size+j] += float64(n.weight * a * b)
			}
		}
	}
	return m
}
