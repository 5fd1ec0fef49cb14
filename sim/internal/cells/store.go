package cells

import (
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"fieldlab/sim/internal/rest"
)

// Store holds the samples that trees are grown from. Only Trim and Expire move or drop rows, so
// between calls of those a Job may read the rows that were there when it began.
type Store struct {
	// Rows holds the inputs and then the output of each.
	Rows Numbers `json:"rows"`
	// Dates holds the number of the sample at which each last came. It is kept only under a memory.
	Dates Numbers `json:"dates"`
	// Offered counts the samples that were neither repeats nor thinned out of a rest, kept or not.
	Offered int `json:"offered"`
	// Expired is the date of the last call of Expire.
	Expired int           `json:"expired,omitempty"`
	Rest    rest.Detector `json:"rest,omitzero"`

	inputs, keep, memory int
	// slots finds the copies of a row by its hash. It is made when first needed.
	slots map[uint64][]int
}

// Configure readies a new or loaded store to keep so many rows, under a memory unless that is 0.
func (s *Store) Configure(inputs, keep, memory int) {
	s.inputs, s.keep, s.memory = inputs, keep, memory
	if memory > 0 {
		s.keep = min(keep, memory)
	}
}

// Size counts the rows.
func (s *Store) Size() int { return len(s.Rows) / (s.inputs + 1) }

// Row gives the inputs and then the output of row i.
func (s *Store) Row(i int) []float64 { return part(s.Rows, s.inputs+1, i) }

// Hash tells rows apart by their bits.
func Hash(row []float64) (h uint64) {
	for _, v := range row {
		h = (h ^ math.Float64bits(v)) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
		h ^= h >> 29
	}
	return h
}

// Novelty is what a sample adds to those before it.
type Novelty int

const (
	// Fresh is a sample like most.
	Fresh Novelty = iota
	// Resting is a sample whose inputs have been at rest for a while. Without a memory, which
	// would drop them soon, only some of these are stored.
	Resting
	// Repeat is a row of a table that has come before, and is not stored again.
	Repeat
)

// Offer shows the store sample number date, of a table of so many rows, or of a stream if that is 0.
func (s *Store) Offer(row []float64, date, tableRows int, random *rand.Rand) Novelty {
	if tableRows > 0 && date > tableRows && s.renew(row, date) {
		return Repeat
	}
	if thinned := tableRows == 0 && s.Rest.Resting(row[:s.inputs]); !thinned || s.memory > 0 {
		s.add(row, date, random)
	}
	if s.Rest.Still() {
		return Resting
	}
	return Fresh
}

// renew reports whether a row is in the store, and if so gives it a new date.
func (s *Store) renew(row []float64, date int) bool {
	if s.slots == nil {
		s.slots = make(map[uint64][]int, s.Size())
		for i := range s.Size() {
			s.index(i)
		}
	}
	copies := s.slots[Hash(row)]
	for i := 0; i < len(copies) && s.memory > 0; i++ {
		s.Dates[copies[i]] = float64(date)
	}
	return len(copies) > 0
}

func (s *Store) index(i int) {
	if s.slots != nil {
		key := Hash(s.Row(i))
		s.slots[key] = append(s.slots[key], i)
	}
}

func (s *Store) unindex(i int) {
	if s.slots != nil {
		key := Hash(s.Row(i))
		if s.slots[key] = slices.DeleteFunc(s.slots[key], func(slot int) bool { return slot == i }); len(s.slots[key]) == 0 {
			delete(s.slots, key)
		}
	}
}

// add stores a row. Without a memory, a full store takes an ever smaller share of the rows, as in
// reservoir sampling. It may hold too many until the next Trim.
func (s *Store) add(row []float64, date int, random *rand.Rand) {
	if s.Offered++; s.memory > 0 {
		s.Dates = append(s.Dates, float64(date))
	} else if s.Size() >= s.keep && random.IntN(s.Offered) >= s.keep {
		return
	}
	if len(s.Rows) == cap(s.Rows) { // Long steps keep the last and slowest copy small.
		room := max(s.keep, s.Size()) * 9 / 8
		for room/16 > s.Size() {
			room /= 16
		}
		s.Rows = append(make(Numbers, 0, room*len(row)), s.Rows...)
	}
	s.Rows = append(s.Rows, row...)
	s.index(s.Size() - 1)
}

// Trim drops up to so many of the rows that are beyond the limit. Each is the most crowded of the
// last row and two random ones, so that a long stay in one place does not push out the rest.
func (s *Store) Trim(most int, random *rand.Rand) {
	for range min(most, s.Size()-s.keep) {
		crowded, least := 0, math.MaxInt
		var others [4]int
		for k := range others {
			others[k] = random.IntN(s.Size())
		}
		for _, i := range [...]int{s.Size() - 1, random.IntN(s.Size()), random.IntN(s.Size())} {
			room := 0 // about the logarithm of the volume that the other rows leave it
			for input, v := range s.Row(i)[:s.inputs] {
				nearest := math.Inf(1)
				for _, other := range others {
					nearest = min(nearest, math.Abs(s.Row(other)[input]-v))
				}
				_, exponent := math.Frexp(nearest + 1/farthest)
				room += exponent
			}
			if room < least {
				crowded, least = i, room
			}
		}
		s.remove(crowded)
	}
}

// remove moves the last row to the place of row i.
func (s *Store) remove(i int) {
	last := s.Size() - 1
	if s.unindex(i); i != last {
		s.unindex(last)
		copy(s.Row(i), s.Row(last))
		s.index(i)
	}
	s.Rows = s.Rows[:last*(s.inputs+1)]
	if s.memory > 0 {
		s.Dates[i] = s.Dates[last]
		s.Dates = s.Dates[:last]
	}
}

// Expire drops the rows that are older than half the memory, and reports whether there were any.
//
// A row ages only while samples come near it, so what is known elsewhere outlasts a rest. The range
// of each input is cut into bins, and a row does not age if one of its bins has had no sample for
// an eighth of the memory. While an input is held, the rows that do age are kept only that long, so
// that they do not take the trees' cells.
func (s *Store) Expire(now int) bool {
	if s.memory == 0 {
		return false
	}
	window, life, unvisited := s.memory/8, s.memory/2, make([]bool, s.Size())
	for input := range s.inputs {
		if s.markUnvisited(unvisited, input, now-window, min(max(window/8, 1), 32)) {
			life = window
		}
	}
	for i := len(unvisited) - 1; i >= 0; i-- {
		if unvisited[i] {
			s.Dates[i] = min(s.Dates[i]+float64(now-s.Expired), float64(now-window-1))
		} else if s.Dates[i] < float64(now-life) {
			s.remove(i)
		}
	}
	s.Expired = now
	return s.Size() < len(unvisited)
}

// markUnvisited marks the rows whose bin of an input has had no sample since a date. It reports
// whether the input is held: the samples since then fill few of the bins that have rows.
func (s *Store) markUnvisited(marks []bool, input, since, bins int) (held bool) {
	low, high := math.Inf(1), math.Inf(-1)
	for i := range marks {
		low, high = min(low, s.Row(i)[input]), max(high, s.Row(i)[input])
	}
	scale := (float64(bins) - 0.01) / (high - low + 1/farthest)
	bin := func(i int) uint32 { return 1 << int((s.Row(i)[input]-low)*scale) }
	var filled, visited uint32
	for i, date := range s.Dates {
		if filled |= bin(i); date >= float64(since) {
			visited |= bin(i)
		}
	}
	for i := range marks {
		marks[i] = marks[i] || bin(i)&visited == 0
	}
	return 4*bits.OnesCount32(visited) <= bits.OnesCount32(filled)
}

// Clone returns an independent copy.
func (s *Store) Clone() Store {
	twin := *s
	twin.Rows, twin.Dates, twin.Rest, twin.slots = slices.Clone(s.Rows), slices.Clone(s.Dates), s.Rest.Clone(), nil
	return twin
}

// Check finds what is wrong with a store that was saved, if anything.
func (s *Store) Check() error {
	if !inRange(s.Offered, s.Size(), MostCounted) || !inRange(s.Expired, 0, MostCounted) || len(s.Dates) != min(s.memory, 1)*s.Size() {
		return errors.New("the store has too many samples, or their dates do not fit them")
	}
	for row := range slices.Chunk(s.Rows, s.inputs+1) {
		if len(row) <= s.inputs || !within(farthest, row[:s.inputs]...) || !within(largestOutput, row[s.inputs]) {
			return errors.New("a sample is cut short, or too large")
		}
	}
	return s.Rest.Check(s.inputs)
}
