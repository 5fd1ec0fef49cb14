package observe

import (
	"math"
	"slices"
	"strings"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem/world"
)

// tickSeconds is the time that one of a Motion's ticks stands for.
const tickSeconds = 1.0 / 60

// Wish is an episode that a visitor has asked for.
type Wish struct {
	// Number counts the wishes from 1, and chooses the start. With 0 there is none.
	Number int  `json:"number"`
	Race   bool `json:"race"`
	// Keys has the key that was held at each tick of a race so far: l, r, d, u, or a space for none.
	// Every lane is sent them all, so that the visitor fares alike in each.
	Keys string `json:"keys"`
}

// player is one body's way through an episode that is only shown. Nothing is learned from it.
type player struct {
	world.Episode
	path   [][]float64
	action int
	values []float64
	// phase is how much of the latest step has been shown. Past the last one it goes on growing.
	phase float64
}

func newPlayer(e world.Episode) *player {
	return &player{Episode: e, path: [][]float64{e.State}, action: noAction, phase: 1}
}

// advance lets a number of steps' time go by.
func (p *player) advance(w *world.World, steps float64, choose func() int) {
	for p.phase += steps; p.phase > 1 && !w.Over(p.Episode); p.phase-- {
		p.action = choose()
		w.Step(&p.Episode, p.action)
		p.path = append(p.path, p.State)
	}
}

// rested is the steps' time since its episode came to be over, or less than 0 before that.
func (p *player) rested(w *world.World) float64 {
	if !w.Over(p.Episode) {
		return -1
	}
	return p.phase - 1
}

// moment lies between the two latest states, so that slow steps look smooth.
func (p *player) moment(w *world.World) moment {
	m := moment{states: slices.Clone(p.path), action: p.action, values: p.values, steps: p.Steps, earned: p.Return}
	if n := len(p.path); n > 1 && p.phase < 1 {
		between := slices.Clone(p.path[n-2])
		for i, v := range w.State {
			change := p.State[i] - between[i]
			if v.Wraps {
				change = math.Remainder(change, 2*math.Pi)
			}
			between[i] += p.phase * change
		}
		m.states[n-1] = between
	} else if w.Over(p.Episode) {
		m.action = noAction
	}
	return m
}

// shownEpisode is what a world's picture shows while it is in motion.
type shownEpisode struct {
	// visitor is nil but in a race.
	agent, visitor *player
	// asked tells that a visitor began it, by a wish or by hand.
	asked bool
	// wish is the number of the latest wish, and keys counts those of its keys that have been played.
	wish, keys int
}

// Rest ends a world's motion, so that pictures are again of the run alone.
func (o *Observer) Rest() { o.playing = nil }

// play moves a world on. A run is far too fast to watch, so the picture shows its greedy policy at the world's own pace.
func (o *Observer) play(r *run.Run, m Motion) (*snapshot.Snapshot, Moved) {
	const pause = 0.8 // seconds between episodes
	w, s := o.problem.World, o.blank()
	l, own := looks[w.Name], r.Acting()
	if m.Afresh || o.playing == nil {
		o.playing = &shownEpisode{agent: newPlayer(own.Episode)}
		o.playing.agent.path = slices.Clone(own.Path)
	}
	p, ticks := o.playing, min(m.Ticks, int(1/tickSeconds))
	switch {
	case len(m.Grab) == 2:
		at := l.low + complex(m.Grab[0]*real(l.high-l.low), m.Grab[1]*imag(l.high-l.low))
		*p, ticks = shownEpisode{agent: newPlayer(w.Place(l.held(p.agent.State, at))), asked: true, wish: m.Wish.Number}, 0
		p.agent.values, _ = r.Model.Agent().Values(p.agent.State)
	case m.Wish.Number > 0 && m.Wish.Number != p.wish:
		*p = shownEpisode{agent: newPlayer(w.TrialStart(m.Wish.Number - 1)), asked: true, wish: m.Wish.Number}
		if p.agent.values, _ = r.Model.Agent().Values(p.agent.State); m.Wish.Race {
			p.visitor = newPlayer(p.agent.Episode)
		}
	case p.over(w) && p.agent.rested(w)*w.Tick > pause:
		*p = shownEpisode{agent: newPlayer(w.TrialStart(p.agent.Number + 1)), wish: p.wish}
	}
	p.advance(r, ticks, m.Wish.Keys)

	moved := Moved{Rests: m.Settle || p.over(w), Holds: p.asked}
	switch slow := o.experiment.View.Speed*w.Tick <= 2; {
	case p.visitor != nil:
		s.World = o.episode("race", p.agent.moment(w), new(p.visitor.moment(w)))
	case slow && !p.asked:
		p.agent = newPlayer(own.Episode)
		s.World = o.episode(episodeTitle(own.Episode.Number), present(r), nil)
	default:
		s.World = o.episode("its best play", p.agent.moment(w), nil)
	}
	handle := l.handle(p.agent.State) - l.low
	moved.Handle = []float32{narrow(real(handle) / real(l.high-l.low)), narrow(imag(handle) / imag(l.high-l.low))}
	if p.asked && p.over(w) {
		if moved.Returns = []float64{p.agent.Return}; p.visitor != nil {
			moved.Returns = append(moved.Returns, p.visitor.Return)
		}
	}
	return s, moved
}

func (p *shownEpisode) over(w *world.World) bool {
	return p.agent.rested(w) >= 0 && (p.visitor == nil || p.visitor.rested(w) >= 0)
}

// advance lets some ticks go by. While a visitor is in a race, its keys keep the time in their place.
func (p *shownEpisode) advance(r *run.Run, ticks int, keys string) {
	w, a := r.Problem().World, r.Model.Agent()
	l := looks[w.Name]
	greedy := func() int {
		// A learner that has diverged gives no values, and action 0.
		p.agent.values, _ = a.Values(p.agent.State)
		action, _ := a.Act(p.agent.State)
		return action
	}
	if p.visitor == nil || p.visitor.rested(w) >= 0 {
		p.agent.advance(w, float64(ticks)*tickSeconds/w.Tick, greedy)
		return
	}
	for ; p.keys < len(keys) && p.visitor.rested(w) < 0; p.keys++ {
		p.visitor.advance(w, tickSeconds/l.raceTick, func() int { return l.pressed(keys[:p.keys+1], p.visitor.action) })
		p.agent.advance(w, tickSeconds/l.raceTick, greedy)
		p.agent.phase = min(p.agent.phase, 1) // its pause begins when the race is over
	}
}

// pressed is the action that the latest key asks for. A tap that has come and gone since the last step counts.
// With no key, a motor rests, a cart is pushed to and fro, and a walker keeps on.
func (l look) pressed(keys string, before int) int {
	step := int(math.Ceil(l.raceTick / tickSeconds))
	if recent := strings.TrimRight(keys[max(0, len(keys)-step):], " "); recent != "" {
		if action := strings.IndexByte(l.keys, recent[len(recent)-1]); action >= 0 {
			return action
		}
	}
	if len(l.keys) == 2 {
		return 1 - max(before, 0)
	}
	if rest := strings.IndexByte(l.keys, ' '); rest >= 0 {
		return rest
	}
	return max(before, 0)
}
