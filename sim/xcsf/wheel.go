package xcsf

import "slices"

// wheel is a roulette wheel over the slots. Widths are summed in blocks, so a
// change costs one addition and a spin about √slots. They are whole numbers, so
// the sums never drift, and do not depend on the order of the changes.
type wheel struct {
	ceiling float64 // the mean fitness that the widths assume
	widths  []int64
	blocks  []int64
	shift   uint // a block has 1<<shift slots
}

// width is a whole number above a vote. It is capped, so that a million of them
// cannot overflow.
func width(vote float64) int64 {
	const widest = 1 << 42
	if vote >= widest {
		return widest
	}
	return int64(vote) + 1
}

func (w *wheel) set(slot int32, width int64) {
	w.blocks[slot>>(w.shift&31)] += width - w.widths[slot]
	w.widths[slot] = width
}

// grow adds a slot of no width.
func (w *wheel) grow() {
	w.widths = append(w.widths, 0)
	if len(w.widths) <= len(w.blocks)<<w.shift {
		return
	}
	w.blocks = append(w.blocks, 0)
	if len(w.blocks) > 2<<w.shift {
		w.shift++
		w.blocks = w.blocks[:(len(w.widths)-1)>>w.shift+1]
		clear(w.blocks)
		for slot, width := range w.widths {
			w.blocks[slot>>w.shift] += width
		}
	}
}

// spin returns the slot at a share, from 0 up to 1, of the way round.
func (w *wheel) spin(share float64) int32 {
	var total int64
	for _, width := range w.blocks {
		total += width
	}
	left := min(int64(share*float64(total)), total-1)
	block := 0
	for ; left >= w.blocks[block]; block++ {
		left -= w.blocks[block]
	}
	slot := block << w.shift
	for ; left >= w.widths[slot]; slot++ {
		left -= w.widths[slot]
	}
	return int32(slot)
}

func (w *wheel) clone() wheel {
	return wheel{w.ceiling, slices.Clone(w.widths), slices.Clone(w.blocks), w.shift}
}
