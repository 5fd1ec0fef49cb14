package sim_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Data flows one way: from a link, through the learners and snapshots, to pixels.
func TestImportRules(t *testing.T) {
	const ebiten, plot = "github.com/hajimehoshi/ebiten", "gonum.org/v1/plot"
	for _, rule := range []struct {
		packages string
		// own forbids a package to the project's own code alone: in a browser,
		// the standard library itself rests on syscall/js.
		own       string
		forbidden []string
	}{
		{"fieldlab/sim/...", "syscall/js", []string{ebiten, plot, "fieldlab/render"}},
		{"fieldlab/render/...", "", []string{"fieldlab/sim"}},
		{"fieldlab/cmd/worker", "", []string{ebiten, plot}},
	} {
		list := exec.Command("go", "list", "-deps", "-f", `{{if not .Standard}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, rule.packages)
		list.Env, list.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
		out, err := list.Output()
		if err != nil || len(out) == 0 {
			t.Fatalf("listing %s: %v", rule.packages, err)
		}
		for line := range strings.Lines(string(out)) {
			paths := strings.Fields(line)
			for _, imported := range paths[1:] {
				if imported == rule.own || isUnder(imported, rule.forbidden) {
					t.Errorf("%s must not know %s, which %s imports", rule.packages, imported, paths[0])
				}
			}
		}
	}
}

func isUnder(path string, roots []string) bool {
	for _, root := range roots {
		if strings.HasPrefix(path+"/", root+"/") {
			return true
		}
	}
	return false
}
