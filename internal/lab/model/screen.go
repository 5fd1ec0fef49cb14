package model

import "slices"

// screen holds back a row that lies far outside all before it, as a sensor's spike does. Each such row
// doubles the tolerance, and each ordinary one lets it sink again, so a lasting move soon gets through.
// The rows that were held back on its way then follow.
type screen struct {
	// Ranges spans each feature's admitted values, and Rows counts the rows behind them.
	Ranges []Range `json:"ranges,omitempty"`
	Rows   int     `json:"rows,omitempty"`
	// Extra is added to the usual tolerance, which is one width of a feature's range.
	Extra float64     `json:"extra,omitempty"`
	Held  [][]float64 `json:"held,omitempty"`
}

const (
	// mostTolerance admits any row. It is reached after 16 wild rows in succession.
	mostTolerance = 1 << 16
	// relaxation is what an ordinary row leaves of the extra tolerance. Spikes in up to one row of 15 never add up.
	relaxation = 0.95
	mostHeld   = 32
	// The range of a few rows tells little, so with n of them the tolerance is 1 + few/n. Expected ranges count for many.
	few = 30
)

func newScreen(expected []Range) screen {
	if expected == nil || !all(expected, Range.sound) {
		return screen{Ranges: slices.Clone(expected)}
	}
	return screen{Ranges: slices.Clone(expected), Rows: 100 * few}
}

// within reports whether a row lies within a tolerance. A feature that has never varied gives no scale to judge by.
func (s *screen) within(row []float64, tolerance float64) bool {
	for i, r := range s.Ranges {
		if r.width() > 0 && r.beyond(row[i]) > tolerance*r.width() {
			return false
		}
	}
	return true
}

// admit takes a row in, or else holds it back.
func (s *screen) admit(row []float64) bool {
	if tolerance := 1 + s.Extra; tolerance < mostTolerance && !s.within(row, tolerance*(1+few/float64(max(s.Rows, 1)))) {
		s.Extra, s.Held = s.Extra+tolerance, append(s.Held[max(0, len(s.Held)+1-mostHeld):], row)
		return false
	}
	if s.Extra *= relaxation; s.Extra < 0.01 || !s.within(row, 1) { // the ranges are about to hold the move
		s.Extra = 0
	}
	s.include(row)
	return true
}

func (s *screen) include(row []float64) {
	for _, value := range row[len(s.Ranges):] {
		s.Ranges = append(s.Ranges, Range{value, value})
	}
	for i, value := range row {
		if s.Ranges[i].width() < 0 {
			s.Ranges[i] = Range{value, value}
		}
		s.Ranges[i].include(value)
	}
	s.Rows++
}

// release gives the held rows that the ranges have since come to reach.
func (s *screen) release() (rows [][]float64) {
	s.Held = slices.DeleteFunc(s.Held, func(row []float64) bool {
		if !s.within(row, 0.5) {
			return false
		}
		s.include(row)
		rows = append(rows, row)
		return true
	})
	return rows
}

func (s screen) clone() screen {
	s.Ranges, s.Held = slices.Clone(s.Ranges), slices.Clone(s.Held)
	return s
}
