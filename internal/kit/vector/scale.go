package vector

// Scale multiplies v by a factor.
func Scale(v []float64, factor float64) {
	for i := range v {
		v[i] *= factor
	}
}

// Tame gives v, or zeros in its place if any of its numbers is not finite.
func Tame(v []float64) []float64 {
	for _, vi := range v {
		if !Finite(vi) {
			clear(v)
			break
		}
	}
	return v
}
