package e2e

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"fieldlab/sim/result"
)

// cli gives what `fieldlab run --json` says.
func cli(t testing.TB, args ...string) (report result.Report) {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(filepath.Join(built, "bin", "fieldlab"), append([]string{"run", "--json"}, args...)...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	// A run that diverges has a report too, whatever its exit code.
	if json.Unmarshal(out, &report) != nil {
		t.Fatalf("fieldlab run %q: %v\n%s", args, err, &complaints)
	}
	return report
}

// agree holds a report to the command line's: the same counts and errors, to the last bit.
func agree(t testing.TB, got, want result.Report) {
	t.Helper()
	if len(got.Results) != len(want.Results) || len(want.Results) == 0 {
		t.Fatalf("the page has %d results, and the command line %d", len(got.Results), len(want.Results))
	}
	for i, w := range want.Results {
		g := got.Results[i]
		counts := g.Lane == w.Lane && g.Learner == w.Learner && g.Seed == w.Seed && g.Samples == w.Samples && g.Fields == w.Fields
		if !counts || !reflect.DeepEqual([]*float64{g.MAE, g.TestMAE, g.TestRMSE}, []*float64{w.MAE, w.TestMAE, w.TestRMSE}) {
			t.Errorf("%s:\nthe page gives         %s\nand the command line   %s", want.Link, asJSON(g), asJSON(w))
		}
	}
}

func sixDigits(got, want *float64) bool {
	if got == nil || want == nil {
		return got == want
	}
	return math.Abs(*got-*want) <= 5e-7*math.Abs(*want)
}

// identical tells whether two of the page's reports have the same bits, but for their timings.
func identical(a, b result.Report) bool {
	untimed := func(r result.Report) (results []result.Result) {
		for _, one := range r.Results {
			one.Seconds = 0
			results = append(results, one)
		}
		return results
	}
	return len(a.Results) > 0 && reflect.DeepEqual(untimed(a), untimed(b))
}

// finish waits for the run to end, and holds it to the command line's run of a link.
func (p *tab) finish(args ...string) result.Report {
	p.t.Helper()
	p.waitState("done")
	got := p.result()
	agree(p.t, got, cli(p.t, args...))
	return got
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // reports are plain data
	return string(text)
}

func writeFile(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}
