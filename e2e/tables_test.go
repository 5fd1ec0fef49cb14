package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// halves gives two large tables of the same name and columns.
func halves(t *testing.T) (first, second string) {
	lines := strings.Split(table("speed,load,wear", 2000), "\n")
	return writeFile(t, "t.csv", strings.Join(lines[:1001], "\n")), writeFile(t, "t.csv", lines[0]+"\n"+strings.Join(lines[1001:], "\n"))
}

func TestThePageKnowsItsDataAndItsModel(t *testing.T) {
	t.Parallel()
	const link = "samples=600&a=lwpr" + quick
	first, second := halves(t)
	p := open(t, "file=t.csv&inputs=speed,load&output=wear&"+link)
	learn := func(p *tab, file string) {
		p.drop(file)
		p.useData()
		p.finish("--data", file, link)
	}

	p.part("a link waits, and shows no stand-in", func(_ *testing.T, p *tab) {
		p.waitText(".notice", "t.csv")
		p.do(`$("#play").click()`)
		p.waitState("paused")
		p.expect(`!$(".lane") && !$("#stage").checkVisibility() && await fieldlab.result().then(() => false, () => true)`)
		p.click("#share")
		p.wait(`$("[aria-label=Link]").value.includes("file=t.csv&inputs=speed,load")`)
		p.closeDialog()
		p.drop(first)
		report := p.finish("--data", first, link)
		p.waitText(".figures", fmt.Sprintf("Test MAE %.1f", *report.Results[0].TestMAE), "R² 0.9", fmt.Sprintf("plane %.0f", report.Data.Plane.TestMAE))
		p.waitText(".figures", fmt.Sprintf("in band %.0f%%", 100**report.Results[0].Coverage))
	})

	p.part("other rows under the same name, and Back", func(_ *testing.T, p *tab) {
		p.waitLink("fingerprint=")
		before := get[string](p, `location.hash`)
		learn(p, second)
		p.wait(`location.hash !== args[0]`, before)
		p.do(`history.back()`)
		p.wait(`location.hash === args[0]`, before)
		p.finish("--data", first, link)
	})

	p.part("a model is shown, and trained on", func(_ *testing.T, p *tab) {
		model := p.export("Save model", "fieldlab-model-a.json")
		p.closeDialog()
		p.drop(model)
		p.waitText(".notice", "fieldlab-model-a.json is loaded", "600 samples")
		p.click("#share")
		p.waitText("dialog", "which a link does not carry")
		p.closeDialog()
		p.reload()
		p.waitText(".notice", "learns from t.csv")
		p.drop(first)
		p.waitText(".notice", "goes on from the model")
		p.drop(model)
		p.waitText(".notice", "is loaded")
		p.drop(second)
		p.press("Train the model")
		p.waitText(".notice", "is loaded", "on top of its 600")
		p.finish("--load", model, "--data", second, "samples=1200")
	})
}

func TestThePreviewSettlesATable(t *testing.T) {
	t.Parallel()
	const link = "samples=200&a=linear" + quick
	text := "kiln,heat,y,z\n"
	for i := range 40 {
		text += fmt.Sprintf("%s,%d,%d,%d\n", []string{"old", "new", "gas"}[i%3], i*7%41, i*i%23, i%11)
	}
	data, test := writeFile(t, "kilns.csv", text+"old,-999,3,4\nold,8,3,4000\n"), writeFile(t, "more.csv", "kiln,heat,y,z\ngas,5,1,2\nold,9,7,3\n")
	p := open(t, link)
	p.waitState("done")
	p.drop(data)
	p.press("Leave those rows out")
	p.waitText("dialog", "40 rows; 2 left out")
	p.waitText("dialog", "from kiln, heat, y")
	p.choose(`[aria-label="Use of y"]`, "another output")
	p.waitText("dialog", "Predicts y, z from kiln, heat")
	p.useData()
	const chosen = link + "&missing=z=4000&inputs=kiln,heat&output=y,z"
	p.finish("--data", data, chosen)

	p.set("holdout", "0")
	p.waitText(".figures", "Training MAE")
	p.set("holdout", "0.2")
	p.waitText(".figures", "Test MAE")

	p.press("Columns")
	p.command("Page.setInterceptFileChooserDialog", params{"enabled": true})
	p.choose("dialog [name=test]", "file")
	p.upload(test)
	p.wait(`$("dialog [name=test]").value === "given"`)
	p.useData()
	p.waitLink("testfile=more.csv")
	p.finish("--data", data, "--test", test, chosen)
	p.visit(get[string](p, `location.href`))
	p.pick("Choose more.csv", test)
	p.finish("--data", data, "--test", test, chosen)
}

func TestThePreviewOffersAnEncoding(t *testing.T) {
	t.Parallel()
	const link = "samples=200&a=linear" + quick
	text := "post,m\xe5nad,belopp\n"
	for i := range 30 {
		text += fmt.Sprintf("%s,%d,%d\n", []string{"l\xe5n", "l\xf6n"}[i%2], i*7%31, i*i%23)
	}
	data := writeFile(t, "konto.csv", text)
	p := open(t, link)
	p.waitState("done")
	p.drop(data)
	p.waitText("dialog", "not valid in UTF-8")
	p.press("Read it with Encoding = Western")
	p.waitText("dialog", "from post, månad", `"lån" is 0, and "lön" is 1`)
	p.useData()
	p.finish("--data", data, link+"&encoding=windows-1252")
}
