package e2e

import "testing"

// frameOf is a script for the document in the frame of the article's figure args[0].
const frameOf = `$$("figure")[args[0]].querySelector("iframe").contentDocument`

// showFigure scrolls to one of the article's figures, and waits until it is live.
func (p *tab) showFigure(i int) {
	p.t.Helper()
	p.do(`$$(".picture")[args[0]].scrollIntoView({ block: "center" })`, i)
	p.wait(`$$("figure")[args[0]].dataset.state === "live"`, i)
}

func TestTheArticle(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.resize(390, 700, 1)
	p.visit(site + "guide/#one-line-is-not-enough")
	p.wait(`document.readyState === "complete"`)
	p.expect(`document.documentElement.scrollWidth <= innerWidth`)
	height := get[int](p, `document.documentElement.scrollHeight`)

	for _, i := range []int{1, 3, 2} {
		p.showFigure(i)
		p.wait(frameOf+`.querySelector("#timeline").value > 0`, i)
		p.expect(`$$("iframe").length === 1 && document.activeElement === document.body && document.documentElement.scrollHeight === args[0]`, height)
	}
	p.expect(`!$$("figure")[1].dataset.state`)

	// A caption's offer changes its figure, and pressed again changes it back.
	for _, pressed := range []bool{true, false} {
		p.click("#figure-3 figcaption button")
		p.wait(frameOf+`.location.hash.includes(new URLSearchParams($("#figure-3 button").value).get("a.radius")) === args[1]`, 2, pressed)
	}

	p.showFigure(2)
	top, over := get[float64](p, `scrollY`), p.at("#figure-3 iframe", 0.5, 0.5)
	p.command("Input.dispatchMouseEvent", params{"type": "mouseWheel", "x": over.X, "y": over.Y, "deltaX": 0, "deltaY": 120})
	p.wait(`scrollY >= args[0] + 100`, top)

	p.part("needs no script", func(_ *testing.T, p *tab) {
		p.command("Emulation.setScriptExecutionDisabled", params{"value": true})
		p.command("Page.reload", params{})
		p.wait(`document.readyState === "complete" && !$("button")`)
		p.expect(`$$("figure").every((figure) => figure.querySelector("img").naturalWidth > 0 && figure.querySelector("a.full").hash.includes("fn="))`)
	})
}
