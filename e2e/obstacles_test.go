package e2e

import (
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

// withHeader serves the site with one more header.
func withHeader(t *testing.T, name, value string) string {
	files := siteFiles()
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		files.ServeHTTP(w, r)
	}))
}

func TestThePoliciesOfTheManualSuffice(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=300&a=lwpr&speed=max&panels=target,surface"
	policies := regexp.MustCompile(`(?m)^Content-Security-Policy: (.*)$`).FindAllSubmatch(readFile(t, "../docs/embedding.md"), -1)
	if len(policies) != 2 {
		t.Fatal("the manual should give a policy for the site, and one for the one file")
	}
	p := newTab(t)
	p.inject(`window.violations = []; addEventListener("securitypolicyviolation", (e) => violations.push(e.effectiveDirective + " " + e.blockedURI))`)
	for i, page := range []string{"", "fieldlab.html"} {
		p.visit(withHeader(t, "Content-Security-Policy", string(policies[i][1])) + page + "#" + link)
		p.finish(link)
		p.waitPicture(slot("surface", "a"), "show a surface", picture.hasSurface)
		p.export("Download for offline use", "fieldlab.html")
		if violations := get[[]string](p, `violations`); len(violations) > 0 {
			t.Errorf("%q breaks its policy: %q", page, violations)
		}
	}
}

func TestWhatStopsThePageIsNamed(t *testing.T) {
	t.Parallel()
	const link = "#panels=none"
	named := func(p *tab, words ...string) {
		p.t.Helper()
		p.waitState("error")
		p.waitText(".notice", words...)
		p.expect(`!document.body.innerText.includes("connection")`)
	}
	p := newTab(t)
	for policy, directive := range map[string]string{"default-src 'self'": "script-src", "worker-src 'none'": "worker-src", "connect-src 'none'": "connect-src"} {
		p.visit(withHeader(t, "Content-Security-Policy", policy) + link)
		named(p, "content security policy", "by its "+directive, "'wasm-unsafe-eval'")
	}
	p.visit(withHeader(t, "Content-Security-Policy", "script-src 'none'") + link)
	p.wait(`document.body.innerText.includes("content security policy") && !document.body.innerText.includes("Loading")`)

	// A host that lets any origin read its files, as GitHub Pages does, fails later: at the first worker.
	for _, host := range []string{site, withHeader(t, "Access-Control-Allow-Origin", "*")} {
		p.visit(servePage(t, hostPage(`sandbox="allow-scripts"`, host+link)))
		named(p.frame(), "sandbox", "allow-same-origin")
	}
	p.visit(fileURL(filepath.Join(built, "web", "index.html")) + link)
	named(p, "from disk", "fieldlab.html")

	for lacking, cause := range map[string]string{"DecompressionStream": "too old", "WebAssembly": "turned off"} {
		p := newTab(t)
		p.inject("delete window." + lacking)
		p.visit(site + link)
		named(p, cause)
	}
}

// internal/build/site tests that each build gets a folder. Here the page keeps to its own, and says when it is gone.
func TestARedeployMixesNoBuilds(t *testing.T) {
	t.Parallel()
	const link = "samples=300&a=lwpr" + quick
	page := strings.ReplaceAll(string(readFile(t, filepath.Join(built, "web", "index.html"))), `="build/`, `="build/one/`)
	var replaced atomic.Bool
	files := http.StripPrefix("/build/one", http.FileServer(http.Dir(filepath.Join(built, "web", "build"))))
	host := http.NewServeMux()
	host.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(page)) })
	host.HandleFunc("/build/one/", func(w http.ResponseWriter, r *http.Request) {
		// The scripts outlive the build, as they would in a cache.
		if replaced.Load() && strings.HasSuffix(r.URL.Path, ".gz") {
			http.NotFound(w, r)
			return
		}
		files.ServeHTTP(w, r)
	})
	p, address := newTab(t), serve(t, host)+"#"+link
	p.visit(address)
	p.finish(link)
	replaced.Store(true)
	p.visit(address)
	p.waitText(".notice", "updated", "reload")
}
