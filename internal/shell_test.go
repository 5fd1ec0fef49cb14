package internal

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/lab/kinds"
)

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

func TestTheShellNamesNoLearner(t *testing.T) {
	for path, text := range shellFiles(t) {
		for _, k := range kinds.All() {
			if strings.Contains(text, `"`+k.Name+`"`) {
				t.Errorf("%s names the learner %s; let the form say what the shell needs to know", path, k.Name)
			}
		}
	}
}
