package lesson_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
)

var (
	long     = flag.Bool("long", false, "compare the runs in WebAssembly and on an emulated arm64 too")
	runsFile = flag.String("runs", "", "write the lessons' results to this file, for another build to compare")
)

// everyRun has a line of results for each lesson, and for each challenge's solution.
func everyRun(t *testing.T) (lines []string) {
	var experiments []*experiment.Experiment
	for _, l := range lesson.All() {
		experiments = append(experiments, open(t, l))
	}
	for _, row := range guide(t, "The challenges", "(?m)^\\| `(lesson=\\w+)` .*`([^`]+)` \\|$") {
		solved, err := edit.With(parse(t, row[1]), link.Parse(row[2])...)
		if err != nil {
			t.Fatal(err)
		}
		experiments = append(experiments, solved)
	}
	for _, e := range experiments {
		for _, r := range resultsOf(t, e) {
			r.Seconds = 0
			line, err := json.Marshal(r)
			if err != nil {
				t.Fatal(err)
			}
			lines = append(lines, string(line))
		}
	}
	return lines
}

func TestEveryProcessorGivesTheSameRuns(t *testing.T) {
	own := everyRun(t)
	if *runsFile != "" {
		if err := os.WriteFile(*runsFile, []byte(strings.Join(own, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, build := range []struct {
		name, env, runner string
		able              bool
	}{
		{"fusing", "GOAMD64=v3", "", runtime.GOARCH == "amd64" && cpu.X86.HasFMA && cpu.X86.HasAVX2},
		{"WebAssembly", "GOOS=js GOARCH=wasm", "go_js_wasm_exec", *long},
		{"arm64", "GOARCH=arm64", "qemu-aarch64", *long},
	} {
		t.Run(build.name, func(t *testing.T) {
			root, err := exec.Command("go", "env", "GOROOT").Output()
			t.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm"))
			if _, missing := exec.LookPath(build.runner); err != nil || !build.able || build.runner != "" && missing != nil {
				t.Skip("it needs -long and", build.runner, "or, to fuse, an amd64 that can")
			}
			file := filepath.Join(t.TempDir(), "runs")
			other := exec.Command("go", "test", "-vet=off", "-timeout=0", "-exec="+build.runner, "-run=SameRuns", ".", "-runs="+file)
			other.Env = append(os.Environ(), strings.Fields(build.env)...)
			if out, err := other.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			text, err := os.ReadFile(file)
			lines := strings.Split(string(text), "\n")
			if err != nil || len(lines) != len(own) {
				t.Fatalf("%d results, not %d: %v", len(lines), len(own), err)
			}
			for i, line := range lines {
				if line != own[i] {
					t.Errorf("it gives\n%s\nand this build\n%s", line, own[i])
				}
			}
		})
	}
}

// arm64 fuses the most, so its listing shows every product that lacks its float64().
func TestNoProductIsFusedWithASum(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-S", "fieldlab/sim/...", "fieldlab/internal/lab/...", "fieldlab/internal/problem/...", "fieldlab/internal/kit/...")
	build.Env = append(os.Environ(), "GOARCH=arm64")
	listing, err := build.CombinedOutput()
	if err != nil || !strings.Contains(string(listing), "FMULD") {
		t.Fatalf("no listing: %v", err)
	}
	var lines []string
	for _, fused := range regexp.MustCompile(`\((\S+)\)\tFN?M(ADD|SUB)[DS]\t`).FindAllSubmatch(listing, -1) {
		lines = append(lines, string(fused[1]))
	}
	if slices.Sort(lines); len(lines) > 0 {
		t.Errorf("round the products that these lines add, as in float64(a*b) + c:\n%s", strings.Join(slices.Compact(lines), "\n"))
	}
}
