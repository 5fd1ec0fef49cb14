package chart

import "slices"

// Box is a rectangle in the units of a screen or a page.
type Box struct{ X, Y, Width, Height float64 }

// Overlaps reports whether two boxes share more than an edge.
func (b Box) Overlaps(c Box) bool {
	return b.X < c.X+c.Width && c.X < b.X+b.Width && b.Y < c.Y+c.Height && c.Y < b.Y+b.Height
}

func (b Box) holds(c Box) bool {
	return b.X <= c.X && c.X+c.Width <= b.X+b.Width && b.Y <= c.Y && c.Y+c.Height <= b.Y+b.Height
}

// Labels finds room for the labels of one chart, so that none covers another.
type Labels struct {
	Room Box
	// Upwards tells that y grows upwards, as on a page and unlike on a screen.
	Upwards bool
	taken   []Box
}

// Avoid keeps labels off a marker.
func (l *Labels) Avoid(x, y, radius float64) {
	l.taken = append(l.taken, Box{x - radius, y - radius, 2 * radius, 2 * radius})
}

// Take claims a box, if it is free and within the room.
func (l *Labels) Take(b Box) bool {
	free := l.Room.holds(b) && !slices.ContainsFunc(l.taken, b.Overlaps)
	if free {
		l.taken = append(l.taken, b)
	}
	return free
}

// Beside finds a box that stands a gap away from a point. A label that finds none
// is left out: further off, it would seem to name another point.
func (l *Labels) Beside(x, y, gap, width, height float64) (Box, bool) {
	right, left, middle := x+gap, x-gap-width, x-width/2
	over, under := y-height, y
	if l.Upwards {
		over, under = under, over
	}
	for _, corner := range [][2]float64{
		{right, over}, {left, under}, {right, under}, {left, over}, {middle, y - gap - height}, {middle, y + gap},
	} {
		if b := (Box{corner[0], corner[1], width, height}); l.Take(b) {
			return b, true
		}
	}
	return Box{}, false
}

// EndsFirst orders the indices of a series' labels so that, where room is short,
// the first and the last are the ones that stay.
func EndsFirst(count int) (indices []int) {
	for i := range count {
		indices = append(indices, (i+count-1)%count)
	}
	return indices
}
