package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// The budgets of docs/performance.md, in megabytes.
const runBudget, oneFileBudget = 5.0, 7.0

func TestTheDownloadKeepsToItsBudget(t *testing.T) {
	t.Parallel()
	megabytes := func(path string) float64 {
		if strings.HasSuffix(path, "/") {
			path += "index.html"
		}
		info, err := os.Stat(filepath.Join(built, "web", path))
		if err != nil {
			t.Fatal(err)
		}
		return float64(info.Size()) / 1e6
	}
	// The server counts, because a tab does not see what its workers ask for.
	var asked sync.Map
	p := newTab(t)
	p.visit(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Store(r.URL.Path, true)
		siteFiles().ServeHTTP(w, r)
	})))
	p.waitState("running")
	p.wait(`$("#loading").hidden && $("#stage > canvas")`)
	p.waitPast(0)

	run := 0.0
	for path := range asked.Range {
		run += megabytes(path.(string))
	}
	oneFile := megabytes("fieldlab.html")
	t.Logf("the opening run needs %.2f MB, and the one file has %.2f MB", run, oneFile)
	if run > runBudget || oneFile > oneFileBudget {
		t.Errorf("the budgets are %.1f MB and %.1f MB", runBudget, oneFileBudget)
	}
}
