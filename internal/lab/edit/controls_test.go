package edit

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/teaching"
)

// after makes edits one by one, as a person at the controls does. Each may recall the first link.
func after(t *testing.T, start string, edits ...string) *experiment.Experiment {
	t.Helper()
	r := new(experiment.Resolver)
	e, err := r.Parse(start)
	for first := e.Link; err == nil && len(edits) > 0; edits = edits[1:] {
		e, err = Revise(r, e.Link, link.Parse(edits[0]), first)
	}
	if err != nil {
		t.Fatal(start, err)
	}
	return e
}

func TestAnEditLeavesNothingStale(t *testing.T) {
	const tuned = "fn=sine&a=lwpr&a.radius=0.05&a.pop=77&b=knn&b.k=9&tuned=a.radius,b.k"
	const resumed = "fn=sine&samples=500&a=lwpr&resume=300:0:m.json"
	for _, c := range []struct{ start, edits, key, want string }{
		{"fn=reach", "panels=arm,error,map fn=ridge", "panels", ""},
		{"fn=sine&panels=map", "fn=reach", "panels", ""},
		{"fn=sine&panels=map", "fn=ridge", "panels", "map"},
		{"fn=sine&panels=none", "fn=reach", "panels", "none"},
		{"a=xcsf&a.memory=500", "a.update=nlms", "a.memory", ""},
		{"a=xcsf&a.memory=500", "a.update=nlms a.update=rls", "a.memory", "500"},
		{"a=xcsf&a.memory=500", "a.memory= a.model=quadratic", "a.memory", ""},
		{tuned, "fn=ridge", "a.radius", ""},
		{tuned, "fn=ridge", "a.pop", "77"},
		{tuned, "noise=0.1", "b.k", "9"},
		{tuned, "b.k=3 fn=ridge", "b.k", "3"},
		{tuned, "b=linear", "tuned", "a.radius"},
		{tuned, "tune=1", "b.k", ""},
		{resumed, "samples=900 theme=dark a.draw=0.5", "resume", "300:0:m.json"},
		{resumed, "samples=200", "resume", ""},
		{resumed, "noise=0.1", "resume", ""},
		{resumed, "b=split", "resume", ""},
	} {
		if e := after(t, c.start, strings.Fields(c.edits)...); e.Link.Get(c.key) != c.want {
			t.Errorf("%s, after %s, is %s; %s should be %q", c.start, c.edits, e.Link, c.key, c.want)
		}
	}
}

func TestEveryBoxReadsNumbersInOneWay(t *testing.T) {
	for typed, want := range map[string]string{
		"sweep=noise:0,1, 0,2": "noise:0.1,0.2", "sweep=a.pop:1,500, 2,500": "a.pop:1500,2500", "sweep=pop:1 500; 300": "pop:1500,300",
		"sweep=a.pop:100,200": "a.pop:100,200", "sweep=a.model:linear, cubic": "a.model:linear,cubic",
		"goal=testMAE<0,01, fields<=1,000": "fields<=1000,testMAE<0.01",
		"domain=0,5:1,5":                   "0.5:1.5", "domain=0:1,0:2": "0:1,0:2", "domain=0:2,5, -1:pi": "0:2.5,-1:pi",
		"b.init_d=2,5, 30": "2.5,30", "then=oblique Sine": "sine",
	} {
		key, _, _ := strings.Cut(typed, "=")
		e := after(t, "formula=x*y&a=xcsf&b=lwpr", typed)
		if got := map[bool]string{false: e.Link.Get(key), true: e.Teaching.Goal.String()}[key == "goal"]; got != want {
			t.Errorf("%s is read as %s, not %s", typed, got, want)
		}
	}
}

func TestWhatCouldDoNothingIsRefused(t *testing.T) {
	const start = "fn=sine&then=ridge&samples=1000&change=500&a=xcsf&b=net&c=linear"
	for typed, want := range map[string]string{
		"sweep=noise:0,1,0,2": "twice", "sweep=noise:1,500, 2": "may mean", "goal=mae<1,500": "may mean",
		"change=1000": "before the end", "fair=1": "local models",
		"goal=mae<0": "never", "goal=fields<1": "never", "goal=fields>10,fields<11": "never", "goal=testR2>1": "never",
		"goal=reached>0.5": "never", "goal=fields<9,learner=net": "never",
	} {
		if _, err := Revise(new(experiment.Resolver), link.Parse(start), link.Parse(typed), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", typed, err)
		}
	}
	after(t, start, "goal=fields>10,fields<12,mae<=0,testR2>=1")
	if remarks := after(t, start, "samples=400").Remarks; len(remarks) != 1 || !strings.Contains(remarks[0], "ends before the target changes") {
		t.Error("a run that is cut short of its change gets the remarks", remarks)
	}
}

const ownChallenge = "fn=sine&noise=0.3&samples=500&a=lwpr&title=Noisy&goal=testMAE<0.05"

func TestALinkRemembersItsLesson(t *testing.T) {
	r, written := new(experiment.Resolver), after(t, ownChallenge)
	edited := after(t, ownChallenge, "noise=0", "a=split", "a.pop=50", "fn=ridge", "theme=dark")
	if reset := r.Resolve(Begin(r, edited.Link, nil)); reset.Link.String() != r.Resolve(written.Link.With("theme", "dark")).Link.String() {
		t.Errorf("Reset leads from %s to %s", edited.Link, reset.Link)
	}
	if undone := after(t, ownChallenge, "noise=0", "noise=0.3"); undone.Link.Has("reset") {
		t.Error("an edit that was undone leaves", undone.Link)
	}
	if rewritten := after(t, ownChallenge, "noise=0.1", "text=Less noise", "noise=0"); teaching.Original(rewritten.Link).Get("noise") != "0.1" {
		t.Error("the lesson as it was last written is not the original of", rewritten.Link)
	}
}

func TestAChainFollowsItsLessons(t *testing.T) {
	r := new(experiment.Resolver)
	first, err := Chain(r, "fn=bump&title=First\n"+ownChallenge+"\nlesson=budget")
	if err != nil {
		t.Fatal(err)
	}
	edited := after(t, first.String(), "noise=0.2", "title=Opening&text=New words", "noise=0")
	if original := teaching.Original(edited.Link); original.Get("text") != "New words" || original.Get("noise") != "0.2" || len(edited.Teaching.Chain) != 3 {
		t.Error("the chain has", edited.Teaching.Chain)
	}
	if _, err := Revise(r, edited.Link, link.Parse("title=Noisy"), nil); err == nil {
		t.Error("two lessons of a chain have one title")
	}
	for present, want := range map[string]string{
		"&embed=1&controls=play,seed": "play,seed,learner,pop,radius,update,more", "&embed=1": "play,timeline,learner,pop,radius,update,more", "": "",
	} {
		if next := Begin(r, link.Parse(first.String()+present), link.Parse(ownChallenge)); next.Get("controls") != want || !next.Has("chain") {
			t.Errorf("with %q, Next opens %s", present, next)
		}
	}
}
