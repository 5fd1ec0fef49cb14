package observe

import (
	"iter"
	"math"
	"slices"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem"
	"fieldlab/sim/learner"
)

// shapes turns a learner's fields into figures on the slice.
type shapes struct {
	*Observer
	model *model.Predictor
	// inner is the slice in the learner's units.
	inner problem.Slice
}

func (o *Observer) shapes(m *model.Predictor) shapes {
	inner := problem.Slice{Origin: slices.Clone(m.In(o.slice.Origin)), U: slices.Clone(o.slice.U), V: slices.Clone(o.slice.V)}
	for i, column := range m.Inputs {
		inner.U[i] /= column.Scale
		inner.V[i] /= column.Scale
	}
	return shapes{o, m, inner}
}

// addAll adds the fields that a lane shows, the fitter more strongly.
func (sh shapes) addAll(s *snapshot.Snapshot, lane *experiment.Lane) {
	fields := sh.model.Learner.Fields()
	if lane.Drawn != nil {
		fields = lane.Drawn(sh.model.Learner)
	}
	sh.addFields(s, fields, lane.Drawn != nil || lane.Kind.Readable)
}

// addFields adds some fields. Those of one tree, or a few boxes, need no ellipses: their outlines say it all.
func (sh shapes) addFields(s *snapshot.Snapshot, fields iter.Seq[*learner.Field], outlined bool) {
	const faintest, mostLines = 0.25, 600
	fittest := math.SmallestNonzeroFloat64
	for f := range fields {
		fittest = max(fittest, f.Fitness)
	}
	s.Ellipses = make([]snapshot.Ellipse, 0, sh.model.Learner.Summary().Fields)
	for f := range fields {
		weight := faintest + (1-faintest)*math.Sqrt(f.Fitness/fittest)
		if !sh.flat() || len(s.Paths) < mostLines {
			sh.add(s, f, weight)
		}
		if sh.experiment.View.Cube {
			s.Cube.Solids = append(s.Cube.Solids, sh.solid(f, weight))
		}
	}
	if outlined {
		s.Ellipses = nil
	}
}

// add adds one field: with one input its local model, and otherwise its ellipse
// and its borders. A field that lies well off the slice is left out.
func (sh shapes) add(s *snapshot.Snapshot, f *learner.Field, weight float64) {
	if sh.flat() {
		s.Paths = append(s.Paths, snapshot.Path{Pairs: sh.localLine(f), Weight: float32(weight)})
		return
	}
	e, near := sh.ellipse(f)
	if len(f.Borders) > 0 {
		outline := sh.outline(f)
		if len(outline) == 0 {
			return
		}
		s.Paths = append(s.Paths, snapshot.Path{Pairs: outline, Weight: float32(weight), Value: sh.value(f)})
	}
	// On the ground of classes, a cell's outline says it all.
	if near && (len(f.Borders) == 0 || sh.problem.Classes == nil) {
		e.Weight, e.Value = e.Weight*float32(weight), sh.value(f)
		s.Ellipses = append(s.Ellipses, e)
	}
}

// ellipse cuts a field's ellipsoid through its centre, parallel to the slice,
// and lays the cut where the field comes nearest to the slice. The farther off
// that is, the fainter.
func (sh shapes) ellipse(f *learner.Field) (snapshot.Ellipse, bool) {
	// With d = origin − centre, the squared distance of (u, v) from the centre
	// is uu·u² + 2·uv·u·v + vv·v² + 2·du·u + 2·dv·v + dd.
	var uu, uv, vv, du, dv, dd float64
	n := len(f.Centre)
	for i := range n {
		var mu, mv, md float64
		for j, m := range f.Metric[i*n : (i+1)*n] {
			mu, mv, md = mu+m*sh.inner.U[j], mv+m*sh.inner.V[j], md+m*(sh.inner.Origin[j]-f.Centre[j])
		}
		d := sh.inner.Origin[i] - f.Centre[i]
		uu, uv, vv = uu+sh.inner.U[i]*mu, uv+sh.inner.U[i]*mv, vv+sh.inner.V[i]*mv
		du, dv, dd = du+d*mu, dv+d*mv, dd+d*md
	}
	u, v := sh.inner.Project(f.Centre)
	off := 0.0
	if det := uu*vv - uv*uv; n > 2 && det > 1e-12*uu*vv {
		u, v = (uv*dv-vv*du)/det, (uv*du-uu*dv)/det
		off = max(0, dd+du*u+dv*v)
	}
	const farthest, longest = 9, 1e4
	mean, spread := (uu+vv)/2, math.Sqrt((uu-vv)*(uu-vv)/4+uv*uv)
	radius := func(eigenvalue float64) float32 { return narrow(1 / math.Sqrt(max(eigenvalue, 1/(longest*longest)))) }
	return snapshot.Ellipse{
		U: narrow(u), V: narrow(v), A: radius(mean - spread), B: radius(mean + spread),
		Angle: narrow(math.Atan2(-2*uv, vv-uu) / 2), Weight: narrow(1 / (1 + off/2)),
	}, off < farthest
}

// outline is the closed polygon in which a cell meets the slice, if it does.
func (sh shapes) outline(f *learner.Field) []float32 {
	type corner struct{ u, v float64 }
	corners, kept := []corner{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, []corner(nil)
	for border := range slices.Chunk(f.Borders, len(f.Centre)+1) {
		a, b, c := sh.restrict(border)
		kept = kept[:0]
		for i, p := range corners {
			q := corners[(i+1)%len(corners)]
			beyondP, beyondQ := a*p.u+b*p.v-c, a*q.u+b*q.v-c
			if beyondP <= 0 {
				kept = append(kept, p)
			}
			if (beyondP <= 0) != (beyondQ <= 0) {
				share := beyondP / (beyondP - beyondQ)
				kept = append(kept, corner{p.u + share*(q.u-p.u), p.v + share*(q.v-p.v)})
			}
		}
		if corners, kept = kept, corners; len(corners) == 0 {
			return nil
		}
	}
	pairs := make([]float32, 0, 2*len(corners)+2)
	for _, p := range append(corners, corners[0]) {
		pairs = append(pairs, narrow(p.u), narrow(p.v))
	}
	return pairs
}

// restrict turns a cell's border into a·u + b·v ≤ c.
func (sh shapes) restrict(border []float64) (a, b, c float64) {
	n := len(border) - 1
	c = border[n]
	for i, normal := range border[:n] {
		a, b, c = a+normal*sh.inner.U[i], b+normal*sh.inner.V[i], c-normal*sh.inner.Origin[i]
	}
	return a, b, c
}

// localLine traces a field's own model over the interval in which it applies.
func (sh shapes) localLine(f *learner.Field) []float32 {
	centre, _ := sh.inner.Project(f.Centre)
	radius := 1 / (math.Sqrt(f.Metric[0]) * sh.inner.U[0])
	from, to := max(0, centre-radius), min(1, centre+radius)
	if len(f.Borders) > 0 {
		from, to = 0, 1
		for border := range slices.Chunk(f.Borders, 2) {
			if a, _, c := sh.restrict(border); a > 0 {
				to = min(to, c/a)
			} else if a < 0 {
				from = max(from, c/a)
			}
		}
	}
	steps := 1
	if len(f.Weights) > 2 {
		steps = 24
	}
	var pairs []float32
	for i := 0; i <= steps && from < to; i++ {
		u := from + (to-from)*float64(i)/float64(steps)
		if h, alive := sh.height(f, u, 0); alive {
			pairs = append(pairs, narrow(u), h)
		}
	}
	return pairs
}

// height is one field's own prediction at a place.
func (sh shapes) height(f *learner.Field, u, v float64) (float32, bool) {
	y, alive := sh.model.Learner.PredictField(f.ID, sh.inner.Place(sh.x, u, v))
	return narrow(sh.model.Output.Out(y)), alive
}

// patch samples a field's own model over its ellipse, within the domain.
func (sh shapes) patch(f *learner.Field) (patch []snapshot.Point) {
	const rings, smallest = 4, 0.04
	e, _ := sh.ellipse(f)
	sin, cos := math.Sincos(float64(e.Angle))
	for ring := range rings + 1 {
		for spoke := range snapshot.PatchSpokes {
			across, along := math.Sincos(2 * math.Pi * float64(spoke) / snapshot.PatchSpokes)
			along *= min(max(float64(e.A), smallest), 1.5) * float64(ring) / rings
			across *= min(max(float64(e.B), smallest), 1.5) * float64(ring) / rings
			du, dv := along*cos-across*sin, along*sin+across*cos
			u, v := min(max(float64(e.U), 0), 1), min(max(float64(e.V), 0), 1)
			share := min(1, room(u, du), room(v, dv))
			u, v = u+share*du, v+share*dv
			h, _ := sh.height(f, u, v)
			patch = append(patch, snapshot.Point{U: narrow(u), V: narrow(v), Height: h})
		}
	}
	return patch
}

// room is how many steps fit before a place leaves [0,1].
func room(place, step float64) float64 {
	switch {
	case step > 0:
		return (1 - place) / step
	case step < 0:
		return -place / step
	}
	return math.Inf(1)
}
