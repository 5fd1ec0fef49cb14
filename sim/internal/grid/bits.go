package grid

import "math/bits"

// appendBits appends the positions of the set bits. Which words are empty, and
// how many bits the others hold, cannot be predicted, so it avoids branching on
// either: it lists the words in use as bits, and from each writes three
// positions, of which it keeps those that were real.
func appendBits(positions []int32, words []uint64) []int32 {
	n := len(positions)
	positions = positions[:cap(positions)]
	for start := 0; start < len(words); start += 64 {
		group := words[start:min(start+64, len(words))]
		var inUse uint64
		for i := len(group) - 1; i >= 0; i-- {
			inUse = inUse<<1 | (group[i]|-group[i])>>63
		}
		for ; inUse != 0; inUse &= inUse - 1 {
			if len(positions)-n < 64 {
				positions = append(positions, make([]int32, 64)...)
			}
			i := bits.TrailingZeros64(inUse)
			word, base, out := group[i], int32(start+i)<<6, (*[64]int32)(positions[n:])
			n += bits.OnesCount64(word)
			rest1 := word & (word - 1)
			rest2 := rest1 & (rest1 - 1)
			out[0], out[1], out[2] = base+lowest(word), base+lowest(rest1), base+lowest(rest2)
			for k, rest := 3, rest2&(rest2-1); rest != 0; k, rest = k+1, rest&(rest-1) {
				out[k&63] = base + lowest(rest)
			}
		}
	}
	return positions[:n]
}

// lowest is the position of a word's lowest bit, or 63 if it has none.
func lowest(word uint64) int32 { return int32(bits.TrailingZeros64(word | 1<<63)) }
