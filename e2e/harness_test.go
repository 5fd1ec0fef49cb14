package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var patience = flag.Duration("patience", 3*time.Minute, "how long a wait may last before it counts as a hang")

// built is a copy of web/ and bin/, so that a rebuild cannot change them under a test.
var built string

// site is the address of the built page, served on loopback.
var site string

const howToGetChrome = "Install Chrome or Chromium (on Debian: apt install chromium), or set FIELDLAB_CHROME to one."

func TestMain(m *testing.M) {
	code, err := runAll(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, "e2e:", err)
		code = 1
	}
	os.Exit(code)
}

func runAll(m *testing.M) (code int, err error) {
	chrome, err := findChrome()
	switch {
	case err != nil:
		return 0, err
	case chrome == "" && inCI():
		return 0, errors.New("no browser was found, and under CI=true that is a failure. " + howToGetChrome)
	case chrome == "":
		fmt.Println("SKIPPED: the browser tests did not run, because no browser was found.", howToGetChrome)
		return 0, nil
	}
	if built, err = os.MkdirTemp("", "fieldlab-e2e"); err != nil {
		return 0, err
	}
	defer os.RemoveAll(built)
	for _, dir := range []string{"web", "bin"} {
		if err := os.CopyFS(filepath.Join(built, dir), os.DirFS(filepath.Join("..", dir))); err != nil {
			return 0, fmt.Errorf("run `make build` first: %w", err)
		}
	}
	server := httptest.NewServer(siteFiles())
	defer server.Close()
	site = server.URL + "/"

	allocator, release := chromedp.NewExecAllocator(context.Background(), chromeOptions(chrome)...)
	defer release()
	root, quit := chromedp.NewContext(allocator)
	defer quit()
	startBrowser = sync.OnceValues(func() (context.Context, error) { return root, chromedp.Do(root) })
	return m.Run(), nil
}

// startBrowser gives the one browser, which all tests share.
var startBrowser func() (context.Context, error)

func inCI() bool { return os.Getenv("CI") == "true" }

// findChrome gives no path and no error if there is no browser.
func findChrome() (string, error) {
	if named := os.Getenv("FIELDLAB_CHROME"); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("FIELDLAB_CHROME: %w", err)
		}
		return path, nil
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "/Applications/Chromium.app/Contents/MacOS/Chromium",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", nil
}

func chromeOptions(path string) []chromedp.ExecAllocatorOption {
	return append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		// Compositing in software GL would cost more than all the page's own work.
		chromedp.Flag("disable-gpu-compositing", true),
		chromedp.Flag("disable-gpu-watchdog", true),
		chromedp.Flag("hide-scrollbars", false),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// Frames stay in their tab's process, where its connection sees their errors and requests.
		chromedp.Flag("disable-site-isolation-trials", true),
		// The others are pages of the browser's own, which it would render for every window.
		chromedp.Flag("disable-features", "IsolateSandboxedIframes,Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton"),
	)
}

func siteFiles() http.Handler { return http.FileServer(http.Dir(filepath.Join(built, "web"))) }

// serve gives a handler an origin of its own on loopback, until the test ends.
func serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/"
}

// servePage is serve for one page of HTML.
func servePage(t testing.TB, html string) string {
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, html)
	}))
}
