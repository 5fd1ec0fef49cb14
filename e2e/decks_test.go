//go:build extra

package e2e

import (
	"context"
	"flag"
	"fmt"
	"html"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/report/share"
)

// deck is a tab that shows slides. In it, latest[n] is the last progress of the
// frame on slide n, and contexts[n] the number of WebGL contexts that it has made.
type deck struct{ *tab }

func newDeck(t *testing.T) deck {
	p := newTab(t)
	p.resize(800, 450, 1)
	p.inject(`if (window === top) {
		Object.assign(window, { latest: [], contexts: [], faults: [] });
		addEventListener("message", ({ source, data }) => {
			const frame = [...document.querySelectorAll("iframe")].find((frame) => frame.contentWindow === source);
			const slide = [...document.querySelectorAll(".slides > section")].indexOf(frame?.closest("section"));
			if (data.fieldlab === "progress") latest[slide] = data;
			if (data.fieldlab === "error") faults.push(data.message);
			if (data === "context") contexts[slide] = (contexts[slide] ?? 0) + 1;
		});
	} else {
		const { getContext } = HTMLCanvasElement.prototype;
		HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
			if (kind === "webgl2" && !this.counted) top.postMessage("context", "*");
			this.counted = true;
			return getContext.call(this, kind, ...rest);
		};
	}`)
	return deck{p}
}

// runs waits until a slide is shown and its frame, alone of all, is running.
func (d deck) runs(slide int) {
	d.t.Helper()
	d.wait(`Reveal.getIndices().h === args[0]`, slide)
	d.wait(`(!$(".present iframe") || latest[args[0]]) && latest.every(({ state }, i) => (state === "running") === (i === args[0]))`, slide)
}

func (d deck) clickInFrame() {
	d.t.Helper()
	d.wait(`$(".present").getAnimations().length === 0`)
	// at would scroll the deck.
	d.drag(get[point](d.tab, `(({ x, y, width }) => ({ x: x + width / 4, y: y + 20 }))($(".present iframe").getBoundingClientRect())`))
	d.wait(`document.activeElement === $(".present iframe")`)
}

// serveDeck serves a page as examples/deck.html, from another origin than its frames.
func serveDeck(t *testing.T, page string) string {
	fromNPM(t, "reveal.js/dist/reveal.js")
	files := http.NewServeMux()
	files.Handle("/node_modules/", http.FileServer(http.Dir("..")))
	files.HandleFunc("/examples/deck.html", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(page)) })
	return serve(t, files) + "examples/deck.html"
}

func TestExtraDeck(t *testing.T) {
	// The runs are too slow to end by themselves.
	address := serveDeck(t, strings.ReplaceAll(string(readFile(t, "../examples/deck.html")), "../dist/fieldlab.html#", site+"fieldlab.html#speed=1&amp;"))
	d := newDeck(t)
	d.visit(address)
	d.wait(`Reveal.isReady() && latest[1]?.state === "paused" && latest[2]?.state === "paused"`)
	d.expect(`latest[1].sample === 0 && latest[2].sample === 0`)

	turn := func(key string, slide int) {
		t.Helper()
		d.keys(key)
		d.runs(slide)
	}
	turn(kb.ArrowRight, 1)
	d.wait(`latest[1].sample > 1`)
	d.expect(`document.activeElement === document.body`)
	d.waitPicture(".present iframe", "show both lanes", func(now picture) bool { return now.share(blue) > 0.001 && now.share(orange) > 0.001 })
	d.clickInFrame()
	turn(kb.ArrowRight, 2)
	d.clickInFrame()
	turn(kb.PageUp, 1)
	turn(kb.ArrowLeft, 0)
	d.expect(`latest[1].sample > 1 && faults.length === 0`)

	// Opened at a slide, the deck speaks before the frame is there.
	d.visit(address + "#/1")
	d.runs(1)
	d.clickInFrame()
	for _, key := range []string{"b", "."} {
		paused := get[bool](d.tab, `Reveal.isPaused()`)
		d.keys(key)
		d.wait(`Reveal.isPaused() !== args[0]`, paused)
	}
	turn(" ", 2)
	d.clickInFrame()
	d.command("Input.dispatchKeyEvent", params{"type": "rawKeyDown", "key": " ", "windowsVirtualKeyCode": 32, "modifiers": 8}) // with Shift
	d.runs(1)
}

// slow is a small experiment that does not end by itself.
const slow = "v=1&fn=sine&samples=5000&a=lwpr&speed=1"

func snippets(pairs string) share.Handouts {
	return share.Write(site, link.Parse(pairs), link.Parse("panels=target&controls=play"))
}

// pasted is a frame as the first release's Share wrote it, with these attributes and further pairs.
func pasted(attributes, pairs string) string {
	return fmt.Sprintf(`<iframe %s="%s" title="Fieldlab" style="border:0"></iframe>`, attributes, html.EscapeString(site+"#"+slow+pairs+"&embed=1&panels=target"))
}

func (d deck) showsTheTarget() {
	d.t.Helper()
	d.waitPicture(".present iframe", "show a surface", func(now picture) bool { return now.share(green) > 0.003 })
}

func TestExtraSnippetsInADeck(t *testing.T) {
	slides := snippets(slow+"&at=700").Reveal + "<section>" + pasted(`class="r-stretch" data-preload data-src`, "&at=900") + "</section>" +
		strings.Repeat("<section>Words</section>", 5) + snippets(slow).Reveal
	d := newDeck(t)
	d.visit(serveDeck(t, revealPage(slides)))
	for slide, at := range []int{700, 900} {
		d.runs(slide)
		d.wait(`latest[args[0]].sample > args[1] && latest[args[0]].sample < args[1] + 190`, slide, at)
		d.clickInFrame()
		d.keys(kb.ArrowRight)
	}
	// The frame that was clicked is unloaded on the way, and must not take the keys with it.
	d.wait(`Reveal.getIndices().h === 2 && document.activeElement.tagName !== "IFRAME"`)
	for slide := 3; slide <= 7; slide++ {
		d.keys(kb.ArrowRight)
		d.wait(`Reveal.getIndices().h === args[0]`, slide)
	}
	d.wait(`latest[7]?.state === "running"`)
}

func revealPage(slides string) string {
	return `<!doctype html><title>Deck</title><link rel="icon" href="data:,"><link rel="stylesheet" href="../node_modules/reveal.js/dist/reveal.css">
		<div class="reveal"><div class="slides">` + slides + `</div></div>
		<script src="../node_modules/reveal.js/dist/reveal.js"></script><script>Reveal.initialize({ hash: true, transition: "none" })</script>`
}

// renderQuarto builds a self-contained deck with a slide for each block, and gives its address.
func renderQuarto(t *testing.T, blocks ...string) string {
	if _, err := exec.LookPath("quarto"); err != nil {
		missing(t, "Quarto", "install it, as .ci/run does from conda-forge")
	}
	dir, source := t.TempDir(), "---\nformat:\n  revealjs:\n    embed-resources: true\n    html-math-method: plain\n---\n"
	for i, block := range blocks {
		source += fmt.Sprintf("\n## Slide %d\n\n%s\n", i, block)
	}
	if err := os.WriteFile(filepath.Join(dir, "deck.qmd"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), *patience)
	defer cancel()
	render := exec.CommandContext(ctx, "quarto", "render", "deck.qmd")
	render.Dir = dir
	if said, err := render.CombinedOutput(); err != nil {
		t.Fatalf("quarto: %v\n%s", err, said)
	}
	return servePage(t, string(readFile(t, filepath.Join(dir, "deck.html"))))
}

var embeds = flag.Int("embeds", 4, "the slides of the Quarto deck; make test-long asks for more than Chromium has WebGL contexts")

// The first two frames are from Share as it is now, and so is the last. Between them are released snippets, which all load at once.
func TestExtraQuarto(t *testing.T) {
	const mostContexts = 16
	old := "```{=html}\n" + pasted(`width="100%" height="240" data-external="1" src`, "") + "\n```"
	blocks := []string{snippets(slow).Quarto, snippets(slow).Quarto}
	for len(blocks) < *embeds-1 {
		blocks = append(blocks, old)
	}
	d := newDeck(t)
	d.visit(renderQuarto(t, append(blocks, snippets(slow).Quarto)...))
	d.wait(`latest[0]?.state === "running" && latest[1]?.state === "paused" && latest[2]?.sample > 2`)
	d.expect(`latest[1].sample === 0 && contexts.length <= 3 && !$$("iframe").at(-1).src`)
	d.showsTheTarget()

	// What has run unseen starts again with its slide.
	d.do(`addEventListener("message", ({ source, data }) => window.rewound ||= source === $$("iframe")[2].contentWindow && data.sample <= 1)`)
	for slide := 1; slide < *embeds; slide++ {
		d.keys(kb.ArrowRight)
		d.wait(`Reveal.getIndices().h === args[0] && latest[args[0]]?.state === "running" && contexts[args[0]]`, slide)
		if slide == 2 {
			d.wait(`window.rewound`)
			d.clickInFrame()
		}
	}
	d.showsTheTarget()
	d.expect(`contexts.every((made) => made === 1) && faults.length === 0`)
	d.do(`Reveal.slide(2)`)
	d.wait(`latest[2].state === "running" && contexts[2] === (args[0] ? 2 : 1)`, *embeds > mostContexts+2)
	d.showsTheTarget()
}
