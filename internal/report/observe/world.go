package observe

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/picture/ticks"
	"fieldlab/internal/problem/world"
	"fieldlab/sim/agent"
	"fieldlab/sim/learner"
)

// moment is a point of an episode, as a picture shows it.
type moment struct {
	// states lead up to the present one.
	states [][]float64
	// action is being taken, among actions with these values.
	action int
	values []float64
	steps  int
	earned float64
}

func (m moment) state() []float64 { return m.states[len(m.states)-1] }

// present is the moment at which a run's own episode stands.
func present(r *run.Run) moment {
	a := r.Acting()
	m := moment{states: a.Path, action: noAction, steps: a.Episode.Steps, earned: a.Episode.Return}
	m.values, _ = r.Model.Agent().Values(m.state()) // none, if a learner has diverged
	if step, _, err := a.Next(r.Model); err == nil && !r.Problem().World.Over(a.Episode) {
		m.action = step.Action
	}
	return m
}

func episodeTitle(number int) string { return "episode " + words.Exact(float64(number+1)) }

// DrawWorld draws a world with its body at a state, and nothing else.
func DrawWorld(w *world.World, state []float64) snapshot.World {
	return drawWorld(w, moment{states: [][]float64{state}, action: noAction}, nil)
}

// drawWorld draws a moment of an agent's, behind a visitor's if there is one.
func drawWorld(w *world.World, m moment, visitor *moment) snapshot.World {
	l, d := looks[w.Name], drawing{body: snapshot.Body, joint: snapshot.Joint}
	l.scenery(&d)
	picture := snapshot.World{
		Across: snapshot.Axis{Low: real(l.low), High: real(l.high)}, Up: snapshot.Axis{Low: imag(l.low), High: imag(l.high)},
		Scores: []snapshot.Score{{Name: "return", Value: narrow(m.earned)}, {Name: "step", Value: float32(m.steps)}},
	}
	if l.body(&d, m.states, m.action); visitor != nil {
		d.body, d.joint = snapshot.Steel, snapshot.Ink
		l.body(&d, visitor.states, visitor.action)
		picture.Scores = []snapshot.Score{{Name: "agent", Value: narrow(m.earned)}, {Name: "you", Value: narrow(visitor.earned)}}
	}
	picture.Shapes = d.shapes
	for i, name := range w.Actions {
		picture.Actions = append(picture.Actions, snapshot.Action{Name: name, Symbol: l.symbols[i], Chosen: i == m.action})
		if i < len(m.values) {
			picture.Actions[i].Value = narrow(m.values[i])
		}
	}
	return picture
}

// episode is a moment as a drawing, and as a path on the map.
func (o *Observer) episode(title string, m moment, visitor *moment) snapshot.World {
	const longest = 200
	w := o.problem.World
	picture := drawWorld(w, m, visitor)
	picture.Title = title
	var before []float64
	for _, state := range m.states[max(0, len(m.states)-1-longest):] {
		if before == nil || o.wraps(before, state) {
			picture.Path = append(picture.Path, snapshot.Path{})
		}
		u, v := o.slice.Project(state)
		piece := &picture.Path[len(picture.Path)-1]
		piece.Pairs, before = append(piece.Pairs, narrow(u), narrow(v)), state
	}
	return picture
}

// wraps reports whether a step leaves the map at one edge, and comes back at the other.
func (o *Observer) wraps(from, to []float64) bool {
	for i, v := range o.problem.World.State {
		if v.Wraps && o.whole.U[i]+o.whole.V[i] != 0 && math.Abs(to[i]-from[i]) > math.Pi {
			return true
		}
	}
	return false
}

// ValueRange is the axis on which the values of all of an experiment's lanes are shown. It runs from 0 to
// the discounted sum of poor rewards, or to twice the solved return if that is nearer.
func ValueRange(e *experiment.Experiment) snapshot.Axis {
	w, discount := e.Problem.World, 0.0
	for _, lane := range e.Lanes {
		discount = max(discount, lane.Agent.Discount)
	}
	size := math.Abs(w.Reward) / (1 - discount)
	if w.Shaped {
		size *= 2
	}
	far := math.Copysign(ticks.RoundUp(0.95*min(size, 2*math.Abs(w.Solved))), w.Reward)
	return snapshot.Axis{Name: e.Problem.Outputs[0].Name, Low: min(far, 0), High: max(far, 0)}
}

// Follow moves the slice through the present state of a world: that of the episode in motion, or else the run's.
func (o *Observer) Follow(r *run.Run) {
	if o.playing != nil {
		o.slice = o.experiment.View.Slice().Through(o.playing.agent.State)
	} else if a := r.Acting(); a != nil {
		o.slice = o.experiment.View.Slice().Through(a.Episode.State)
	}
}

// world is Run for a run that acts.
func (o *Observer) world(r *run.Run, side int) *snapshot.Snapshot {
	o.Follow(r)
	s := o.blank()
	s.Sample, s.World = r.Seen(), o.episode(episodeTitle(r.Acting().Episode.Number), present(r), nil)
	if o.experiment.View.Mapped() {
		s.Side = side
		o.surveyWorld(s, r, cmp.Or(o.experiment.Lane(r.Lane.ID), r.Lane))
	}
	s.Series = Curves(o.experiment, r.Lane, []run.Outcome{{Curve: r.Curve}})
	if !slices.ContainsFunc(s.Series, func(c snapshot.Series) bool { return c.Name == snapshot.Return }) { // the solved line is there before any test
		s.Series = append(s.Series, snapshot.Series{Name: snapshot.Return, Optimum: []float32{narrow(o.problem.World.Solved)}})
	}
	return s
}

// surveyWorld adds each place's value and chosen action, and one action's fields.
func (o *Observer) surveyWorld(s *snapshot.Snapshot, r *run.Run, lane *experiment.Lane) {
	a := r.Model.Agent()
	values := make([][]float64, 0, s.Side*s.Side)
	o.eachPlace(s.Side, func(x []float64) {
		here, err := a.Values(x)
		if err != nil {
			here = make([]float64, a.Task().Actions)
		}
		best, confidence := slices.Max(here), float32(0)
		if p, err := a.Learners(slices.Index(here, best))[0].Predict(a.Inputs(x)); err != nil || !p.Covered {
			confidence = float32(math.Inf(1))
		}
		values, s.Heights, s.Confidence = append(values, here), append(s.Heights, narrow(best)), append(s.Confidence, confidence)
	})
	s.Policy, s.Tint = policy(values, s.Side), o.tintScale()
	o.shapes(r.Shown()).addFields(s, o.shownFields(r, lane), lane.Drawn != nil)
}

// shownFields are those of one learner of the agent. All of them together would hide each other.
func (o *Observer) shownFields(r *run.Run, lane *experiment.Lane) iter.Seq[*learner.Field] {
	index := 0
	if lane.Agent.Method == agent.Plan {
		index = looks[o.problem.World.Name].modelled
	}
	return r.Model.FieldsOf(o.experiment.View.Action, index, lane.Drawn)
}

// policy finds the best action on a finer grid, by bilinear interpolation of the values on a grid of some side.
// It is −1 where several are the best.
func policy(values [][]float64, side int) []float32 {
	const fine = snapshot.PolicySide
	chosen := make([]float32, fine*fine)
	for cell := range chosen {
		x, y := float64(cell%fine*(side-1))/(fine-1), float64(cell/fine*(side-1))/(fine-1)
		i, j := min(int(x), side-2), min(int(y), side-2)
		x, y = x-float64(i), y-float64(j)
		below, above := values[j*side+i:], values[(j+1)*side+i:]
		most := math.Inf(-1)
		for action := range below[0] {
			value := (1-y)*((1-x)*below[0][action]+x*below[1][action]) + y*((1-x)*above[0][action]+x*above[1][action])
			if value > most {
				most, chosen[cell] = value, float32(action)
			} else if value == most {
				chosen[cell] = -1
			}
		}
	}
	return chosen
}
