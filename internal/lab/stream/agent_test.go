package stream

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/problem/world"
	"fieldlab/sim/agent"
	"fieldlab/sim/learner"
)

func choose(s *Stream, line string) (c Choice) {
	if err := json.Unmarshal(must(s.Line([]byte(line))), &c); err != nil {
		panic(err)
	}
	return c
}

// policy plays a stream's agent by lines.
func policy(s *Stream) world.Policy {
	return func(state []float64) (int, error) {
		return choose(s, fmt.Sprintf(`{"x": %s}`, must(json.Marshal(state)))).Action, nil
	}
}

// drive trains a stream's agent by lines.
func drive(s *Stream, w *world.World, e *world.Episode, steps int) {
	for range steps {
		step := agent.Transition{State: e.State}
		step.Action = choose(s, fmt.Sprintf(`{"x": %s, "explore": true}`, must(json.Marshal(e.State)))).Action
		step.Reward = w.Step(e, step.Action)
		step.Next, step.End = e.State, e.Ended
		if choose(s, string(must(json.Marshal(step)))); w.Over(*e) {
			*e = w.Begin(e.Seed, e.Number+1)
		}
	}
}

func TestANewAgentLearnsAWorldThatItKnowsNothingOf(t *testing.T) {
	car := world.Named("car")
	s, e := open(AgentExample+"&a.nodes=41"), car.Begin(1, 0)
	drive(s, car, &e, 1234)
	s = Open(must(saved.Decode(must(s.Save(false)))))
	drive(s, car, &e, 2000)
	got := must(car.Score(policy(s)))
	if got < -120 {
		t.Errorf("its return is %v", got)
	}
	// It can then be tested in the built-in world.
	done := must(must(task.New(link.Parse("fn=car&samples=3234"), task.Inputs{Model: s.Model})).Do(context.Background(), nil))
	if reported := *done.Report.Results[0].Return; reported != got {
		t.Errorf("a run reports %v, and by lines it gets %v", reported, got)
	}
}

func TestAStreamTrainsAsARunDoes(t *testing.T) {
	for _, method := range []string{"values", "plan&a.nodes=21"} {
		text, puddle := "fn=puddle&samples=500&seed=4&a=lwpr&a.method="+method, world.Named("puddle")
		done := must(must(task.New(link.Parse(text), task.Inputs{})).Do(context.Background(), nil))
		s, e := open(text), puddle.Begin(4, 0)
		drive(s, puddle, &e, 500)
		if !bytes.Equal(must(json.Marshal(s.Agent())), must(json.Marshal(done.Firsts[0].Model.Agent()))) {
			t.Errorf("by %s the two agents differ", method)
		}
	}
}

func TestAnAgentTakesListsOfRows(t *testing.T) {
	const settings = "a=tiles&a.returns=1&domain=0:1&actions=2"
	one, many := open(settings), open(settings)
	choose(one, `{"x": [0.1], "action": 0, "reward": -2, "next": [0.9], "end": true}`)
	second := choose(one, `{"x": [0.1], "action": 1, "reward": -1, "next": [0.5]}`)
	got := must(many.Line([]byte(`{"x": [[0.1], [0.1]], "action": [0, 1], "reward": [-2, -1], "next": [[0.9], [0.5]], "end": [true, false]}`)))
	if second.Action != 1 || !strings.HasSuffix(string(got), `1],"values":[[0,0],[-2,0]]}`) || !bytes.Equal(must(one.Save(false)), must(many.Save(false))) {
		t.Errorf("the lists give %s, and the second line %+v", got, second)
	}
}

func TestBadMovesAreRefusedByName(t *testing.T) {
	s := open("a=split&inputs=angle,spin&wraps=angle&domain=-3:3&actions=3")
	before := must(s.Save(false))
	for line, want := range map[string]string{
		`{"x": [1]}`: "x has 1 value, and a state has 2: angle, spin",
		`{"x": [1, 2], "action": 3, "reward": 0, "next": [1, 2]}`:           "the action is 3, and must be from 0 to 2",
		`{"x": [1, 2], "action": 0.5, "reward": 0, "next": [1, 2]}`:         "action is 0.5, and must be a whole number",
		`{"x": [1, 2], "action": "left", "reward": 0, "next": [1, 2]}`:      `action is "left"`,
		`{"x": [1, 2], "action": 0, "reward": null, "next": [1, 2]}`:        "reward is null",
		`{"x": [1, 2], "action": 0, "reward": 0, "next": [1, 2, 3]}`:        "next has 3 values",
		`{"x": [1, 2], "action": 0, "reward": 0, "next": [1, 2], "end": 1}`: "end is 1",
		`{"x": [1, 2], "action": 0, "next": [1, 2]}`:                        "the step has no reward",
		`{"x": [1, 2], "y": [1]}`:                                           `there is no key "y"`,
		`{"x": [1, 1e300]}`:                                                 "variable 2 of the state",
		`{"x": [[1, 2], [1, 2]], "action": 0, "reward": 0, "next": [1, 2]}`: "action must be a list of as many",

		`{"x": [[1, 2], [1, 2]], "action": [0, 7], "reward": [0, 0], "next": [[1, 2], [1, 2]]}`: "row 2: bad sample: the action is 7",
	} {
		if _, err := s.Line([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", line, err)
		}
	}
	if !bytes.Equal(must(s.Save(false)), before) || !s.Agent().Task().State[0].Wraps {
		t.Error("a refused line has changed the agent, or its angle does not wrap")
	}
	if _, err := open("a=linear").Line([]byte(`{"x": [1], "action": 0}`)); err == nil || !strings.Contains(err.Error(), "no agent") {
		t.Errorf("a step for a model that predicts gives %v", err)
	}
}

func TestBadAgentsAreRefusedByName(t *testing.T) {
	for settings, want := range map[string]string{
		"a=split&actions=2":                                               "needs domain",
		"a=split&domain=0:1&actions=1":                                    "actions=1",
		"a=split&domain=0:1&actions=2&range=0:1":                          `"range": a new agent takes only`,
		"a=split&domain=0:1&actions=2&wraps=angle":                        "no such state variable",
		"a=fixed&domain=0:1&actions=2":                                    "it cannot act",
		"a=split&a.method=plan&domain=0:1":                                "for a stream with actions=N",
		"a=split&a.method=plan&domain=0:1&inputs=a,b,c,d,e,f,g&actions=2": "takes 6 variables at most, not 7",
	} {
		if _, err := New(link.Parse(settings)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", settings, err)
		}
	}
}

func FuzzMoves(f *testing.F) {
	f.Add(`{"x": [0.5], "action": 1, "reward": -1, "next": [0.6], "end": false, "explore": true}`)
	f.Add(`{"x": [[1e20], [0]], "action": [0, 1], "reward": [1e20, -1e20], "next": [[-1e20], [1]]}`)
	f.Fuzz(func(t *testing.T, line string) {
		for _, method := range []string{"values", "plan&a.replan=10"} {
			s := open("a=linear&domain=0:1&actions=2&a.method=" + method)
			for range 21 {
				_, _ = s.Line([]byte(line))
			}
			if file, err := s.Save(false); err == nil {
				if _, err := saved.Decode(file); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

func TestAnAgentSavedForActingOnlyActsAlike(t *testing.T) {
	for _, method := range []string{"values", "plan&a.nodes=21"} {
		car := world.Named("car")
		s, e := open("a=split&domain=-1.2:0.6,-0.07:0.07&actions=3&a.method="+method), car.Begin(1, 0)
		drive(s, car, &e, 350)
		file := must(s.Save(true))
		frozen, state := Open(must(saved.Decode(file))), Move{Step: agent.Transition{State: e.State, Next: e.State}}
		if got, want := must(frozen.Act(state)), must(s.Act(state)); !reflect.DeepEqual(got, want) || len(file) > len(must(s.Save(false)))/2 {
			t.Errorf("by %s, a file of %d bytes gives %v, not %v", method, len(file), got, want)
		}
		state.Learns = true
		if _, err := frozen.Act(state); !errors.Is(err, learner.ErrFrozen) {
			t.Errorf("a step gives %v", err)
		}
	}
}
