package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp"
)

// What a user does: real pointer and key events, sent through the browser.

type point struct{ X, Y float64 }

// at scrolls to an element, and gives the place at shares of its width and height, from its top left.
func (p *tab) at(selector string, across, down float64) point {
	p.t.Helper()
	p.wait(`$(args[0]).checkVisibility() && !$(args[0]).matches(":disabled")`, selector)
	place := get[point](p, `($(args[0]).scrollIntoView({ block: "nearest" }), ((box) =>
		({ x: box.left + args[1] * box.width, y: box.top + args[2] * box.height }))($(args[0]).getBoundingClientRect()))`, selector, across, down)
	if !p.inFrame {
		return place
	}
	// A deck scales its frames.
	return get[point](&tab{t: p.t, ctx: p.ctx}, `((frame, box = frame.getBoundingClientRect(), scale = box.width / frame.offsetWidth) =>
		({ x: box.left + scale * (frame.clientLeft + args[0]), y: box.top + scale * (frame.clientTop + args[1]) }))($("iframe"))`, place.X, place.Y)
}

func (p *tab) mouse(event string, at point, button string) {
	p.t.Helper()
	p.command("Input.dispatchMouseEvent", params{"type": event, "x": at.X, "y": at.Y, "button": button, "clickCount": 1})
}

func (p *tab) hover(at point) {
	p.t.Helper()
	p.mouse("mouseMoved", at, "none")
}

// drag presses at the first place, moves through the others, and lets go.
func (p *tab) drag(path ...point) {
	p.t.Helper()
	p.mouse("mousePressed", path[0], "left")
	for _, next := range path[1:] {
		p.mouse("mouseMoved", next, "left")
	}
	p.mouse("mouseReleased", path[len(path)-1], "left")
}

// line gives evenly spaced places from one to another.
func line(from, to point, steps int) (path []point) {
	for i := range steps + 1 {
		share := float64(i) / float64(steps)
		path = append(path, point{from.X + share*(to.X-from.X), from.Y + share*(to.Y-from.Y)})
	}
	return path
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.drag(p.at(selector, 0.5, 0.5))
}

// press clicks the visible button whose words start so.
func (p *tab) press(words string) {
	p.t.Helper()
	p.wait(`$$("button").filter((b) => b.toggleAttribute("data-wanted", b.checkVisibility() && b.textContent.startsWith(args[0]))).length`, words)
	p.click("[data-wanted]")
}

// keys types text, or the keys of package kb.
func (p *tab) keys(keys string) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, chromedp.KeyEvent(keys)); err != nil {
		p.t.Fatal(err)
	}
}

// fill replaces the text of a box.
func (p *tab) fill(selector, text string) {
	p.t.Helper()
	p.click(selector)
	p.do(`$(args[0]).select()`, selector)
	p.command("Input.insertText", params{"text": text})
}

// set types a setting's value into its box, and presses Enter.
func (p *tab) set(key, value string) {
	p.t.Helper()
	p.fill(`input[name="`+key+`"]`, value)
	p.keys("\r")
}

// choose picks an option of a select, whose pop-up takes no events from a test.
func (p *tab) choose(selector, value string) {
	p.t.Helper()
	p.wait(`[...$(args[0]).options].some((option) => option.value === args[1])`, selector, value)
	p.do(`$(args[0]).value = args[1]; $(args[0]).dispatchEvent(new Event("change", { bubbles: true }))`, selector, value)
}

// seek moves the timeline.
func (p *tab) seek(sample int) {
	p.t.Helper()
	p.do(`$("#timeline").value = args[0]; $("#timeline").dispatchEvent(new Event("input"))`, sample)
}

// sample reads the counter.
func (p *tab) sample() int {
	p.t.Helper()
	text, _, _ := strings.Cut(p.text("#counter"), " ")
	n, err := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
	if err != nil {
		p.t.Fatal("the counter:", err)
	}
	return n
}

// waitPast waits for the counter to pass a sample.
func (p *tab) waitPast(sample int) {
	p.t.Helper()
	p.wait(`parseInt($("#counter").textContent.replaceAll(",", "")) > args[0]`, sample)
}

func (p *tab) text(selector string) string {
	p.t.Helper()
	return get[string](p, `$(args[0]).textContent`, selector)
}

// waitText waits for an element to show all the words.
func (p *tab) waitText(selector string, words ...string) {
	p.t.Helper()
	p.wait(`$$(args[0]).some((e) => e.checkVisibility() && args[1].every((w) => e.textContent.includes(w)))`, selector, words)
}

// waitLink waits for the address to hold a pair or, if it ends in "=", a key.
func (p *tab) waitLink(pair string) {
	p.t.Helper()
	p.wait(`location.hash.slice(1).split("&").some((p) => args[0].endsWith("=") ? p.startsWith(args[0]) : p === args[0])`, pair)
}

// pick presses a button that asks for a file, and gives it one.
func (p *tab) pick(words, path string) {
	p.t.Helper()
	p.command("Page.setInterceptFileChooserDialog", params{"enabled": true})
	p.press(words)
	p.upload(path)
}

// upload gives a file to the page, which has just asked for one.
func (p *tab) upload(path string) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, chromedp.SetUploadFiles(chromedp.CSS("input[type=file]"), []string{path})); err != nil {
		p.t.Fatal(err)
	}
}

// drop drags a file onto the page.
func (p *tab) drop(path string) {
	p.t.Helper()
	for _, event := range []string{"dragEnter", "dragOver", "drop"} {
		p.command("Input.dispatchDragEvent", params{
			"type": event, "x": 200, "y": 20, "data": params{"items": []params{}, "files": []string{path}, "dragOperationsMask": 1},
		})
	}
}

// export presses a button of the Export dialog, and gives the path of the file that is saved.
func (p *tab) export(words, name string) string {
	p.t.Helper()
	if get[bool](p, `!$("dialog[aria-label=Export]")`) {
		p.click("#export")
	}
	return p.download(words, name)
}

// download presses a button, and gives the path of the file that is saved.
func (p *tab) download(words, name string) string {
	p.t.Helper()
	return p.saved(name, func() { p.press(words) })
}

// saved does something that saves a file, and gives its path.
func (p *tab) saved(name string, cause func()) string {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), name)
	p.commandProfile("Browser.setDownloadBehavior", params{"behavior": "allow", "downloadPath": filepath.Dir(path)})
	cause()
	p.until(func() error {
		if info, err := os.Stat(path); err != nil || info.Size() == 0 {
			return fmt.Errorf("%s has not been saved", name)
		}
		return nil
	})
	return path
}

func (p *tab) closeDialog() {
	p.t.Helper()
	p.click("dialog .head .close")
	p.wait(`!$("dialog")`)
}
