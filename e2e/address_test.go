package e2e

import (
	"html"
	"strings"
	"testing"
)

func TestAddress(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=1000&a=lwpr" + quick
	p := newTab(t)
	p.visit(site + "?fn=saddle&seed=5#" + link)
	p.finish(link + "&seed=5")
	p.waitLink("seed=5")
	p.waitLink("v=1")
	p.expect(`location.search === ""`)

	p.part("editing it and going back", func(_ *testing.T, p *tab) {
		p.load(link)
		p.finish(link)
		p.choose("[name=fn]", "cliff")
		p.waitLink("fn=cliff")
		p.waitState("done")
		for _, step := range []struct {
			by int
			fn string
		}{{-1, "sine"}, {1, "cliff"}} {
			p.do(`history.go(args[0])`, step.by)
			p.wait(`$("[name=fn]").value === args[0]`, step.fn)
			p.finish(strings.Replace(link, "sine", step.fn, 1))
		}
	})

	p.part("a drag is one entry of the history", func(_ *testing.T, p *tab) {
		// The clock stands still, so that a slow machine cannot make two gestures of it.
		p.do(`const now = Date.now(); Object.assign(window, { realNow: Date.now, entries: history.length }); Date.now = () => now`)
		const slider = `.amount:has([name="a.radius"]) [type=range]`
		p.drag(line(p.at(slider, 0.9, 0.5), p.at(slider, 0.4, 0.5), 12)...)
		p.waitState("done")
		p.waitLink("a.radius=" + get[string](p, `$('[name="a.radius"]').value`))
		p.expect(`history.length === entries + 1`)
		p.do(`Date.now = realNow`)
	})

	p.part("Share copies", func(t *testing.T, p *tab) {
		p.commandProfile("Browser.setPermission", params{"permission": params{"name": "clipboard-read"}, "setting": "granted"})
		p.load(link + "&at=400")
		p.waitState("paused")
		p.click("#share")
		p.waitText("dialog [role=status]", "Copied")
		copied := get[string](p, `await navigator.clipboard.readText()`)
		if !strings.HasPrefix(copied, site+"#") {
			t.Fatal("the clipboard holds", copied)
		}
		agree(t, cli(t, copied), cli(t, link))
		p.expect(`$(".qr path").getAttribute("d").length > 1000`)

		p.click("dialog .tick input")
		p.wait(`$("[aria-label=Link]").value.includes("at=400")`)
		agree(t, p.result(), cli(t, get[string](p, `$("[aria-label=Link]").value`)))
		for format, mark := range map[string]string{"iframe": "<iframe", "reveal": "data-src=", "quarto": `data-external="1"`} {
			p.choose(`[aria-label="Kind of snippet"]`, format)
			p.wait(`args.every((part) => $("[aria-label=Snippet]").value.includes(part))`, mark, html.EscapeString("&embed=1"))
		}
		preview := p.frame()
		preview.waitState("paused")
		preview.expect(`document.documentElement.dataset.embed === "1" && $("#timeline").value === "400"`)
	})
}
