package grid

import "slices"

// slabs is how many equal parts Boxes cuts the range of each input into.
const slabs = 16

// Boxes serves where there are too many inputs for an Index. It knows each
// ellipsoid only by its bounding box, and each input by itself: a slab of an
// input has a bit for each slot whose box reaches into it. The inputs range from
// 0 to 1, and the outer slabs reach to infinity.
type Boxes struct {
	inputs int
	// Each 64 slots have a word that marks those in use, then one for each slab of each input.
	words []uint64
	found []uint64
}

// NewBoxes returns an empty set of boxes.
func NewBoxes(inputs int) *Boxes { return &Boxes{inputs: inputs} }

func (b *Boxes) stride() int { return 1 + b.inputs*slabs }

// Set puts in a slot the points within so much of a centre along each input.
func (b *Boxes) Set(slot int, centre, within []float64) {
	const margin = 1e-6 // for rounding
	for len(b.found) <= slot>>6 {
		b.words, b.found = append(b.words, make([]uint64, b.stride())...), append(b.found, 0)
	}
	words, bit := b.words[slot>>6*b.stride():], uint64(1)<<(slot&63)
	words[0] |= bit
	for i, c := range centre {
		first, last := cellAt((c-within[i]-margin)*slabs, slabs), cellAt((c+within[i]+margin)*slabs, slabs)
		reached, own := uint64(2)<<last-1<<first, (*[slabs]uint64)(words[1+i*slabs:])
		for k := range own {
			own[k] = own[k]&^bit | bit&-(reached>>k&1)
		}
	}
}

// Remove empties a slot that has been Set.
func (b *Boxes) Remove(slot int) { b.words[slot>>6*b.stride()] &^= 1 << (slot & 63) }

// Candidates appends to slots, in ascending order, every slot whose box contains
// x, and some whose boxes only come near it.
func (b *Boxes) Candidates(slots []int32, x []float64) []int32 {
	found, words, stride := b.found, b.words, b.stride()
	for k := range found {
		found[k] = words[k*stride]
	}
	for i, v := range x {
		slab := 1 + i*slabs + cellAt(v*slabs, slabs)
		for k := range found {
			found[k] &= words[k*stride+slab]
		}
	}
	return appendBits(slots, found)
}

// Clone returns an independent copy. The copy of nil is nil.
func (b *Boxes) Clone() *Boxes {
	if b == nil {
		return nil
	}
	return &Boxes{b.inputs, slices.Clone(b.words), slices.Clone(b.found)}
}
