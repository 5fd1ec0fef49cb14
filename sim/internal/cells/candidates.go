package cells

import "fieldlab/internal/kit/vector"

// candidates are the cuts that a cell might make. Along each of several directions the cell is
// sliced into slabs, each with sums of its own. Every border between two slabs is a candidate, and
// adding up the slabs on either side of it gives the sums that the two halves would have.
type candidates struct {
	// Open is false until the first cell has seen enough samples to have a shape.
	Open bool `json:"open"`
	// Normals holds a vector to each direction, Offsets the rising values of
	// normal·x at its borders, and Slabs the sums between them.
	Normals []float64 `json:"normals"`
	Offsets []float64 `json:"offsets"`
	Slabs   []float64 `json:"slabs"`
	// Seen counts the cell's samples after number Since. The cuts are next
	// scored when it reaches Due.
	Since int `json:"since"`
	Seen  int `json:"seen"`
	Due   int `json:"due"`
	// Best indexes the best cut's offset. Gain is how much it promises to lower
	// the cell's mean absolute error, or 0 if no cut does better than chance.
	Best int     `json:"best"`
	Gain float64 `json:"gain"`
	// Signal tells curvature from noise, by the share of the error that the best cut removes. It
	// is 0 for none, and 1 for as much as is usual when a smooth target has no noise.
	Signal float64 `json:"clarity"`
}

func (tr *Tree) normal(t *candidates, direction int) []float64 {
	return t.Normals[direction*tr.basis.inputs:][:tr.basis.inputs]
}

// enter adds the sums of one sample at x to its slab in each direction.
func (tr *Tree) enter(t *candidates, x []float64, one sums) {
	borders := len(tr.borders)
	for d := range tr.directions {
		along, slab := vector.Dot(tr.normal(t, d), x), d*(borders+1)
		for _, offset := range t.Offsets[d*borders:][:borders] {
			if along > offset {
				slab++
			}
		}
		s := t.Slabs[slab*len(one):][:len(one)]
		for i, v := range one {
			s[i] += v
		}
	}
	t.Seen++
}

// countBelow counts the samples below a cut.
func (tr *Tree) countBelow(t *candidates, cut int) (below float64) {
	borders := len(tr.borders)
	for slab := range cut%borders + 1 {
		below += t.Slabs[(cut/borders*(borders+1)+slab)*len(tr.work.sample)]
	}
	return below
}

// halves adds up the slabs on either side of a cut. The result is valid until
// the next call.
func (tr *Tree) halves(t *candidates, cut int) [2]sums {
	halves, borders := tr.work.halves, len(tr.borders)
	size, first := len(halves[0]), cut/borders*(borders+1)
	clear(halves[0])
	clear(halves[1])
	for slab := range borders + 1 {
		side := halves[0]
		if slab > cut%borders {
			side = halves[1]
		}
		vector.AddScaled(side, 1, t.Slabs[(first+slab)*size:][:size])
	}
	return halves
}
