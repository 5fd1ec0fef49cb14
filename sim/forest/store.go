package forest

import (
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/sim/internal/cells"
)

// store holds the samples that new trees are grown from.
type store struct {
	// Rows holds the inputs and then the output of each.
	Rows cells.Numbers `json:"rows"`
	// Dates holds the number of the sample at which each last came. It is kept only under a memory.
	Dates cells.Numbers `json:"dates"`
	// Offered counts the fresh samples, kept or not.
	Offered int `json:"offered"`

	width int
	// places finds the copies of a row by its hash. It is made when first needed.
	places map[uint64][]int
}

func (s *store) size() int { return len(s.Rows) / s.width }

func (s *store) row(i int) []float64 { return s.Rows[i*s.width:][:s.width] }

func hash(row []float64) (h uint64) {
	for _, v := range row {
		h = (h ^ math.Float64bits(v)) * 0x9e3779b97f4a7c15
		h = (h ^ h>>32) * 0xbf58476d1ce4e5b9
		h ^= h >> 29
	}
	return h
}

// renew reports whether a row is in the store, and if so gives it a date.
func (s *store) renew(row []float64, date int) bool {
	if s.places == nil {
		s.places = make(map[uint64][]int, s.size())
		for i := range s.size() {
			s.index(i)
		}
	}
	copies := s.places[hash(row)]
	for i := 0; i < len(copies) && date > 0; i++ {
		s.Dates[copies[i]] = float64(date)
	}
	return len(copies) > 0
}

func (s *store) index(i int) {
	key := hash(s.row(i))
	s.places[key] = append(s.places[key], i)
}

// add keeps a row. Once the store is full, it takes the place of a random one:
// always if it has a date, and otherwise so that every row offered is as likely to be there.
func (s *store) add(row []float64, date, most int, random *rand.Rand) {
	s.Offered++
	i := s.size()
	if i < most {
		s.Rows = append(s.Rows, row...)
		if date > 0 {
			s.Dates = append(s.Dates, 0)
		}
	} else if i = random.IntN(s.Offered); date > 0 {
		i %= most
	} else if i >= most {
		return
	}
	if date > 0 {
		s.Dates[i] = float64(date)
	}
	if s.places == nil {
		copy(s.row(i), row)
		return
	}
	old := hash(s.row(i))
	if s.places[old] = slices.DeleteFunc(s.places[old], func(place int) bool { return place == i }); len(s.places[old]) == 0 {
		delete(s.places, old)
	}
	copy(s.row(i), row)
	s.index(i)
}

// expire drops the rows that last came before a date, and reports whether there were any.
func (s *store) expire(before int) bool {
	kept := 0
	for i, date := range s.Dates {
		if date >= float64(before) {
			copy(s.row(kept), s.row(i))
			s.Dates[kept] = date
			kept++
		}
	}
	if kept == len(s.Dates) {
		return false
	}
	s.Rows, s.Dates, s.places = s.Rows[:kept*s.width], s.Dates[:kept], nil
	return true
}

func (s *store) clone() store {
	return store{Rows: slices.Clone(s.Rows), Dates: slices.Clone(s.Dates), Offered: s.Offered, width: s.width}
}
