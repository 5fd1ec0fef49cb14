package e2e

import (
	"fmt"
	"testing"
)

// quick ends a link that is not about pictures or pace.
const quick = "&panels=none&speed=max"

func TestEveryLearnerAgreesWithTheCommandLine(t *testing.T) {
	t.Parallel()
	p := open(t, "samples=1"+quick)
	p.waitState("done")
	const samples = 4000
	for name, link := range map[string]string{
		"two inputs": "fn=sinsine&seed=3&a=xcsf&a.pop=400&b=lwpr&c=split",
		"one input":  "fn=bump&noise=0.1&a=fixed&b=xcsf&b.pop=200&b.update=kalman&c=lwpr&c.update=rls",
	} {
		link = fmt.Sprintf("%s&samples=%d&panels=none", link, samples)
		p.part(name, func(t *testing.T, p *tab) {
			p.load(link + "&speed=max")
			flatOut := p.finish(link)

			p.load(link + "&speed=5000")
			if paced := p.finish(link); !identical(paced, flatOut) {
				t.Errorf("the speed changed the result: %s", asJSON(paced))
			}

			// So slow a run cannot end before it is paused.
			p.load(link + "&speed=10")
			p.waitState("running")
			p.waitText("#counter", "/ 4,000")
			p.wait(`$("#timeline").valueAsNumber < args[0]`, samples)
			p.waitPast(1)
			p.click("#play")
			p.waitState("paused")
			paused := p.sample()
			p.click("#step")
			p.waitState("paused")
			if got := p.sample(); got != paused+1 {
				t.Errorf("a step went from sample %d to %d", paused, got)
			}
			// XCSF's end phase starts between the first two.
			for _, sample := range []int{3900, 1234} {
				p.seek(sample)
				p.waitState("paused")
				agree(t, p.result(), cli(t, fmt.Sprintf("%s&at=%d", link, sample)))
			}
			p.set("speed", "max")
			p.waitState("paused")
			p.click("#play")
			if interrupted := p.finish(link); !identical(interrupted, flatOut) {
				t.Errorf("pauses, steps and seeks changed the result: %s", asJSON(interrupted))
			}
		})
	}
}

func TestControls(t *testing.T) {
	t.Parallel()
	const link = "samples=2000&a=xcsf&b=lwpr" + quick
	p := open(t, link)
	last := p.finish(link)

	for i, lane := range []string{"a", "b"} {
		slide := func(key string, share float64) func(*tab) {
			return func(p *tab) { p.drag(p.at(`.amount:has([name="`+key+`"]) [type=range]`, share, 0.5)) }
		}
		for _, control := range []struct {
			key  string
			move func(*tab)
		}{
			{lane + ".pop", slide(lane+".pop", 0.3)},
			{lane + ".radius", func(p *tab) { p.set(lane+".radius", "0.1") }},
			{lane + ".update", func(p *tab) { p.choose(`[name="`+lane+`.update"]`, []string{"nlms", "rls"}[i]) }},
		} {
			p.part(control.key, func(t *testing.T, p *tab) {
				control.move(p)
				p.waitLink(control.key + "=")
				now := p.finish(get[string](p, `location.href`))
				if *now.Results[i].TestMAE == *last.Results[i].TestMAE {
					t.Error("its lane's result is as before")
				}
				if *now.Results[1-i].TestMAE != *last.Results[1-i].TestMAE {
					t.Error("the other lane's result changed")
				}
				last = now
			})
		}
	}

	p.part("lanes come and go", func(_ *testing.T, p *tab) {
		p.load(link)
		p.waitState("done")
		p.click("#add")
		p.finish(link + "&c=split")
		p.click("#add")
		p.finish(link + "&c=split&d=forest")
		p.expect(`$$(".card.lane").length === 4 && !$("#add")`)
		for _, lane := range []string{"a", "d", "b"} {
			p.click(`[aria-label="Remove lane ` + lane + `"]`)
			p.waitState("done")
		}
		p.finish("samples=2000&c=split")
		p.expect(`$$(".card.lane").length === 1 && $('[aria-label="Remove lane c"]').disabled`)
		p.choose("[name=c]", "lwpr")
		p.finish("samples=2000&c=lwpr")
	})

	p.part("function, seed and restart", func(t *testing.T, p *tab) {
		p.load(link)
		p.waitState("done")
		p.click(".thumbnails [value=sine]")
		first := p.finish(link + "&fn=sine")
		p.click("#restart")
		if !identical(p.finish(link+"&fn=sine"), first) {
			t.Error("Restart made another run")
		}
		p.click("#reseed")
		p.waitLink("seed=")
		if p.finish(get[string](p, `location.href`)).Results[0].Seed == 1 {
			t.Error("the dice kept the seed")
		}
	})

	p.part("More", func(_ *testing.T, p *tab) {
		p.load(link)
		p.waitState("done")
		p.click(`.more[data-owner=a]`)
		p.set("a.beta", "0.5")
		p.finish(link + "&a.beta=0.5")
		p.press("Back to the defaults")
		p.finish(link)
	})
}
