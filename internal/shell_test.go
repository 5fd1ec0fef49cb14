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

var stringLiteral = regexp.MustCompile("\"[^\"\n]*\"|`[^`]*`")

// learnersNamed finds the learners that a script's strings name, alone or as a value in a link.
func learnersNamed(script string) (named []string) {
	for _, literal := range stringLiteral.FindAllString(script, -1) {
		parts := strings.FieldsFunc(literal, func(r rune) bool { return strings.ContainsRune("\"`=&,", r) })
		for _, k := range kinds.All() {
			if slices.Contains(parts, k.Name) {
				named = append(named, k.Name)
			}
		}
	}
	return named
}

func TestTheShellNamesNoLearner(t *testing.T) {
	if found := learnersNamed(`open("fn=reach&a=xcsf&b=lwpr"); if (kind === "net") text.split("a fixed size")`); len(found) != 3 {
		t.Fatal("the check finds", found)
	}
	entryPoints, _ := filepath.Glob("../web/src/*.ts") // the patterns are good
	others, _ := filepath.Glob("../web/src/*/*.ts")
	if len(entryPoints) == 0 || len(others) == 0 {
		t.Fatal("the shell was not found")
	}
	for _, path := range slices.Concat(entryPoints, others) {
		script, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if named := learnersNamed(string(script)); len(named) > 0 {
			t.Errorf("%s names the learners %v; let the form say what the shell needs to know", path, named)
		}
	}
}
