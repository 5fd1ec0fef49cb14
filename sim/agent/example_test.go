package agent_test

import (
	"fmt"

	"fieldlab/sim/agent"
	"fieldlab/sim/learner"
	"fieldlab/sim/linear"
)

// A thermostat learns how its heater works, and plans to keep a room between 19 and 21 degrees.
func Example() {
	task := agent.Task{State: []agent.Variable{{Low: 10, High: 30}}, Actions: 2, Reward: 1}
	settings := agent.Defaults(1)
	settings.Method = agent.Plan
	lines := agent.Learners{New: func(uint64) (learner.Regressor, error) { return linear.New(1, linear.Defaults()) }}
	task.Ends = func(room []float64) bool { return room[0] < 19 || room[0] > 21 }
	a, err := agent.New(task, settings, lines, 1)
	if err != nil {
		panic(err)
	}

	room := []float64{20}
	for range 300 {
		heat, _, _ := a.Explore(room)
		next := []float64{room[0] + 0.02*(10-room[0]) + 0.5*float64(heat)}
		if err := a.Learn(agent.Transition{State: room, Action: heat, Reward: 1, Next: next, End: task.Ends(next)}); err != nil {
			panic(err)
		}
		if room = next; task.Ends(room) {
			room = []float64{20}
		}
	}

	cold, _ := a.Act([]float64{19.1})
	warm, _ := a.Act([]float64{20.9})
	fmt.Println(cold, warm)
	// Output: 1 0
}
