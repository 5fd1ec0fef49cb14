//go:build bench

package e2e

import (
	"slices"
	"testing"
)

// onALine opens an address five times on a line of 10 Mbit/s and 40 ms, and gives the median of each figure that measure takes.
func onALine(t *testing.T, address, script string, measure func(p *tab) []float64) (medians []float64) {
	var columns [][]float64
	for range 5 {
		t.Run("visit", func(t *testing.T) {
			p := newTab(t)
			p.command("Network.enable", params{})
			p.command("Network.setCacheDisabled", params{"cacheDisabled": true})
			p.command("Network.emulateNetworkConditions", params{"offline": false, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": -1})
			p.inject(script)
			p.visit(site + address)
			for i, value := range measure(p) {
				if i == len(columns) {
					columns = append(columns, nil)
				}
				columns[i] = append(columns[i], value)
			}
		})
	}
	for _, column := range columns {
		slices.Sort(column)
		medians = append(medians, column[len(column)/2])
	}
	return medians
}

// kilobytesBy is a script for the files that had wholly arrived by a time, without the programs, which no first picture waits for.
const kilobytesBy = `(time) => performance.getEntries().filter((e) => e.responseEnd <= time && !e.name.endsWith(".wasm.gz")).reduce((sum, e) => sum + e.transferSize, 0) / 1000`

func TestBenchFirstPicture(t *testing.T) {
	// The picture has moved once the recording's second frame is drawn.
	const watch = `window.times = {};
		new MutationObserver(() => {
			const { dataset } = document.documentElement;
			if (/ [1-9]\d*$/.test(document.querySelector(".lane canvas")?.dataset.shows)) times.moving ??= performance.now();
			if (times.moving && !dataset.recording) times.live ??= performance.now();
		}).observe(document, { subtree: true, attributeFilter: ["data-shows", "data-recording"] })`
	m := onALine(t, "", watch, func(p *tab) []float64 {
		p.wait(`times.live`)
		return get[[]float64](p, `[times.moving / 1000, (`+kilobytesBy+`)(times.moving), times.live / 1000]`)
	})
	figure("on a line of 10 Mbit/s and 40 ms, the recording moves after %.2f s and %.0f kB, and the live run has taken over after %.1f s", m[0], m[1], m[2])

	m = onALine(t, "#at=200", "", func(p *tab) []float64 {
		p.waitState("paused")
		return get[[]float64](p, `[performance.now() / 1000]`)
	})
	figure("another link's first picture: %.1f s", m[0])

	m = onALine(t, "guide/", "", func(p *tab) []float64 {
		p.wait(`$("img").complete && performance.getEntriesByName("first-contentful-paint").length`)
		return get[[]float64](p, `((still) => [performance.getEntriesByName("first-contentful-paint")[0].startTime / 1000, still / 1000, (`+kilobytesBy+`)(still)])
			(performance.getEntriesByName($("img").currentSrc)[0].responseEnd)`)
	})
	figure("the article's text shows after %.2f s, and its first still has come after %.2f s and %.0f kB", m[0], m[1], m[2])
}

func TestBenchArticleMemory(t *testing.T) {
	p := newTab(t)
	p.visit(site + "guide/")
	p.wait(`document.readyState === "complete"`)
	var readings []float64
	for i := range get[int](p, `$$("figure").length`) {
		p.showFigure(i)
		p.wait(frameOf+`.documentElement.dataset.state === "done"`, i)
		readings = append(readings, p.memory())
	}
	figure("MB after each of the article's figures has run: %.0f", readings)
}
