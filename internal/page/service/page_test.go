package service

import (
	"regexp"
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/page/form"
	"fieldlab/internal/page/protocol"
)

func opened(t *testing.T, s *Service, arguments args) protocol.OpenReply {
	t.Helper()
	reply, _ := call[protocol.OpenReply](t, s, "open", arguments)
	return reply
}

func TestThePageNamesControlsAndNotKeys(t *testing.T) {
	e := opened(t, new(Service), args{"link": "a=xcsf&a.update=nlms&b=lwpr&b.radius=0.1", "changes": "a.memory=50"})
	if e.Refusal == nil || !strings.Contains(e.Refusal.Reason, "Update algorithm = RLS") || regexp.MustCompile(`\w=|a\.\w`).MatchString(e.Refusal.Message) {
		t.Errorf("the refusal is %+v", e.Refusal)
	}
	for message, want := range map[string]string{
		"XCSF gets a.pop=80, b.radius=0.05.": "XCSF gets Population limit = 80, Covering radius = 0.05.",
		`column "noise=1" of data.csv; y=2x`: `column "noise=1" of data.csv; y=2x`,
	} {
		if got := form.Labelled(new(experiment.Resolver).Resolve(nil), message); got != want {
			t.Errorf("%s becomes %s", message, got)
		}
	}
	for _, c := range opened(t, new(Service), args{"link": "a=lwpr&a.radius=0.1"}).Lanes[0].Controls {
		if c.Key == "a.init_d" && c.Value != "25" {
			t.Error("a radius of 0.1 shows as", c.Value)
		}
	}
}

const smallTable = "u,v,w,y\n1,2,4,3\n2,1,5,1\n4,4,9,7\n7,3,1,2\n5,9,2,8\n3,6,7,5\n"

func TestAPreviewAndAVerdictNameControls(t *testing.T) {
	preview, _ := call[protocol.PreviewReply](t, new(Service), "preview", args{"name": "t.csv"}, []byte(smallTable)...)
	if notes := strings.Join(preview.Notes, " "); !strings.HasSuffix(notes, "Choose another above.") {
		t.Errorf("the notes are %q", notes)
	}
	judged, _ := call[protocol.JudgeReply](t, new(Service), "judge", args{"link": "lesson=budget&fn=saddle&samples=20000&goal=testMAE<0.01,fields<=100"})
	if !strings.HasPrefix(judged.Reasons[0], "Target is saddle") {
		t.Errorf("the reasons are %q", judged.Reasons)
	}
}

func TestADivergenceNamesControls(t *testing.T) {
	s := new(Service)
	call[protocol.StartReply](t, s, "start", args{"link": "formula=1e30*x*y&a=lwpr&a.init_alpha=1e9&a.radius=1", "lane": "a", "seed": 1})
	status, _ := call[protocol.AdvanceReply](t, s, "advance", args{"goal": 20000, "milliseconds": 1e6})
	if !strings.Contains(status.Failure, "a smaller Shape learning rate") {
		t.Errorf("the failure is %q", status.Failure)
	}
}

func TestALinksImpossibleGoalSaysSo(t *testing.T) {
	for link, impossible := range map[string]bool{"goal=mae<0": true, "goal=return>1": true, "goal=mae<0.1": false} {
		if goal := opened(t, new(Service), args{"link": link}).Lesson.Goal; strings.Contains(goal, "never") != impossible {
			t.Errorf("%s has the goal %q", link, goal)
		}
	}
}

func TestOnlyWhatTheUserChoseIsRemarkedOn(t *testing.T) {
	s := new(Service)
	preview, _ := call[protocol.PreviewReply](t, s, "preview", args{"name": "t.csv"}, []byte(smallTable)...)
	attached, _ := call[protocol.AttachReply](t, s, "attach", args{"choice": preview.Choice})
	if left := opened(t, s, args{"link": attached.Link, "changes": "fn=tubes"}); len(left.Remarks) > 0 || strings.Contains(left.Link, "slice") {
		t.Errorf("leaving a table gives %s, and says %v", left.Link, left.Remarks)
	}
}

func TestARunTooShortForANewTableIsRemarkedOn(t *testing.T) {
	for link, remarks := range map[string]int{"samples=3": 1, "samples=5": 0} {
		s := new(Service)
		preview, _ := call[protocol.PreviewReply](t, s, "preview", args{"link": link, "name": "t.csv"}, []byte(smallTable)...)
		if attached, _ := call[protocol.AttachReply](t, s, "attach", args{"link": link, "choice": preview.Choice}); len(attached.Remarks) != remarks {
			t.Errorf("%s says %q", link, attached.Remarks)
		}
	}
}

func TestABadTestFileIsNamed(t *testing.T) {
	s := new(Service)
	preview, _ := call[protocol.PreviewReply](t, s, "preview", args{"name": "t.csv"}, []byte(smallTable)...)
	preview, _ = call[protocol.PreviewReply](t, s, "preview", args{"name": "other.csv", "test": true, "choice": preview.Choice}, []byte("p,q\n1,2\n3,4\n")...)
	if !strings.Contains(preview.Refusal, "other.csv") {
		t.Errorf("the refusal is %q", preview.Refusal)
	}
}

func TestALinkWaitsForItsModel(t *testing.T) {
	s := new(Service)
	call[any](t, s, "start", args{"link": "fn=sine&samples=500&a=lwpr", "lane": "a", "seed": 1})
	reach(t, s, 100)
	_, file := call[any](t, s, "save", args{"predictOnly": true})
	loaded, _ := call[protocol.ModelReply](t, s, "model", args{"name": "m.json"}, file...)
	waiting := opened(t, s, args{"link": loaded.Link})
	if !loaded.Frozen || !waiting.WantsModel || waiting.Wanted != "m.json" || len(waiting.Lanes) > 0 {
		t.Fatalf("without its model, %s waits for %q", loaded.Link, waiting.Wanted)
	}
	if again, _ := call[protocol.ModelReply](t, s, "model", args{"name": "renamed.json", "link": waiting.Link}, file...); again.Link != loaded.Link {
		t.Errorf("the file turns %s into %s", loaded.Link, again.Link)
	}
	held := opened(t, s, args{"link": loaded.Link, "models": []string{waiting.Values["resume"]}})
	call[any](t, s, "start", args{"link": held.Lanes[0].Identity, "lane": "a", "seed": 1}, file...)
}

func TestALaneKeepsToASmallDevicesMemory(t *testing.T) {
	for megabytes, stops := range map[float64]bool{0: false, 0.05: true} {
		s := new(Service)
		call[any](t, s, "start", args{"link": "a=xcsf&a.radius=0.01&samples=2000", "lane": "a", "seed": 1, "megabytes": megabytes})
		if failure := reach(t, s, 2000).Result.Diverged; strings.Contains(failure, "this device") != stops {
			t.Errorf("with %g MB the run ends with %q", megabytes, failure)
		}
	}
}
