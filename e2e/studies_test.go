package e2e

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/compare"
)

func TestVerdictsAndTuning(t *testing.T) {
	t.Parallel()
	const link = "fn=bump&samples=400&a=lwpr&b=knn&speed=max&panels=error"
	p := open(t, link+"&runs=4")

	p.part("a verdict", func(t *testing.T, p *tab) {
		got, want := p.finish(link+"&runs=4").Comparisons, cli(t, link+"&runs=4").Comparisons
		if len(got) != 1 || !sixDigits(&got[0].P, &want[0].P) {
			t.Fatalf("the page gives %s, and the command line %s", asJSON(got), asJSON(want))
		}
		p.waitText(".studies-verdicts", "4 seeds", "LWPR", "kNN", compare.Times(max(want[0].Ratio, 1/want[0].Ratio)))
	})

	p.part("a sweep of every lane, and of one", func(t *testing.T, p *tab) {
		p.click(".more[data-owner=target]")
		p.choose("#sweep-key", "pop")
		p.fill(`[aria-label="Values to sweep"]`, "5,20")
		p.keys("\r")
		p.waitText("#results", "pop=5: ", "pop=20: ")
		p.choose("#sweep-against", "value")
		p.waitLink("against=value")
		p.load(link + "&sweep=b.k:1,30")
		if report := p.finish(link + "&sweep=b.k:1,30"); len(report.Unswept) != 1 || len(report.Sweep[1].Results) != 1 {
			t.Error("the results are", asJSON(report))
		}
		p.waitPicture(slot("sweep", ""), "show the other lane as a line", func(now picture) bool { return now.share(blue) > 0.001 })
	})

	p.part("tuning", func(t *testing.T, p *tab) {
		p.load(link)
		p.waitState("done")
		p.press("Tune the learners")
		p.waitText(".notice", "LWPR gets", "kNN")
		if got, want := p.finish(link+"&tune=1").Link, cli(t, link+"&tune=1").Link; got != want || !strings.Contains(got, "a.radius=") {
			t.Errorf("the page finds %s, and the command line %s", got, want)
		}
		p.back()
		p.wait(`!/tune|radius/.test(location.hash)`)
	})

	p.part("cancelling", func(_ *testing.T, p *tab) {
		p.load("samples=10000000&a=lwpr&tune=1&play=0&panels=error")
		p.waitText(".notice", "Tuning, round 1 of 4")
		p.press("Cancel")
		p.wait(`!/tune|radius/.test(location.hash) && !$(".notice")`)
	})
}
