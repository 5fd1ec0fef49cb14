package e2e

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"fieldlab/internal/lab/lesson"
)

// figureAfter reads the number that follows a word.
func figureAfter(t testing.TB, text, word string) float64 {
	t.Helper()
	_, rest, _ := strings.Cut(strings.ReplaceAll(text, "−", "-"), word+" ")
	first, _, _ := strings.Cut(rest, " ")
	value, err := strconv.ParseFloat(first, 64)
	if err != nil {
		t.Fatalf("no number follows %q in %q", word, text)
	}
	return value
}

func TestSeeingWhy(t *testing.T) {
	t.Parallel()
	// The target tells the corners apart: it is 11 in the middle, and more above than to the right.
	const link = "formula=11%2Bx%2B3y&samples=3000&a=xcsf&a.pop=200&b=lwpr&b.radius=0.1&speed=max&panels=map,error"
	const info = ".lane[data-lane=b] .explanation"
	p := open(t, link+"&at=2000")
	p.waitState("paused")

	p.part("the inspector by keyboard", func(t *testing.T, p *tab) {
		p.do(`$(args[0]).focus()`, slot("map", "a"))
		p.keys(kb.ArrowUp)
		p.waitText(info, "true 11.00", "experience")
		p.keys(kb.ArrowUp + kb.ArrowRight)
		p.waitText(info, "true 11.20")
		// The prediction is the mix of the votes.
		var mix, shares float64
		for _, vote := range get[[][2]float64](p, `$$(args[0]).map(({ cells }) => [1, 2].map((i) => parseFloat(cells[i].textContent)))`, info+" tbody tr") {
			mix, shares = mix+vote[0]*vote[1], shares+vote[1]
		}
		if predicted := figureAfter(t, p.text(info), "predicted"); math.Abs(shares-100) > 1 || math.Abs(mix/shares-predicted) > 0.02 {
			t.Errorf("shares of %g%% mix to %g, but the prediction is %g", shares, mix/shares, predicted)
		}
		p.keys(kb.Escape)
		p.wait(`$$(".explanation").every((e) => e.hidden)`)
	})

	p.part("the inspector by pointer", func(t *testing.T, p *tab) {
		p.hover(p.at(slot("map", "b"), 0.5, 0.2))
		p.waitText(info, "true", "Click to hold")
		if truth := figureAfter(t, p.text(info), "true"); truth < 12 {
			t.Errorf("near the top of the map the target is said to be %g", truth)
		}
		p.click(slot("map", "b"))
		p.waitText(info+" .details", "error", "Weights")
		before := p.screenshot(slot("map", "b"))[0]
		const second = info + " tbody tr:nth-child(2) button"
		p.click(second)
		p.waitText(info+" .details", p.text(second)+":")
		p.waitPicture(slot("map", "b"), "mark the other field", func(now picture) bool { return now.difference(before) > 0 })
		p.click(info + " .close")
		p.wait(`$$(".explanation").every((e) => e.hidden)`)

		before = p.screenshot(slot("error", ""))[0]
		p.hover(p.at(slot("error", ""), 0.4, 0.5))
		p.waitPicture(slot("error", ""), "read out", func(now picture) bool { return now.difference(before) > 0.001 })
	})

	p.part("slow motion", func(t *testing.T, p *tab) {
		p.click("#slow")
		p.waitText("#story", "Sample 2,001")
		stages := strings.ToLower(strings.Join(get[[]string](p, `$$(".stages li").map((e) => e.textContent)`), ","))
		if want := "match,cover,predict,update,select parents,breed,subsume,delete,activate,predict,update,reshape,add"; stages != want {
			t.Errorf("the stages are %s, not %s", stages, want)
		}
		captions := map[string]bool{}
		for range 7 {
			captions[p.text(".lane[data-lane=a] .caption")] = true
			p.press("Next stage")
		}
		if len(captions) != 7 || p.sample() != 2000 {
			t.Errorf("at sample %d, seven stages had the captions %v", p.sample(), captions)
		}
		p.press("Next sample")
		p.waitText("#story", "Sample 2,002")
		p.press("Skip 100")
		p.waitText("#story", "Sample 2,102")
		p.click("#play")
		p.finish(link)
		p.expect(`$("#story").hidden && $$(".explanation").every((e) => e.hidden)`)
	})
}

func TestEveryLessonOpens(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	// Lessons then wait at their start; internal/lab/lesson runs them to their ends.
	p.prefer("reduce")
	p.visit(site + "#panels=none")
	p.waitState("paused")
	lessons := lesson.All()
	p.click("#lessons")
	p.press(lessons[0].Title)
	for _, l := range lessons {
		p.waitText("#lesson", l.Title, l.Look)
		p.waitLink("lesson=" + l.ID)
		p.waitState("paused")
		p.wait(`!$(".notice") && $$(".slot").length > 0`) // a sweep has a notice until it is done
		p.press(l.Try[0].Label)
		p.waitState("paused")
		p.wait(`!$(".notice")`)
		key, _, _ := strings.Cut(l.Try[0].Change, "=")
		p.waitLink(key + "=")
		p.press("Next lesson")
	}
	p.waitText("dialog", "Lessons")
}
