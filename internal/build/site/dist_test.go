package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"
)

func TestTwoBuildsShareNoAddress(t *testing.T) {
	page, err := os.ReadFile("../../../web/index.html")
	if err != nil {
		t.Fatal(err)
	}
	used := map[string]bool{}
	for _, program := range []string{"old", "new"} {
		root, dist := t.TempDir(), t.TempDir()
		web := fstest.MapFS{
			"index.html": {Data: page}, noticesName: {}, oneFileName: {}, "build/app.js": {}, "build/boot.js": {}, "build/app.css": {},
			"fieldlab.mjs": {}, "fieldlab.d.mts": {}, "module.html": {}, "guide/index.html": {Data: page}, "manual/index.html": {}, "preview.png": {},
			programPath("worker"): {Data: []byte(program)},
		}
		if err := os.CopyFS(filepath.Join(root, "web"), web); err != nil {
			t.Fatal(err)
		}
		if err := Dist(root, dist, "https://example.org/lab/"); err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"index.html", "guide/index.html"} {
			if text, _ := os.ReadFile(filepath.Join(dist, "site", name)); !bytes.Contains(text, []byte(`"og:image" content="https://example.org/lab/preview.png"`)) {
				t.Error(name, "does not give its preview's whole address")
			}
		}
		published, _ := os.ReadFile(filepath.Join(dist, "site", "index.html"))
		for _, address := range regexp.MustCompile(`build/[^"]*`).FindAllString(string(published), -1) {
			if _, err := os.Stat(filepath.Join(dist, "site", address)); err != nil || used[address] {
				t.Errorf("the %s page asks for %s, which is missing or stale: %v", program, address, err)
			}
			used[address] = true
		}
	}
	if len(used) != 6 {
		t.Error("the pages ask for", used)
	}
}
