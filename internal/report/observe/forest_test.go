package observe_test

import (
	"slices"
	"testing"
	"time"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/report/observe"
)

func TestAForestShowsOneTreeAndWhereTheyDisagree(t *testing.T) {
	e, err := new(experiment.Resolver).Parse("formula=x+y>0&samples=600&a=forest&a.pop=80")
	if err != nil {
		t.Fatal(err)
	}
	r, err := run.New(e, e.Lanes[0], 1)
	if err != nil {
		t.Fatal(err)
	}
	r.Advance(600, time.Hour)
	const side = 21
	see := func(changes string) *snapshot.Snapshot {
		changed, err := edit.With(e, link.Parse(changes)...)
		if err == nil { // as a lane's worker hears of it
			changed, err = edit.With(e, changed.ViewKeys()...)
		}
		if err != nil {
			t.Fatal(err)
		}
		return observe.New(changed).Run(r, side)
	}
	first, second := see("a.tree=1"), see("a.tree=2&map=disagreement")
	if len(first.Paths) != 10 || len(second.Paths) != 10 || slices.Equal(first.Paths[0].Pairs, second.Paths[0].Pairs) || len(see("a.tree=99").Paths) != 10 {
		t.Errorf("the first two trees show %d and %d cells, of 10 each, or the same ones", len(first.Paths), len(second.Paths))
	}
	var onStep, offStep float32
	for i := range side {
		onStep += second.Disagreement[i*side+side-1-i]
		if i < 6 || i > 14 {
			offStep += second.Disagreement[i*side+i]
		}
	}
	if first.Disagreement != nil || onStep < 1 || offStep > onStep/20 {
		t.Errorf("the disagreement adds up to %g along the step, and to %g away from it", onStep, offStep)
	}
}
