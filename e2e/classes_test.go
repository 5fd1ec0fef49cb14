package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestClasses(t *testing.T) {
	p := open(t, "fn=xor&a=rules&b=linear&samples=600&at=600&theme=light")
	const rules = `.lane[data-lane="a"] .listing`

	p.part("have a ground, an accuracy and rules that point both ways", func(t *testing.T, p *tab) {
		p.waitState("done")
		p.waitText(`.lane[data-lane="a"] .figures`, "Accuracy 9", "commonest 50%")
		p.waitPicture(slot("surface", "target"), "two classes", func(pic picture) bool { return pic.share(blue) > 0.005 && pic.share(orange) > 0.005 })
		p.waitText(rules, "IF x", "THEN class is different")
		still := p.screenshot(slot("map", "a"))[0]
		p.hover(p.at(rules+" li", 0.5, 0.5))
		p.waitPicture(slot("map", "a"), "a lit rule", func(pic picture) bool { return pic.difference(still) > 0.01 })
		p.hover(p.at(slot("map", "a"), 0.75, 0.25))
		p.waitText(rules+" [aria-current]", "y >", "class is same")
		p.waitText(`.lane[data-lane="a"] .explanation`, "true same · predicted same")
		if text, err := os.ReadFile(p.download("LaTeX", "fieldlab-rules-a.tex")); err != nil || !strings.Contains(string(text), "THEN class is same") {
			t.Errorf("the file has %s, %v", text, err)
		}
		p.click(`.lane[data-lane="b"] .listed`)
		p.waitLink("b.list=1")
		p.waitText(`.lane[data-lane="b"] .listing`, "ALWAYS")
	})

	p.part("are predicted", func(_ *testing.T, p *tab) {
		p.click("#export")
		p.press("Predict…")
		p.waitText(".predict-answers", "class =")
		p.fill(".predict-inputs label:first-child input", "0.5")
		p.fill(".predict-inputs label:last-child input", "-0.5")
		p.waitText(".predict-answers", "class = different")
		p.waitText("dialog[open] .grid", "Probability", "same")
	})

	p.part("are drawn in several colours", func(_ *testing.T, p *tab) {
		p.load("a=knn&at=0")
		p.waitState("paused")
		p.choose(`[name="fn"]`, "data")
		for pen, down := range []float64{0.2, 0.5, 0.8} {
			p.click(".pens button:nth-child(" + string(rune('1'+pen)) + ")")
			p.drag(line(p.at(".pad", 0.1, down), p.at(".pad", 0.9, down+0.1), 12)...)
		}
		p.press("Use the drawing")
		p.press("Learn from this data")
		p.waitText("#tagline", "3 classes")
		p.waitText(".lane .figures", "Accuracy 100")
		p.press("Amend…")
		p.wait(`document.querySelectorAll('.pad [data-pen="2"]').length > 10`)
	})
}

func TestTheModuleLearnsClasses(t *testing.T) {
	t.Parallel()
	var got struct {
		Classes, Prediction []string
		Probabilities       map[string]float64
	}
	node(t, &got, `const model = await fieldlab.newModel("a=knn&categories=f=cat,f=dog");
		for (let i = 0; i < 50; i++) model.learn([i % 7, i], [i % 7 > 3 ? "dog" : "cat"]);
		const again = await fieldlab.openModel(model.save({ predictOnly: true }));
		return { classes: again.classes, ...again.predict([6, 20]) };`)
	if strings.Join(append(got.Classes, got.Prediction...), " ") != "cat dog dog" || got.Probabilities["dog"] < 0.8 {
		t.Errorf("it says %+v", got)
	}
}

func TestThePreviewChoosesClasses(t *testing.T) {
	t.Parallel()
	text := "size,grade,kind\n"
	for i := range 40 {
		text += fmt.Sprintf("%d.5,%d,%s\n", i*7%41, 1+i%3, []string{"ash", "elm"}[i/3%2])
	}
	p := openUnpictured(t, "samples=100&a=linear"+quick)
	p.waitState("done")
	p.drop(writeFile(t, "trees.csv", text))
	const grade, kind = `[aria-label="Use of grade"]`, `[aria-label="Use of kind"]`
	p.wait(`$(args[0])?.value === "output"`, kind)
	p.choose(grade, "classes")
	p.waitText("dialog", "Predicts grade from size:")
	p.choose(kind, "input")
	p.waitText("dialog", "Predicts grade from size, kind:")
	p.useData()
	p.waitText(".lane", "Accuracy")
	p.press("Columns")
	p.wait(`$(args[0])?.value === "classes"`, grade)
	p.choose(kind, "output")
	p.waitText("dialog", "Predicts kind from size:")
}
