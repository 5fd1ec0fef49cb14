package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/sim"
)

func TestTheModuleActsAndLearns(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "car.json")
	output(t, "", filepath.Join(built, "bin", "fieldlab"), "run", "--save", path, "fn=car&samples=1500&a=split&a.method=plan&a.nodes=41")
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var got struct {
		Choice struct {
			Action int
			Values []float64
		}
		Actions    int
		Thermostat []int
		Refusal    string
	}
	node(t, &got, `const car = await fieldlab.openModel(args[0]), heater = await fieldlab.newModel("a=split&a.method=plan&domain=18:22&actions=2");
		for (let i = 0, room = 20; i < 1000; i++) {
			const { action } = heater.act([room], { explore: true }), next = room + 0.02 * (10 - room) + 0.5 * action, end = next < 19 || next > 21;
			heater.step({ x: [room], action, reward: 1, next: Float64Array.of(next), end });
			room = end ? 20 : next;
		}
		let refusal;
		try { car.step({ x: [0, 0], action: 3, reward: 0, next: [0, 0] }); } catch (error) { refusal = error.message; }
		return { choice: car.act([-0.5, 0.03]), actions: car.actions, thermostat: [heater.act([19.1]).action, heater.act([20.9]).action], refusal };`, string(file))

	model, err := sim.LoadModel(strings.NewReader(string(file)))
	if err != nil {
		t.Fatal(err)
	}
	action, values, _ := model.Act([]float64{-0.5, 0.03})
	if got.Choice.Action != action || asJSON(got.Choice.Values) != asJSON(values) || got.Actions != 3 ||
		asJSON(got.Thermostat) != "[1,0]" || !strings.Contains(got.Refusal, "the action is 3") {
		t.Errorf("the module gives %+v, and Go %d of %v", got, action, values)
	}
}
