package render

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

func randomSolids(count int) []snapshot.Solid {
	random := rand.New(rand.NewPCG(5, 6))
	solids := make([]snapshot.Solid, count)
	for i := range solids {
		for k := range 3 {
			solids[i].Centre[k] = random.Float32()
			for j := range 3 {
				solids[i].Arms[k][j] = random.Float32() - 0.5
			}
			solids[i].Arms[k][k] += 1.5
		}
	}
	return solids
}

// Each point of an ellipsoid's surface must lie where the shader, given the quad's vertices, puts that surface.
func TestADrawnEllipsoidHasItsSolidsAxes(t *testing.T) {
	const size = 0.2
	for i, e := range randomSolids(60) {
		c := aimAtBox(scene.Camera{Turn: float32(17*i - 180), Tilt: float32(5 + i)}, box{0, 0, 900, 900}, 1)
		p, f := &pen{}, c.figure(&e, size)
		p.solid(&f, 1e6, paint{})
		v := p.vertices
		for _, mix := range [][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.6, -0.8, 0}, {0.6, 0, 0.8}, {0, -0.6, 0.8}} {
			at := e.Centre
			for k, arm := range e.Arms {
				at = [3]float32{at[0] + size*mix[k]*arm[0], at[1] + size*mix[k]*arm[1], at[2] + size*mix[k]*arm[2]}
			}
			seen := c.project(at[0], at[1], at[2])
			// The quad is a rectangle, over which its vertices' places are interpolated.
			along := func(end int) float32 {
				dx, dy := v[end].DstX-v[0].DstX, v[end].DstY-v[0].DstY
				return ((seen.x-v[0].DstX)*dx + (seen.y-v[0].DstY)*dy) / (dx*dx + dy*dy)
			}
			a, b := v[0].SrcX+along(1)*(v[1].SrcX-v[0].SrcX), v[0].SrcY+along(2)*(v[2].SrcY-v[0].SrcY)
			depth := c.zoom * c.see([3]float32{at[0] - 0.5, at[1] - 0.5, at[2] - 0.5})[2]
			bulge := (depth - v[0].Custom3 - v[0].Custom0*a - v[0].Custom1*b) / v[0].Custom2
			if radius := a*a + b*b + bulge*bulge; abs(radius-1) > 1e-3 {
				t.Fatalf("solid %d: the end of %v lies at %g of the drawn surface", i, mix, math.Sqrt(float64(radius)))
			}
		}
	}
}

func TestEllipsoidsAreDrawnFromBackToFront(t *testing.T) {
	solids := []snapshot.Solid{{Centre: [3]float32{0.5, 0.1, 0.5}}, {Centre: [3]float32{0.5, 0.9, 0.5}}, {Centre: [3]float32{0.5, 0.5, 0.5}}}
	for turn, first := range map[float32]int{0: 1, 180: 0} {
		c := aimAtBox(scene.Camera{Turn: turn, Tilt: 30}, box{0, 0, 100, 100}, 1)
		if order := c.figures(solids, 1); order[0].Solid != &solids[first] || order[1].Solid != &solids[2] {
			t.Errorf("turned by %g°, the first is at %v", turn, order[0].Centre)
		}
	}
}

func TestAnOldSnapshotKeepsItsPlaceOnAZoomedMap(t *testing.T) {
	r := &Renderer{scene: scene.Scene{Window: snapshot.Window{U: 0.5, V: 0.25, Size: 0.25}}}
	area := box{0, 0, 100, 100}
	if at := r.frame(area, &snapshot.Snapshot{}).at(0.5, 0.5); at != area.at(0, 1) {
		t.Errorf("the domain's middle, which is the window's upper left corner, is at %v", at)
	}
	if got := r.frame(area, &snapshot.Snapshot{Window: r.scene.Window}); got != area {
		t.Errorf("a snapshot of the window lies at %v", got)
	}
}

func TestOnlyACrowdOfEllipsoidsIsDrawnSmaller(t *testing.T) {
	disc := snapshot.Solid{Arms: [3][3]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 0.01}}}
	for count, want := range map[int]float32{300: 0.2, 1000: 0.1, 2000: 0.05} {
		if got := legibleSize(slices.Repeat([]snapshot.Solid{disc}, count), 0.2); got != want {
			t.Errorf("%d discs are drawn at %g of their size, not %g", count, got, want)
		}
	}
}
