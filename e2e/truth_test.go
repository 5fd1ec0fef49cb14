package e2e

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// What is on screen belongs to the experiment on screen.

// back presses Back, and waits until the page has heard of it.
func (p *tab) back() {
	p.t.Helper()
	p.do(`const heard = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true })); history.back(); await heard`)
}

func TestASearchLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=2000&a=xcsf&a.pop=300&b=lwpr&b.radius=0.06" + quick
	p := open(t, link)
	p.waitState("done")
	p.click(".more[data-owner=target]")
	makeFair := func(p *tab) {
		p.press("Make the comparison fair")
		p.waitText(".notice", "XCSF ends with")
		p.waitState("done")
	}

	p.part("its finding is one line, and goes with its experiment", func(_ *testing.T, p *tab) {
		makeFair(p)
		p.do(`document.head.append(Object.assign(document.createElement("style"), { textContent: ".notice.notice { position: absolute; height: 9rem }" }))`)
		p.expect(`$$(".notice").length === 1 && $(".notice").offsetHeight < 45 && $(".notice").getBoundingClientRect().bottom <= $("#stage").getBoundingClientRect().top`)
		p.choose("[name=theme]", "dark")
		p.waitLink("theme=dark")
		p.waitText(".notice", "XCSF ends with")
		p.choose("[name=fn]", "saddle")
		p.waitLink("fn=saddle")
		p.waitState("done")
		p.expect(`!$(".notice")`)
	})

	p.part("Back goes to before it", func(_ *testing.T, p *tab) {
		p.load(link)
		p.waitState("done")
		makeFair(p)
		p.wait(`!location.hash.includes("fair")`)
		p.back()
		p.finish(link)
		p.waitLink("a.pop=300")
		p.expect(`!$(".notice") && !location.hash.includes("fair")`)
	})

	p.part("one that fails is over, and the other studies go on", func(_ *testing.T, p *tab) {
		// In so few samples XCSF cannot make as many rules as LWPR makes fields.
		const impossible = "fn=sine&samples=100&runs=2&a=xcsf&b=lwpr&b.radius=0.001" + quick
		p.load(impossible + "&fair=1")
		p.waitText(".notice.error", "search has failed")
		p.wait(`!location.hash.includes("fair")`)
		p.waitText("#results", "over seeds")
		p.set("a.pop", "77")
		p.finish(impossible + "&a.pop=77")
		p.expect(`!$(".notice")`)
	})

	p.part("its progress is in view on a phone, and a typed limit ends it", func(_ *testing.T, p *tab) {
		p.resize(360, 640, 1)
		p.load("samples=10000000&fair=1&play=0&panels=none")
		p.waitText(".notice", "runs done", "Cancel")
		p.do(`scrollTo(0, 9999)`)
		p.expect(`scrollY > 200 && `+inView, ".notice")
		p.do(`$("#drawer .close").click()`)
		p.set("a.pop", "88")
		p.wait(`!$(".notice") && !location.hash.includes("fair")`)
		p.waitLink("a.pop=88")
	})
}

// inView holds if an element's top and bottom are in the window, and nothing lies over them.
const inView = `((e, box = e.getBoundingClientRect()) => [box.top + 3, box.bottom - 3].every((y) =>
	e.contains(document.elementFromPoint(box.left + box.width / 2, y))))($(args[0]))`

func TestEditsLoseNothing(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=3000&a=xcsf&a.pop=200&b=lwpr" + quick
	p := open(t, link+"&play=0")
	p.waitState("paused")

	p.part("Back keeps the sample", func(t *testing.T, p *tab) {
		p.seek(1234)
		p.set("a.pop", "100")
		p.waitLink("a.pop=100")
		p.waitState("paused")
		p.back()
		p.wait(`$('[name="a.pop"]').value === "200"`)
		p.waitState("paused")
		agree(t, p.result(), cli(t, link+"&at=1234"))

		p.load("fn=step&at=5" + quick)
		p.waitText("#counter", "5 /")
		p.back()
		p.waitText("#counter", "1,234 /")
		p.waitState("paused")
	})

	p.part("numbers as people type them", func(_ *testing.T, p *tab) {
		p.set("a.radius", "0,5")
		p.waitLink("a.radius=0.5")
		p.set("a.pop", "2,500")
		p.waitLink("a.pop=2500")
		p.expect(`$('[name="a.pop"]').value === "2500"`)
		p.set("speed", "2,500")
		p.waitText("#transport .reason", "Speed", "2.5 or 2500")
	})

	p.part("a refused text is marked where it was typed", func(_ *testing.T, p *tab) {
		p.resize(360, 640, 1)
		p.set("b.radius", "0,5,1")
		p.waitText(".lane[data-lane=b] .reason", "Covering radius", "a number from")
		p.expect(inView, ".reason")
		p.expect(`$$("[aria-invalid]").map(({ name, value }) => name + "=" + value).join() === "b.radius=0,5,1" && $("[name=speed]").value === "max"`)
		p.expect(`!$(".notice") && !$(".reason").textContent.includes("b.radius")`)
		p.resize(1280, 720, 1)
		p.choose("[name=sampling]", "walk")
		p.wait(`!$(".reason, [aria-invalid]") && Number($('[name="b.radius"]').value) > 0`)
	})

	p.part("a learner gets its settings back", func(_ *testing.T, p *tab) {
		p.choose("[name=a]", "split")
		p.waitLink("a=split")
		p.expect(`!location.hash.includes("a.pop")`)
		p.choose("[name=a]", "xcsf")
		p.waitLink("a.pop=2500")
		p.waitLink("a.radius=0.5")
		p.click(".more[data-owner=a]")
		p.press("Back to the defaults")
		p.wait(`!location.hash.includes("a.")`)
		p.keys(kb.Escape)
	})

	p.part("each new lane runs another learner, under a letter that its card shows", func(_ *testing.T, p *tab) {
		for _, lane := range []string{"c", "d"} {
			p.click("#add")
			p.waitText(".lane[data-lane="+lane+"] .letter", lane)
		}
		p.expect(`new Set($$(".lane .head select").map(({ value }) => value)).size === 4`)
	})

	p.part("a learner that must give way is named", func(_ *testing.T, p *tab) {
		p.load("fn=step&a=fixed&a.update=kalman&play=0" + quick)
		p.waitLink("a=fixed")
		p.choose("[name=fn]", "sine")
		p.waitText(".notice", "Lane a now runs XCSF in place of Fixed", "one input")
		p.waitLink("a=xcsf")
		p.expect(`!location.hash.includes("kalman")`)

		p.load("fn=step&a=fixed&play=0" + quick)
		p.waitLink("a=fixed")
		p.drop(writeFile(p.t, "two.csv", "u,v,w\n1,2,4\n2,1,5\n4,4,9\n7,3,1\n5,9,2\n3,6,7\n"))
		p.useData()
		p.waitText(".notice", "in place of Fixed")
	})
}

func TestNothingGoesOutOfReach(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.inject(`delete window.WebGL2RenderingContext`)
	p.visit(site + "#a=xcsf&a.radius=3&b=lwpr&c=split&play=0&at=3000")
	p.waitState("paused")
	p.click(".notice .close")

	p.part("a long list of fields says so, and unfolds", func(_ *testing.T, p *tab) {
		inspecting(p)
		const votes = ".lane[data-lane=a] .votes"
		p.waitText(votes+" th", "60 of")
		p.click(votes + " [value=more]")
		p.wait(`$$(args[0] + " tbody tr").length === parseInt($(args[0] + " th").textContent) && $$(args[0] + " tbody tr").length > 61`, votes)
		p.click(".explanation .close")
	})

	p.part("focus outlives its lane", func(_ *testing.T, p *tab) {
		p.do(`$('[aria-label="Remove lane b"]').focus()`)
		p.keys("\r")
		p.wait(`!$(".lane[data-lane=b]") && $(".lane[data-lane=c]").contains(document.activeElement)`)
	})

	p.part("a phone shows the caption", func(_ *testing.T, p *tab) {
		p.resize(360, 640, 1)
		p.click("#slow")
		p.waitText(".explanation", "match")
		for _, part := range []string{".explanation .caption", slot("map", "a"), "#story"} {
			p.expect(inView, part)
		}
		p.click("#story .close")
		p.resize(1280, 720, 1)
	})

	p.part("a new classifier is in sight", func(_ *testing.T, p *tab) {
		p.load("fn=step&a=fixed&a.fields=0:1,0:1,0:1,0:1&play=0")
		p.waitState("paused")
		for rows := 5; rows <= 8; rows++ {
			p.press("Add classifier")
			p.wait(`$$(".intervals .track").length === args[0] && document.documentElement.dataset.state === "paused"`, rows)
			p.expect(inView, ".intervals .rows .row:last-child")
		}
	})
}

func TestAPhoneDrawsItsCurves(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.resize(390, 700, 1)
	p.visit(site + "#samples=500&at=500")
	p.waitState("done")
	p.at(slot("fields", ""), 0.5, 0.5)
	p.waitPicture(slot("fields", ""), "show its curves", func(now picture) bool { return now.share(orange) > 0.002 })
}
