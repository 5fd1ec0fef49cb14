//go:build bench

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// These are `make bench`. They print figures for docs/performance.md, and fail
// only if a figure cannot be measured.

const repeats = 5

func median(count int, measure func() float64) float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = measure()
	}
	slices.Sort(values)
	return values[count/2]
}

func figure(format string, args ...any) { fmt.Printf("  "+format+"\n", args...) }

// peer times a reference program, if the variable names one. It is given the
// target's name, and must print the seconds that learning took.
func peer(t *testing.T, variable, target string) float64 {
	if os.Getenv(variable) == "" {
		return 0
	}
	out, err := exec.Command(os.Getenv(variable), target).Output()
	seconds, unreadable := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
	if err != nil || unreadable != nil {
		t.Fatalf("%s %s: %v; it printed %q", variable, target, err, out)
	}
	return seconds
}

func against(peerSeconds, seconds float64) string {
	if peerSeconds == 0 {
		return fmt.Sprintf("%.3f s", seconds)
	}
	return fmt.Sprintf("%.3f s (%.1f× faster)", seconds, peerSeconds/seconds)
}

// native runs the command line, and gives its wall time and peak memory in MB.
func native(t *testing.T, link string, cores int) (seconds, megabytes float64) {
	cmd := exec.Command(filepath.Join(built, "bin", "fieldlab"), "run", link)
	cmd.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cores))
	begun := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", link, err, out)
	}
	return time.Since(begun).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

// timeUntil runs statements, and gives the seconds until the page is next in a state.
func (p *tab) timeUntil(state, statements string) float64 {
	return get[float64](p, `await new Promise((resolve) => {
		const [html, begun] = [document.documentElement, performance.now()];
		const watcher = new MutationObserver(() => {
			if (html.dataset.state !== args[0]) return;
			watcher.disconnect();
			resolve((performance.now() - begun) / 1000);
		});
		watcher.observe(html, { attributeFilter: ["data-state"] });
		`+statements+`
	})`, state)
}

// inBrowser is the wall time from pressing Play to "done", in a page that has just loaded.
func inBrowser(t *testing.T, link, script string) (seconds float64) {
	t.Run("page", func(t *testing.T) {
		p := newTab(t)
		p.inject(script)
		p.visit(site + "#" + link + "&speed=max&panels=none&play=0")
		p.waitState("paused")
		seconds = p.timeUntil("done", `$("#play").click()`)
	})
	return seconds
}

func TestBenchBesideThePeers(t *testing.T) {
	for _, learner := range []string{"xcsf", "lwpr", "split"} {
		for _, fn := range []string{"ridge", "sine", "sinsine"} {
			link := "fn=" + fn + "&a=" + learner
			if learner == "xcsf" && fn == "sinsine" {
				link += "&a.pop=3950"
			}
			theirs := median(3, func() float64 { return peer(t, "FIELDLAB_PEER_"+strings.ToUpper(learner), fn) })
			ours := median(repeats, func() float64 { return cli(t, link).Results[0].Seconds })
			page := median(repeats, func() float64 { return inBrowser(t, link, "") })
			figure("%s on %s: peer %.2f s; natively %s; in the browser %s", learner, fn, theirs, against(theirs, ours), against(theirs, page))
		}
	}
}

func TestBenchGrowth(t *testing.T) {
	for _, learner := range []string{"xcsf", "lwpr", "split"} {
		var seconds, memory [2]float64
		for i, samples := range []string{"100000", "1000000"} {
			link := "a=" + learner + "&samples=" + samples
			seconds[i] = median(3, func() float64 { return cli(t, link).Results[0].Seconds })
			_, memory[i] = native(t, link, 1)
		}
		figure("%s, ten times the samples: %.1f times the time; peak memory %.0f MB, then %.0f MB", learner, seconds[1]/seconds[0], memory[0], memory[1])
	}

	const tenInputs = "formula=sin(x1+x2+x3+x4+x5+x6+x7+x8+x9+x10)&samples=10000&a=lwpr&a.init_d=1&a.init_alpha=10&a.penalty=1e-9&a.diag_only=0&a.w_gen=0.2"
	theirs := median(3, func() float64 { return peer(t, "FIELDLAB_PEER_LWPR", "ten") })
	figure("lwpr with ten inputs: peer %.2f s; natively %s", theirs, against(theirs, median(3, func() float64 { return cli(t, tenInputs).Results[0].Seconds })))

	out, err := exec.Command("go", "test", "-p", "1", "-run", "^$", "-bench", "Growth", "-count", "3", "../sim/xcsf", "../sim/lwpr").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	figure("ten times the fields:\n%s", out)
}

func TestBenchCores(t *testing.T) {
	const link = "a=xcsf&b=lwpr&runs=10"
	wall := func(cores int) float64 {
		return median(3, func() float64 { seconds, _ := native(t, link, cores); return seconds })
	}
	figure("natively, ten seeds of two lanes: %.2f times faster on two cores", wall(1)/wall(2))

	lanes := func(link string) float64 { return median(3, func() float64 { return inBrowser(t, link, "") }) }
	figure("in the browser, two lanes: %.2f times faster than one after the other", 2*lanes("a=xcsf&samples=300000")/lanes("a=xcsf&b=xcsf&samples=300000"))

	pool := func(cores int) (seconds float64) {
		t.Run("pool", func(t *testing.T) {
			p := newTab(t)
			p.inject(fmt.Sprintf(`Object.defineProperty(navigator, "hardwareConcurrency", { value: %d })`, cores))
			p.visit(site + "#a=xcsf&speed=max&panels=none")
			p.waitState("done")
			p.click(`.more[data-owner="target"]`)
			seconds = p.timeUntil("done", `$("[name=runs]").value = 20; $("[name=runs]").dispatchEvent(new Event("change"))`)
		})
		return seconds
	}
	figure("in the browser, twenty seeds: %.2f times faster with two workers", pool(1)/pool(2))
}
