package main

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/kinds"
)

func TestAModelForPredictingOnly(t *testing.T) {
	for _, kind := range kinds.All() {
		t.Run(kind.Name, func(t *testing.T) {
			d := newWorkdir(t)
			d.write("data.csv", wave("depth,load", 700))
			d.do("run", "--data", "data.csv", "samples=2000&a="+kind.Name, "--save", "whole.json")
			d.do("run", "--data", "data.csv", "--load", "whole.json", "--save", "small.json", "--predict-only")
			if d.do("predict", "--gradient", "small.json", "data.csv") != d.do("predict", "--gradient", "whole.json", "data.csv") {
				t.Error("the predictions differ")
			}
			state := func(name string) int { _, after, _ := strings.Cut(d.read(name), `"state`); return len(after) }
			small, whole := state("small.json"), state("whole.json")
			if (kind.Name == "split" || kind.Name == "forest") && small > whole*2/3 {
				t.Errorf("its state has %d bytes, and the whole model's %d", small, whole)
			}
			d.fails(d.try("run", "--data", "data.csv", "--load", "small.json", "samples=3000"), 2, "for predicting only")
			d.says(d.do("run", "--data", "data.csv", "--load", "small.json", "--save", "again.json").stderr, "for predicting only")
			if d.read("again.json") != d.read("small.json") {
				t.Error("saved again, it is another file")
			}
		})
	}
	d := newWorkdir(t)
	d.fails(d.try("run", "--predict-only"), 2, "--predict-only", "--save")
}
