//go:build extra && unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"net"
	"net/http"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"fieldlab/sim/result"
)

// webKit is a session of WebKitGTK's WebDriver.
type webKit struct {
	t       *testing.T
	address string
}

func startWebKit(t *testing.T) *webKit {
	if _, err := exec.LookPath("WebKitWebDriver"); err != nil {
		missing(t, "WebKit", "on Debian, apt install webkit2gtk-driver")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	w := &webKit{t, "http://" + free.Addr().String()}
	if err := free.Close(); err != nil {
		t.Fatal(err)
	}
	startOnAScreen(t, filepath.Join(built, "webkit"), "WebKitWebDriver", fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	var session struct{ SessionID string }
	for begun := time.Now(); w.try("GET", "/status", nil, nil) != nil; time.Sleep(100 * time.Millisecond) {
		if time.Since(begun) > *patience {
			t.Fatal("WebKit's driver did not start")
		}
	}
	w.call("POST", "/session", params{"capabilities": params{"alwaysMatch": params{"timeouts": params{"script": patience.Milliseconds()}}}}, &session)
	w.address += "/session/" + session.SessionID
	return w
}

func (w *webKit) try(method, path string, body, value any) error {
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body) // maps of strings and numbers
	}
	request, err := http.NewRequestWithContext(w.t.Context(), method, w.address+path, bytes.NewReader(text))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	switch err := json.NewDecoder(response.Body).Decode(&answer); {
	case err != nil || response.StatusCode != http.StatusOK:
		return fmt.Errorf("%s: %s (%w)", response.Status, answer.Value, err)
	case value == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, value)
}

func (w *webKit) call(method, path string, body, value any) {
	w.t.Helper()
	if err := w.try(method, path, body, value); err != nil {
		w.t.Fatal(path, err)
	}
}

// run gives the value of a script, which may await.
func (w *webKit) run(script string, value any) {
	w.t.Helper()
	w.call("POST", "/execute/sync", params{"script": "return (async () => {" + script + "})()", "args": []any{}}, value)
}

func TestExtraWebKit(t *testing.T) {
	const link = "fn=sine&samples=5000&a=xcsf&a.pop=600&b=lwpr&speed=max&panels=surface,map&theme=light"
	w := startWebKit(t)
	w.call("POST", "/window/rect", params{"width": 1280, "height": 800}, nil)
	w.call("POST", "/url", params{"url": site + "#" + link + "&play=1"}, nil)
	var seen struct {
		Fault  string
		Report result.Report
		Slots  [][4]int
		Native []string
	}
	w.run(`
		while (!["done", "error"].includes(document.documentElement.dataset.state)) await new Promise((later) => setTimeout(later, 50));
		const all = (selector) => [...document.querySelectorAll(selector)];
		return {
			fault: document.getElementById("notices").innerText, report: await fieldlab.result(),
			slots: all(".slot").map((slot) => slot.getBoundingClientRect()).map((box) => [box.left, box.top, box.right, box.bottom].map(Math.round)),
			native: all("select, [type=range]").filter((e) => getComputedStyle(e).appearance !== "none").map((e) => e.name || e.ariaLabel),
		}`, &seen)
	if seen.Fault != "" {
		t.Fatal("in WebKit:", seen.Fault)
	}
	agree(t, seen.Report, cli(t, link))
	if len(seen.Native) > 0 {
		t.Error("these menus and sliders are left to the system, which ignores the page's colours and sizes:", seen.Native)
	}
	var shot []byte
	w.call("GET", "/screenshot", nil, &shot)
	screen, err := png.Decode(bytes.NewReader(shot))
	if err != nil {
		t.Fatal(err)
	}
	showsTwoLanes(t, screen, seen.Slots)
}

// showsTwoLanes looks for a surface and a map of each, in slots given by their edges.
func showsTwoLanes(t *testing.T, img image.Image, slots [][4]int) {
	t.Helper()
	if len(slots) != 4 {
		t.Fatalf("there are %d slots", len(slots))
	}
	in := func(i int) picture {
		return picture{img, image.Rect(slots[i][0], slots[i][1], slots[i][2], slots[i][3])}
	}
	if !in(0).hasSurface() || !in(2).hasSurface() || in(1).middle().share(blue) < 0.02 || in(3).middle().share(orange) < 0.02 {
		t.Error("a surface or a lane's ellipses are missing")
	}
}
