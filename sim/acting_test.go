package sim_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/agent"
	"fieldlab/sim/learner"
	"fieldlab/sim/linear"
)

// An agent learns to keep a room between 19 and 21 degrees, by switching a heater.
func ExampleModel_Step() {
	thermostat, err := sim.NewModel("a=split&a.method=plan&domain=18:22&actions=2")
	if err != nil {
		panic(err)
	}
	room := 20.0
	for range 1000 {
		heat, _ := thermostat.Explore([]float64{room})
		next := room + 0.02*(10-room) + 0.5*float64(heat)
		step := agent.Transition{State: []float64{room}, Action: heat, Reward: 1, Next: []float64{next}, End: next < 19 || next > 21}
		if err := thermostat.Step(step); err != nil {
			panic(err)
		}
		if room = next; step.End {
			room = 20
		}
	}
	cold, _, _ := thermostat.Act([]float64{19.1})
	warm, _, _ := thermostat.Act([]float64{20.9})
	fmt.Println(cold, warm)
	// Output: 1 0
}

func TestALearnerOfTwoMethodsActsBothWays(t *testing.T) {
	err := sim.Register(sim.Kind[struct{}]{Name: "bare_plane", New: func(inputs int, _ struct{}, _ uint64) (learner.Regressor, error) {
		l, err := linear.New(inputs, linear.Defaults())
		return struct{ learner.Regressor }{l}, err
	}})
	if err != nil && !strings.Contains(err.Error(), "already") {
		t.Fatal(err)
	}
	e, err := sim.Parse("fn=pole&samples=300&a=bare_plane&a.method=plan&b=linear&b.method=plan&c=bare_plane&d=linear&d.memory=all")
	if err != nil {
		t.Fatal(err)
	}
	report, err := e.Run(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	r := report.Results
	if r[0].SolvedAt == nil || *r[0].MAE != *r[1].MAE || *r[2].Return != *r[3].Return {
		t.Errorf("the results are %+v", r)
	}
}

func TestOnlyAnAgentActs(t *testing.T) {
	model, _ := sim.NewModel("a=linear&domain=0:1")
	if _, _, err := model.Act([]float64{0}); !errors.Is(err, learner.ErrSample) || !strings.Contains(err.Error(), "no agent") {
		t.Errorf("a model's Act gives %v", err)
	}
	actor, _ := sim.NewModel("a=linear&domain=0:1&actions=2")
	if _, err := actor.Learn([]float64{0}, 1); !errors.Is(err, learner.ErrSample) || !strings.Contains(err.Error(), "is an agent") {
		t.Errorf("an agent's Learn gives %v", err)
	}
}
