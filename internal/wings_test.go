package internal

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// wings gives each folder its floor. A package may import its own wing, and lower floors.
var wings = []struct {
	folder string
	floor  int
}{
	{"internal/kit", 1}, {"sim/learner", 2}, {"sim/result", 2}, {"sim/", 3}, {"internal/problem", 4}, {"internal/picture", 3},
	{"render", 4}, {"internal/lab", 5}, {"sim", 6}, {"internal/report", 6}, {"internal/page", 7}, {"internal/build", 8}, {"cmd", 9},
}

func wingOf(t *testing.T, path string) (folder string, floor int) {
	for _, w := range wings {
		if strings.HasPrefix(path, "fieldlab/"+w.folder) {
			return w.folder, w.floor
		}
	}
	t.Fatalf("%s is in no wing", path)
	return "", 0
}

func TestWingsKeepTheirOrder(t *testing.T) {
	for _, target := range [][]string{nil, {"GOOS=js", "GOARCH=wasm"}} {
		list := exec.Command("go", "list", "-e", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "fieldlab/...")
		list.Env, list.Stderr = append(os.Environ(), target...), os.Stderr
		out, err := list.Output()
		if err != nil || len(out) == 0 {
			t.Fatalf("listing the packages: %v", err)
		}
		for line := range strings.Lines(string(out)) {
			paths := strings.Fields(line)
			for _, imported := range paths[1:] {
				if !strings.HasPrefix(imported, "fieldlab/") {
					continue
				}
				wing, floor := wingOf(t, paths[0])
				if other, below := wingOf(t, imported); other != wing && (below >= floor || wing == "render" && other != "internal/picture" && other != "internal/kit") {
					t.Errorf("%s must not import %s", paths[0], imported)
				}
			}
		}
	}
}

func TestTheArchitectureNamesEveryFolder(t *testing.T) {
	page, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, pattern := range []string{"*/*.go", "*/*/*.go", "../sim/*/*.go", "../sim/*/*/*.go", "../cmd/*/*.go", "../web/src/*/*.ts"} {
		files, _ := filepath.Glob(pattern) // the patterns are good
		for _, file := range files {
			// A learner is found by its entry, so a new one needs no line.
			name := filepath.Base(filepath.Dir(file))
			if _, err := os.Stat("lab/kinds/" + name + ".go"); err != nil && !regexp.MustCompile("[`/]"+name+"[`/]").Match(page) {
				t.Errorf("docs/architecture.md does not name %s", filepath.Dir(file))
				break
			}
		}
	}
}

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
