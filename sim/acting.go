package sim

import (
	"fieldlab/internal/lab/stream"
	"fieldlab/sim/agent"
)

// Act gives an agent's greedy action at a state, and each action's value there. An agent is a model that
// was run in a world, or made with actions=N. Any other, or a bad state, gives a learner.ErrSample.
func (m *Model) Act(state []float64) (action int, values []float64, err error) {
	c, err := m.open.Act(stream.Move{Step: agent.Transition{State: state}})
	return c.Action, c.Values, err
}

// Explore gives the action to learn from: Act's, or a random one as often as the setting explore says.
func (m *Model) Explore(state []float64) (action int, err error) {
	c, err := m.open.Act(stream.Move{Step: agent.Transition{State: state}, Explores: true})
	return c.Action, err
}

// Step teaches an agent one step in its world. One that is refused changes nothing.
func (m *Model) Step(step agent.Transition) error {
	_, err := m.open.Act(stream.Move{Step: step, Learns: true})
	return err
}
