//go:build extra

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// missing skips a test that lacks a tool or, under CI=true, fails it.
func missing(t *testing.T, what, remedy string) {
	t.Helper()
	if inCI() {
		t.Fatalf("%s is missing, and under CI=true that is a failure: %s", what, remedy)
	}
	t.Skipf("SKIPPED: %s is missing: %s", what, remedy)
}

// fromNPM gives the path of a file in node_modules.
func fromNPM(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join("..", "node_modules", name)
	if _, err := os.Stat(path); err != nil {
		missing(t, path, "run `npm ci`")
	}
	return path
}

func TestExtraAccessibility(t *testing.T) {
	axe := string(readFile(t, fromNPM(t, "axe-core/axe.min.js")))
	for _, theme := range []string{"light", "dark"} {
		t.Run(theme, func(t *testing.T) {
			t.Parallel()
			look := "&speed=max&theme=" + theme
			p := open(t, "samples=300&a=xcsf&b=lwpr&c=split&d=xcsf&d.update=lms&d.step=100&runs=2&nonsense=1"+look)
			p.waitState("done")
			p.command("Runtime.evaluate", params{"expression": axe})
			check := func(name string) {
				t.Helper()
				// Share's preview is an embed, which has a turn of its own.
				for _, finding := range get[[]string](p, `(await axe.run({ iframes: false, resultTypes: ["violations"] })).violations
					.filter(({ impact }) => impact === "serious" || impact === "critical")
					.flatMap(({ id, nodes }) => nodes.map((node) => id + " at " + node.target + ": " + node.failureSummary))`) {
					t.Errorf("%s: %s", name, finding)
				}
			}
			p.expect(`(await axe.run(document.body.appendChild(document.createElement("button")))).violations.some(({ id }) => id === "button-name")`)
			p.do(`$("body > button").remove()`)
			p.click(slot("map", "a"))
			p.waitText(".explanation", "experience")
			check("four lanes, with the inspector")

			p.load("lesson=mixing&play=0" + look)
			p.waitState("paused")
			p.click("#slow")
			p.waitText("#story", "Sample 1,")
			check("a lesson, in slow motion")

			p.load("title=Waves&text=Look.&goal=fields<2&samples=50&panels=error" + look)
			p.waitText(".verdict", "Not met")
			p.set("a.pop", "many")
			p.waitText(".reason", "whole number")
			check("an author's challenge, with a refusal")
			for _, opener := range []string{"Edit this lesson", "Chain lessons"} {
				p.click("#lessons")
				p.press(opener)
				p.wait(`$("dialog textarea")`)
				check(opener)
				p.closeDialog()
			}

			p.load("fn=tubes&enlarge=surface&tint=slope&play=0" + look)
			p.waitState("paused")
			p.hover(p.at(slot("cube", "a"), 0.5, 0.5))
			p.wait(`$("#picture-tools").checkVisibility()`)
			check("enlarged cubes, with their tools")

			p.load("embed=1&play=0" + look)
			p.waitState("paused")
			check("an embed")

			p.load("a=xcsf&play=0&panels=error" + look)
			p.waitState("paused")
			p.eachOverlay(check)
		})
	}
}

func TestExtraAccessibleReading(t *testing.T) {
	axe := string(readFile(t, fromNPM(t, "axe-core/axe.min.js")))
	p := newTab(t)
	for theme, width := range map[string]int{"light": 1280, "dark": 390} {
		p.resize(width, 720, 1)
		p.command("Emulation.setEmulatedMedia", params{"features": []params{{"name": "prefers-color-scheme", "value": theme}}})
		for _, page := range []string{"manual/", "manual/page.html", "guide/#one-line-is-not-enough"} {
			p.visit(site + page)
			if p.wait(`document.readyState === "complete"`); get[bool](p, `!!$("figure")`) {
				p.showFigure(1)
			}
			p.command("Runtime.evaluate", params{"expression": axe})
			// The figures' frames are embeds, which TestExtraAccessibility checks.
			for _, finding := range get[[]string](p, `(await axe.run({ iframes: false, resultTypes: ["violations"] })).violations
				.flatMap(({ id, nodes }) => nodes.map((node) => id + " at " + node.target + ": " + node.failureSummary))`) {
				t.Errorf("%s, %s: %s", page, theme, finding)
			}
		}
	}
}
