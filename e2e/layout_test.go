package e2e

import (
	_ "embed" // for the script that judges a layout
	"encoding/base64"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"
)

var shots = flag.String("shots", "", "save a screenshot of each layout in this `folder`")

//go:embed layout.js
var layoutScript string

// view is one state of the page whose layout is checked at every size.
type view struct {
	name, link string
	// open, if set, does what the link cannot say.
	open func(p *tab)
}

const fourLanes = "a=xcsf&b=lwpr&c=split&d=xcsf&d.update=nlms&d.model=quadratic"

var ownLesson = "samples=300&at=300&goal=testMAE<0.01,fields<=100&title=Week 3: where should the fields go?&text=" +
	strings.Repeat("Watch where each learner puts its fields, and write down what you expect before you change anything. Then narrow the radius.%0A", 4)

// views are checked as pages, or as frames if their link says embed=1. A new part of the page needs one line here.
var views = []view{
	{"inspector", "a=xcsf&b=lwpr&c=split&at=300", inspecting},
	{"inspector, four lanes", fourLanes + "&at=300", inspecting},
	{"inspector, embedded", "embed=1&at=300", inspecting},
	{"slow motion", "a=xcsf&b=lwpr&c=split&at=300", inSlowMotion},
	{"slow motion, embedded", "embed=1&at=300", inSlowMotion},
	{"classifiers", "fn=sinusoid&a=fixed&b=fixed&b.fields=0:1,0.5:2,1:2,1:3,2:3&c=fixed&c.update=gradient&d=xcsf&at=50", nil},
	{"results", "samples=200&runs=2&sweep=a.pop:50,100&at=200", func(p *tab) { p.waitState("done") }},
	{"verdicts", "samples=200&runs=2&a=xcsf&b=lwpr&c=lwpr&c.radius=0.1&d=knn&spread=1&sweep=dims:2,5&at=200", func(p *tab) { p.waitState("done") }},
	{"many inputs", "formula=x1*x2%2Bx3%2Bx4&a=lwpr&a.radius=0.123456789&b=xcsf&samples=10000000&nonsense=1", nil},
	{"classes and rules", "fn=xor&a=rules&b=lwpr&b.list=1&c=linear&at=300", func(p *tab) { p.waitText(".listing", "THEN") }},
	{"divergence", "a=xcsf&a.update=lms&a.step=50&b=lwpr&c=split&at=1000", nil},
	{"refusal", fourLanes, func(p *tab) { p.set("b.radius", "wide"); p.waitText(".reason", "Covering radius") }},
	{"arm", "fn=reach&a=xcsf&b=lwpr&c=split&d=linear&tool=0.2&at=100", nil},
	{"outputs", "formula=x*y;x-y&at=100", func(p *tab) { p.waitText("#outputs", "After") }},
	{"world", "fn=puddle&a=lwpr&b=split&at=100", func(p *tab) { p.press("Race it") }},
	{"world, four lanes", "fn=acrobot&" + fourLanes + "&at=50", nil},
	{"world, embedded", "fn=car&embed=1&at=100", nil},
	{"robots", "", func(p *tab) { p.click("#robots") }},
	{"arm, embedded", "fn=reach&embed=1&at=100", nil},
	{"enlarged, four lanes", fourLanes + "&enlarge=map&tint=age&zoom=2,0.5,0.5", nil},
	{"enlarged, inspected", "enlarge=a.map&at=300", inspecting},
	{"enlarged, embedded", "embed=1&fn=tubes&enlarge=surface", nil},
	{"cube", "lesson=cube", nil},
	{"classes, embedded", "embed=1&fn=circle&a=xcsf&b=forest&c=rules&at=100", nil},
	{"cube, embedded", "embed=1&fn=tubes", nil},
	{"held inputs", "formula=x1*x2%2Bx3%2Bx6", func(p *tab) { p.do(`$(".more[data-owner=target]").click()`) }},
	{"large type", fourLanes + "&type=large", nil},
	{"lesson 4, embedded", "lesson=sinsine&embed=1", nil},
	{"challenge", "lesson=budget&samples=100&at=100&fn=sine&goal=testMAE<0.01,fields<=100", func(p *tab) { p.waitText(".verdict", "does not count") }},
	{"own lesson", ownLesson, func(p *tab) { p.waitText(".verdict", "Not met") }},
	{"own lesson, embedded", ownLesson + "&embed=1", nil},
	{"lesson menu", "", func(p *tab) { p.click("#lessons"); p.waitText("dialog", "Challenges") }},
	{"writing a lesson", ownLesson, func(p *tab) { p.click("#lessons"); p.press("Edit this") }},
	{"chaining lessons", ownLesson, func(p *tab) { p.click("#lessons"); p.press("Chain"); p.press("Add the") }},
	{"one map, embedded", "embed=1&a=xcsf&panels=map,error&type=large", nil},
}

func inspecting(p *tab) {
	p.do(`$(args[0]).focus()`, slot("map", "a"))
	p.keys(kb.ArrowUp)
	p.waitText(".explanation", "experience")
}

func inSlowMotion(p *tab) {
	p.do(`$("#slow").click()`)
	p.waitText(".explanation", "match")
	for range 3 {
		p.press("Next stage")
	}
}

// crossedViews are every number of lanes, with and without a lesson, a frame, and each drawer.
func crossedViews() (all []view) {
	for lanes, link := range []string{"a=xcsf", "a=xcsf&b=lwpr", "a=xcsf&b=lwpr&c=split", fourLanes} {
		for _, extra := range []string{"", "&lesson=ridge", "&embed=1", "&embed=1&lesson=ridge&controls=play,timeline,speed,pop,update,map,more"} {
			name := fmt.Sprint(lanes+1, " lanes", regexp.MustCompile(`=[^&]*`).ReplaceAllString(strings.ReplaceAll(extra, "&", " &"), ""))
			all = append(all, view{name, link + extra, nil})
			if extra != "&embed=1" {
				owner := []string{"a", "target"}[lanes%2]
				if strings.Contains(extra, "embed") {
					owner = "a"
				}
				all = append(all, view{name + " &more", link + extra, func(p *tab) { p.do(`$(args[0]).click()`, ".more[data-owner="+owner+"]") }})
			}
		}
	}
	return all
}

var (
	windowSizes = [][2]int{{360, 640}, {740, 360}, {768, 1024}, {900, 600}, {1024, 768}, {1280, 800}, {1366, 768}, {1920, 1080}}
	frameSizes  = [][2]int{{400, 300}, {400, 640}, {640, 360}, {960, 540}}
)

func TestLayout(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.inject(layoutScript)
	p.useWideFont()
	if *shots == "" { // slots lie where they do without their pictures, which are dear to draw
		p.inject(`delete window.WebGL2RenderingContext`)
	}
	p.visit(site + "#play=0")
	p.waitState("paused")
	p.do(`$(".notice .close")?.click()`)
	p.expect(`getComputedStyle(document.body).fontFamily === "Wide" && [...document.fonts].filter((font) => font.status === "loaded").length === 2`)

	for _, v := range append(crossedViews(), views...) {
		p.part(v.name, func(t *testing.T, p *tab) {
			p.resize(1280, 800, 1)
			p.do(`$$("dialog .head .close, #drawer:not([hidden]) .close, #story:not([hidden]) .close").forEach((close) => close.click())`)
			p.load(v.link + "&play=0")
			p.wait(`["paused", "done"].includes(document.documentElement.dataset.state)`)
			if v.open != nil {
				v.open(p)
			}
			sizes := windowSizes
			if strings.Contains(v.link, "embed=1") {
				sizes = frameSizes
			}
			for _, size := range sizes {
				p.resize(size[0], size[1], 1)
				if faults := p.layoutFaults(); len(faults) > 0 {
					t.Errorf("at %d×%d: %s", size[0], size[1], strings.Join(faults[:min(len(faults), 6)], "; "))
				}
				if *shots != "" {
					p.saveShot(fmt.Sprintf("%s-%dx%d.png", filepath.Base(t.Name()), size[0], size[1]))
				}
			}
		})
	}

	p.part("the judge sees each kind of fault", func(t *testing.T, p *tab) {
		p.resize(1280, 800, 1)
		p.load("play=0")
		p.waitState("paused")
		for style, want := range map[string]string{
			`.number { width: 2rem !important }`:                          "cuts off 2500",
			`.amount [type=range] { flex: 0 0 9px; min-width: 0 }`:        "is only 9×",
			`.controls label { width: 1rem; overflow: hidden }`:           "sticks out sideways",
			`.map-options { translate: 0 -4rem }`:                         "overlaps",
			`.card .controls { height: 1rem } .card { max-height: 9rem }`: "sticks out above or below",
		} {
			p.do(`document.head.append(Object.assign(document.createElement("style"), { id: "harm", textContent: args[0] }))`, style)
			if faults := strings.Join(p.layoutFaults(), "; "); !strings.Contains(faults, want) {
				t.Errorf("with %s it finds only: %s", style, faults)
			}
			p.do(`$("#harm").remove()`)
		}
	})
}

// useWideFont sets the page in DejaVu Sans, the widest of the usual system fonts, whichever the machine has.
func (p *tab) useWideFont() {
	p.t.Helper()
	for weight, font := range map[string][]byte{"100 500": dejavusans.TTF, "600 900": dejavusansbold.TTF} {
		p.inject(fmt.Sprintf(`document.fonts.add(new FontFace("Wide", Uint8Array.from(atob(%q), (c) => c.charCodeAt()), { weight: %q }))`,
			base64.StdEncoding.EncodeToString(font), weight))
	}
	p.inject(`{
		const style = new CSSStyleSheet();
		style.replaceSync("body { font-family: Wide !important }");
		document.adoptedStyleSheets.push(style);
	}`)
}

// layoutFaults lets the layout settle, and judges it from the top of the page, where nothing sticky lies over the rest.
func (p *tab) layoutFaults() []string {
	p.t.Helper()
	p.hover(point{}) // off any label that has a tip
	p.do(`for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame); scrollTo(0, 0); $("#sheet").scrollTop = 0`)
	return get[[]string](p, `layoutFaults()`)
}

func (p *tab) saveShot(name string) {
	p.t.Helper()
	p.do(`for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame)`)
	var shot page.CaptureScreenshotResult
	if err := p.send("Page.captureScreenshot", params{}, &shot); err != nil {
		p.t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(*shots, name), shot.Data, 0o644); err != nil {
		p.t.Fatal(err)
	}
}
