package e2e

import (
	"math"
	"net/http"
	"strings"
	"sync"
	"testing"
)

// withheld opens a link on a host that keeps the WebAssembly back until release is called.
func withheld(t *testing.T, p *tab, link string) (release func()) {
	gate := make(chan struct{})
	release = sync.OnceFunc(func() { close(gate) })
	address := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".wasm.gz") {
			<-gate
		}
		siteFiles().ServeHTTP(w, r)
	}))
	t.Cleanup(release)
	p.visit(address + link)
	return release
}

// difference is the mean difference in green between two pictures, from 0 to 255, over blocks of 6×6 pixels.
func difference(a, b picture) float64 {
	const block = 6
	var sum, count float64
	for y := a.area.Min.Y; y+block <= a.area.Max.Y; y += block {
		for x := a.area.Min.X; x+block <= a.area.Max.X; x += block {
			var gap float64
			for i := range block * block {
				_, first, _, _ := a.At(x+i%block, y+i/block).RGBA()
				_, second, _, _ := b.At(x+i%block, y+i/block).RGBA()
				gap += (float64(first) - float64(second)) / 257 / block / block
			}
			sum, count = sum+math.Abs(gap), count+1
		}
	}
	return sum / count
}

func TestTheRecording(t *testing.T) {
	t.Parallel()
	const recording = `document.documentElement.dataset.recording`
	p := newTab(t)

	p.part("gives way to the same picture", func(t *testing.T, p *tab) {
		release := withheld(t, p, "?utm_source=chat")
		p.waitText("#loading", "A recording", " MB")
		p.waitPast(1000)
		p.click("#play")
		p.do(`$("#timeline").value = 15000; $("#timeline").dispatchEvent(new Event("input"))`)
		p.waitText("#counter", "15,000 /")
		p.wait(`$(".lane canvas").dataset.shows.endsWith(" 15000")`)
		p.waitText("#ahead", "LWPR is ahead")
		panels := []string{slot("surface", "target"), slot("surface", "a"), slot("map", "a"), slot("surface", "b"), slot("map", "b"), slot("error", "")}
		before, figures := p.screenshot(panels...), p.text(".lane[data-lane=b] .figures")
		release()
		p.waitState("paused")
		p.expect(`!` + recording + ` && $("#loading").hidden && !$(".slot canvas")`)
		if now := p.text(".lane[data-lane=b] .figures"); p.result().Results[0].Samples != 15000 || now != figures {
			t.Errorf("the recording had %q, and the live run has %q at sample %d", figures, now, p.sample())
		}
		for i, after := range p.screenshot(panels...) {
			// The recording has flat cells and no contour lines, which leaves up to 2% of the range.
			if d := difference(before[i], after); d > 0.02*255 {
				t.Errorf("%s jumps by %.1f", panels[i], d)
			}
		}
	})

	p.part("hands on a change", func(t *testing.T, p *tab) {
		release := withheld(t, p, "")
		p.waitPast(1000)
		p.set("a.pop", "300")
		p.do(`window.counts = []; new MutationObserver(() => counts.push(+$("#timeline").value)).observe($("#counter"), { childList: true })`)
		release()
		p.waitLink("a.pop=300")
		p.waitPast(22000)
		p.expect(`!` + recording + ` && counts[0] > 1000 && counts.every((count, i) => count >= (counts[i - 1] ?? 0))`)
	})

	p.part("rests under reduced motion, and is no other link's", func(t *testing.T, p *tab) {
		p.prefer("reduce")
		withheld(t, p, "")
		p.wait(recording)
		p.waitPicture(slot("surface", "target"), "show the ridge", picture.hasSurface)
		p.waitText("#counter", "0 / 100,000")
		p.expect(`$("#play").title === "Play"`)
		p.do(`location.hash = "fn=sine&c=split"`)
		p.waitText("#loading", "Lane c: Split")
		p.expect(`!` + recording)

		withheld(t, p, "#lesson=memory")
		p.waitText("#loading", "When the world changes", "Lane b: LWPR", "8000", "0.0 of ")
		p.expect(`!` + recording + ` && !$(".card").checkVisibility({ visibilityProperty: true })`)
	})
}
