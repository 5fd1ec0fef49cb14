package snapshot

import "slices"

// Shades is the part of a target's heights over which colours run. At an end
// where a few of a table's rows would take up much of the scale, it stops
// short of them, and they share the end's colour.
func (s *Snapshot) Shades() Axis {
	const few, much = 0.02, 0.2
	shades := s.Height
	heights := make([]float32, len(s.Points))
	for i, p := range s.Points {
		heights[i] = p.Height
	}
	slices.Sort(heights)
	spared := int(few * float64(len(heights)))
	if spared == 0 || heights[spared] == heights[len(heights)-1-spared] {
		return shades
	}
	low, high := float64(heights[spared]), float64(heights[len(heights)-1-spared])
	if low-shades.Low > much*(high-shades.Low) {
		shades.Low = low
	}
	if shades.High-high > much*(shades.High-low) {
		shades.High = high
	}
	return shades
}

// HasUnmeasured reports whether any field's Value is 0, for which the Tint has no colour.
func (s *Snapshot) HasUnmeasured() bool {
	return slices.ContainsFunc(s.Ellipses, func(e Ellipse) bool { return e.Value == 0 }) ||
		slices.ContainsFunc(s.Paths, func(p Path) bool { return p.Value == 0 }) ||
		slices.ContainsFunc(s.Cube.Solids, func(e Solid) bool { return e.Value == 0 })
}
