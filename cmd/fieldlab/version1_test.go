package main

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"testing"

	"fieldlab/sim/result"
)

// Links and model files of version 1 must work for ever, so a fixture is never
// rewritten: the flag only adds those of a new learner.
var addFixtures = flag.Bool("add-fixtures", false, "write the fixtures that testdata/v1 lacks")

// fixtures gives each learner a link with its defaults, and one for a small model.
var fixtures = map[string]struct{ link, small string }{
	"xcsf":  {"v=1&fn=sine&samples=3000&a=xcsf", "v=1&fn=saddle&samples=400&at=200&a=xcsf&a.pop=12"},
	"lwpr":  {"v=1&fn=ridge&samples=20000&a=lwpr", "v=1&fn=saddle&samples=400&at=200&a=lwpr&a.init_d=4"},
	"split": {"v=1&fn=sinsine&samples=5000&a=split", "v=1&fn=saddle&samples=1200&at=600&a=split&a.pop=6"},
	"fixed": {"v=1&fn=sinusoid&noise=0.1&samples=3000&a=fixed", "v=1&fn=bump&samples=100&at=50&a=fixed"},
}

// near allows for the last bits, in which processors differ.
func near(got, want float64) bool {
	return got == want || math.Abs(got-want) <= 1e-9*(1+math.Abs(want))
}

func (d workdir) fixture(name string, create func() string) string {
	path := d.source("testdata/v1/" + name)
	if _, err := os.Stat(path); err != nil && *addFixtures {
		d.write(path, create())
	}
	return path
}

func TestVersion1Links(t *testing.T) {
	for name, f := range fixtures {
		d := newWorkdir(t)
		var kept result.Report
		path := d.fixture(name+".result.json", func() string { return d.do("run", "--json", f.link).stdout })
		d.must(json.Unmarshal([]byte(d.read(path)), &kept))
		got, want := d.report(kept.Link).Results[0], kept.Results[0]
		if got.Fields != want.Fields || !near(*got.MAE, *want.MAE) || !near(*got.TestRMSE, *want.TestRMSE) {
			t.Errorf("%s gives %d fields and an MAE of %v; it gave %d and %v", kept.Link, got.Fields, *got.MAE, want.Fields, *want.MAE)
		}
	}
}

func TestVersion1Models(t *testing.T) {
	for name, f := range fixtures {
		d := newWorkdir(t)
		d.write("points.csv", "x,y\n0,0\n-0.7,0.3\n0.4,0.9\n0.95,-0.6\n-0.2,-0.8\n30,30\n")
		model := d.fixture(name+".model.json", func() string {
			d.do("run", f.small, "--save", "new.json")
			return d.read("new.json")
		})
		answers := d.fixture(name+".predictions.csv", func() string { return d.do("predict", model, "points.csv").stdout })
		got, want := d.rows(d.do("predict", model, answers).stdout), d.rows(d.read(answers))
		for i := 1; i < len(want); i++ {
			for j := range want[i] {
				if !near(d.number(got[i][j]), d.number(want[i][j])) {
					t.Errorf("%s predicts %v; it predicted %v", name, got[i], want[i])
				}
			}
		}
		// The model was saved midway, and can finish its run.
		resumed := d.report("--load", model)
		if got, want := resumed.Results[0], d.report(resumed.Link).Results[0]; got.Fields != want.Fields || !near(*got.TestMAE, *want.TestMAE) {
			t.Errorf("%s ends with a test MAE of %v, and its link with %v", name, *got.TestMAE, *want.TestMAE)
		}
	}
}
