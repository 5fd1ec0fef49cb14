//go:build bench

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// meters times the page's frames, and listens in on its workers.
const meters = `
	window.meter = { frames: [], snapshots: new Map(), pictures: 0, lastProgress: 0 };
	const frame = requestAnimationFrame;
	window.requestAnimationFrame = (draw) => frame((time) => {
		const begun = performance.now();
		draw(time);
		meter.frames.push(performance.now() - begun);
	});
	window.Worker = class extends Worker {
		asked = new Set();
		constructor(...args) {
			super(...args);
			this.addEventListener("message", ({ data }) => {
				if (data.status) meter.lastProgress = performance.now();
				if (this.asked.delete(data.id)) meter.snapshots.set(this, (meter.snapshots.get(this) ?? 0) + data.milliseconds);
			});
		}
		postMessage(message) {
			if (message.method === "snapshot") this.asked.add(message.id), meter.pictures++;
			super.postMessage(message);
		}
	};`

func metered(t *testing.T, link string) *tab {
	p := newTab(t)
	p.inject(meters)
	p.visit(site + "#" + link)
	return p
}

func TestBenchDrawing(t *testing.T) {
	for link, until := range map[string]int{
		"a=xcsf&b=xcsf&at=25000":                 85000,
		"fn=sheets&a=xcsf&a.pop=2600&at=25000":   85000,
		"fn=reach&a=xcsf&b=lwpr&c=split&at=5000": 11000,
	} {
		p := metered(t, link)
		p.waitState("paused")
		fields := 0
		for _, r := range p.result().Results {
			fields += r.Fields
		}
		p.do(`meter.frames = []; meter.pictures = 0; meter.snapshots.clear(); meter.begun = performance.now(); $("#play").click()`)
		p.waitPast(until)
		frames := p.frameTimes()
		seconds := get[float64](p, `(performance.now() - meter.begun) / 1000`)
		share := get[float64](p, `Math.max(...meter.snapshots.values()) / 1000`) / seconds
		pictures := get[float64](p, `meter.pictures / $$(".card.lane").length`) / seconds
		p.click("#play")
		figure("%s, %d fields, over %.0f s: %s", link, fields, seconds, spread(frames))
		figure("%.1f snapshots a second to a lane took %.0f%% of the busiest worker's time", pictures, 100*share)
	}
}

// TestBenchTurning times frames one by one. Each waits for software GL to finish the last, which would take the page's core.
func TestBenchTurning(t *testing.T) {
	p := metered(t, "fn=sheets&a=xcsf&a.pop=2600&at=25000")
	p.waitState("paused")
	p.do(`$(args[0]).focus(); meter.frames = []`, slot("cube", "a"))
	for range 60 {
		p.keys(kb.ArrowRight)
		p.screenshot()
	}
	figure("turning a cube of %d ellipsoids: %s", p.result().Results[0].Fields, spread(p.frameTimes()))
}

// frameTimes are the milliseconds of the frames that drew anything, in rising order.
func (p *tab) frameTimes() []float64 {
	return slices.Sorted(slices.Values(get[[]float64](p, `meter.frames.filter((time) => time > 0.15)`)))
}

func spread(times []float64) string {
	return fmt.Sprintf("%d frames, median %.1f ms, nine in ten under %.1f ms", len(times), times[len(times)/2], times[len(times)*9/10])
}

// measurePauses plays and pauses a metered page that is paused.
func (p *tab) measurePauses() {
	var pauses []float64
	for range 15 {
		pauses = append(pauses, get[float64](p, `await (async (rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms))) => {
			$("#play").click();
			await rest(150);
			const pressed = performance.now();
			$("#play").click();
			await rest(300);
			return meter.lastProgress - pressed;
		})()`))
	}
	slices.Sort(pauses)
	figure("from Pause until the last worker stands still: median %.0f ms, at most %.0f ms", pauses[len(pauses)/2], slices.Max(pauses))
}

func TestBenchPlanning(t *testing.T) {
	const lanes = "fn=car&a=lwpr&a.method=plan&b=split&b.method=plan&play=0"
	p := metered(t, lanes+"&samples=6000&speed=400")
	p.waitState("paused")
	used := func() (seconds float64) {
		for _, one := range p.processes() {
			if one.Type == "renderer" {
				seconds += one.CPUTime
			}
		}
		return seconds
	}
	begun, before := time.Now(), used()
	p.click("#play")
	p.wait(`$$(".lane .figures").every((figures) => figures.textContent.includes("solved at"))`)
	figure("both lanes have solved the car after %.1f s, and %.1f s of the page's processor time", time.Since(begun).Seconds(), used()-before)
	p.waitState("done")
	figure("MB at the end: %.0f", p.memory())
	p.load(lanes + "&speed=max&panels=none")
	p.waitState("paused")
	p.measurePauses()
}

func TestBenchResponse(t *testing.T) {
	p := metered(t, "samples=1000000&speed=max&panels=none&play=0")
	p.waitState("paused")
	p.measurePauses()

	p.click("#play")
	p.waitState("done")
	var seeks []float64
	for sample := 987_654; sample > 0; sample -= 47_111 {
		seeks = append(seeks, p.timeUntil("paused", fmt.Sprintf(`$("#timeline").value = %d; $("#timeline").dispatchEvent(new Event("input"))`, sample)))
	}
	slices.Sort(seeks)
	figure("seeking back in a million samples: median %.2f s, at most %.2f s", seeks[len(seeks)/2], slices.Max(seeks))
}

type process struct {
	Type    string  `json:"type"`
	ID      int     `json:"id"`
	CPUTime float64 `json:"cpuTime"`
}

// processes lists the browser's processes that work for pages.
func (p *tab) processes() []process {
	var answer struct {
		ProcessInfo []process `json:"processInfo"`
	}
	if err := chromedp.FromContext(p.ctx).Browser.Call(p.ctx, "SystemInfo.getProcessInfo", params{}, &answer); err != nil {
		p.t.Fatal(err)
	}
	return slices.DeleteFunc(answer.ProcessInfo, func(one process) bool { return one.Type != "renderer" && one.Type != "GPU" })
}

// cpu is the percentage of a core that pages use over ten seconds, once settled.
func (p *tab) cpu() float64 {
	const settle, watch = 5 * time.Second, 10 * time.Second
	used := func() (seconds float64) {
		for _, one := range p.processes() {
			seconds += one.CPUTime
		}
		return seconds
	}
	time.Sleep(settle)
	before := used()
	time.Sleep(watch)
	return 100 * (used() - before) / watch.Seconds()
}

func TestBenchIdle(t *testing.T) {
	p := open(t, "at=50000")
	p.waitState("paused")
	figure("paused: %.1f%% of a core", p.cpu())
	p.seek(100000)
	p.waitState("done")
	figure("done: %.1f%%", p.cpu())

	p.visit(servePage(t, `<iframe width="1000" height="600" src="`+site+`#embed=1&samples=1000000&speed=1000"></iframe><div style="height:4000px"></div>`))
	frame := p.frame()
	frame.wait(`$("#loading").hidden && document.documentElement.dataset.state === "running"`)
	p.do(`scrollTo(0, 3000)`)
	figure("scrolled out of view: %.1f%%", p.cpu())
	p.do(`scrollTo(0, 0); $("iframe").style.display = "none"`)
	figure("hidden: %.1f%%", p.cpu())
}

// residentMemory is a process's own memory in MB, or 0 once it has ended. It needs Linux.
func residentMemory(process int) float64 {
	status, _ := os.ReadFile("/proc/" + strconv.Itoa(process) + "/status")
	_, rest, _ := strings.Cut(string(status), "RssAnon:")
	var kilobytes float64
	_, _ = fmt.Sscan(rest, &kilobytes)
	return kilobytes / 1000
}

// memory is what the page and its workers hold: that of the largest renderer.
func (p *tab) memory() (megabytes float64) {
	for _, one := range p.processes() {
		if one.Type == "renderer" {
			megabytes = max(megabytes, residentMemory(one.ID))
		}
	}
	return megabytes
}

func TestBenchMemory(t *testing.T) {
	t.Run("samples", func(t *testing.T) {
		p := open(t, "samples=10000000&speed=max")
		var readings []float64
		for sample := 1_000_000; sample <= 10_000_000; sample += 1_000_000 {
			p.waitPast(sample - 1)
			readings = append(readings, p.memory())
		}
		figure("MB after each million samples: %.0f", readings)
	})
	t.Run("forest", func(t *testing.T) {
		p := open(t, "a=forest&b=linear&speed=max")
		p.waitState("done")
		figure("MB after a forest's default run: %.0f", p.memory())
	})
	t.Run("changes", func(t *testing.T) {
		p := open(t, "at=10000&speed=max")
		p.waitState("paused")
		var readings []float64
		for i := 1; i <= 500; i++ {
			key, value := []string{"a.pop", "b.pop", "seed"}[i%3], 2000+i
			p.timeUntil("paused", fmt.Sprintf(`$("[name='%s']").value = %d; $("[name='%[1]s']").dispatchEvent(new Event("change"))`, key, value))
			p.timeUntil("paused", `$("#restart").click()`)
			p.timeUntil("paused", `$("#timeline").value = 10000; $("#timeline").dispatchEvent(new Event("input"))`)
			if i%50 == 0 {
				readings = append(readings, p.memory())
			}
		}
		figure("MB after each 50 changes and restarts: %.0f", readings)
	})
}
