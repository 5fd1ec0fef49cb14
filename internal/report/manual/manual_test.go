package manual

import (
	"flag"
	"os"
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/settings.md")

func TestTheReferencePageIsCurrent(t *testing.T) {
	const (
		path   = "../../../docs/settings.md"
		marker = "<!-- The rest is written by: go test ./internal/report/manual -update -->\n"
	)
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	head, tables, found := strings.Cut(string(page), marker)
	switch {
	case !found:
		t.Fatalf("%s lacks the line %s", path, marker)
	case *update:
		if err := os.WriteFile(path, []byte(head+marker+Markdown()), 0o644); err != nil {
			t.Fatal(err)
		}
	case tables != Markdown():
		t.Error("docs/settings.md is out of date; run: go test ./internal/report/manual -update")
	}
}

func TestHelpHasEveryKey(t *testing.T) {
	all := Text("settings")
	for _, s := range experiment.Settings() {
		if !strings.Contains(all, "\n  "+s.Key+": ") {
			t.Errorf("the help lacks %s", s.Key)
		}
	}
	for _, k := range kinds.All() {
		own := Text(k.Name)
		if strings.Count(own, "\n  a.") != len(experiment.LaneSettings(k)) || !strings.Contains(all, own) {
			t.Errorf("the help on %s does not list its %d settings", k.Name, len(experiment.LaneSettings(k)))
		}
	}
}
