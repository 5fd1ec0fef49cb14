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
var entryPoints = []string{"boot.ts", "main.ts", "app.ts", "worker.ts", "module.ts", "globals.d.ts"}

func TestTheShellImportsOneWay(t *testing.T) {
	src := os.DirFS("../../../web/src")
	imports := regexp.MustCompile(`(?:from |import ?\(?)"(\.[^"]*)"`)
	place := func(file string) int {
		wing, _, _ := strings.Cut(file, "/")
		return slices.Index(wings, wing)
	}
	checked := 0
	err := fs.WalkDir(src, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || slices.Contains(entryPoints, file) {
			return err
		}
		if place(file) < 0 {
			t.Errorf("%s is neither an entry point nor in one of %v", file, wings)
		}
		text, err := fs.ReadFile(src, file)
		for _, found := range imports.FindAllStringSubmatch(string(text), -1) {
			checked++
			if to := path.Join(path.Dir(file), found[1]); to != "../wasm_exec.js" && (place(to) < 0 || place(to) > place(file)) {
				t.Errorf("%s must not import %s: the order is %v", file, to, wings)
			}
		}
		return err
	})
	if err != nil || checked == 0 {
		t.Fatalf("%d imports were read: %v", checked, err)
	}
}
