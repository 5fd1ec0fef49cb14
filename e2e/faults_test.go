package e2e

import (
	"net/http"
	"strings"
	"testing"
)

func TestBadSettings(t *testing.T) {
	t.Parallel()
	const good = "samples=1000&a=xcsf&b=lwpr" + quick
	p := open(t, good+"&a.pop=-3&noise=NaN&colour=red")

	p.part("a bad link", func(_ *testing.T, p *tab) {
		p.waitText(".notice.error", "a.pop", "50000", "noise", "colour", "defaults")
		p.finish(good)
		p.waitLink("a.pop=-3")
		p.load(good + "&v=2")
		p.waitText(".notice.error", "v=2")
		p.load(good + "&b.update=kalman")
		p.waitText(".notice.error", "b.update", "pls")
		p.load(good)
		p.waitState("done")
		p.expect(`!$(".notice")`)
	})

	p.part("a bad typed value", func(_ *testing.T, p *tab) {
		p.set("a.pop", "many")
		p.waitText(".reason", "Population limit not changed", "whole number")
		p.finish(good)
		p.expect(`!location.hash.includes("many")`)
		p.set("a.pop", "100")
		p.finish(good + "&a.pop=100")
		p.expect(`!$(".notice, .reason")`)
	})

	p.part("divergence", func(t *testing.T, p *tab) {
		const link = "fn=sine&samples=3000&a=xcsf&a.update=lms&a.step=50&b=lwpr&speed=max&panels=surface,error"
		p.load(link)
		results := p.finish(link).Results
		if results[0].Diverged == "" || results[1].Samples != 3000 {
			t.Fatal("lane a should diverge, and b go on:", asJSON(results))
		}
		p.waitText(".lane[data-lane=a] .failure", "step")
		p.expect(`!/NaN|Infinity/.test(document.body.innerText)`)
		if shots := p.screenshot(slot("surface", "b"), slot("error", "")); !shots[0].hasSurface() || shots[1].share(orange) == 0 {
			t.Error("the other lane's pictures are gone")
		}
		p.choose(`[name="a.update"]`, "rls")
		p.finish("fn=sine&samples=3000")
		p.expect(`$$(".failure").every((e) => e.hidden)`)
	})
}

func TestBrokenSurroundings(t *testing.T) {
	t.Parallel()
	const link = "samples=500&a=lwpr&speed=max"
	// breaking serves the site, but answers for one file in another way.
	breaking := func(t *testing.T, file string, answer http.HandlerFunc) string {
		files := siteFiles()
		return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, file) {
				answer(w, r)
			} else {
				files.ServeHTTP(w, r)
			}
		}))
	}
	sending := func(content string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = w.Write([]byte(content))
		}
	}
	p := newTab(t)
	for _, c := range []struct {
		name, file string
		answer     http.HandlerFunc
		words      []string
	}{
		{"no script", "app.js", http.NotFound, []string{"could not download", "reload"}},
		{"no learners", "worker.wasm.gz", http.NotFound, []string{"worker.wasm.gz", "404", "reload"}},
		{"a download cut short", "worker.wasm.gz", sending("\x1f\x8b\x08\x00"), []string{"worker.wasm.gz", "reload"}},
		{"a dead worker", "worker.js", sending(`onmessage = () => { throw new Error("out of memory") }`), []string{"worker", "out of memory", "Reload"}},
	} {
		p.part(c.name, func(t *testing.T, p *tab) {
			p.visit(breaking(t, c.file, c.answer) + "#" + link + "&panels=none")
			p.waitState("error")
			p.waitText(".notice", c.words...)
			p.expect(`!$("#loading").checkVisibility()`)
			// A script that waits for the result is told too.
			p.expect(`await Promise.resolve().then(() => fieldlab.result()).then(() => false, () => true)`)
		})
	}
	p.part("no view", func(t *testing.T, p *tab) {
		p.visit(breaking(t, "view.wasm.gz", http.NotFound) + "#" + link)
		p.waitText(".notice", "view.wasm.gz", "learners still run")
		p.finish(link)
	})
	p.part("no WebGL2", func(_ *testing.T, p *tab) {
		p.inject(`{
			const { getContext } = HTMLCanvasElement.prototype;
			HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
				return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
			};
		}`)
		p.visit(site + "#" + link)
		p.waitText(".notice", "WebGL2", "learners still run")
		p.finish(link)
	})
}
