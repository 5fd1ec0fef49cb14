package snapshot

import "testing"

func TestAFewExtremesDoNotTakeUpTheColours(t *testing.T) {
	s := Snapshot{Height: Axis{Low: 0, High: 99}}
	for i := range 100 {
		s.Points = append(s.Points, Point{Height: float32(i)})
	}
	if got := s.Shades(); got != s.Height {
		t.Errorf("even heights are shaded over %v", got)
	}
	s.Points[99].Height, s.Height.High = 1000, 1000
	if got := s.Shades(); got != (Axis{Low: 0, High: 97}) {
		t.Errorf("with one extreme, heights are shaded over %v", got)
	}
}
