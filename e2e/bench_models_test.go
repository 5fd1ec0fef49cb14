//go:build bench

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// roundTrips has the example's estimator teach an LWPR the crossed ridge, and then times it learning on.
const roundTrips = `
import json, math, random, sys, time
from arm import Fieldlab
X = [[random.uniform(-1, 1), random.uniform(-1, 1)] for _ in range(40000)]
Y = [max(math.exp(-10*x*x), math.exp(-50*y*y), 1.25*math.exp(-5*(x*x + y*y))) for x, y in X]
with Fieldlab("a=lwpr", domain=[(-1, 1)] * 2, ranges=[(-1, 1)], save=sys.argv[1]) as model:
    model.partial_fit(X[:20000], Y[:20000])
    begun = time.perf_counter()
    model.partial_fit(X[20000:], Y[20000:])
    print(20000 / (time.perf_counter() - begun))
`

func TestBenchStream(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "m.json")
	rate := medians(func() float64 {
		cmd := exec.Command("python3", "-B", "-c", roundTrips, saved)
		cmd.Dir, cmd.Env = "../examples", append(os.Environ(), "PATH="+filepath.Join(built, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))
		out, err := cmd.CombinedOutput()
		rate, unreadable := strconv.ParseFloat(strings.TrimSpace(string(out)), 64)
		if err != nil || unreadable != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return rate
	})[0]
	figure("Python, waiting for each reply of an LWPR with %d fields: %.0f round trips a second", cli(t, "--load", saved, "formula=x*y").Results[0].Fields, rate)
}

// TestBenchModule times model.learn in a browser, drawing its samples as a worker does, against a worker's own time for the same run.
func TestBenchModule(t *testing.T) {
	for _, learner := range []string{"lwpr", "xcsf", "split"} {
		link := "fn=ridge&a=" + learner + map[string]string{"xcsf": "&a.end=0.9"}[learner]
		inTab := func(measure func(*testing.T) float64) func() float64 {
			return func() (seconds float64) {
				t.Run(learner, func(t *testing.T) { seconds = measure(t) })
				return seconds
			}
		}
		seconds := medians(inTab(func(t *testing.T) float64 {
			p := open(t, link+quick)
			p.waitState("done")
			return p.result().Results[0].Seconds
		}), inTab(func(t *testing.T) float64 {
			p := newTab(t)
			p.visit(site + "module.html")
			return get[float64](p, `await (async ({ newModel }) => {
				const model = await newModel(args[0]), begun = performance.now();
				for (let i = 0; i < 100000; i++) {
					const x = 2 * Math.random() - 1, y = 2 * Math.random() - 1;
					model.learn([x, y], [Math.max(Math.exp(-10 * x * x), Math.exp(-50 * y * y), 1.25 * Math.exp(-5 * (x * x + y * y)))]);
				}
				return (performance.now() - begun) / 1000;
			})(await import("./fieldlab.mjs"))`, link)
		}))
		figure("%s: 100,000 samples take a worker %.3f s and the module %.3f s, which has %.2f of its speed", learner, seconds[0], seconds[1], seconds[0]/seconds[1])
	}
}
