//go:build extra

package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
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

func TestExtraDeck(t *testing.T) {
	fromNPM(t, "reveal.js/dist/reveal.js")
	// The frames come from another origin than the deck, and are too slow to end by themselves.
	deck := strings.ReplaceAll(string(readFile(t, "../examples/deck.html")), "../dist/fieldlab.html#", site+"fieldlab.html#speed=1&amp;")
	files := http.NewServeMux()
	files.Handle("/node_modules/", http.FileServer(http.Dir("..")))
	files.HandleFunc("/examples/deck.html", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(deck)) })

	p := newTab(t)
	p.resize(800, 450, 1)
	p.inject(`if (window === top) {
		Object.assign(window, { latest: [], faults: [] });
		addEventListener("message", ({ source, data }) => {
			const slide = 1 + [...document.querySelectorAll("iframe")].findIndex((frame) => frame.contentWindow === source);
			if (data.fieldlab === "progress") latest[slide] = data;
			if (data.fieldlab === "error") faults.push(data.message);
		});
	}`)
	p.visit(serve(t, files) + "examples/deck.html")
	p.wait(`Reveal.isReady() && latest[1]?.state === "paused" && latest[2]?.state === "paused"`)
	p.expect(`latest[1].sample === 0 && latest[2].sample === 0`)

	turn := func(key string, slide int) {
		t.Helper()
		p.keys(key)
		p.wait(`Reveal.getIndices().h === args[0]`, slide)
		p.wait(`latest.every(({ state }, i) => state === (i === args[0] ? "running" : "paused"))`, slide)
	}
	clickInFrame := func() {
		t.Helper()
		p.wait(`$(".present").getAnimations().length === 0`)
		// at would scroll the deck.
		p.drag(get[point](p, `(({ x, y, width }) => ({ x: x + width / 4, y: y + 60 }))($(".present iframe").getBoundingClientRect())`))
		p.wait(`document.activeElement === $(".present iframe")`)
	}
	turn(kb.ArrowRight, 1)
	p.wait(`latest[1].sample > 1`)
	p.expect(`document.activeElement === document.body`)
	p.waitPicture(".present iframe", "show both lanes", func(now picture) bool { return now.share(blue) > 0.001 && now.share(orange) > 0.001 })
	clickInFrame()
	turn(kb.ArrowRight, 2)
	clickInFrame()
	turn(kb.PageUp, 1)
	turn(kb.ArrowLeft, 0)
	p.expect(`latest[1].sample > 1 && faults.length === 0`)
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
			p.waitText(".info", "experience")
			check("four lanes, with the inspector")

			p.load("lesson=mixing&play=0" + look)
			p.waitState("paused")
			p.click("#slow")
			p.waitText("#story", "Sample 1,")
			check("a lesson, in slow motion")

			p.load("embed=1&play=0" + look)
			p.waitState("paused")
			check("an embed")

			p.load("a=xcsf&play=0&panels=error" + look)
			p.waitState("paused")
			p.eachOverlay(check)
		})
	}
}
