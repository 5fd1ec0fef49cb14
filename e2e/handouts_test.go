package e2e

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	qr "github.com/piglig/go-qr"
)

func TestTheCodeScans(t *testing.T) {
	t.Parallel()
	p := open(t, "lesson=sinsine&play=0&theme=dark&panels=none")
	p.waitState("paused")
	p.click("#share")
	p.wait(`$(".qr svg")`)
	link := get[string](p, `$("[aria-label=Link]").value`)
	scan := func(what string, img image.Image) {
		t.Helper()
		if text, err := qr.Decode(img); err != nil || text != link {
			t.Errorf("%s reads %q: %v", what, text, err)
		}
	}
	onScreen := func(selector string) image.Image {
		shot := p.screenshot(selector)[0]
		return shot.Image.(interface {
			SubImage(image.Rectangle) image.Image
		}).SubImage(shot.area)
	}
	scan("the small code", onScreen(".qr svg"))
	p.press("Enlarge")
	p.wait(`$(".qr-large svg").getBoundingClientRect().height === innerHeight`)
	scan("the large code", onScreen(".qr-large svg"))
	p.click(".qr-large .close")
	p.wait(`!$(".qr-large") && document.activeElement.textContent === "Enlarge"`)

	saved, err := png.Decode(bytes.NewReader(readFile(t, p.download("PNG", "fieldlab-qr.png"))))
	if err != nil {
		t.Fatal(err)
	}
	scan("the PNG", saved)
	drawing := p.download("SVG", "fieldlab-qr.svg")

	p.closeDialog()
	p.load("play=0&panels=none&formula=" + strings.Repeat("x%2B", 450) + "y")
	p.waitLink("formula=")
	p.waitState("paused")
	p.click("#share")
	p.waitText("dialog", "dense QR code")

	p.resize(1400, 1400, 1)
	p.visit(fileURL(drawing))
	scan("the SVG", onScreen("svg"))
}

func TestASavedFileKeepsItsExperiment(t *testing.T) {
	t.Parallel()
	const link = "formula=x%2By^2&samples=500&a=split&speed=max&panels=none"
	p := open(t, link+"&at=300")
	p.waitState("paused")
	p.click("#export")
	p.click("dialog .tick")
	file := fileURL(p.export("Download for offline use", "fieldlab.html"))
	for address, embed := range map[string]string{"?embed=1": "1", "?utm_source=x": "0", "#embed=1": "1"} {
		p.visit(file + address)
		p.waitState("paused")
		agree(t, p.result(), cli(t, link+"&at=300"))
		p.expect(`document.documentElement.dataset.embed === args[0] && !$(".notice")`, embed)
	}
	p.load("fn=sine&samples=100&a=lwpr" + quick)
	p.finish("fn=sine&samples=100&a=lwpr")
}

func TestResetKeepsWhatAnEmbedHasChosen(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.visit(servePage(t, hostPage("", site+"#embed=1&lesson=local&panels=none&controls=play,radius&play=slide&speed=1")))
	p.wait(`heard.some(({ fieldlab }) => fieldlab === "ready")`)
	p.do(`[$("iframe").width, $("iframe").height] = [960, 540]; tell("slide:start")`)
	frame := p.frame()
	frame.waitState("running")
	chosen := get[string](frame, `location.hash`)
	frame.set("a.radius", "0.2")
	frame.waitLink("a.radius=0.2")
	frame.press("Reset")
	frame.wait(`location.hash === args[0]`, chosen)
	frame.waitState("running")
	frame.expect(`!$$(".slot").some((slot) => slot.checkVisibility()) && !$("#timeline").checkVisibility()`)
}
