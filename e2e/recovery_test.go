package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// spy lists the page's workers, and counts its messages, animation frames and draw calls.
// It kills the next worker to get the call that killAt names, and fails a
// draw call for each of drawFaults.
const spy = `{
	const spy = (window.spy = { workers: [], starts: 0, messages: 0, frames: 0, draws: 0, frame: requestAnimationFrame.bind(window) });
	window.requestAnimationFrame = (callback) => (spy.frames++, spy.frame(callback));
	const { drawElements } = WebGL2RenderingContext.prototype;
	WebGL2RenderingContext.prototype.drawElements = function (...all) {
		spy.draws++;
		if (spy.drawFaults?.pop()) throw new Error("the driver failed");
		drawElements.apply(this, all);
	};
	window.Worker = class extends Worker {
		terminate() {
			spy.workers = spy.workers.filter((worker) => worker !== this);
			super.terminate();
		}
		constructor(url) {
			super(url);
			spy.workers.push(this);
			this.addEventListener("message", () => spy.messages++);
		}
		postMessage(message) {
			spy.messages++;
			if (message.method === "start") spy.starts++;
			if (message.method && message.method === spy.killAt) spy.killAt = this.terminate();
			super.postMessage(message);
		}
	};
}`

// waitRest waits for forty of the browser's frames in a row in which the page does nothing.
func (p *tab) waitRest() {
	p.t.Helper()
	p.wait(`await (async (work = () => spy.messages + spy.frames + spy.draws, before = work()) => {
		for (let i = 0; i < 40 && work() === before; i++) await new Promise(spy.frame);
		return work() === before;
	})()`)
}

// killWorkers ends every worker behind the page's back, and waits for the page to say so.
func (p *tab) killWorkers() {
	p.t.Helper()
	count := get[int](p, `spy.workers.splice(0).map((worker) => worker.terminate()).length`)
	p.waitText(".notice", "worker stopped", "replaced")
	p.wait(`spy.workers.length === args[0]`, count)
}

func TestRecovery(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=3000&a=xcsf&a.pop=300&speed=max&panels=surface,map"
	p := newTab(t)
	p.inject(spy)
	p.visit(site + "#" + link + "&play=0")
	p.waitState("paused")
	// The address does not hold this sample, so a reload would lose it.
	p.seek(1700)
	p.waitState("paused")
	p.waitRest()
	p.expect(`spy.messages > 0 && spy.frames > 0 && spy.draws > 0`)
	before, shown := p.result(), p.screenshot(".lane .plots")[0]
	if shown.share(green) < 0.01 {
		t.Fatal("there is no picture to lose")
	}
	asBefore := func(p *tab) {
		p.t.Helper()
		p.waitState("paused")
		p.waitPicture(".lane .plots", "be as before", func(now picture) bool { return now.difference(shown) < 0.002 })
		if !identical(p.result(), before) || p.sample() != 1700 {
			p.t.Errorf("at sample %d the run is %s", p.sample(), asJSON(p.result()))
		}
	}

	p.part("a lost context", func(_ *testing.T, p *tab) {
		p.do(`window.lost = $("canvas"); lost.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`)
		p.wait(`$("canvas") && $("canvas") !== lost`)
		asBefore(p)
		p.expect(`$$("canvas").length === 1 && !$(".notice")`)
	})

	p.part("a view that crashes", func(t *testing.T, p *tab) {
		p.do(`window.lost = $("canvas"); spy.drawFaults = [true]`)
		p.hover(p.at(slot("map", "a"), 0.5, 0.5))
		p.wait(`$("canvas") && $("canvas") !== lost`)
		p.hover(point{})
		asBefore(p)
		p.seen.Lock()
		defer p.seen.Unlock()
		if len(p.seen.faults) != 1 || !strings.Contains(p.seen.faults[0], "the driver failed") {
			t.Error("the faults were", p.seen.faults)
		}
		p.seen.faults = nil
	})

	p.part("a changed pixel ratio", func(_ *testing.T, p *tab) {
		for i, ratio := range []float64{1.5, 1} {
			p.resize(1280, 720, ratio)
			// Chromium's media queries miss an emulated ratio until another feature changes.
			p.prefer([]string{"reduce", "no-preference"}[i])
			p.wait(`Math.abs($("canvas").width - args[0] * $("#stage").getBoundingClientRect().width) <= 1`, ratio)
			p.waitPicture(slot("surface", "a"), "show its surface", picture.hasSurface)
		}
		asBefore(p)
	})

	p.part("killed workers", func(_ *testing.T, p *tab) {
		p.killWorkers()
		p.click(".notice .close")
		asBefore(p)
	})

	p.part("rests when paused or done", func(_ *testing.T, p *tab) {
		p.set("speed", "10")
		p.waitState("paused")
		p.click("#play")
		p.waitPast(1700)
		p.click("#play")
		p.waitRest()
		p.set("speed", "max")
		p.waitState("paused")
		p.click("#play")
		p.finish(link)
		p.waitRest()
	})
}

func TestWorkers(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.inject(spy)
	const endless = "fn=sine&samples=100000000&a=xcsf&panels=none"
	p.visit(site + "#" + endless + "&at=100000000")
	p.waitPast(0)

	p.part("a drag leaves no queue", func(t *testing.T, p *tab) {
		// None of these replays could ever end, so one that was queued would block the rest.
		const slider = `.amount:has([name="a.pop"]) [type=range]`
		p.drag(line(p.at(slider, 0.8, 0.5), p.at(slider, 0.5, 0.5), 6)...)
		p.wait(`location.hash.includes("a.pop=" + $('[name="a.pop"]').value + "&")`)
		p.do(`spy.starts = 0;
			for (let notch = 10; notch <= 40; notch++) Object.assign($(args[0]), { value: notch }).dispatchEvent(new Event("input"));
			window.last = $('[name="a.pop"]').value`, slider)
		p.seek(500)
		p.waitState("paused")
		agree(t, p.result(), cli(t, fmt.Sprintf("%s&at=500&a.pop=%s", endless, get[string](p, `last`))))
		p.expect(`spy.starts <= 2`)
	})

	p.part("quick steps all count", func(t *testing.T, p *tab) {
		p.do(`for (let i = 0; i < 5; i++) $("#step").click()`)
		p.waitState("paused")
		if p.sample() != 505 {
			t.Error("five steps from 500 led to", p.sample())
		}
	})

	p.part("killed in mid-run, with a data file", func(t *testing.T, p *tab) {
		const link = "samples=2000&a=xcsf&a.pop=200&panels=none"
		file := writeFile(t, "large.csv", table("a,b,c", 1000))
		p.load(link + "&speed=10")
		p.drop(file)
		p.useData()
		p.waitLink("file=large.csv")
		p.seek(1000)
		p.waitPast(1000)
		p.killWorkers()
		p.waitPast(get[int](p, `$("#timeline").valueAsNumber`))
		p.seek(2000)
		p.finish("--data", file, link)
	})

	p.part("killed in mid-sweep", func(t *testing.T, p *tab) {
		const link = "samples=300&a=xcsf&sweep=a.pop:20,50" + quick
		p.do(`spy.killAt = "continueStudy"`)
		p.load(link)
		if sweep := p.finish(link).Sweep; len(sweep) != 2 {
			t.Error("the sweep has the points", asJSON(sweep))
		}
		p.expect(`!spy.killAt && !$(".notice.error")`)
	})
}
