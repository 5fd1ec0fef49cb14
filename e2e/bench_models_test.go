//go:build bench

package e2e

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"fieldlab/sim"
)

// TestBenchPython times the package, as PYTHON has it installed, against Go with the same model.
func TestBenchPython(t *testing.T) {
	for _, learner := range []string{"forest", "lwpr"} {
		dir := t.TempDir()
		file, rows := filepath.Join(dir, "m.json"), make([][]float64, 10000)
		cli(t, "fn=ridge&samples=20000&a="+learner, "--save", file)
		text, err := os.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		model, err := sim.LoadModel(text)
		if text.Close(); err != nil {
			t.Fatal(err)
		}
		for i := range rows {
			rows[i] = []float64{2*rand.Float64() - 1, 2*rand.Float64() - 1}
		}
		python := func(timed string) func() float64 {
			return func() float64 {
				seconds, _ := strconv.ParseFloat(strings.TrimSpace(output(t, dir, cmp.Or(os.Getenv("PYTHON"), "python3"), "-c", fmt.Sprintf(pythonTimes, timed))), 64)
				return seconds
			}
		}
		times := medians(func() float64 {
			begun := time.Now()
			for _, x := range rows {
				_, _ = model.Predict(x)
			}
			return time.Since(begun).Seconds()
		}, python("model.predict(X)"), python("for i in range(len(X)): model.predict(X[i : i + 1])"))
		figure("Python, %s: 10,000 rows take %.2f times as long as in Go; a row at a time, %.0f a second", learner, times[1]/times[0], 10000/times[2])
	}
}

const pythonTimes = `
import time, numpy, fieldlab
model, X = fieldlab.Regressor.load("m.json"), numpy.random.uniform(-1, 1, (10000, 2))
begun = time.perf_counter()
%s
print(time.perf_counter() - begun)
`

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
