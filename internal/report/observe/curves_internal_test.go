package observe

import (
	"testing"

	"fieldlab/internal/lab/run"
)

func TestOnlyAShortRunsErrorIsSteadied(t *testing.T) {
	curve := func(gap int) (points []run.Point) {
		for i := range 40 {
			points = append(points, run.Point{Sample: gap * (i + 1), Errors: run.Errors{MAE: float64(i)}})
		}
		return points
	}
	raw := curve(5)
	if short := steadied(raw); short[0].MAE != 0 || short[39].MAE != 37 || raw[39].MAE != 39 {
		t.Errorf("five samples apart: %g to %g, from %g", short[0].MAE, short[39].MAE, raw[39].MAE)
	}
	if long := steadied(curve(25)); long[39].MAE != 39 {
		t.Errorf("25 samples apart: the last is %g", long[39].MAE)
	}
}
