package internal

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/lab/kinds"
)

// shellWings are the folders of web/src. Each imports only those before it.
var shellWings = []string{"kit", "protocol", "host", "controls", "engine", "stage", "features"}

// shellFiles gives the text of each file in a wing of the shell, by its path.
func shellFiles(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../web/src/*/*.ts") // the pattern is good
	if len(paths) == 0 {
		t.Fatal("the shell was not found")
	}
	files := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files[path] = string(text)
	}
	return files
}

func TestTheShellsWingsKeepTheirOrder(t *testing.T) {
	imports := regexp.MustCompile(`(?:from |import |import\()"\.\./([^/"]+)`)
	for path, text := range shellFiles(t) {
		own := slices.Index(shellWings, filepath.Base(filepath.Dir(path)))
		if own < 0 {
			t.Fatalf("%s is in no wing", path)
		}
		for _, found := range imports.FindAllStringSubmatch(text, -1) {
			// Go's loader stands outside web/src, and so outside the order.
			if found[1] != ".." && !slices.Contains(shellWings[:own], found[1]) {
				t.Errorf("%s must not import %s", path, found[1])
			}
		}
	}
}

func TestTheShellNamesNoLearner(t *testing.T) {
	for path, text := range shellFiles(t) {
		for _, k := range kinds.All() {
			if strings.Contains(text, `"`+k.Name+`"`) {
				t.Errorf("%s names the learner %s; let the form say what the shell needs to know", path, k.Name)
			}
		}
	}
}
