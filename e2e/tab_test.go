package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"fieldlab/sim/result"
)

// tab is a browser tab with a profile of its own, or a frame in one. Scripts
// that it runs may await, and may use $, $$ and their arguments, args.
type tab struct {
	t   testing.TB
	ctx context.Context
	// inFrame tells whether scripts run in the newest frame, and not in the top page.
	inFrame bool
	seen    *observed
}

// observed is what a tab's events have told.
type observed struct {
	sync.Mutex
	faults, requests []string
	frame            runtime.ExecutionContextID
}

// params are the arguments of a DevTools command.
type params = map[string]any

// newTab opens an empty tab of 1280×720. Any uncaught error in it fails the test.
func newTab(t testing.TB) *tab {
	t.Helper()
	root, err := startBrowser()
	if err != nil {
		t.Fatal("the browser did not start:", err)
	}
	ctx, closeTab := chromedp.NewContext(root, chromedp.WithNewBrowserContext())
	p := &tab{t: t, ctx: ctx, seen: &observed{}}
	t.Cleanup(func() {
		closeTab()
		p.seen.Lock()
		defer p.seen.Unlock()
		for _, fault := range p.seen.faults {
			t.Error("uncaught in the page:", fault)
		}
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	top := string(chromedp.FromContext(ctx).Target.TargetID)
	if err := chromedp.Listen(ctx, func(event any) { p.seen.note(event, top) }); err != nil {
		t.Fatal(err)
	}
	p.command("Emulation.setFocusEmulationEnabled", params{"enabled": true})
	p.resize(1280, 720, 1)
	p.prefer("no-preference")
	return p
}

func (o *observed) note(event any, topFrame string) {
	o.Lock()
	defer o.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		o.faults = append(o.faults, describe(e.ExceptionDetails))
	case *runtime.EventConsoleAPICalled:
		if len(e.Args) > 0 && strings.HasPrefix(string(e.Args[0].Value), `"panic:`) {
			o.faults = append(o.faults, string(e.Args[0].Value))
		}
	case *network.EventRequestWillBeSent:
		if url := e.Request.URL; !strings.HasPrefix(url, "data:") && !strings.HasPrefix(url, "blob:") {
			o.requests = append(o.requests, url)
		}
	case *runtime.EventExecutionContextCreated:
		var about struct {
			FrameID   string
			IsDefault bool
		}
		if json.Unmarshal(e.Context.AuxData, &about) == nil && about.IsDefault && about.FrameID != topFrame {
			o.frame = e.Context.ID
		}
	}
}

func describe(e *runtime.ExceptionDetails) string {
	if e.Exception == nil {
		return e.Text
	}
	return e.Text + " " + e.Exception.Description
}

// open opens a link of the built site in a new tab.
func open(t testing.TB, link string) *tab {
	t.Helper()
	p := newTab(t)
	p.visit(site + "#" + link)
	return p
}

// frame gives the tab's newest frame.
func (p *tab) frame() *tab { return &tab{t: p.t, ctx: p.ctx, inFrame: true, seen: p.seen} }

// part runs a subtest that shares the tab.
func (p *tab) part(name string, check func(t *testing.T, p *tab)) {
	p.t.(*testing.T).Run(name, func(t *testing.T) { check(t, &tab{t: t, ctx: p.ctx, inFrame: p.inFrame, seen: p.seen}) })
}

func (p *tab) send(method string, arguments, answer any) error {
	ctx, cancel := context.WithTimeout(p.ctx, *patience)
	defer cancel()
	return chromedp.FromContext(ctx).Target.Call(ctx, method, arguments, answer)
}

// command sends a DevTools command to the tab.
func (p *tab) command(method string, arguments params) {
	p.t.Helper()
	if err := p.send(method, arguments, nil); err != nil {
		p.t.Fatalf("%s: %v", method, err)
	}
}

// commandProfile sends a command of the Browser domain about the tab's profile.
func (p *tab) commandProfile(method string, arguments params) {
	p.t.Helper()
	c := chromedp.FromContext(p.ctx)
	arguments["browserContextId"] = c.BrowserContextID
	if err := c.Browser.Call(p.ctx, method, arguments, nil); err != nil {
		p.t.Fatalf("%s: %v", method, err)
	}
}

func (p *tab) resize(width, height int, pixelRatio float64) {
	p.t.Helper()
	p.command("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": pixelRatio, "mobile": false})
}

// prefer sets prefers-reduced-motion, and the light theme whatever the system's is.
func (p *tab) prefer(motion string) {
	p.t.Helper()
	p.command("Emulation.setEmulatedMedia", params{"features": []params{
		{"name": "prefers-reduced-motion", "value": motion}, {"name": "prefers-color-scheme", "value": "light"},
	}})
}

// inject runs a script at the start of every page and frame that is loaded from now on.
func (p *tab) inject(script string) {
	p.t.Helper()
	p.command("Page.addScriptToEvaluateOnNewDocument", params{"source": script})
}

// visit loads an address afresh.
func (p *tab) visit(url string) {
	p.t.Helper()
	for _, next := range []string{"about:blank", url} {
		p.do(`window.leaving = true`)
		p.command("Page.navigate", params{"url": next})
		p.wait(`!window.leaving`)
	}
}

// load types another link into the address bar, and waits until the page has heard of it.
func (p *tab) load(link string) {
	p.t.Helper()
	p.do(`
		const [before, heard] = [location.href, new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }))];
		location.hash = args[0];
		if (location.href === before) dispatchEvent(new HashChangeEvent("hashchange"));
		await heard`, link)
}

func (p *tab) evaluate(body string, value any, args []any) error {
	encoded, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return err
	}
	request := params{"awaitPromise": true, "returnByValue": true, "expression": fmt.Sprintf(
		"(async ($, $$, args) => {%s\n})((s) => document.querySelector(s), (s) => [...document.querySelectorAll(s)], %s)", body, encoded)}
	if p.inFrame {
		p.seen.Lock()
		request["contextId"] = p.seen.frame
		p.seen.Unlock()
	}
	var answer runtime.EvaluateResult
	switch err := p.send("Runtime.evaluate", request, &answer); {
	case err != nil:
		return err
	case answer.ExceptionDetails != nil:
		return errors.New(describe(answer.ExceptionDetails))
	case value == nil:
		return nil
	}
	return json.Unmarshal(answer.Result.Value, value)
}

// do runs statements.
func (p *tab) do(statements string, args ...any) {
	p.t.Helper()
	if err := p.evaluate(statements, nil, args); err != nil {
		p.t.Fatalf("%s: %v", statements, err)
	}
}

// get gives an expression's value.
func get[T any](p *tab, expression string, args ...any) (value T) {
	p.t.Helper()
	if err := p.evaluate("return ("+expression+")", &value, args); err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// expect fails the test, and goes on, unless an expression is truthy now.
func (p *tab) expect(expression string, args ...any) {
	p.t.Helper()
	if !get[bool](p, "!!("+expression+")", args...) {
		p.t.Errorf("expected %s %v\n%s", expression, args, p.situation())
	}
}

// until waits for a check to pass.
func (p *tab) until(check func() error) {
	p.t.Helper()
	for begun := time.Now(); ; time.Sleep(30 * time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Since(begun) > *patience {
			p.t.Fatalf("waited in vain: %v\n%s", err, p.situation())
		}
	}
}

// wait waits for an expression to be truthy. Until then it may throw.
func (p *tab) wait(expression string, args ...any) {
	p.t.Helper()
	p.until(func() error {
		var holds bool
		if err := p.evaluate("return !!("+expression+")", &holds, args); err != nil || !holds {
			return errors.Join(fmt.Errorf("%s %v", expression, args), err)
		}
		return nil
	})
}

// waitState waits for <html data-state>.
func (p *tab) waitState(state string) {
	p.t.Helper()
	p.wait(`[args[0], "error"].includes(document.documentElement.dataset.state)`, state)
	if state != "error" && p.state() == "error" {
		p.t.Fatalf("the page failed\n%s", p.situation())
	}
}

func (p *tab) state() string {
	p.t.Helper()
	return get[string](p, `document.documentElement.dataset.state`)
}

func (p *tab) result() result.Report {
	p.t.Helper()
	return get[result.Report](p, `await fieldlab.result()`)
}

// requests lists the addresses that the tab has asked for.
func (p *tab) requests() []string {
	p.seen.Lock()
	defer p.seen.Unlock()
	return append([]string(nil), p.seen.requests...)
}

// situation describes the page for a failure's message.
func (p *tab) situation() (text string) {
	_ = p.evaluate(`return [document.documentElement.dataset.state, location.href.slice(0, 300),
		...$$("#counter, .notice, .explanation:not([hidden]), .failure, dialog").map((e) => e.textContent.slice(0, 400))].join(" | ")`, &text, nil)
	return text
}
