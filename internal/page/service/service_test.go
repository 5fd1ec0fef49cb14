package service

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/page/protocol"
	"fieldlab/sim"
	"fieldlab/sim/result"
)

type args = map[string]any

// call makes a call as the page does, and reads its answer.
func call[Value any](t *testing.T, s *Service, method string, arguments args, bytes ...byte) (value Value, attached []byte) {
	t.Helper()
	text, err := json.Marshal(arguments)
	if err == nil {
		text, attached, err = s.Call(method, text, bytes)
	}
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	if err != nil {
		t.Fatalf("%s %v: %v", method, arguments, err)
	}
	return value, attached
}

// reach advances in slices, and gives the outcome there.
func reach(t *testing.T, s *Service, goal int) run.Outcome {
	t.Helper()
	for now := (protocol.AdvanceReply{}); !now.Reached; {
		now, _ = call[protocol.AdvanceReply](t, s, "advance", args{"goal": goal, "milliseconds": 1})
	}
	outcome, _ := call[run.Outcome](t, s, "outcome", nil)
	outcome.Result.Seconds = 0
	return outcome
}

func library(t *testing.T, text string) *result.Report {
	t.Helper()
	e, err := sim.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	report, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	report.Results[0].Seconds = 0
	return report
}

func TestLookingAndSeekingChangeNoResult(t *testing.T) {
	for _, learner := range []string{"xcsf&a.pop=100", "lwpr", "split", "fixed"} {
		text := "fn=bump&samples=1000&a=" + learner
		var s Service
		call[any](t, &s, "start", args{"link": text, "lane": "a", "seed": 1, "seekable": true})
		for _, goal := range []int{0, 950, 333} {
			reach(t, &s, goal)
			for look, arguments := range map[string]args{"snapshot": {"viewKeys": s.viewKeys}, "inspect": {"u": 0.5, "v": 0.5, "viewKeys": s.viewKeys}, "narrate": nil, "population": nil, "save": nil} {
				call[any](t, &s, look, arguments)
			}
		}
		if got, want := reach(t, &s, 1000).Result, library(t, text).Results[0]; !reflect.DeepEqual(got, want) {
			t.Errorf("%s ends as %+v, not %+v", text, got, want)
		}
	}
}

func TestTheInspectorNeedsNoSnapshotToKnowOfAZoom(t *testing.T) {
	var s Service
	call[any](t, &s, "start", args{"link": "fn=sine&a=lwpr", "lane": "a", "seed": 1})
	found, _ := call[protocol.InspectReply](t, &s, "inspect", args{"u": 0.5, "v": 0.5, "viewKeys": "zoom=4,0.75,0.5"})
	if !strings.Contains(found.Place, "x = 0.5, y = 0") {
		t.Errorf("the window's middle is at %s", found.Place)
	}
}

// The page paces its lanes by what they learn in a slice.
func TestASliceCountsWhatItLearned(t *testing.T) {
	var s Service
	call[any](t, &s, "start", args{"link": "a=split", "lane": "a", "seed": 1, "seekable": true})
	for _, step := range []struct{ goal, learned int }{{300, 300}, {500, 200}, {500, 0}, {0, 0}} {
		if now, _ := call[protocol.AdvanceReply](t, &s, "advance", args{"goal": step.goal, "milliseconds": 1e9}); now.Sample != step.goal || now.Learned != step.learned {
			t.Errorf("going to %d gives %+v", step.goal, now)
		}
	}
}

func TestAModelGoesOnInThePresentPage(t *testing.T) {
	const text = "fn=sine&samples=600&a=lwpr"
	var lane, linkWorker Service
	call[any](t, &lane, "start", args{"link": text, "lane": "a", "seed": 1})
	reach(t, &lane, 250)
	_, model := call[any](t, &lane, "save", nil)

	opened, _ := call[protocol.ModelReply](t, &linkWorker, "model", args{"name": "m.json", "link": "fn=step&embed=1&panels=map"}, model...)
	if p := link.Parse(opened.Link); p.Get("at") != "250" || p.Get("fn") != "sine" || p.Get("embed") != "1" || p.Get("panels") != "map" {
		t.Error("the model opens as", opened)
	}
	call[any](t, &lane, "start", args{"link": opened.Link, "lane": "a", "seed": 1}, model...)
	if got, want := reach(t, &lane, 600).Result, library(t, text).Results[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("it ends as %+v, not %+v", got, want)
	}
	if _, _, err := linkWorker.Call("model", []byte(`{"name":"m.json"}`), model[:len(model)/2]); err == nil || !strings.Contains(err.Error(), "m.json") {
		t.Error("half a model gives", err)
	}
}

func TestASweepThroughThePool(t *testing.T) {
	const text = "samples=400&a=xcsf&sweep=a.pop:20,60"
	var linkWorker, pool Service
	next, _ := call[protocol.Round](t, &linkWorker, "beginStudy", args{"link": text})
	for len(next.Jobs) > 0 {
		var outcomes []run.Outcome
		for _, j := range next.Jobs {
			call[any](t, &pool, "start", args{"link": j.Link, "lane": j.Lane, "seed": j.Seed})
			outcomes = append(outcomes, reach(t, &pool, j.Goal))
		}
		next, _ = call[protocol.Round](t, &linkWorker, "continueStudy", args{"outcomes": outcomes})
	}
	want := library(t, text).Sweep
	for _, p := range want {
		p.Results[0].Seconds = 0
	}
	if len(want) != 2 || !reflect.DeepEqual(next.Sweep, want) {
		t.Errorf("the sweep is %+v, not %+v", next.Sweep, want)
	}
}

// A worker that replaces a dead one may get any call first.
func TestCallsOutOfTurnAreRefused(t *testing.T) {
	needNothing := map[string]bool{"open": true, "beginLesson": true, "lessons": true, "share": true, "report": true, "compare": true, "details": true, "handOn": true}
	for method := range Calls {
		if _, _, err := new(Service).Call(method, []byte(`{}`), nil); (err == nil) != needNothing[method] {
			t.Errorf("%s gives %v", method, err)
		}
	}
	for method, arguments := range map[string]string{"nothing": `{}`, "lessons": `{"link":""}`, "open": `{"link":7}`, "start": `{"link":"a.pop=0","lane":"a"}`} {
		if _, _, err := new(Service).Call(method, []byte(arguments), nil); err == nil {
			t.Errorf("%s took %s", method, arguments)
		}
	}
}
