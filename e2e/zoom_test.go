package e2e

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// shown lists the slots that are in sight, each as its lane and kind.
const shown = `$$(".slot").filter((s) => s.checkVisibility()).map((s) => s.dataset.lane + "." + s.dataset.kind).join()`

func (p *tab) wheel(at point, down float64, modifiers int) {
	p.t.Helper()
	p.command("Input.dispatchMouseEvent", params{"type": "mouseWheel", "x": at.X, "y": at.Y, "deltaX": 0, "deltaY": down, "modifiers": modifiers})
}

// zoomIs waits for a condition on the link's factor and middle.
func (p *tab) zoomIs(condition string) {
	p.t.Helper()
	p.wait(`(([factor, u, v]) => ` + condition + `)((new URLSearchParams(location.hash.slice(1)).get("zoom") ?? "1,0.5,0.5").split(",").map(Number))`)
}

func TestLookingClosely(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=2000&a=xcsf&a.pop=200&b=lwpr&b.radius=0.05&at=1500&speed=max&panels=map,error"
	p := open(t, link)
	p.resize(900, 700, 1)
	p.waitState("paused")
	before := p.result()
	mapA, mapB := slot("map", "a"), slot("map", "b")

	p.part("enlarging", func(t *testing.T, p *tab) {
		p.hover(p.at(mapB, 0.5, 0.5))
		p.click("#picture-tools .grow")
		p.waitLink("enlarge=b.map")
		p.wait(shown+` === "b.map" && $(args[0]).offsetHeight > 0.65 * innerHeight && $(args[0]).offsetWidth > 0.9 * innerWidth`, mapB)
		exported, err := png.DecodeConfig(bytes.NewReader(readFile(t, p.export("PNG", "fieldlab.png"))))
		if err != nil || exported.Width != 2*640 {
			t.Errorf("the export, %d wide, should be the one picture: %v", exported.Width, err)
		}
		p.closeDialog()
		p.press("All")
		p.wait(shown + ` === "a.map,b.map"`)
		p.keys(kb.Escape)
		p.wait(shown + ` === "a.map,b.map,.error" && document.activeElement.matches(".slot")`)
		p.do(`$(args[0]).focus()`, slot("error", ""))
		p.keys("\r")
		p.wait(shown + ` === ".error"`)
		p.keys("\r")
		p.wait(`!location.hash.includes("enlarge")`)
	})

	p.part("zooming", func(_ *testing.T, p *tab) {
		p.load(link + "&enlarge=map")
		p.wait(shown + ` === "a.map,b.map"`)
		p.waitState("paused")
		p.waitPicture(mapB, "show ellipses", func(now picture) bool { return now.middle().share(orange) > 0.02 })
		whole := p.screenshot(mapB)[0]
		p.wheel(p.at(mapA, 0.8, 0.4), -300, 0)
		p.zoomIs("factor === 1.5 && u > 0.55")
		p.waitPicture(mapB, "zoom in step", func(now picture) bool { return now.middle().difference(whole.middle()) > 0.1 })
		p.drag(line(p.at(mapA, 0.4, 0.5), p.at(mapA, 0.9, 0.5), 3)...)
		p.zoomIs("factor === 1.5 && u < 0.4")
		p.expect(`!$(".explanation .close")`)

		p.hover(point{5, 5})
		p.do(`$(args[0]).focus()`, mapA)
		p.keys("0")
		p.zoomIs("factor === 1")
		p.keys("++++dd")
		p.zoomIs("factor > 5 && Math.abs(u - 0.579) < 0.002 && v === 0.5")
		// The inspector speaks of the place in the middle of the window.
		p.keys(kb.ArrowUp)
		p.waitText(".explanation", "x = 0.158, y = 0")
		p.keys(kb.Escape + "0")
		p.zoomIs("factor === 1")
		p.expect(`location.hash.includes("enlarge")`)

		at := p.at(mapA, 0.5, 0.5)
		for i, event := range []string{"touchStart", "touchMove", "touchMove", "touchEnd"} {
			apart := 20 + 20*float64(i)
			fingers := []params{{"x": at.X - apart, "y": at.Y, "id": 0}, {"x": at.X + apart, "y": at.Y, "id": 1}}
			p.command("Input.dispatchTouchEvent", params{"type": event, "touchPoints": fingers[:2*min(1, 3-i)]})
		}
		p.zoomIs("factor === 3")
	})

	p.part("colouring", func(t *testing.T, p *tab) {
		p.choose("#picture-bar [name=tint]", "age")
		p.waitLink("tint=age")
		p.waitPicture(mapA, "lose its lane's colour", func(now picture) bool { return now.middle().share(violet) > 0.005 })
		if !identical(p.result(), before) {
			t.Error("looking has changed the run")
		}
	})

	p.part("births", func(_ *testing.T, p *tab) {
		inked := func(now picture) bool {
			return now.middle().share(func(c rgb) bool { return max(c.r, c.g, c.b) < 50 }) > 0
		}
		p.load("fn=sine&samples=2000&a=lwpr&a.radius=0.1&panels=map&play=0")
		p.waitState("paused")
		p.waitPicture(mapA, "be blank", func(now picture) bool { return !inked(now) })
		p.waitPicture(mapA, "mark a birth or a sample, step by step", func(now picture) bool {
			p.click("#step")
			p.waitState("paused")
			return inked(now)
		})
	})

	p.part("the cube", func(_ *testing.T, p *tab) {
		cube := slot("cube", "a")
		p.load("fn=tubes&samples=300&a=lwpr&at=300&speed=max&enlarge=surface")
		p.waitState("done")
		p.waitPicture(cube, "show solid balls", func(now picture) bool { return now.middle().share(blue) > 0.3 })
		first := p.screenshot(cube)[0]
		p.do(`$(args[0]).focus()`, cube)
		p.keys(kb.ArrowLeft + kb.ArrowLeft)
		p.waitPicture(cube, "turn", func(now picture) bool { return now.difference(first) > 0.02 })
		p.command("Input.dispatchKeyEvent", params{"type": "rawKeyDown", "key": "ArrowUp", "windowsVirtualKeyCode": 38, "modifiers": 8}) // with Shift
		p.waitLink("hold3=0.1")
		p.do(`$("#picture-bar [type=range]").value = 25; $("#picture-bar [type=range]").dispatchEvent(new Event("input"))`)
		p.waitLink("hold3=-0.5")
	})
}

func TestAnEmbedZoomsOnlyWithCtrl(t *testing.T) {
	t.Parallel()
	const ctrl = 2
	p := newTab(t)
	p.visit(servePage(t, hostPage("", site+"#embed=1&samples=50&a=lwpr&speed=max&panels=map&enlarge=map&controls=none")))
	frame := p.frame()
	frame.waitState("done")
	over := frame.at(slot("map", "a"), 0.5, 0.5)
	p.wheel(over, -100, ctrl)
	frame.zoomIs("factor === 1.5")
	p.wheel(over, 30, 0)
	p.wait(`scrollY === 30`)
	frame.zoomIs("factor === 1.5")
}
