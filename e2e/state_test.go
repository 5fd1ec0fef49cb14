package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// openUnpictured opens a link in a browser that cannot draw, which spares a test that does not look most of its cost.
func openUnpictured(t testing.TB, link string) *tab {
	t.Helper()
	p := newTab(t)
	p.inject(`delete window.WebGL2RenderingContext`)
	p.visit(site + "#" + link)
	return p
}

func (p *tab) reload() {
	p.t.Helper()
	p.do(`window.leaving = true`)
	p.command("Page.reload", params{})
	p.wait(`!window.leaving`)
}

func TestTheAddressHoldsWhatIsShown(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=600&a=lwpr&a.radius=0.1&speed=max"
	p := openUnpictured(t, link)
	p.waitState("done")

	p.part("the paused sample", func(t *testing.T, p *tab) {
		p.seek(321)
		p.waitLink("at=321")
		p.reload()
		p.waitState("paused")
		agree(t, p.result(), cli(t, link+"&at=321"))
		p.click("#play")
		p.waitState("done")
		p.wait(`!location.hash.includes("at=321")`)
	})

	p.part("a held place stays where it is under a zoom", func(_ *testing.T, p *tab) {
		p.load(link + "&at=300")
		p.waitState("paused")
		inspecting(p)
		p.keys(strings.Repeat(kb.ArrowRight, 4))
		p.waitText(".explanation", "x = 0.2, y = 0")
		p.keys("++w")
		p.zoomIs("factor > 2 && v > 0.5")
		p.waitState("paused")
		p.seek(301)
		p.waitLink("at=301")
		p.waitText(".explanation", "x = 0.2, y = 0 ")
		p.keys(kb.Escape)
	})

	p.part("slow motion and the card follow the output shown", func(_ *testing.T, p *tab) {
		p.load("formula=x*y;1000*x*y&samples=100&a=linear&at=50")
		p.waitState("paused")
		p.click("#slow")
		p.waitText("#story", "the dot", "f1 =")
		p.choose("[name=show]", "2")
		p.waitText("#story", "f2 =")
		p.wait(`parseFloat($(".figures b").textContent) > 10`)
	})

	p.part("slow motion gives each arm its own sample", func(_ *testing.T, p *tab) {
		p.load("fn=reach&sampling=goals&samples=100&a=linear&b=lwpr&at=50")
		p.waitText("#story", "Sample 51: each lane has its own")
		p.expect(`new Set($$(".explanation b").map((sample) => sample.textContent)).size === 2`)
		p.click("#story .close")
	})

	p.part("a search leaves one entry in the history, and one that is cancelled none", func(_ *testing.T, p *tab) {
		p.load("samples=10000000&a=lwpr&play=0&panels=none")
		p.waitState("paused")
		p.do(`window.entries = history.length`)
		p.click(".more[data-owner=target]")
		p.press("Tune the learners")
		p.press("Cancel")
		p.waitState("paused")
		p.press("Tune the learners")
		p.waitText(".notice", "runs done")
		p.fill(`[name=seed]`, "2")
		p.keys("\r")
		p.waitLink("seed=2")
		p.back()
		p.waitState("paused")
		p.expect(`history.length === entries + 1 && !location.hash.includes("tune") && !$("#notices").textContent.includes("runs done")`)
	})

	p.part("seeds and sweeps say how long they will take, and can be cancelled", func(_ *testing.T, p *tab) {
		for _, study := range []string{"runs=5", "sweep=noise:0,0.1"} {
			p.load("samples=100000000&a=lwpr&play=0&panels=none&" + study)
			p.waitText(".notice", "runs done", " left")
			p.press("Cancel")
			p.wait(`!/runs|sweep/.test(location.hash) && !$("#notices").textContent.includes("runs done")`)
		}
	})
}

func TestUnfinishedWorkIsKept(t *testing.T) {
	t.Parallel()
	p := openUnpictured(t, "fn=step&samples=100&a=fixed&a.fields=0:0.3333,0.3333:0.7777&at=100&sweep=noise:0,0.1")
	p.waitState("done")

	p.part("a lesson's text", func(_ *testing.T, p *tab) {
		p.click("#lessons")
		p.press("Write a lesson")
		p.fill("#lesson-text", "Half a thought")
		p.keys(kb.Escape)
		p.wait(`!$("dialog")`)
		p.click("#lessons")
		p.press("Write a lesson")
		p.expect(`$("#lesson-text").value === "Half a thought"`)
		p.closeDialog()
	})

	p.part("a drawing", func(_ *testing.T, p *tab) {
		p.choose("[name=fn]", "data")
		p.drag(line(p.at(".pad", 0.1, 0.2), p.at(".pad", 0.9, 0.8), 12)...)
		dots := get[int](p, `$$(".pad i").length`)
		p.press("Use the drawing")
		p.waitText("dialog", "Predicts")
		p.closeDialog()
		p.choose("[name=fn]", "data")
		p.wait(`$$(".pad i").length === args[0] && args[0] > 10`, dots)
		p.closeDialog()
	})

	p.part("the sweep's box", func(_ *testing.T, p *tab) {
		p.click(".more[data-owner=target]")
		const box = `[aria-label="Values to sweep"]`
		p.fill(box, "0.2,0.")
		p.choose("[name=theme]", "dark")
		p.waitLink("theme=dark")
		p.expect(`$(args[0]).value === "0.2,0."`, box)
		p.keys("3\r")
		p.waitLink("sweep=noise:0.2,0.3")
	})

	p.part("the end of an interval that is not moved", func(_ *testing.T, p *tab) {
		p.do(`$('[aria-label="End of classifier 2"]').focus()`)
		p.keys(kb.ArrowRight)
		p.wait(`!location.hash.includes("0.7777") && location.hash.includes("0:0.3333,0.3333:")`)
	})

	p.part("every press of a held key", func(_ *testing.T, p *tab) {
		p.load("fn=sine&samples=100&a=knn&a.k=1&play=0")
		p.wait(`$('[name="a.k"]')?.value === "1"`)
		p.do(`$('.amount:has([name="a.k"]) [type=range]').focus()`)
		p.keys(strings.Repeat(kb.ArrowRight, 8))
		p.waitLink("a.k=9")
	})
}
