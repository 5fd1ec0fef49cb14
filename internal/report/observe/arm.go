package observe

import (
	"math"
	"slices"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/lab/view"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/arm"
)

// shownArm is an arm that a run's model steers for show. Nothing is learned from it.
type shownArm struct {
	arm.Controller
	goal  arm.Point
	trail []arm.Point
	tick  int
	// there tells whether the controller had nothing to do at the last tick.
	there bool
}

// tickAt is how far a route has come at a sample. At the arm's usual speed, that is about a tick to a frame.
func tickAt(r *run.Run) int {
	const samplesPerTick = 8
	return max(0, r.Seen()-1) / samplesPerTick
}

// step takes the controller's step for a tick.
func (o *Observer) step(p *shownArm, r *run.Run, route arm.Route, tick int) {
	body, _ := r.Problem().Arm()
	p.tick, p.goal = tick, body.Goal(route, tick)
	there, err := p.Approach(body, p.goal, source.Kinematics(r.Model), !o.experiment.View.Eyes)
	p.there = there || err != nil // a learner with no gradient cannot move
	longest := arm.Leg + arm.Leg/2
	if route.Traces() {
		longest = arm.Lap
	}
	p.trail = append(p.trail[max(0, len(p.trail)+1-longest):], body.Hand(p.Pose))
}

// still is the arm as a function of the run's sample alone: it sets out
// from rest a while earlier, and is steered all the way by the present model.
func (o *Observer) still(r *run.Run) *shownArm {
	body, _ := r.Problem().Arm()
	p, route, now := &shownArm{Controller: arm.Controller{Pose: body.Rest()}}, o.experiment.View.Route, tickAt(r)
	from := max(0, now-now%arm.Leg-arm.Leg)
	switch {
	case route.Traces():
		from = now - arm.Lap - arm.Leg
	case route.Name == "":
		from = now - arm.MostSteps
	}
	for tick := from; tick <= now && (route.Name != "" || !p.there); tick++ {
		o.step(p, r, route, tick)
	}
	p.tick = now
	return p
}

// moveArm moves the arm on by the clock on the wall.
func (o *Observer) moveArm(r *run.Run, m Motion) (*snapshot.Snapshot, Moved) {
	if m.Afresh || o.moving == nil {
		o.moving, o.shown = o.shown, nil
	}
	if o.moving == nil {
		o.moving = o.still(r)
	}
	p, route, s, rests := o.moving, o.experiment.View.Route, o.blank(), false
	if len(m.Grab) == 2 {
		across, up := o.frame()
		route = arm.Route{Fixed: arm.Point{X: math.Round(1000*across.At(m.Grab[0])) / 1000, Y: math.Round(1000*up.At(m.Grab[1])) / 1000}}
	}
	if m.Settle {
		rests = p.glide(o.still(r), m.Ticks)
	}
	for i := 0; i < min(m.Ticks, arm.Leg) && !m.Settle; i++ {
		o.step(p, r, route, p.tick+1)
		rests = p.there && !route.Traces()
	}
	s.Arm = o.picture(p, r, route)
	// A goal of the user's keeps the pose that reached it.
	return s, Moved{Aim: view.Aim(route), Handle: s.Arm.Goal[:], Rests: rests, Holds: route.Name == ""}
}

// glide moves the joints towards another arm's, and reports whether they are there.
func (p *shownArm) glide(to *shownArm, ticks int) bool {
	left, gap := math.Pow(0.75, float64(ticks)), 0.0
	for i, want := range to.Pose {
		p.Pose[i] = want + left*(p.Pose[i]-want)
		gap = max(gap, math.Abs(p.Pose[i]-want))
	}
	p.Controller = arm.Controller{Pose: p.Pose}
	p.goal, p.trail, p.tick = to.goal, to.trail, to.tick
	return gap < 0.005
}

// frame holds all that the arm can reach, before and after it gets its tool.
func (o *Observer) frame() (across, up problem.Axis) {
	const margin = 0.05
	last, _ := o.problem.After(o.experiment.Samples()).Arm()
	far := 1 + last.Tool + margin
	behind := far - 1/float64(last.Links) // the first link never points backwards
	return problem.Axis{Name: "x", Low: -behind, High: far}, problem.Axis{Name: "y", Low: -far, High: far}
}

func (o *Observer) picture(p *shownArm, r *run.Run, route arm.Route) snapshot.Arm {
	body, _ := r.Problem().Arm()
	across, up := o.frame()
	pairs := func(points ...arm.Point) (all []float32) {
		for _, q := range points {
			all = append(all, narrow(across.Share(q.X)), narrow(up.Share(q.Y)))
		}
		return all
	}
	joints, tip := arm.Arm{Links: body.Links}.Joints(p.Pose), body.Hand(p.Pose)
	if body.Tool > 0 {
		joints = append(joints, tip)
	}
	miss := p.goal.Minus(tip).Length()
	a := snapshot.Arm{
		Across: snapshot.Axis(across), Up: snapshot.Axis(up), Joints: pairs(joints...), HasTool: body.Tool > 0,
		Goal: [2]float32(pairs(p.goal)), Predicted: [2]float32(pairs(source.Kinematics(r.Model).Hand(p.Pose))), Trail: pairs(p.trail...),
		Miss: narrow(miss), Touches: miss < arm.Touch, Blind: !o.experiment.View.Eyes,
	}
	for tick := 0; tick <= arm.Lap && route.Traces(); tick += 4 {
		a.Route = slices.Concat(a.Route, pairs(body.Goal(route, tick)))
	}
	return a
}
