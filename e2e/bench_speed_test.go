//go:build bench

package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// These are `make bench`. They print figures for docs/performance.md, and fail
// only if a figure cannot be measured.

var repeats = flag.Int("repeats", 5, "how many times each figure is measured")

// medians takes the measures in turn, again and again, so that a machine's
// changing moods touch them alike.
func medians(measures ...func() float64) (middle []float64) {
	values := make([][]float64, len(measures))
	for range *repeats {
		for i, measure := range measures {
			values[i] = append(values[i], measure())
		}
	}
	for _, all := range values {
		slices.Sort(all)
		middle = append(middle, all[len(all)/2])
	}
	return middle
}

// learning measures the seconds that the command line reports for a link.
func learning(t *testing.T, link string) func() float64 {
	return func() float64 { return cli(t, link).Results[0].Seconds }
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

// native is the wall time of the command line on some cores.
func native(t *testing.T, link string, cores int) float64 {
	cmd := exec.Command(filepath.Join(built, "bin", "fieldlab"), "run", link)
	cmd.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cores))
	begun := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", link, err, out)
	}
	return time.Since(begun).Seconds()
}

// peakMemory watches the command line's own memory. The peak that the system
// reports at its exit would include this test's, from before the exec.
func peakMemory(t *testing.T, link string) (megabytes float64) {
	cmd := exec.Command(filepath.Join(built, "bin", "fieldlab"), "run", link)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	for now := residentMemory(cmd.Process.Pid); now > 0; now = residentMemory(cmd.Process.Pid) {
		megabytes = max(megabytes, now)
		time.Sleep(5 * time.Millisecond)
	}
	if err := cmd.Wait(); err != nil || megabytes == 0 {
		t.Fatalf("%s: %v, with %g MB", link, err, megabytes)
	}
	return megabytes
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
func inBrowser(t *testing.T, link string) (seconds float64) {
	t.Run("page", func(t *testing.T) {
		p := open(t, link+"&speed=max&panels=none&play=0")
		p.waitState("paused")
		seconds = p.timeUntil("done", `$("#play").click()`)
	})
	return seconds
}

func TestBenchBesideThePeers(t *testing.T) {
	for _, learner := range []string{"xcsf", "lwpr", "split"} {
		t.Run(learner, func(t *testing.T) {
			for _, fn := range []string{"ridge", "sine", "sinsine"} {
				link := "fn=" + fn + "&a=" + learner
				if learner == "xcsf" && fn == "sinsine" {
					link += "&a.pop=3950"
				}
				m := medians(
					func() float64 { return peer(t, "FIELDLAB_PEER_"+strings.ToUpper(learner), fn) },
					learning(t, link),
					func() float64 { return inBrowser(t, link) },
				)
				figure("%s on %s: peer %.2f s; natively %s; in the browser %s", learner, fn, m[0], against(m[0], m[1]), against(m[0], m[2]))
			}
		})
	}
}

func TestBenchManyInputsBesideThePeers(t *testing.T) {
	sum := func(inputs int) string {
		names := make([]string, inputs)
		for i := range names {
			names[i] = "x" + strconv.Itoa(i+1)
		}
		return "(" + strings.Join(names, "+") + ")"
	}
	const lwpr = "&a=lwpr&a.pop=none&a.penalty=1e-9&a.w_gen=0.2" // the peer has no limit on fields
	for _, c := range []struct{ learner, name, link string }{
		{"lwpr", "ten", "formula=sin" + sum(10) + lwpr + "&a.init_d=1&a.init_alpha=10&a.diag_only=0"},
		{"lwpr", "twentyone", "formula=sin(" + sum(21) + "/2)" + lwpr + "&a.init_d=0.4&a.init_alpha=1&a.diag_only=1"},
		{"xcsf", "six", "formula=sin" + sum(6) + "&a=xcsf&a.pop=2500&a.shape=rotating&a.min_radius=0.5&a.radius=1&a.eps0=0.01"},
	} {
		m := medians(func() float64 { return peer(t, "FIELDLAB_PEER_"+strings.ToUpper(c.learner), c.name) }, learning(t, c.link+"&samples=10000"))
		figure("%s with %s inputs: peer %.2f s; natively %s", c.learner, c.name, m[0], against(m[0], m[1]))
	}
}

func TestBenchGrowth(t *testing.T) {
	for _, learner := range []string{"xcsf", "lwpr", "split"} {
		short, long := "a="+learner, "a="+learner+"&samples=1000000"
		m := medians(learning(t, short), learning(t, long))
		before, after := peakMemory(t, short), peakMemory(t, long)
		figure("%s, ten times the samples: %.1f times the time; peak memory %.1f MB, then %.1f MB", learner, m[1]/m[0], before, after)
	}

	goBenchmarks(t, "ten times the fields", "Growth", "../sim/xcsf", "../sim/lwpr")
}

func goBenchmarks(t *testing.T, title, pattern string, packages ...string) {
	out, err := exec.Command("go", append([]string{"test", "-p", "1", "-run", "^$", "-bench", pattern, "-count", strconv.Itoa(min(3, *repeats))}, packages...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	figure("%s:\n%s", title, out)
}

func TestBenchTables(t *testing.T) {
	goBenchmarks(t, "invented tables", "Table", "../sim/forest", "../sim/rules")
}

func TestBenchSlowestReplies(t *testing.T) {
	goBenchmarks(t, "a stream's slowest reply", "SlowestReply", "../sim/learner")
}

func TestBenchCores(t *testing.T) {
	ratio := func(measure func(cores int) float64) float64 {
		m := medians(func() float64 { return measure(1) }, func() float64 { return measure(2) })
		return m[0] / m[1]
	}
	figure("natively, ten seeds of two lanes: %.2f times faster on two cores", ratio(func(cores int) float64 {
		return native(t, "a=xcsf&b=lwpr&runs=10", cores)
	}))
	figure("in the browser, two lanes: %.2f times faster than one after the other", ratio(func(lanes int) float64 {
		return inBrowser(t, "samples=300000&a=xcsf"+strings.Repeat("&b=xcsf", lanes-1)) / float64(lanes)
	}))

	pool := func(cores int) (seconds float64) {
		t.Run("pool", func(t *testing.T) {
			p := newTab(t)
			p.inject(fmt.Sprintf(`Object.defineProperty(navigator, "hardwareConcurrency", { value: %d })`, cores))
			p.visit(site + "#a=xcsf&speed=max&panels=none")
			p.waitState("done")
			p.click(`.more[data-owner="target"]`)
			seconds = p.timeUntil("done", `$("[name=runs]").value = 12; $("[name=runs]").dispatchEvent(new Event("change"))`)
		})
		return seconds
	}
	figure("in the browser, twelve seeds: %.2f times faster with two workers", ratio(pool))
}
