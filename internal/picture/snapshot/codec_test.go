package snapshot

import (
	"bytes"
	"math"
	"reflect"
	"testing"
)

func full() *Snapshot {
	return &Snapshot{
		Sample: 7, Total: 100_000_000, Inputs: 2, Side: 1, EndPhase: 90, EndPhaseName: "condensation",
		Across: Axis{"θ₁", -1, 1}, Up: Axis{"y", 1958.2027, 2025}, Height: Axis{"f", 0, 1e-9},
		Heights: []float32{1}, Confidence: []float32{float32(math.Inf(1))}, Disagreement: []float32{7}, Misses: []float32{3},
		Ellipses: []Ellipse{{1, 2, 3, 4, 5, 6, 7}},
		Window:   Window{0.1, 0.2, 0.5}, Tint: Axis{"age", 1, 1000},
		Cube:     Cube{Axis{"x", 0, 1}, Axis{"y", 0, 2}, Axis{"z", 0, 3}, 0.5, []Solid{{[3]float32{1, 2, 3}, [3][3]float32{{4, 5, 6}, {7, 8, 9}, {3, 2, 1}}, 1, 2}}},
		Turnover: Turnover{[]Ellipse{{A: 1}}, []Ellipse{{B: 2}}, []Point{{U: 1, V: 2, Height: 3}}},
		Paths:    []Path{{[]float32{1, 2, 3, 4}, 0.5, 2}},
		Points:   []Point{{1, 2, 3, 4, 9, true}},
		Patch:    []Point{{5, 6, 7, 8, 9, false}},
		Classes:  Classes{Names: []string{"a", "b"}, Margins: []float32{0.5}, Confusions: []float32{1, 2, 3, 4}},
		Arrows:   []Arrow{{1, 2, 3, 4}}, Before: []float32{5}, After: []float32{6}, Change: 7, Over: 8, Turned: 0.5,
		Arm: Arm{
			Axis{"x", -1, 2}, Axis{"y", -3, 4}, []float32{1, 2}, true, [2]float32{3, 4}, [2]float32{5, 6},
			[]float32{7, 8}, []float32{9, 1}, 2, true, true, []Point{{U: 3, V: 4, Height: 5}},
		},
		World: World{
			Axis{"", 1, 2}, Axis{"", 3, 4}, []Shape{{[]float32{1, 2}, 3, 4, Goal, true, true}}, "race",
			[]Score{{"you", 5}}, []Action{{"left", "←", 6, true}}, []Path{{Pairs: []float32{7, 8}}},
		},
		Policy: []float32{2},
		Series: []Series{{Error, "w₀", []float32{1}, []float32{2}, []float32{3}, []float32{4}, []string{"n"}, Along{"dims", true, []float32{2}, []string{"2"}}, true, true}},
	}
}

func TestEveryPartSurvivesTheTrip(t *testing.T) {
	want := full()
	for field, value := range reflect.ValueOf(*want).Fields() {
		if value.IsZero() {
			t.Fatalf("the test leaves out %s", field.Name)
		}
	}
	got, err := Decode(want.Encode())
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func FuzzDecode(f *testing.F) {
	data := full().Encode()
	f.Add(data)
	f.Add(data[:len(data)-4])
	f.Add(bytes.Repeat([]byte{0xff}, 64))
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := Decode(data); err == nil && len(s.Encode()) != len(data) {
			t.Fatal("bytes were read that no snapshot gives")
		}
	})
}
