package grid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBoxesOfferAllThatContainAndFewOthers(t *testing.T) {
	const inputs, slots = 4, 150
	rng := rand.New(rand.NewPCG(1, 0))
	draw := func(low, high float64) (v []float64) {
		for range inputs {
			v = append(v, low+(high-low)*rng.Float64())
		}
		return v
	}
	boxes, held := NewBoxes(inputs), map[int][2][]float64{}
	var contained, offered int
	for step := range 2000 {
		slot := rng.IntN(slots)
		if _, used := held[slot]; used && step%3 == 0 {
			boxes.Remove(slot)
			delete(held, slot)
		} else {
			held[slot] = [2][]float64{draw(0, 1), draw(0, 0.8)}
			boxes.Set(slot, held[slot][0], held[slot][1])
		}
		boxes = boxes.Clone()
		x := draw(-0.1, 1.1)
		found := boxes.Candidates(nil, x)
		offered += len(found)
		for slot := range slots {
			box, used := held[slot]
			inside, listed := used, slices.Contains(found, int32(slot))
			for i := range box[0] {
				inside = inside && math.Abs(x[i]-box[0][i]) <= box[1][i]
			}
			if inside && !listed || listed && !used || !slices.IsSorted(found) {
				t.Fatalf("step %d: slot %d holds %v, and at %v the candidates are %v", step, slot, box, x, found)
			}
			if inside {
				contained++
			}
		}
	}
	if offered > 2*contained {
		t.Errorf("%d were offered, of which %d contain their point", offered, contained)
	}
}
