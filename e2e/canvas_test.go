package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestCanvas(t *testing.T) {
	t.Parallel()
	p := open(t, "fn=sine&samples=20000&a=xcsf&a.pop=1000&b=lwpr&speed=max&play=0")
	p.waitState("paused")
	untrained := p.screenshot(slot("surface", "target"), slot("surface", "a"), slot("map", "a"))
	if !untrained[0].hasSurface() || untrained[1].hasSurface() || untrained[2].middle().share(blue) > 0 {
		t.Error("before the first sample there should be the target's surface, and nothing learned")
	}
	p.click("#play")
	p.waitState("done")

	p.part("surfaces, ellipses and curves", func(t *testing.T, p *tab) {
		for lane, ink := range map[string]func(rgb) bool{"a": blue, "b": orange} {
			shots := p.screenshot(slot("surface", lane), slot("map", lane), slot("error", ""), slot("fields", ""), slot("volume", ""))
			if !shots[0].hasSurface() {
				t.Errorf("lane %s shows no surface", lane)
			}
			if share := shots[1].middle().share(ink); share < 0.02 || share > 0.9 {
				t.Errorf("the ellipses of lane %s cover %.3f of its map", lane, share)
			}
			for i, curves := range shots[2:] {
				if curves.share(ink) < 0.002 {
					t.Errorf("panel %d of the curves lacks lane %s", i+1, lane)
				}
			}
		}
	})

	p.part("needles lie along the ridges", func(t *testing.T, p *tab) {
		if slant := p.screenshot(slot("map", "a"))[0].middle().slant(blue); !(slant > 1.5) {
			t.Errorf("on sine the slant is %.2f: the needles do not run along (1,−1)", slant)
		}
		p.load("formula=sin(2π(x-y))&samples=20000&a=xcsf&a.pop=1000&b=lwpr&at=20000")
		p.waitState("done")
		if slant := p.screenshot(slot("map", "a"))[0].middle().slant(blue); !(slant < 1/1.5) {
			t.Errorf("on its mirror image the slant is %.2f: the needles do not run along (1,1)", slant)
		}
	})

	p.part("surfaces turn together", func(_ *testing.T, p *tab) {
		before := p.screenshot(slot("surface", "a"))[0]
		p.drag(p.at(slot("surface", "target"), 0.3, 0.5), p.at(slot("surface", "target"), 0.7, 0.5))
		p.waitPicture(slot("surface", "a"), "turn", func(now picture) bool { return now.difference(before) > 0.1 })
		p.waitLink("turn=")
		p.keys(kb.ArrowUp)
		p.waitLink("tilt=")
	})
}

func TestBarePage(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.visit(site)
	p.waitState("running")
	p.waitPast(0)
	p.click("#play")
	p.waitState("paused")
	if report := p.result(); report.Results[0].Learner != "xcsf" || report.Results[1].Learner != "lwpr" {
		t.Error("the bare page runs", asJSON(report))
	}
	p.waitPicture(slot("surface", "target"), "show the ridge", picture.hasSurface)
	p.expect(`$("[name=fn]").value === "ridge" && $("#notices").innerText === ""`)
	p.expect(nothingScrolls)
	p.expect(`$$(".slot").length === 8 && ` + slotsAreInside)

	for _, url := range p.requests() {
		if !strings.HasPrefix(url, site) {
			t.Error("the page asked for", url)
		}
	}
	// The stylesheet, the scripts and the two programs.
	if len(p.requests()) < 6 {
		t.Error("requests went unseen:", p.requests())
	}

	p.part("rests under reduced motion", func(t *testing.T, p *tab) {
		p.prefer("reduce")
		p.load("")
		p.waitState("paused")
		if p.sample() != 0 {
			t.Error("it has run to sample", p.sample())
		}
		p.load("play=1&panels=none")
		p.waitPast(0)
	})
}

// nothingScrolls holds if neither the page nor its sheet overflows.
const nothingScrolls = `$$("html, #sheet").every((e) => e.scrollHeight <= e.clientHeight + 1 && e.scrollWidth <= e.clientWidth + 1)`

// slotsAreInside holds if every picture has some room, and all of it in the window.
const slotsAreInside = `$$(".slot").map((slot) => slot.getBoundingClientRect()).every((box) =>
	box.width >= 24 && box.height >= 24 && box.left >= 0 && box.top >= 0 && box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1)`
