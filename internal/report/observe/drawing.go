package observe

import (
	"math"
	"math/cmplx"

	"fieldlab/internal/picture/snapshot"
)

// drawing gathers the shapes of a world's picture. A place (x, y) is the complex number x + iy,
// so that a product turns it.
type drawing struct {
	shapes []snapshot.Shape
	// body and joint are the tones of whatever moves.
	body, joint snapshot.Tone
}

// add adds a line, and returns it for further styling until the next is added.
func (d *drawing) add(tone snapshot.Tone, width float64, places ...complex128) *snapshot.Shape {
	s := snapshot.Shape{Tone: tone, Width: float32(width), Opacity: 1}
	for _, p := range places {
		s.Pairs = append(s.Pairs, float32(real(p)), float32(imag(p)))
	}
	d.shapes = append(d.shapes, s)
	return &d.shapes[len(d.shapes)-1]
}

// block is a convex polygon whose corners are rounded by its outline.
func (d *drawing) block(tone snapshot.Tone, width float64, corners ...complex128) {
	d.add(tone, 0, corners...).Filled = true
	d.add(tone, width, append(corners, corners[0])...)
}

// link is a thick line that stands clear of what lies behind it.
func (d *drawing) link(width float64, from, to complex128) {
	d.add(snapshot.Paper, 1.25*width, from, to)
	d.add(d.body, width, from, to)
}

func (d *drawing) hinge(width float64, at complex128) {
	d.add(snapshot.Paper, 1.18*width, at)
	d.add(d.joint, width, at)
	d.add(snapshot.Paper, 0.36*width, at)
}

// wheel has a spoke, which shows it turning as it rolls along.
func (d *drawing) wheel(radius float64, at complex128, rolled float64) {
	spoke := cmplx.Rect(0.45*radius, -rolled/radius)
	d.add(snapshot.Paper, 2.4*radius, at)
	d.add(snapshot.Ink, 2*radius, at)
	d.add(snapshot.Paper, 0.3*radius, at-spoke, at+spoke)
}

// arrow is a line with barbs of some length at its end.
func (d *drawing) arrow(barb float64, places ...complex128) {
	tip := places[len(places)-1]
	heading := cmplx.Phase(tip - places[len(places)-2])
	d.add(d.joint, barb/3, places...)
	d.add(d.joint, barb/3, tip-cmplx.Rect(barb, heading+0.6), tip, tip-cmplx.Rect(barb, heading-0.6))
}

// torque is an arrow over a hinge: anticlockwise for 1, clockwise for −1, and none for 0.
func (d *drawing) torque(radius float64, at complex128, sign float64) {
	if sign == 0 {
		return
	}
	var arc []complex128
	for i := -6.0; i <= 6; i++ {
		arc = append(arc, at+cmplx.Rect(radius, math.Pi/2+sign*i/3.5))
	}
	d.arrow(0.36*radius, arc...)
}

// trail dots the latest places, the older the fainter. Their spacing shows the speed.
func (d *drawing) trail(width float64, states [][]float64, place func(state []float64) complex128) {
	const longest = 24
	states = states[max(0, len(states)-longest):]
	for i, state := range states {
		d.add(d.body, width, place(state)).Opacity = 0.6 * float32(longest-len(states)+i+1) / longest
	}
}

// moved turns and scales some places about 0 by a factor, and then moves 0 to an origin.
func moved(origin, factor complex128, places ...complex128) []complex128 {
	for i, p := range places {
		places[i] = origin + factor*p
	}
	return places
}
