package form

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
)

func describe(text string) Form { return Describe(new(experiment.Resolver).Resolve(link.Parse(text))) }

func TestControlsShowTheLink(t *testing.T) {
	f := describe("fn=sine&b=xcsf&b.update=lms&b.pop=-1")
	if len(f.Lanes) != 1 || f.FreeLane != "a" || f.CanBeFair || len(f.Faults) != 1 || !slices.Contains(f.Given, "fn") {
		t.Fatalf("lanes %d, free lane %q, fair %v, faults %q, given %q", len(f.Lanes), f.FreeLane, f.CanBeFair, f.Faults, f.Given)
	}
	byKey := map[string]Control{}
	for _, c := range f.Lanes[0].Controls {
		byKey[c.Key] = c
	}
	if update, pop := byKey["b.update"], byKey["b.pop"]; update.Value != "lms" || !update.Given || pop.Value != "2500" || pop.Given {
		t.Errorf("update is %+v, and pop %+v", update, pop)
	}
	if byKey["b.step"].Key == "" || byKey["b.form"].Key != "" {
		t.Error("LMS should have a step size, and no Kalman form")
	}
}

func TestEveryOfferedOptionIsTaken(t *testing.T) {
	var r experiment.Resolver
	for _, text := range []string{"a=xcsf&b=lwpr&c=split", "a=xcsf&a.update=lms", "fn=step&a=fixed&b=fixed&b.update=gradient"} {
		for _, lane := range describe(text).Lanes {
			for _, c := range append(lane.Controls, lane.Learner) {
				for _, option := range c.Options {
					if _, err := edit.Change(&r, link.Parse(text), link.Pairs{{Key: c.Key, Value: option.Value}}); err != nil {
						t.Errorf("%s offers %s=%s: %v", text, c.Key, option.Value, err)
					}
				}
			}
		}
	}
}

// The page replays a lane, or draws the target again, just when its identity changes.
func TestIdentities(t *testing.T) {
	const text = "a=xcsf&b=lwpr"
	before := describe(text)
	for change, want := range map[string][3]bool{
		"speed=max&theme=dark&map=error&a.draw=1": {}, "a.pop=100": {true}, "b.radius=0.1": {false, true}, "fn=sine": {true, true, true},
	} {
		after := describe(text + "&" + change)
		got := [3]bool{
			after.Lanes[0].Identity != before.Lanes[0].Identity, after.Lanes[1].Identity != before.Lanes[1].Identity,
			after.Problem.Identity != before.Problem.Identity,
		}
		if got != want {
			t.Errorf("%s changes lane a, lane b and the problem thus: %v, not %v", change, got, want)
		}
	}
}

func TestTheoryOfAClassifier(t *testing.T) {
	// The best line through x² on [0,1] is x − 1/6, with a mean squared error of 1/180.
	rows := describe("formula=x^2&domain=0:1&a=fixed&a.fields=0:1").Lanes[0].Optima
	if len(rows) != 2 || rows[1][1] != "−0.1667, 1" || rows[1][2] != "0.005556" {
		t.Errorf("the table is %q", rows)
	}
}

func TestFormsCanBeSent(t *testing.T) {
	links := []string{"", "v=9&a=nobody", "file=absent.csv", "fn=constant&a=fixed", "formula=1/x"}
	for _, l := range lesson.All() {
		links = append(links, "lesson="+l.ID)
	}
	for _, text := range links {
		sent, err := json.Marshal(describe(text))
		if err != nil {
			t.Errorf("%s: %v", text, err)
		}
		// The shell walks these without looking.
		for _, list := range []string{"given", "controls", "lanes", "faults", "inputs", "notes"} {
			if strings.Contains(string(sent), `"`+list+`":null`) {
				t.Errorf("%s: %s is null", text, list)
			}
		}
	}
}
