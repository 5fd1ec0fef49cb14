package export

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/stream"
	"fieldlab/sim/agent"
)

func TestAnAgentPredictsItsActions(t *testing.T) {
	s, err := stream.New(link.Parse("a=tiles&inputs=place&domain=0:1&actions=2&a.discount=0.5"))
	for action, reward := range []float64{-1.5, -1} {
		if err == nil {
			err = s.Step(agent.Transition{State: []float64{0.5}, Action: action, Reward: reward, Next: []float64{0.5}, End: true})
		}
	}
	var out strings.Builder
	if err == nil {
		_, err = PredictFile(&out, s.Model, setup.NewFile("states.csv", []byte("place\n0.5\n")), false)
	}
	if want := "place,action,value_0,value_1\n0.5,1,-1.5,-1\n"; err != nil || out.String() != want {
		t.Errorf("it prints %q, %v", out.String(), err)
	}
}
