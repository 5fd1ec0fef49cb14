package edit

import (
	"fmt"
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/teaching"
)

func TestAnAuthorsWordsAreLimitedAndChangeNoRun(t *testing.T) {
	e := parse(t, "lesson=ridge&title=%20Ridges%1B&text=One%0D%0ATwo&goal=mae<1")
	if got := e.Teaching; got.Title != "Ridges\uFFFD" || got.Text != "One\nTwo" || !got.Goal.Set() {
		t.Errorf("got %+v", got)
	}
	if got := e.Alone(e.Lanes[0]).String(); got != "v=1&fn=ridge&a=xcsf" {
		t.Error("a lane's link is", got)
	}
	for key, most := range map[string]int{"title": teaching.MaxTitle, "text": teaching.MaxText} {
		parse(t, key+"="+strings.Repeat("é", most))
		if _, err := new(experiment.Resolver).Parse(key + "=" + strings.Repeat("é", most+1)); err == nil || !strings.Contains(err.Error(), fmt.Sprint("may have ", most)) {
			t.Errorf("a long %s gives %v", key, err)
		}
	}
}

func TestChain(t *testing.T) {
	var r experiment.Resolver
	first, err := Chain(&r, "https://example.org/#fn=sine&title=One&chain=old\r\n\nlesson=local\nfile=big.csv&title=Three")
	if err != nil {
		t.Fatal(err)
	}
	e := parse(t, first.String())
	if got := fmt.Sprint(e.Teaching.Title, e.Teaching.Chain); got != "One[{One fn=sine&title=One} {Local models and covering lesson=local} {Three file=big.csv&title=Three}]" {
		t.Error("the chain is", got)
	}
	if second := parse(t, e.Teaching.Chain[1].Link+"&chain="+first.Get("chain")); teaching.Heading(second.Link) != e.Teaching.Chain[1].Title || second.Samples() != 600 {
		t.Error("the second lesson is", second.Link)
	}

	var many string
	for i := range 31 {
		many += fmt.Sprintln("title=", i)
	}
	for lines, want := range map[string]string{
		"title=One": "two lessons or more", "title=One\nfn=sine": "lesson 2 needs a title", "title=One\ntitle=One": "each needs its own",
		"title=One\ntitle=Two&fn=none": "lesson 2: fn=none", many: "lessons at most",
	} {
		if _, err := Chain(&r, lines); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", lines, err)
		}
	}
	if cut := r.Resolve(link.Pairs{{Key: "chain", Value: first.Get("chain")[:20]}}); len(cut.Faults) != 1 || cut.Teaching.Chain != nil {
		t.Errorf("a chain that is cut short gives %v", cut.Faults)
	}
}
