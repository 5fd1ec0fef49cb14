//go:build extra && unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"fieldlab/sim/result"
)

// witness makes the page post what it shows to the test, which has no other way into Firefox.
const witness = `<script>{
	const post = (seen) => fetch("seen", { method: "POST", body: JSON.stringify(seen) });
	addEventListener("error", ({ message }) => post({ fault: message }));
	addEventListener("unhandledrejection", ({ reason }) => post({ fault: String(reason) }));
	const { getContext } = HTMLCanvasElement.prototype;
	HTMLCanvasElement.prototype.getContext = function (kind, options) {
		return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
	};
	new MutationObserver(async () => {
		if (!["done", "error"].includes(document.documentElement.dataset.state)) return;
		const [fault, canvas] = [document.getElementById("notices").innerText, document.querySelector("canvas")];
		if (fault) return post({ fault });
		const origin = canvas.getBoundingClientRect();
		const slots = [...document.querySelectorAll(".slot")].map((slot) => slot.getBoundingClientRect()).map((box) =>
			[box.left - origin.left, box.top - origin.top, box.right - origin.left, box.bottom - origin.top].map((at) => Math.round(at * devicePixelRatio)));
		post({ report: await fieldlab.result(), slots, canvas: canvas.toDataURL().split(",")[1] });
	}).observe(document.documentElement, { attributeFilter: ["data-state"] });
}</script>`

type testimony struct {
	Fault  string
	Report result.Report
	Slots  [][4]int
	Canvas []byte
}

func TestExtraFirefox(t *testing.T) {
	const link = "fn=sine&samples=5000&a=xcsf&a.pop=600&b=lwpr&speed=max&panels=surface,map&theme=light"
	page := strings.Replace(string(readFile(t, filepath.Join(built, "web", "index.html"))), "<script ", witness+"<script ", 1)
	heard := make(chan testimony, 1)
	host := http.NewServeMux()
	host.Handle("/", siteFiles())
	host.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(page)) })
	host.HandleFunc("POST /seen", func(_ http.ResponseWriter, r *http.Request) {
		var seen testimony
		if err := json.NewDecoder(r.Body).Decode(&seen); err != nil {
			seen.Fault = err.Error()
		}
		select {
		case heard <- seen:
		default:
		}
	})
	ended := startFirefox(t, serve(t, host)+"#"+link)

	var seen testimony
	select {
	case seen = <-heard:
	case <-ended:
		t.Fatal("Firefox ended early")
	case <-time.After(*patience):
		t.Fatal("the page did not come to an end in Firefox")
	}
	if seen.Fault != "" {
		t.Fatal("in Firefox:", seen.Fault)
	}
	agree(t, seen.Report, cli(t, link))
	canvas, err := png.Decode(bytes.NewReader(seen.Canvas))
	if err != nil {
		t.Fatal(err)
	}
	showsTwoLanes(t, canvas, seen.Slots)
}

// startFirefox opens an address until the test ends. The channel is closed when Firefox has gone.
func startFirefox(t *testing.T, address string) <-chan struct{} {
	var command []string
	for _, name := range []string{"firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"} {
		if path, err := exec.LookPath(name); err == nil {
			command = []string{path}
			break
		}
	}
	if command == nil {
		missing(t, "Firefox", "on Debian, apt install firefox-esr")
	}
	// Firefox's own calls home end at a proxy that has nothing. Loopback is not proxied.
	deadEnd, err := url.Parse(serve(t, http.NotFoundHandler()))
	if err != nil {
		t.Fatal(err)
	}
	var prefs strings.Builder
	for name, value := range map[string]string{
		"network.proxy.type": "1", "network.proxy.failover_direct": "false", "network.proxy.allow_bypass": "false",
		"network.proxy.http": `"127.0.0.1"`, "network.proxy.http_port": deadEnd.Port(),
		"network.proxy.ssl": `"127.0.0.1"`, "network.proxy.ssl_port": deadEnd.Port(),
		"network.connectivity-service.enabled": "false", "network.captive-portal-service.enabled": "false", "network.trr.mode": "5",
		"browser.aboutwelcome.enabled": "false", "browser.preonboarding.enabled": "false", "browser.shell.checkDefaultBrowser": "false",
		"datareporting.policy.dataSubmissionEnabled": "false", "webgl.force-enabled": "true", "ui.prefersReducedMotion": "0",
	} {
		fmt.Fprintf(&prefs, "user_pref(%q, %s);\n", name, value)
	}
	// Firefox writes here as it ends, which would trip the removal of a t.TempDir.
	profile := filepath.Join(built, "firefox")
	if err := os.MkdirAll(profile, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(prefs.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	return startOnAScreen(t, profile, append(command, "--no-remote", "--profile", profile, address)...)
}

// startOnAScreen runs a browser until the test ends, with a home of its own. Without a screen it would have no WebGL2.
func startOnAScreen(t *testing.T, home string, command ...string) <-chan struct{} {
	if runtime.GOOS != "darwin" {
		if _, err := exec.LookPath("xvfb-run"); err != nil {
			missing(t, "xvfb-run", "on Debian, apt install xvfb xauth")
		}
		command = append([]string{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24"}, command...)
	}
	if err := os.MkdirAll(home, 0o755); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "HOME="+home, "TMPDIR="+home)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // it ends by a signal
		close(ended)
	}()
	t.Cleanup(func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM)
		<-ended
	})
	return ended
}
