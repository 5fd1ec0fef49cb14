package e2e

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func TestPlainHosts(t *testing.T) {
	t.Parallel()
	const link = "samples=500&a=lwpr" + quick
	p := newTab(t)
	for name, send := range map[string]func(w http.ResponseWriter, zipped []byte){
		"no MIME type": func(w http.ResponseWriter, zipped []byte) {
			w.Header()["Content-Type"] = nil
			_, _ = w.Write(zipped)
		},
		"the browser unzips": func(w http.ResponseWriter, zipped []byte) {
			w.Header().Set("Content-Encoding", "gzip")
			_, _ = w.Write(zipped)
		},
		"the host unzips": func(w http.ResponseWriter, zipped []byte) {
			if unzipped, err := gzip.NewReader(bytes.NewReader(zipped)); err == nil {
				_, _ = io.Copy(w, unzipped)
			}
		},
	} {
		p.part(name, func(t *testing.T, p *tab) {
			const folder = "/~someone/my%20course/"
			files := siteFiles()
			host := serve(t, http.StripPrefix("/~someone/my course", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if zipped, err := os.ReadFile(filepath.Join(built, "web", r.URL.Path)); err == nil && strings.HasSuffix(r.URL.Path, ".gz") {
					send(w, zipped)
				} else {
					files.ServeHTTP(w, r)
				}
			})))
			p.visit(host + folder[1:] + "#" + link)
			p.finish(link)
			p.expect(`location.pathname === args[0]`, folder)
		})
	}
}

func TestOneFile(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=1000&a=lwpr&speed=max&panels=surface"
	oneFile := filepath.Join(built, "web", "fieldlab.html")
	// alone visits a page, and sees that nothing is asked for but so many pages.
	alone := func(p *tab, url string, pages int, check func()) {
		p.t.Helper()
		before := len(p.requests())
		p.visit(url)
		check()
		if asked := p.requests()[before:]; len(asked) != pages {
			p.t.Error("the requests were", asked)
		}
	}
	p := newTab(t)

	p.part("from disk", func(_ *testing.T, p *tab) {
		alone(p, fileURL(oneFile)+"#"+link, 1, func() {
			p.finish(link)
			p.waitPicture(slot("surface", "a"), "show a surface", picture.hasSurface)
		})
	})

	p.part("in a sandbox", func(t *testing.T, p *tab) {
		alone(p, servePage(t, hostPage(`sandbox="allow-scripts"`, site+"fieldlab.html#embed=1&"+link)), 2, func() {
			p.frame().finish(link)
			p.frame().expect(`origin === "null" && !$(".notice")`)
			p.waitPicture("iframe", "show a surface", picture.hasSurface)
		})
	})

	p.part("downloaded with its experiment", func(_ *testing.T, p *tab) {
		const link = "formula=x%2By^2&samples=500&a=split" + quick
		p.visit(site + "#" + link)
		p.waitState("done")
		first := p.export("Download for offline use", "fieldlab.html")
		var second string
		alone(p, fileURL(first), 1, func() {
			p.finish(link)
			p.set("seed", "9")
			p.waitState("done")
			second = p.export("Download for offline use", "fieldlab.html")
		})
		alone(p, fileURL(second), 1, func() { p.finish(link + "&seed=9") })
	})
}
