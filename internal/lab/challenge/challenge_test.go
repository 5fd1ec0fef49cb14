package challenge

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
)

func TestChanges(t *testing.T) {
	const original = "fn=sine&noise=0.1&samples=500&a=lwpr&goal=testMAE<0.1,fields<50&title=Waves"
	parse := func(text string) *experiment.Experiment {
		e, err := new(experiment.Resolver).Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return e
	}
	for _, c := range [][3]string{
		{"a=lwpr", "b=xcsf&b.pop=9&c=split&theme=dark&at=5&seed=1&sampling=uniform", ""},
		{"testMAE<0.1,fields<50&title=Waves", "fields<5e1,testMAE<.1", ""},
		{"&noise=0.1", "", "noise is 0, not 0.1"},
		{"samples=500", "samples=501&seed=2&runs=2", "samples is 501, not 500; seed is 2, not 1; runs is 2, not 1"},
		{"fn=sine", "formula=x*y", "fn is unset, not sine; formula is x*y, not unset"},
		{"fields<50", "fields<=50", "goal is fields<=50,testMAE<0.1, not fields<50,testMAE<0.1"},
		{"&goal=testMAE<0.1,fields<50", "", "goal is unset, not fields<50,testMAE<0.1"},
	} {
		attempt := parse(strings.Replace(original, c[0], c[1], 1))
		for _, e := range []*experiment.Experiment{attempt, parse(HandIn(attempt).String())} {
			if got := strings.Join(Changes(parse(original), e), "; "); got != c[2] {
				t.Errorf("%s changes %q, not %q", e.Link, got, c[2])
			}
		}
	}
}
