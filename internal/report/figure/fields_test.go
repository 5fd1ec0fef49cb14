package figure

import (
	"math"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"fieldlab/internal/picture/snapshot"
)

func TestAnEllipseTurnsAnticlockwiseOnThePage(t *testing.T) {
	page, axes, unit := new(recorder.Canvas), plot.New(), axis{low: 0, high: 1}
	unit.style(&axes.X)
	unit.style(&axes.Y)
	within := area{draw.NewCanvas(page, 100, 100), &panel{x: unit, y: unit}, axes, nil}
	within.ellipses([]snapshot.Ellipse{{U: 0.5, V: 0.5, A: 0.5, B: 0.01, Angle: float32(math.Atan2(3, 4)), Weight: 1}}, 1, tinted(new(snapshot.Snapshot), ink))
	var tip vg.Point
	for _, action := range page.Actions {
		if stroke, is := action.(*recorder.Stroke); is {
			for _, step := range stroke.Path {
				if step.Pos.X > tip.X {
					tip = step.Pos
				}
			}
		}
	}
	if math.Hypot(float64(tip.X-90), float64(tip.Y-80)) > 1 {
		t.Errorf("the ellipse's right tip is at %v, not at (90, 80)", tip)
	}
}
