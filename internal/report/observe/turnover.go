package observe

import (
	"maps"
	"math"
	"slices"

	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
)

const (
	// followable is the most samples a second at which an eye can follow births and deaths.
	followable = 100
	// lingering is the seconds for which each is shown.
	lingering = 0.8
)

// turnoverLog finds births and deaths by comparing each picture of a run with the last.
type turnoverLog struct {
	// sample is that of the last picture, and alive its fields by their IDs, with no Weight if off the slice.
	sample int
	alive  map[int]snapshot.Ellipse
	events []event
	// following tells whether the run came to that sample slowly, and not by a jump.
	following bool
}

type event struct {
	snapshot.Ellipse
	sample int
	born   bool
}

// turnover tells what has just happened, if the run plays slowly or has been stepped by one sample.
func (o *Observer) turnover(r *run.Run, side int) (turnover snapshot.Turnover) {
	linger := 1
	if speed := o.experiment.View.Speed; speed <= followable {
		linger = int(math.Ceil(lingering * speed))
	}
	d := &o.turnoverLog
	// A fast run is counted only when it stands still, ready for a step.
	if o.experiment.View.Speed > followable && side != Fine && r.Seen() != d.sample+1 {
		*d = turnoverLog{}
		return turnover
	}
	if r.Seen() != d.sample || d.alive == nil {
		d.compare(r.Seen(), linger, o.liveFields(o.predictor(r)))
	}
	if !d.following || r.Reached(o.experiment.Samples()) {
		return turnover
	}
	if x, y, err := r.Source.Peek(r.Model); err == nil {
		u, v := o.slice.Project(x)
		turnover.Sample = []snapshot.Point{{U: narrow(u), V: narrow(v), Height: narrow(y[o.output])}}
	}
	for _, e := range d.events {
		if e.Weight *= 1 - float32(r.Seen()-e.sample)/float32(linger); e.born {
			turnover.Born = append(turnover.Born, e.Ellipse)
		} else {
			turnover.Died = append(turnover.Died, e.Ellipse)
		}
	}
	return turnover
}

func (o *Observer) liveFields(m *model.Predictor) map[int]snapshot.Ellipse {
	alive := make(map[int]snapshot.Ellipse, len(o.turnoverLog.alive))
	if o.flat() {
		return alive
	}
	sh := o.shapes(m)
	for f := range m.Learner.Fields() {
		e, near := sh.ellipse(f)
		if !near {
			e.Weight = 0
		}
		alive[f.ID] = e
	}
	return alive
}

func (d *turnoverLog) compare(sample, linger int, alive map[int]snapshot.Ellipse) {
	d.following = d.alive != nil && d.sample < sample && sample <= d.sample+max(1, 2*linger-1)
	d.events = slices.DeleteFunc(d.events, func(e event) bool { return !d.following || sample-e.sample >= linger })
	note := func(these, notIn map[int]snapshot.Ellipse, born bool) {
		for _, id := range slices.Sorted(maps.Keys(these)) {
			if _, both := notIn[id]; !both && these[id].Weight > 0 {
				d.events = append(d.events, event{these[id], sample, born})
			}
		}
	}
	if d.following {
		note(alive, d.alive, true)
		note(d.alive, alive, false)
	}
	d.sample, d.alive = sample, alive
}
