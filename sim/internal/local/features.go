package local

import (
	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
	"fieldlab/sim/learner"
)

// maxTerms is the size beyond which a polynomial drops its cross terms. An
// update costs the square of the size, and a model needs more samples than terms.
const maxTerms = 64

// product is a polynomial term: an earlier term times a linear one.
type product struct{ earlier, linear int }

// terms counts the features, and lists those of degree 2 and 3.
func terms(features learner.Features, n int) (size int, products []product) {
	degree, full := 1, 1+n
	switch features {
	case learner.Constant:
		return 1, nil
	case learner.Radial:
		return 2 + 2*n, nil
	case learner.Quadratic:
		degree, full = 2, (n+1)*(n+2)/2
	case learner.Cubic:
		degree, full = 3, (n+1)*(n+2)*(n+3)/6
	}
	var last []product // the terms of the degree before, each with its highest input
	for i := 1; i <= n; i++ {
		last = append(last, product{i, i})
	}
	for range degree - 1 {
		var next []product
		for _, term := range last {
			for i := term.linear; i <= n && (i == term.linear || full <= maxTerms); i++ {
				next = append(next, product{1 + n + len(products), i})
				products = append(products, product{term.earlier, i})
			}
		}
		last = next
	}
	return 1 + n + len(products), products
}

// Features writes φ(x) into phi, which has Size numbers: 1, the inputs, then
// their products in order of degree.
//
// The field is given by its centre and its frame, the n×n matrix (row by row)
// that maps x − centre to the unit ball. For an interval the frame is one
// number, 1 over the half-width. Only radial features read it.
func (f *Fitter) Features(phi, x, centre, frame []float64) {
	phi[0] = 1
	switch {
	case f.size == 1:
		return
	case f.config.Features == learner.Radial:
		f.radial(phi[1:], x, centre, frame)
		return
	case f.config.Centred:
		for i, v := range x {
			phi[1+i] = v - centre[i]
		}
	default:
		copy(phi[1:], x)
	}
	for i, p := range f.products {
		phi[1+len(x)+i] = phi[p.earlier] * phi[p.linear]
	}
}

// spacing is how far apart radial features lie, as a share of the field's radius.
const spacing = 2.0 / 3

// radial writes Gaussians at the field's centre and two thirds of the way to
// each end of each axis. Each falls to a half at that same distance.
func (f *Fitter) radial(phi, x, centre, frame []float64) {
	n := len(x)
	u := f.work[:n] // x in the field's own coordinates, in spacings
	for i := range u {
		u[i] = 0
		for j, v := range x {
			u[i] += frame[i*n+j] * (v - centre[j]) / spacing
		}
	}
	// Exp2, unlike Exp, gives the same bits natively and in WebAssembly.
	squared := vector.Dot(u, u)
	phi[0] = portable.Exp2(-squared)
	for i, v := range u {
		phi[1+2*i] = portable.Exp2(-(squared + 2*v + 1))
		phi[2+2*i] = portable.Exp2(-(squared - 2*v + 1))
	}
}
