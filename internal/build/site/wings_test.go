package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// wings are the folders of web/src. Each may import only those before it.
var wings = []string{"kit", "protocol", "host", "controls", "engine", "stage", "features"}

// entryPoints are the files beside them, which may import any.
var entryPoints = []string{"boot.ts", "main.ts", "app.ts", "worker.ts", "module.ts", "guide.ts", "globals.d.ts"}

// shellImports gives, for each file in a wing of web/src, the files that it imports.
func shellImports(t *testing.T) map[string][]string {
	src, imports := os.DirFS("../../../web/src"), map[string][]string{}
	statement := regexp.MustCompile(`(?:from |import ?\(?)"(\.[^"]*)"`)
	err := fs.WalkDir(src, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains(entryPoints, file) {
			return err
		}
		text, err := fs.ReadFile(src, file)
		imports[file] = nil
		for _, found := range statement.FindAllStringSubmatch(string(text), -1) {
			if to := path.Join(path.Dir(file), found[1]); path.Ext(to) == "" {
				imports[file] = append(imports[file], to+".ts")
			}
		}
		return err
	})
	if err != nil || !slices.Contains(imports["kit/dialog.ts"], "kit/dom.ts") {
		t.Fatal("the imports were not read:", err)
	}
	return imports
}

func TestTheShellImportsOneWay(t *testing.T) {
	place := func(file string) int {
		wing, _, _ := strings.Cut(file, "/")
		return slices.Index(wings, wing)
	}
	for file, imported := range shellImports(t) {
		if place(file) < 0 {
			t.Errorf("%s is neither an entry point nor in one of %v", file, wings)
		}
		for _, to := range imported {
			if place(to) < 0 || place(to) > place(file) {
				t.Errorf("%s must not import %s: the order is %v", file, to, wings)
			}
		}
	}
}

// cycle finds files that import each other in a circle, by depth-first search.
func cycle(imports map[string][]string) []string {
	done := map[string]bool{}
	var visit func(trail []string, file string) []string
	visit = func(trail []string, file string) []string {
		if i := slices.Index(trail, file); i >= 0 {
			return trail[i:]
		}
		for _, to := range imports[file] {
			if done[to] {
				continue
			}
			if found := visit(append(trail, file), to); found != nil {
				return found
			}
		}
		done[file] = true
		return nil
	}
	for file := range imports {
		if found := visit(nil, file); found != nil {
			return found
		}
	}
	return nil
}

func TestTheShellHasNoImportCycle(t *testing.T) {
	imports := shellImports(t)
	if found := cycle(imports); found != nil {
		t.Error("these import each other in a circle:", found)
	}
	imports["kit/dom.ts"] = []string{"features/exports.ts"}
	if cycle(imports) == nil {
		t.Error("a cycle goes unnoticed")
	}
}
