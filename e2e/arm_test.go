package e2e

import (
	"reflect"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fieldlab/internal/kit/words"
)

func TestArm(t *testing.T) {
	p := open(t, "at=0")
	arm := slot("arm", "a")
	changes := func(how string, from picture) {
		p.t.Helper()
		p.waitPicture(arm, how, func(pic picture) bool { return pic.difference(from) > 0.005 })
	}

	p.part("is found from the opening screen", func(_ *testing.T, p *tab) {
		p.waitState("paused")
		p.press("Robots")
		p.press("Robot arm")
		p.waitLink("fn=reach")
		p.waitPast(200)
		p.waitPicture(arm, "an arm", func(pic picture) bool { return pic.middle().share(blue) > 0.005 })
	})

	p.part("is played with, and its run stays as it is", func(t *testing.T, p *tab) {
		p.load("fn=reach&a=split&samples=4000&at=4000&theme=light")
		p.waitState("done")
		still, before := p.screenshot(arm)[0], p.result().Results[0]
		p.drag(line(p.at(arm, 0.6, 0.5), p.at(arm, 0.55, 0.75), 4)...)
		p.wait(`/aim=[\d.]+,-[\d.]+/.test(decodeURIComponent(location.hash))`)
		changes("an arm that has moved", still)
		dragged := get[string](p, `location.hash`)
		p.do(`$(args[0]).focus()`, arm)
		p.keys(kb.ArrowUp + kb.ArrowUp)
		p.wait(`location.hash !== args[0] && location.hash.includes("aim=")`, dragged)
		p.press("Eight")
		p.waitLink("aim=eight")
		p.click("[name=eyes]")
		p.waitLink("eyes=0")
		after := p.result().Results[0]
		if after.Seconds = before.Seconds; !reflect.DeepEqual(before, after) || after.Reach.Reached < 0.5 {
			t.Errorf("playing turned %+v into %+v", before, after)
		}
	})

	p.part("ends in the picture of its link", func(_ *testing.T, p *tab) {
		const link = "fn=reach&a=split&samples=1200&theme=light"
		p.load(link + "&at=1200")
		p.waitState("done")
		still := p.screenshot(arm)[0]
		p.load(link + "&speed=1000")
		changes("an arm in motion", still)
		p.waitState("done")
		p.waitPicture(arm, "the still picture", func(pic picture) bool { return pic.difference(still) == 0 })
	})

	p.part("takes a tool in mid-run", func(_ *testing.T, p *tab) {
		p.load("fn=reach&a=split&samples=3000&at=2000&speed=max")
		p.waitState("paused")
		p.press("Hand it a tool")
		p.waitLink("tool=0.15")
		p.waitLink("change=2000")
		p.waitPast(3000)
		p.expect(`!$("#change").hidden`)
	})

	p.part("takes its goal from a finger", func(_ *testing.T, p *tab) {
		p.resize(390, 844, 1)
		p.command("Emulation.setTouchEmulationEnabled", params{"enabled": true})
		p.load("fn=reach&a=split&at=500")
		p.waitState("paused")
		p.touch(p.at(arm, 0.7, 0.3))
		p.wait(`/aim=[\d.]+,[\d.]+/.test(decodeURIComponent(location.hash))`)
	})
}

func TestPicturesFollowOutputsAndChange(t *testing.T) {
	target := slot("surface", "target")
	p := open(t, "formula=sin(3x)*y;x*x&then=-x*y;-x*x&samples=400&a=lwpr&at=100")
	for _, step := range []struct {
		what, where string
		do          func()
	}{
		{"the second output", slot("surface", "a"), func() { p.choose("[name=show]", "2") }},
		{"the target after its change", target, func() { p.seek(300) }},
		{"arrows", slot("map", "a"), func() { p.click("[name=arrows]") }},
	} {
		p.waitState("paused")
		before := p.screenshot(step.where)[0]
		step.do()
		p.waitPicture(step.where, step.what, func(pic picture) bool { return pic.difference(before) > 0.02 })
	}
	second := (p.result().Results[0].Outputs)[1]
	p.waitText("#outputs", "After 300 samples", second.Name, words.Tabular(*second.TestRMSE, 4))
}
