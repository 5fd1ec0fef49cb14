package render

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

func TestShadersCompile(t *testing.T) {
	for name, source := range map[string][]byte{"ink": inkShader, "surface": surfaceShader, "ground": groundShader, "solid": solidShader} {
		if _, err := ebiten.NewShader(source); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAnEllipseTurnsAnticlockwiseOnTheScreen(t *testing.T) {
	p := &pen{Look: scene.Look{Pixel: 1}}
	p.ellipse(point{100, 100}, 40, 2, math.Pi/4, 1000, 1, 0, paint{})
	for _, v := range p.vertices {
		if right, up := v.DstX-100, 100-v.DstY; v.SrcX > 0 && (right < 25 || up < 25) {
			t.Errorf("the long axis ends %g to the right and %g up", right, up)
		}
	}
	if len(p.vertices) != 4 {
		t.Errorf("%d vertices", len(p.vertices))
	}
}

func TestCellsAreDrawnFromBackToFront(t *testing.T) {
	const side = 5
	for turn := float32(-175); turn < 180; turn += 25 {
		c := aim(scene.Camera{Turn: turn, Tilt: 40}, box{0, 0, 100, 100})
		u, v := c.near()
		nearest, leftmost := c.project(u, v, 0), c.leftmost()
		for _, corner := range []point{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
			at := c.project(corner.x, corner.y, 0)
			if at.y > nearest.y+1e-3 || at.x < leftmost.x-1e-3 || at.x < -1e-3 || at.x > 100.001 {
				t.Fatalf("turn %g: corner %v at %v; nearest %v, leftmost %v", turn, corner, at, nearest, leftmost)
			}
		}
		indices := order{side, u, v}.indices()
		if near := uint32(v*(side-1)*side + u*(side-1)); !slices.Contains(indices[len(indices)-6:], near) || slices.Contains(indices[:len(indices)-6], near) {
			t.Errorf("turn %g: the nearest cell is not the last", turn)
		}
	}
	c := aim(scene.Camera{Tilt: 40}, box{0, 0, 100, 100})
	if origin := c.project(0, 0, 0); c.project(1, 0, 0).x <= origin.x || c.project(0, 1, 0).y >= origin.y || c.project(0, 0, 1).y >= origin.y {
		t.Error("seen from the front, u must run right, v away, and heights up")
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		scale scale
		most  int
		want  []string
	}{
		{linear(snapshot.Axis{Low: -1, High: 1}), 3, []string{"−1", "0", "1"}},
		{linear(snapshot.Axis{High: 20000}), 4, []string{"0", "5k", "10k", "15k", "20k"}},
		{linear(snapshot.Axis{Low: 1958.2, High: 2024.7}), 3, []string{"1960", "1980", "2000", "2020"}},
		{linear(snapshot.Axis{Low: 0.1, High: 0.3}), 2, []string{"0.1", "0.2", "0.3"}},
		{logarithmic(snapshot.Axis{Low: 1e-5, High: 0.1}), 4, []string{"1e−5", "0.0001", "0.001", "0.01", "0.1"}},
		{logarithmic(snapshot.Axis{Low: 0.002, High: 0.02}), 4, []string{"0.002", "0.005", "0.01", "0.02"}},
	} {
		var got []string
		for _, tick := range c.scale.ticks(c.most) {
			got = append(got, tick.label)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+v: ticks %v, want %v", c.scale, got, c.want)
		}
	}
}

func TestScalesHoldAnyCurve(t *testing.T) {
	inf := float32(math.Inf(1))
	for _, values := range [][]float32{nil, {0}, {5, 5}, {0, 1e-30, 1}, {inf, 3}, {1e38, 1}, {-2, 7}} {
		for _, name := range []string{snapshot.Error, snapshot.Fields, snapshot.Weights} {
			s := valueScale(name, []curve{{Series: &snapshot.Series{Name: name, X: values, Y: values}}}, snapshot.Axis{High: 1})
			if ticks := s.ticks(5); !(s.Low < s.High) || len(ticks) < 1 || len(ticks) > 12 {
				t.Errorf("%s of %v: scale %+v with ticks %v", name, values, s, ticks)
			}
			for _, v := range values {
				if v < 1e6 && s.of(v) > 1 {
					t.Errorf("%s: %g is above the scale %+v", name, v, s)
				}
			}
		}
	}
}

func TestADivergenceDoesNotFlattenTheOtherCurves(t *testing.T) {
	steady, wild := []float32{0.5, 1e-12, 0.25, 0.2}, []float32{1, 1e4, 1e8, 1e12}
	s := valueScale(snapshot.Error, []curve{
		{Series: &snapshot.Series{Name: snapshot.Error, X: steady, Y: steady}}, {Series: &snapshot.Series{Name: snapshot.Error, X: wild, Y: wild}},
	}, snapshot.Axis{High: 1})
	if share := s.of(0.2); share < 0.1 || share > 0.5 {
		t.Errorf("the steady curve ends at %g of the scale %+v", share, s)
	}
}

func TestCurvesFarApartAndTheirBandsLieInsideTheAxes(t *testing.T) {
	inside := func(s scale, value float64) bool { return s.share(value) > 0 && s.share(value) < 1 }
	x := []float32{3, 800, 1500}
	for _, name := range []string{snapshot.Volume, snapshot.Sweep} {
		curves := []curve{
			{Series: &snapshot.Series{Name: name, X: x, Y: []float32{9, 0.5, 0.2}, Spread: []float32{20, 0.1, 0.1}}},
			{Series: &snapshot.Series{Name: name, X: x, Y: []float32{3e-13, 2e-13, 1e-13}}},
		}
		if s := valueScale(name, curves, snapshot.Axis{High: 1}); !inside(s, 1e-13) || !inside(s, 29) {
			t.Errorf("%s: the scale is %+v", name, s)
		}
		if s := sweepScale(curves); !inside(s, 3) || !inside(s, 1500) {
			t.Errorf("the scale of fields is %+v", s)
		}
	}
}

func TestLocateReversesDrawing(t *testing.T) {
	r := &Renderer{snapshots: map[string]*snapshot.Snapshot{}}
	r.SetScene(scene.Scene{Look: scene.Look{Pixel: 1, Type: 11}, Panels: []scene.Panel{{Kind: scene.Map, Bounds: image.Rect(50, 20, 350, 400)}}})
	area := r.plotArea(r.scene.Panels[0])
	at := area.at(0.25, 0.9)
	if u, v := r.Locate(0, at.x, at.y); abs(u-0.25) > 1e-5 || abs(v-0.9) > 1e-5 || at.y > area.at(0, 0.5).y || abs(area.width()-area.height()) > 1 {
		t.Errorf("located (%g, %g) in %+v", u, v, area)
	}
}

func TestLatePanelsTakeTurnsAndUrgentOnesNeverWait(t *testing.T) {
	r := &Renderer{scene: scene.Scene{Panels: []scene.Panel{{Lane: "a"}, {Lane: "b"}, {Lane: "c"}, {Lane: "d"}}}}
	frame := func(deadline time.Time) (drawn string) {
		r.stale = []urgency{soon, soon, now, soon}
		behind := r.eachDue(deadline, func(p scene.Panel) { drawn += p.Lane })
		if behind != slices.Contains(r.stale, soon) {
			t.Errorf("behind is %v, with %v left", behind, r.stale)
		}
		return drawn
	}
	var past time.Time
	got := []string{frame(past), frame(past), frame(past), frame(time.Now().Add(time.Hour))}
	if want := []string{"ca", "cb", "cd", "cabd"}; !slices.Equal(got, want) {
		t.Errorf("the frames drew %v, not %v", got, want)
	}
}

func TestOnlyChangedPanelsAreStale(t *testing.T) {
	r := &Renderer{snapshots: map[string]*snapshot.Snapshot{}}
	s := scene.Scene{Panels: []scene.Panel{{Kind: scene.Surface, Lane: "a"}, {Kind: scene.Map, Lane: "a"}, {Kind: scene.Map, Lane: "b"}, {Kind: snapshot.Error}}}
	r.SetScene(s)
	expect := func(what string, want ...urgency) {
		t.Helper()
		if !slices.Equal(r.stale, want) {
			t.Errorf("after %s, stale is %v, want %v", what, r.stale, want)
		}
		clear(r.stale)
	}
	s.Camera.Turn = 10
	r.SetScene(s)
	expect("a turn", now, never, never, never)
	send := func(errors ...float32) {
		t.Helper()
		s := snapshot.Snapshot{Series: []snapshot.Series{{Name: snapshot.Error, X: errors, Y: errors}}}
		if err := r.SetSnapshot("b", s.Encode()); err != nil {
			t.Fatal(err)
		}
	}
	send(1)
	expect("lane b's snapshot", never, never, soon, soon)
	send(1)
	expect("another, with the same curve", never, never, soon, never)
	send(2)
	expect("one with another curve", never, never, soon, soon)
	if r.SetSnapshot("a", []byte{1, 2, 3}) == nil {
		t.Error("a broken snapshot was taken")
	}
}

func TestABandStandsInAsFarAsTheRunHasGot(t *testing.T) {
	series := func(y ...float32) []snapshot.Series {
		return []snapshot.Series{{Name: snapshot.Error, X: []float32{10, 20, 30}[:len(y)], Y: y}}
	}
	r := &Renderer{scene: scene.Scene{Lanes: []scene.Lane{{ID: "a"}}}, snapshots: map[string]*snapshot.Snapshot{
		scene.Target: {Total: 30}, "a": {Sample: 25, Series: series(1, 2)}, "a.band": {Series: series(5, 6, 7)}, "a.earlier": {Series: series(8, 9, 9)},
	}}
	got := r.curves(snapshot.Error)
	if len(got) != 2 || !got[0].earlier || len(got[0].X) != 3 || got[1].Y[0] != 5 || len(got[1].X) != 2 {
		t.Errorf("curves %+v", got)
	}
}
