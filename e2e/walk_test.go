package e2e

import (
	_ "embed" // for the script that takes the steps
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

var (
	long      = flag.Bool("long", false, "take a hundred random walks, and not two")
	firstWalk = flag.Int("first-walk", 0, "the number of the first random walk")
)

//go:embed walk.js
var walkScript string

const walkSteps = 25

// walkStarts are the links from which walks set out, in turn. Their runs are short.
func walkStarts(t *testing.T) []string {
	const own = "fn=saddle&noise=0.2&samples=60&a=lwpr&speed=max&title=Own&goal=mae<0.3"
	chain, err := edit.Chain(new(experiment.Resolver), own+"\nfn=bump&samples=60&a=fixed&speed=max&title=Second")
	if err != nil {
		t.Fatal(err)
	}
	table, _ := link.Pack([]byte("u,v,w,y\n1,2,4,3\n2,1,5,1\n4,4,9,7\n7,3,1,2\n5,9,2,8\n3,6,7,5\n8,8,3,9\n6,5,6,4\n9,7,8,6\n0,0,0,1\n"))
	return []string{
		own, "fn=reach&samples=60&a=linear", chain.String(), "samples=60&a=xcsf&a.memory=500&b=split",
		"formula=x*y;x-z&samples=60&a=lwpr", "data=" + table + "&samples=60&a=knn&b=split", "fn=bump&samples=60&runs=2&a=fixed&b=lwpr",
	}
}

// TestARandomWalk uses the page's controls, Back and reload at random. After each step
// the page must show what another one does, which has only been given its address.
func TestARandomWalk(t *testing.T) {
	t.Parallel()
	walks, starts := 2, walkStarts(t)
	if *long {
		walks = 100
	}
	walker, fresh := newTab(t), newTab(t)
	for _, p := range []*tab{walker, fresh} {
		p.inject(`delete window.WebGL2RenderingContext;` + walkScript)
	}
	for walk := *firstWalk; walk < *firstWalk+walks; walk++ {
		walker.part(fmt.Sprint(walk), func(t *testing.T, p *tab) {
			random, start := rand.New(rand.NewPCG(uint64(walk), 0)), site+"#"+starts[walk%len(starts)]+"&speed=max"
			p.visit(start)
			p.waitState("done")
			p.do(`sessionStorage.first = navigation.currentEntry.index`)
			other := &tab{t: t, ctx: fresh.ctx, seen: fresh.seen}
			other.visit(start)
			var taken []string
			defer func() {
				if t.Failed() {
					t.Log("the steps were:", strings.Join(taken, "; "))
				}
			}()
			for range walkSteps {
				taken = append(taken, p.takeStep(random))
				p.showsTheSameAs(other)
			}
			t.Log("walked to", get[string](p, `location.hash.slice(0, 200)`))
		})
	}
}

func (p *tab) takeStep(random *rand.Rand) string {
	switch kind := random.IntN(20); {
	case kind == 0:
		p.reload()
		return "reload"
	case kind <= 2 && get[bool](p, `navigation.currentEntry.index > Number(sessionStorage.first)`):
		p.do(`await navigation.back().finished`)
		return "Back"
	}
	return get[string](p, `takeStep(...args)`, random.Float64(), random.Float64(), random.Float64())
}

// showsTheSameAs waits until both pages rest at this one's address, and show the same. Some steps
// reach the address only after a moment, so the other page follows it for as long as it changes.
func (p *tab) showsTheSameAs(other *tab) {
	p.t.Helper()
	const resting = `["paused", "done"].includes(document.documentElement.dataset.state)`
	opened := ""
	p.until(func() error {
		p.wait(resting)
		if address := get[string](p, `location.hash`); address != opened {
			other.load(address)
			opened = address
		}
		other.wait(resting)
		got, want := get[[]string](p, `shownNow()`), get[[]string](other, `shownNow()`)
		// A box keeps what it has refused, beside the reason.
		refused := get[string](p, `$("[aria-invalid]")?.name ?? "none"`) + " = "
		only := func(these, others []string) []string {
			return slices.DeleteFunc(slices.Clone(these), func(line string) bool { return slices.Contains(others, line) || strings.HasPrefix(line, refused) })
		}
		if extra, missing := only(got, want), only(want, got); len(extra)+len(missing) > 0 {
			return fmt.Errorf("it shows %q, and a fresh page %q", extra, missing)
		}
		return nil
	})
}
