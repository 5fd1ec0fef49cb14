package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fieldlab/sim/result"
)

// shown holds the first figure in a cell of the results to a value, to the three digits that are shown.
func (p *tab) shown(row, column int, want *result.Spread) {
	p.t.Helper()
	text := p.text(fmt.Sprintf("#results tbody tr:nth-child(%d) td:nth-child(%d)", row+1, column+1))
	first, _, _ := strings.Cut(text, " ")
	if got, err := strconv.ParseFloat(first, 64); err != nil || got < 0.994*want.Mean || got > 1.006*want.Mean {
		p.t.Errorf("row %d, column %d of the results shows %q, not %g", row, column, text, want.Mean)
	}
}

func TestStudies(t *testing.T) {
	t.Parallel()
	const link = "fn=sine&samples=2000&a=xcsf&a.pop=300&b=lwpr&b.radius=0.06&speed=max&panels=error"
	p := open(t, link)
	p.waitState("done")

	p.part("several seeds", func(t *testing.T, p *tab) {
		band := func(c rgb) bool { return c.r > 170 && c.b-c.r > 15 && c.b-c.g > 8 }
		alone := p.screenshot(slot("error", ""))[0].share(band)
		p.load(link + "&runs=3")
		p.finish(link + "&runs=3")
		for i, want := range cli(t, link+"&runs=3").Summary {
			p.shown(i, 2, want.Fields)
			p.shown(i, 4, want.TestMAE)
		}
		p.waitText("#results tbody", "XCSF", "LWPR", "±")
		p.waitPicture(slot("error", ""), "show a band", func(now picture) bool { return now.share(band) > 2*alone })
	})

	p.part("a sweep", func(t *testing.T, p *tab) {
		p.load(link)
		p.waitState("done")
		p.click(".more[data-owner=target]")
		p.choose("#sweep-key", "a.pop")
		p.fill(`[aria-label="Values to sweep"]`, "50,100,200")
		p.keys("\r")
		p.waitLink("sweep=a.pop:50,100,200")
		got, want := p.finish(link).Sweep, cli(t, link+"&sweep=a.pop:50,100,200").Sweep
		if len(got) != 3 || len(want) != 3 {
			t.Fatal("the sweep has the points", asJSON(got))
		}
		for i, w := range want {
			if g := got[i]; g.Value != w.Value || *g.Fields != *w.Fields || !sixDigits(&g.TestMAE.Mean, &w.TestMAE.Mean) {
				t.Errorf("the page gives %s, and the command line %s", asJSON(g), asJSON(w))
			}
			p.shown(i, 5, w.TestMAE)
		}
		p.waitPicture(slot("sweep", ""), "show the sweep", func(now picture) bool { return now.share(blue) > 0.002 })
		p.choose("#sweep-key", "")
		p.waitState("done")
	})

	p.part("a fair comparison", func(t *testing.T, p *tab) {
		p.press("Make the comparison fair")
		results := p.finish(link + "&fair=1").Results
		if ratio := float64(results[0].Fields) / float64(results[1].Fields); ratio < 0.95 || ratio > 1.05 {
			t.Errorf("the lanes end with %d and %d fields", results[0].Fields, results[1].Fields)
		}
		p.waitText(".notice", "fields")
		p.wait(`!location.hash.includes("fair") && !location.hash.includes("a.pop=300&")`)
	})

	p.part("a slice through many inputs", func(t *testing.T, p *tab) {
		// The slice through x1 and x2 is flat.
		const link = "formula=sin(3*x3)%2Bx4&samples=500&a=lwpr&speed=max"
		p.load(link)
		before := p.finish(link)
		p.waitText(".about", "slice through 4 inputs")
		p.expect(`$(args[0])`, slot("projections", ""))
		if p.screenshot(slot("surface", "target"))[0].hasSurface() {
			t.Error("the flat slice has hills")
		}
		p.choose("[name=slice]", "3,4")
		p.waitLink("slice=3,4")
		p.waitPicture(slot("surface", "target"), "show the slope", picture.hasSurface)
		p.waitPicture(slot("surface", "a"), "show the slope", picture.hasSurface)
		if !identical(p.result(), before) {
			t.Error("the slice changed the result")
		}
	})
}

func TestFixedIntervals(t *testing.T) {
	t.Parallel()
	const link = "formula=x^2&domain=0:1&samples=300&a=fixed" + quick
	p := open(t, link+"&a.fields=0:0.5,0.5:1")
	p.waitState("done")
	const row = ".intervals .rows .row:nth-child"
	// learns waits for the intervals to be in the box, the link, the theory's table and the run.
	learns := func(p *tab, intervals string) {
		p.t.Helper()
		p.waitLink("a.fields=" + intervals)
		p.finish(link + "&a.fields=" + intervals)
		p.expect(`$('[name="a.fields"]').value === args[0]`, intervals)
		p.expect(`$$("#results tbody tr").length === args[0]`, strings.Count(intervals, ":"))
	}
	p.part("add, drag and remove", func(_ *testing.T, p *tab) {
		p.press("Add classifier")
		learns(p, "0:0.5,0.5:1,0.25:0.75")
		p.drag(line(p.at(row+"(3) .bar", 0.5, 0.5), p.at(row+"(3) .track", 1, 0.5), 3)...)
		learns(p, "0:0.5,0.5:1,0.5:1")
		p.drag(line(p.at(row+"(1) .track", 0.5, 0.5), p.at(row+"(1) .track", 1.02, 0.5), 3)...)
		learns(p, "0:1,0.5:1,0.5:1")
		p.keys(kb.ArrowLeft)
		learns(p, "0:0.995,0.5:1,0.5:1")
		p.click(`[aria-label="Remove classifier 2"]`)
		learns(p, "0:0.995,0.5:1")
	})

	p.part("senseless options are not offered", func(t *testing.T, p *tab) {
		for _, c := range []struct {
			link, key, option string
			offered           bool
		}{
			{"fn=step&a=fixed", "a.update", "gradient", true}, {"fn=step&a=xcsf", "a.update", "gradient", false},
			{"fn=step&a=xcsf", "a", "fixed", true}, {"fn=sine&a=xcsf", "a", "fixed", false},
			{"a=xcsf&a.update=kalman", "a.mix", "likelihood", true}, {"a=xcsf&a.update=lms", "a.mix", "likelihood", false},
			{"a=xcsf&a.update=kalman", "a.form", "sqrt", true}, {"a=xcsf&a.update=rls", "a.form", "sqrt", false},
		} {
			p.load(c.link + "&play=0&panels=none")
			p.waitState("paused")
			if get[bool](p, `$("#drawer").hidden`) {
				p.click(".more[data-owner=a]")
			}
			options := get[[]string](p, `$$(args[0]).map((option) => option.value)`, `[name="`+c.key+`"] option`)
			if slices.Contains(options, c.option) != c.offered {
				t.Errorf("with %s, %s offers %v", c.link, c.key, options)
			}
		}
	})
}
