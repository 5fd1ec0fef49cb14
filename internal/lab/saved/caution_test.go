package saved_test

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/saved"
)

func TestSavingNamesTheRowsThatAFileStillHolds(t *testing.T) {
	want := map[string]string{"knn": "holds them", "lwpr": "rows' inputs", "xcsf": "rows' inputs"}
	for _, kind := range kinds.All() {
		m := &model.Model{Kind: kind, Link: "file=mine.csv"}
		if got := saved.Caution(m); (got == "") != (want[kind.Name] == "") || !strings.Contains(got, want[kind.Name]) {
			t.Errorf("%s on a table: %q", kind.Name, got)
		}
		if m.Link = "fn=sine"; saved.Caution(m) != "" && !kind.StoresRows {
			t.Errorf("%s warns of a built-in function's samples", kind.Name)
		}
	}
}
