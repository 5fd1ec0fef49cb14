package observe_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem/world"
	"fieldlab/internal/report/observe"
)

// playOut moves on until the episode is over.
func playOut(t *testing.T, o *observe.Observer, r *run.Run, m observe.Motion) []float64 {
	t.Helper()
	for range 5000 {
		if _, moved := o.Move(r, m); moved.Rests {
			return moved.Returns
		}
	}
	t.Fatal("the episode never ends")
	return nil
}

func TestPlayingInAWorldChangesNeitherTheRunNorItsPicture(t *testing.T) {
	for _, w := range world.All {
		text := "a=split&samples=100000&fn=" + w.Name
		o, r := watch(t, text, 0)
		for sample := 40; sample <= 200; sample += 40 {
			r.Advance(sample, time.Hour)
			o.Move(r, observe.Motion{Ticks: 30})
			o.Move(r, observe.Motion{Grab: []float64{float64(sample) / 200, 0.7}})
			o.Move(r, observe.Motion{Ticks: 5, Wish: observe.Wish{Number: sample, Race: true, Keys: strings.Repeat("l ru", 20)}})
			o.Run(r, observe.Rough)
			if _, _, err := o.Narrate(r); err != nil {
				t.Fatal(err)
			}
		}
		o.Rest()
		fresh, plain := watch(t, text, 200)
		sent := o.Run(r, observe.Rough).Encode()
		if !bytes.Equal(sent, fresh.Run(plain, observe.Rough).Encode()) {
			t.Errorf("%s has another picture after it was played with", w.Name)
		}
		if s, err := snapshot.Decode(sent); err != nil || len(s.World.Shapes) == 0 || len(s.World.Actions) != len(w.Actions) || !bytes.Equal(s.Encode(), sent) {
			t.Errorf("%s's picture does not survive its trip: %v", w.Name, err)
		}
	}
}

func TestTheMapIsASliceThroughThePresentState(t *testing.T) {
	const side = 21
	o, r := watch(t, "fn=pole&a=linear&a.method=plan&a.nodes=7", 230)
	s, a := o.Run(r, side), r.Model.Agent()
	state := slices.Clone(r.Acting().Episode.State)
	path := s.World.Path[0].Pairs
	if s.Across.Name != "angle" || math.Abs(s.Up.Low+float64(path[len(path)-1])*(s.Up.High-s.Up.Low)-state[3]) > 1e-5 {
		t.Errorf("the path on the map of %s and %s does not end at %v", s.Across.Name, s.Up.Name, state)
	}
	for _, place := range [][2]int{{6, 9}, {14, 11}} {
		state[2], state[3] = world.PoleLean*float64(place[0]-10)/10, 2*float64(place[1]-10)/10
		values, _ := a.Values(state)
		action, _ := a.Act(state)
		height, chosen := s.Heights[place[1]*side+place[0]], s.Policy[6*(place[1]*snapshot.PolicySide+place[0])]
		if math.Abs(float64(height)-values[action]) > 1e-3 || int(chosen) != action {
			t.Errorf("at %v the map has %g and action %g, and the agent %v", state, height, chosen, values)
		}
	}
}

func TestAHeldBodyIsUnderThePointer(t *testing.T) {
	// The car keeps to its road, and the pole to its cart, so only their places across count.
	for name, grab := range map[string][]float64{"car": {0.7}, "pole": {0.7}, "pendulum": {0.74, 0.82}, "acrobot": {0.8, 0.4}, "puddle": {0.2, 0.6}} {
		o, r := watch(t, "a=linear&fn="+name, 10)
		_, held := o.Move(r, observe.Motion{Ticks: 9, Grab: append(slices.Clip(grab), 0.5)[:2]})
		_, dropped := o.Move(r, observe.Motion{Ticks: 20})
		for i, want := range grab {
			if math.Abs(float64(held.Handle[i])-want) > 0.005 || slices.Equal(held.Handle, dropped.Handle) {
				t.Errorf("%s, held at %v, is at %v, and then at %v", name, grab, held.Handle, dropped.Handle)
			}
		}
	}
}

func TestARaceIsTheSameInEveryLaneHoweverItsKeysArrive(t *testing.T) {
	// Rocking to and fro reaches the flag, and holding one key does not.
	rocking := strings.Repeat("r", 60) + strings.Repeat("l", 120) + strings.Repeat("r", 500)
	var yours []float64
	for _, lane := range []struct {
		learner string
		batch   int
	}{{"linear", 1}, {"split", 17}} {
		o, r := watch(t, "fn=car&a="+lane.learner, 100)
		wish := observe.Wish{Number: 3, Race: true}
		waiting, _ := o.Move(r, observe.Motion{Ticks: 60, Wish: wish})
		if scores := waiting.World.Scores; scores[0].Value != 0 || scores[1].Value != 0 {
			t.Errorf("before any key the race stands at %v", scores)
		}
		for n := 0; n < len(rocking); n += lane.batch {
			wish.Keys = rocking[:n]
			if _, moved := o.Move(r, observe.Motion{Wish: wish}); moved.Rests {
				break
			}
		}
		returns := playOut(t, o, r, observe.Motion{Ticks: 12, Wish: wish})
		w := world.Named("car")
		alone := w.TrialStart(2)
		for !w.Over(alone) {
			action, _ := r.Model.Agent().Act(alone.State)
			w.Step(&alone, action)
		}
		if yours = append(yours, returns[1]); returns[0] != alone.Return {
			t.Errorf("%s gets %g in a race, and %g alone", lane.learner, returns[0], alone.Return)
		}
		if stuck := playOut(t, o, r, observe.Motion{Ticks: 12, Wish: observe.Wish{Number: 4, Race: true, Keys: strings.Repeat("r", 700)}}); stuck[1] != -200 {
			t.Errorf("holding one key gets %g", stuck[1])
		}
	}
	if yours[0] != yours[1] || yours[0] == -200 {
		t.Errorf("rocking gets %v", yours)
	}
}

func TestSlowMotionTellsTheStepThatFollows(t *testing.T) {
	for method, want := range map[string]string{"values": "is now known", "plan": "change of velocity"} {
		o, r := watch(t, "fn=car&a=lwpr&a.method="+method, 150)
		_, scenes, err := o.Narrate(r)
		if err != nil || len(scenes) != 4 {
			t.Fatalf("%s has %d scenes: %v", method, len(scenes), err)
		}
		r.Advance(151, time.Hour)
		told, _ := snapshot.Decode(scenes[3].Snapshot)
		taken := world.Named("car").Actions[r.Acting().Action]
		if !slices.Equal(told.World.Path[0].Pairs, o.Run(r, observe.Rough).World.Path[0].Pairs) || !strings.Contains(scenes[1].Caption, taken) {
			t.Errorf("with %s it goes %s, and not as told: %s", method, taken, scenes[1].Caption)
		}
		if !strings.Contains(scenes[3].Caption, want) || len(told.Ellipses) == 0 {
			t.Errorf("with %s the update has %d fields, and says: %s", method, len(told.Ellipses), scenes[3].Caption)
		}
	}
}
