package e2e

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"fieldlab/sim/result"
)

// hostPage is a tall page round a frame. It keeps the frame's messages in heard, and sends by tell.
func hostPage(attributes, url string) string {
	return fmt.Sprintf(`<!doctype html><title>Host</title><link rel="icon" href="data:,">
		<script>
			window.heard = [];
			addEventListener("message", ({ data }) => heard.push(data));
			window.tell = (...messages) => messages.forEach((message) => frames[0].postMessage(message, "*"));
		</script>
		<body style="height: 4000px"><input autofocus><br>
		<iframe width="400" height="300" style="border: 0" %s src="%s"></iframe>`, attributes, html.EscapeString(url))
}

func TestEmbed(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	// Ebiten panics where gamepads are denied, unless the shim steps in.
	p.visit(servePage(t, hostPage(`allow="gamepad 'none'"`, site+"#embed=1&fn=sine&samples=500&speed=max")))
	p.frame().waitState("done")

	p.part("a polite guest", func(_ *testing.T, p *tab) {
		p.waitPicture("iframe", "show pictures", func(now picture) bool { return now.share(green) > 0.005 })
		p.expect(`document.activeElement === $("input") && scrollY === 0`)
		p.frame().expect(`!document.hasFocus() && !$(".notice") && !$("canvas").hasAttribute("tabindex")`)
		over := p.frame().at(slot("map", "a"), 0.5, 0.5)
		p.command("Input.dispatchMouseEvent", params{"type": "mouseWheel", "x": over.X, "y": over.Y, "deltaX": 0, "deltaY": 40})
		p.wait(`scrollY === 40`)
		p.hover(point{900, 10})
		p.do(`scrollTo(0, 0)`)
	})

	p.part("fills any frame", func(_ *testing.T, p *tab) {
		frame := p.frame()
		for i, link := range []string{
			"fn=sine", "panels=map&a=xcsf&controls=none", "type=large&panels=surface,error&controls=play,timeline,speed,pop,radius,update",
			"fn=sinusoid&a=fixed&controls=play,radius&panels=surface,weights",
		} {
			p.do(`tell({ fieldlab: "load", link: args[0] })`, fmt.Sprintf("%s&play=0&samples=%d", link, 100+i))
			frame.waitText("#columns", "MAE")
			frame.wait(`$("#timeline").max === args[0]`, fmt.Sprint(100+i))
			frame.expect(`!$(".notice") && !$("#top").checkVisibility()`)
			for _, size := range [][2]int{{400, 300}, {960, 300}, {400, 640}, {960, 540}} {
				p.do(`[$("iframe").width, $("iframe").height] = args[0]; $("iframe").offsetWidth`, size)
				frame.wait(`innerWidth === args[0] && innerHeight === args[1]`, size[0], size[1])
				frame.wait(nothingScrolls+" && "+slotsAreInside, link, size) // the type shrinks a frame later
				frame.expect(`$$("button, input, select").filter((e) => e.checkVisibility()).map((e) => e.getBoundingClientRect())
					.every((box) => box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight)`, link, size)
			}
		}
	})

	p.part("hidden and shown again", func(t *testing.T, p *tab) {
		const link = "fn=sine&samples=100000&a=lwpr&speed=200&panels=map"
		frame := p.frame()
		p.do(`[$("iframe").width, $("iframe").height] = [400, 300]; tell({ fieldlab: "load", link: args[0] })`, link)
		frame.waitState("running")
		frame.waitPast(150)
		for _, way := range [][2]string{{`$("iframe").hidden = true`, `$("iframe").hidden = false`}, {`scrollTo(0, 2000)`, `scrollTo(0, 0)`}} {
			p.do(way[0])
			frame.waitState("paused")
			rested := get[int](frame, `$("#timeline").valueAsNumber`)
			frame.waitPast(rested - 1)
			agree(t, frame.result(), cli(t, fmt.Sprintf("%s&at=%d", link, rested)))
			p.do(`heard.length = 0;` + way[1])
			p.wait(`heard.some(({ state }) => state === "running")`)
			p.expect(`heard.find(({ state }) => state === "running").sample === args[0]`, rested)
		}
		p.do(`tell({ fieldlab: "pause" }, { fieldlab: "seek", sample: 2000 })`)
		p.waitPicture("iframe", "show ellipses", func(now picture) bool { return now.middle().share(blue) > 0.01 })
	})
}

func TestMessages(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=3000&a=xcsf&a.pop=200" + quick
	p := newTab(t)
	p.visit(servePage(t, hostPage("", site+"#embed=1&play=0&panels=none")))
	p.wait(`heard.some(({ fieldlab }) => fieldlab === "ready")`)
	rests := func(p *tab, sample int) {
		p.t.Helper()
		p.wait(`heard.some((m) => m.fieldlab === "progress" && m.state === "paused" && m.sample === args[0] && m.samples === 3000)`, sample)
	}

	p.part("load, seek, pause and play", func(t *testing.T, p *tab) {
		p.do(`tell({ fieldlab: "load", link: args[0] }, { fieldlab: "seek", sample: 2500 }, { fieldlab: "pause" })`, link+"&play=0")
		rests(p, 2500)
		agree(t, p.frame().result(), cli(t, link+"&at=2500"))
		p.do(`tell({ fieldlab: "play" })`)
		p.wait(`heard.some(({ fieldlab }) => fieldlab === "done")`)
		agree(t, get[result.Report](p, `heard.find(({ fieldlab }) => fieldlab === "done")`), cli(t, link))
		p.frame().expect(`document.documentElement.dataset.embed === "1"`)
	})

	p.part("bad messages", func(t *testing.T, p *tab) {
		bad := []string{
			`{ fieldlab: "seek", sample: -1 }`, `{ fieldlab: "seek", sample: 3001 }`, `{ fieldlab: "seek", sample: NaN }`,
			`{ fieldlab: "seek", sample: "7" }`, `{ fieldlab: "load" }`, `{ fieldlab: "load", link: "x".repeat(100001) }`,
			`{ fieldlab: "explode" }`, `{ fieldlab: null }`,
		}
		const foreign = `null, 7, "play", [], { other: "play" }`
		p.do(`heard.length = 0; tell(` + foreign + `,` + strings.Join(bad, ",") + `)`)
		// Only the parent is obeyed.
		p.frame().do(`postMessage({ fieldlab: "seek", sample: 5 }, "*")`)
		p.do(`tell({ fieldlab: "seek", sample: 10 })`)
		rests(p, 10)
		if refusals := get[[]string](p, `heard.filter((m) => m.fieldlab === "error").map((m) => m.message)`); len(refusals) != len(bad) {
			t.Errorf("%d bad messages got the answers %q", len(bad), refusals)
		}
		p.expect(`heard.every(({ sample }) => sample !== 5)`)
		p.do(`tell({ fieldlab: "load", link: "fn=nothing&play=0&panels=none" })`)
		p.wait(`heard.some((m) => m.fieldlab === "error" && m.message.includes("fn=nothing"))`)
	})
}
