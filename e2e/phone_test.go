package e2e

import (
	"testing"
	"time"
)

// touch puts a finger down at the first place, moves it through the others, and lifts it.
func (p *tab) touch(path ...point) {
	p.t.Helper()
	event := "touchStart"
	for _, at := range path {
		p.command("Input.dispatchTouchEvent", params{"type": event, "touchPoints": []params{{"x": at.X, "y": at.Y}}})
		event = "touchMove"
	}
	if len(path) > 1 {
		time.Sleep(200 * time.Millisecond) // lifted in motion, it would leave the page coasting into the next check
	}
	p.command("Input.dispatchTouchEvent", params{"type": "touchEnd", "touchPoints": []params{}})
}

func (p *tab) tap(selector string) {
	p.t.Helper()
	p.touch(p.at(selector, 0.5, 0.5))
}

func TestPhone(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=500&a=lwpr&a.radius=0.1&speed=max"
	const noSidewaysScroll = `innerWidth === 360 && $$("html, #sheet, #drawer, dialog").every((e) => e.scrollWidth <= e.clientWidth)`
	p := newTab(t)
	p.command("Emulation.setDeviceMetricsOverride", params{"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": true})
	p.command("Emulation.setTouchEmulationEnabled", params{"enabled": true})
	p.visit(site + "#" + link + "&play=0")
	p.waitState("paused")

	p.part("touch", func(_ *testing.T, p *tab) {
		p.tap("#play")
		p.finish(link)
		p.tap(slot("map", "a"))
		p.waitText(".explanation", "true", "experience")
		p.expect(noSidewaysScroll)
		p.tap(".explanation .close")
		p.touch(line(p.at(slot("surface", "a"), 0.2, 0.5), p.at(slot("surface", "a"), 0.8, 0.5), 4)...)
		p.waitLink("turn=")
		// A swipe over a picture scrolls the page.
		p.do(`scrollTo(0, 0)`)
		from := p.at(slot("surface", "target"), 0.5, 0.9)
		p.do(`window.scrolled = scrollY`)
		p.touch(line(from, point{from.X, from.Y - 100}, 4)...)
		p.wait(`scrollY > scrolled + 30`)
	})

	p.part("a swipe changes nothing, and a drag does", func(_ *testing.T, p *tab) {
		p.load(link + "&at=100")
		p.waitState("paused")
		const slider = `.amount:has([name="a.radius"]) [type=range]`
		before := get[string](p, `location.hash + $(args[0]).value`, slider)
		for _, part := range []string{slot("surface", "a"), slider} {
			p.do(`$(args[0]).scrollIntoView({ block: "center" }); window.scrolled = scrollY`, part)
			from := p.at(part, 0.2, 0.5)
			p.touch(line(from, point{from.X + 20, from.Y + 100}, 12)...)
			p.wait(`scrollY < scrolled - 30`)
		}
		p.do(`await new Promise((later) => setTimeout(later, 800))`) // a turn is written down once it has rested
		p.expect(`location.hash + $(args[0]).value === args[1]`, slider, before)
		p.touch(line(p.at(slider, 0.5, 0.5), p.at(slider, 0.9, 0.5), 6)...)
		p.wait(`location.hash.includes("a.radius=") && !location.hash.includes("a.radius=0.1&")`)
	})

	p.part("the arm's goal is dragged every way", func(_ *testing.T, p *tab) {
		p.load("fn=reach&a=linear&at=50")
		p.waitState("paused")
		p.at(".body-bar > button", 0.5, 0.5)
		p.expect(`((a, b) => a.bottom <= b.top)($(".body-bar > button").getBoundingClientRect(), $(".target .more").getBoundingClientRect())`)
		p.do(`$(args[0]).scrollIntoView({ block: "center" }); window.scrolled = scrollY`, slot("arm", "a"))
		p.touch(line(p.at(slot("arm", "a"), 0.6, 0.3), p.at(slot("arm", "a"), 0.6, 0.7), 6)...)
		p.wait(`/aim=[\d.]+,-/.test(location.hash)`)
		p.expect(`scrollY === scrolled`)
	})

	p.part("a study goes on while only its results show, in two workers", func(_ *testing.T, p *tab) {
		p.do(`window.spawned = 0; window.Worker = class extends Worker { constructor(...all) { super(...all); spawned++ } };
			$("#stage").style.marginBottom = "2000px"`)
		p.load("samples=200&a=linear&runs=12&play=0&panels=error")
		p.waitText(".notice", "runs")
		p.do(`scrollTo(0, 9999)`)
		p.waitText("#results", "12")
		p.expect(`$("#stage").getBoundingClientRect().bottom < 0 && spawned <= 2`)
		p.do(`$("#stage").style.marginBottom = ""`)
	})

	p.part("nothing scrolls sideways", func(_ *testing.T, p *tab) {
		for _, link := range []string{"a=xcsf&b=lwpr&c=split&d=xcsf&nonsense=1", "lesson=mixing"} {
			p.load(link + "&play=0")
			p.waitState("paused")
			p.expect(noSidewaysScroll, link)
		}
		p.load("play=0&panels=none")
		p.waitState("paused")
		p.eachOverlay(func(name string) { p.expect(noSidewaysScroll, name) })
	})
}

// eachOverlay opens each dialog and drawer in turn.
func (p *tab) eachOverlay(check func(name string)) {
	p.t.Helper()
	for _, opener := range []string{"#lessons", "#share", "#export", "data", ".more[data-owner=a]", ".more[data-owner=target]"} {
		if opener == "data" {
			p.choose("[name=fn]", "data")
		} else {
			p.do(`$(args[0]).click()`, opener)
		}
		p.wait(`$("dialog, #drawer:not([hidden])")`)
		if opener == "#share" {
			p.wait(`$(".qr svg")`)
		}
		check(opener)
		if opener == "data" {
			p.fill("dialog textarea", "first column,second column,third column,name\n1,2,4,a\n2,1,5,b\n4,4,9,c\n7,3,1,d\n5,9,2,e")
			p.press("Use the pasted table")
			p.waitText("dialog", "Predicts")
			check("preview")
		}
		p.do(`$("dialog .head .close, #drawer:not([hidden]) .close").click()`)
		p.wait(`!$("dialog, #drawer:not([hidden])")`)
	}
}
