package e2e

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
)

const (
	hostileTitle = `<img src=x onerror="window.harmed=1">&amp;`
	hostileText  = "</script><script>window.harmed=1</script>\n<b>bold</b> \"'` #x=1&a=net {{< include x >}}"
	// unharmed holds if the strip shows both as they were typed.
	unharmed = `!window.harmed && $("#lesson h2").textContent === args[0] && $$("#lesson .words p").map((p) => p.textContent).join("\n") === args[1] &&
		!$("#lesson .words :is(img, script, b)") && $("#lesson .byline").checkVisibility()`
)

func TestWritingALesson(t *testing.T) {
	t.Parallel()
	p := open(t, "fn=sine&samples=300&a=lwpr"+quick)
	p.waitState("done")
	write := func(p *tab, title, text string) {
		p.click("#lessons")
		p.click(".syllabus > .buttons button")
		p.fill("#lesson-title", title)
		p.fill("#lesson-text", text)
		p.press("Show the lesson")
	}

	p.part("too long a text is refused, and kept", func(_ *testing.T, p *tab) {
		write(p, hostileTitle, strings.Repeat("x", 2001))
		p.waitText("dialog .reason", "Text", "2001 characters")
		p.expect(`$("#lesson-text").value.length === 2001 && $("#lesson-title").value === args[0]`, hostileTitle)
		p.fill("#lesson-text", hostileText)
		p.press("Show the lesson")
		p.waitText("#lesson", "bold", "not by Fieldlab")
		p.expect(unharmed, hostileTitle, hostileText)
	})

	var snippets []string
	p.part("a chain", func(_ *testing.T, p *tab) {
		p.click("#share")
		for format, mark := range map[string]string{"iframe": "loading=", "reveal": "data-src=", "quarto": "data-external"} {
			p.choose(`[aria-label="Kind of snippet"]`, format)
			p.wait(`$("[aria-label=Snippet]").value.includes(args[0])`, mark)
			snippets = append(snippets, get[string](p, `$("[aria-label=Snippet]").value`))
		}
		p.closeDialog()

		add := func() {
			p.click("#lessons")
			p.press("Chain lessons")
			p.press("Add the lesson on screen")
		}
		add()
		p.press("Open the first")
		p.waitText("dialog .refusal", "two lessons or more")
		p.closeDialog()
		p.choose("[name=fn]", "saddle")
		p.waitLink("fn=saddle")
		write(p, "Second", "A saddle.")
		p.waitText("#lesson", "A saddle.")
		add()
		file := p.download("Download all", "fieldlab-lessons.html")

		p.visit("file://" + file)
		p.waitText("#lesson", "1 of 2")
		p.expect(unharmed+` && $("[name=fn]").value === "sine"`, hostileTitle, hostileText)
		p.press("Next lesson")
		p.waitText("#lesson", "Second", "2 of 2")
		p.set("noise", "0.5")
		p.waitLink("noise=0.5")
		p.press("Reset")
		p.wait(`$("[name=noise]").value === "0" && $("[name=fn]").value === "saddle"`)
		p.click("#lessons")
		p.press(hostileTitle)
		p.waitText("#lesson", "1 of 2")
		p.expect(unharmed, hostileTitle, hostileText)
	})

	p.part("snippets", func(t *testing.T, p *tab) {
		for _, snippet := range snippets {
			if strings.Contains(snippet, "{{") || strings.Count(snippet, "`")%6 != 0 {
				t.Error("a deck would read markup in", snippet)
			}
			p.visit(servePage(t, snippet))
			p.expect(`!window.harmed && $$("iframe").length === 1 && !$("img, script, b")`)
			p.do(`$("iframe").src ||= $("iframe").dataset.src`)
			p.frame().waitText("#lesson", "bold")
			p.frame().expect(unharmed, hostileTitle, hostileText)
		}
	})
}

func TestAnOwnChallengeKeepsItsOriginal(t *testing.T) {
	t.Parallel()
	p := openUnpictured(t, "fn=saddle&noise=0.3&samples=500&a=lwpr&a.radius=0.1&title=Noisy&goal=mae<0.1&speed=max")
	p.waitText(".verdict", "Not met")
	p.set("noise", "0")
	p.waitLink("noise=0")
	p.reload()
	p.waitText(".verdict", "does not count", "0.3")
	p.waitState("done") // until then a button beside Reset may come or go, and move it
	p.press("Reset")
	p.waitText(".verdict", "Not met")
	p.waitLink("noise=0.3")
	p.click("#share")
	p.wait(`$("[aria-label=Snippet]").value.includes("pop,radius")`)
}

func TestAChainsFileCarriesEveryLessonsData(t *testing.T) {
	t.Parallel()
	p := openUnpictured(t, "samples=50&a=linear"+quick)
	p.waitState("done")
	for k, title := range []string{"First", "Second"} {
		table := "x,y\n"
		for i := range 3000 { // too many for a link
			table += fmt.Sprintf("%.6f,%.6f\n", math.Sin(float64(i*i+k)), math.Cos(float64(i*i*i)))
		}
		p.drop(writeFile(t, title+".csv", table))
		p.useData()
		p.waitLink("file=" + title + ".csv")
		p.click("#lessons")
		p.click(".syllabus > .buttons button")
		p.fill("#lesson-title", title)
		p.press("Show the lesson")
		p.waitText("#lesson", title)
		p.click("#lessons")
		p.press("Chain lessons")
		p.press("Add the lesson on screen")
		if k == 0 {
			p.closeDialog()
		}
	}
	p.visit(fileURL(p.download("Download all", "fieldlab-lessons.html")) + "?forcedownload=1&v=2")
	p.waitText(".target", "First.csv", "3,000 rows")
	p.press("Next lesson")
	p.waitText(".target", "Second.csv", "3,000 rows")
}

func TestAChallenge(t *testing.T) {
	t.Parallel()
	p := open(t, "lesson=budget&panels=none&play=0&controls=timeline,fn,learner,pop,more")
	p.waitText("#lesson", "test error under 0.01, at most 100 fields", "judged at its end")
	p.press("Skip to the end")
	p.waitText(".verdict", "Not met", "LWPR", "must be at most 100")

	p.choose("[name=a]", "split")
	p.waitLink("a=split")
	p.set("a.pop", "100")
	p.waitText(".verdict", "✓ Met", "Split", "100 fields")
	if met := p.result().Results[0].GoalMet; met == nil || !*met {
		t.Error("the page's result does not say that the goal is met")
	}
	p.press("Hand in")
	handedIn := get[string](p, `$("dialog textarea").value`)
	p.closeDialog()
	check := exec.Command(filepath.Join(built, "bin", "fieldlab"), "check", "lesson=budget", "-")
	check.Stdin = strings.NewReader("Ada " + handedIn)
	if out, err := check.CombinedOutput(); err != nil || !strings.Contains(string(out), "1 of 1 met it") || link.Parse(handedIn).Has("panels") {
		t.Errorf("%s is checked thus: %s%v", handedIn, out, err)
	}

	p.seek(100)
	p.waitText(".verdict", "judged at its end")
	p.click(".more[data-owner=target]")
	p.set("samples", "30000")
	p.waitText(".verdict", "does not count", "Samples is 30000, not 20000")
}
