package e2e

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// table makes a CSV file of two inputs and an output. A thousand rows are too many for a link.
func table(header string, rows int) string {
	random := rand.New(rand.NewPCG(1, 2))
	lines := []string{header}
	for range rows {
		x, y := 100*random.Float64(), random.Float64()
		lines = append(lines, fmt.Sprintf("%.5f,%.5f,%.5f", x, y, 50*math.Sin(x/20)+30*y))
	}
	return strings.Join(lines, "\n")
}

// useData accepts the preview.
func (p *tab) useData() {
	p.t.Helper()
	p.press("Learn from this data")
	p.wait(`!$("dialog")`)
}

func TestFormulas(t *testing.T) {
	t.Parallel()
	const rest = "&samples=500&a=lwpr" + quick
	p := open(t, "formula=2x+y^2"+rest)
	p.finish("formula=2*x%2By*y" + rest)
	p.expect(`$("[name=formula]").value === "2x+y^2"`)

	p.set("formula", "sin(πx) + y")
	p.waitState("done")
	p.wait(`location.hash.includes("sin")`)
	p.visit(get[string](p, `location.href`))
	p.finish("formula=sin(pi*x)%2By" + rest)

	p.set("formula", "x + sine(y)")
	p.waitText(".target .reason", "not changed", "sine", "character 5")
	p.set("formula", "log(x)")
	p.waitText(".target .reason", "not changed", "log", "x =")
	p.finish("formula=sin(pi*x)%2By" + rest)

	// The refused formula waits for its domain to be mended.
	p.set("domain", "1:2pi")
	p.waitLink("formula=log(x)")
	p.finish("formula=log(x)&domain=1:2pi" + rest)
	p.load("formula=x*y&domain=0:1,2:3" + rest)
	p.waitState("done")
	p.set("formula", "x*y*z")
	p.waitText(".notice", "domain is now 0:1,2:3,2:3")
}

func TestData(t *testing.T) {
	t.Parallel()
	const link = "samples=600&a=lwpr" + quick
	small, large := writeFile(t, "small.csv", table("speed,load,wear", 40)), writeFile(t, "large.csv", table("speed,load,wear", 1000))
	p := open(t, link)
	p.waitState("done")
	fresh := func(p *tab) {
		p.load(link)
		p.waitState("done")
	}

	p.part("picked, and carried by the link", func(_ *testing.T, p *tab) {
		p.choose("[name=fn]", "data")
		p.pick("Choose a file", small)
		p.waitText("dialog", "Predicts wear from speed, load: 40 rows")
		p.useData()
		p.finish("--data", small, link)
		p.waitLink("data=")
		p.visit(get[string](p, `location.href`))
		p.finish("--data", small, link)

		p.press("Columns")
		p.choose(`[aria-label="Use of load"]`, "")
		p.waitText("dialog", "Predicts wear from speed:")
		p.useData()
		p.finish("--data", small, link+"&inputs=speed")
	})

	p.part("dropped, and asked for by name", func(_ *testing.T, p *tab) {
		fresh(p)
		p.drop(large)
		p.useData()
		p.finish("--data", large, link)
		p.waitLink("file=large.csv")
		p.expect(`!location.hash.includes("data=")`)
		p.visit(get[string](p, `location.href`))
		p.waitText(".notice", "large.csv", "too large")
		p.pick("Choose large.csv", large)
		p.finish("--data", large, link)
		p.expect(`!$(".notice")`)
	})

	p.part("pasted", func(t *testing.T, p *tab) {
		fresh(p)
		const sheet = "t;height\n0,5;1,25\n1,5;NA\n2,5;7,5\n3,25;11\n4;17,5\n5,5;30\n6;37\n"
		p.do(`const clipboardData = new DataTransfer();
			clipboardData.setData("text/plain", args[0]);
			document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }))`, sheet)
		p.waitText("dialog", "6 rows; 1 left out")
		p.useData()
		if data := p.finish("--data", writeFile(t, "sheet.csv", sheet), link).Data; data.Rows != 6 || data.Skipped != 1 {
			t.Error("the result says", asJSON(data))
		}
	})

	p.part("drawn", func(t *testing.T, p *tab) {
		fresh(p)
		p.choose("[name=fn]", "data")
		p.press("Use the drawing")
		p.wait(`$("dialog .refusal").textContent`)
		p.drag(line(p.at(".pad", 0.1, 0.9), p.at(".pad", 0.9, 0.1), 11)...)
		p.press("Use the drawing")
		p.waitText("dialog", "Predicts y from x: 12 rows")
		// Up on the pad is up in the data.
		p.expect(`$$("dialog tbody tr").every(({ cells: [x, y] }) => Math.abs(x.textContent - y.textContent) < 0.02)`)
		p.useData()
		p.waitLink("data=")
		if data := p.finish(get[string](p, `location.href`)).Data; data.Rows != 12 {
			t.Error("the result says", asJSON(data))
		}

		p.press("Amend")
		p.press("Erase")
		p.click(".pad")
		p.wait(`$$(".pad i").length === 10`)
		p.press("Undo")
		p.wait(`$$(".pad i").length === 12`)
		p.closeDialog()
	})

	p.part("no table", func(t *testing.T, p *tab) {
		fresh(p)
		p.drop(writeFile(t, "empty.csv", ""))
		p.waitText(".notice.error", "empty.csv")
		p.finish(link)
	})
}

func TestColumnNamesStayText(t *testing.T) {
	t.Parallel()
	const markup, formula = `<img src=x onerror=window.ran=1>`, "=1+1"
	const link = "samples=300&a=lwpr" + quick
	const noMarkup = `!window.ran && !$("img")`
	file := writeFile(t, "names.csv", table(markup+","+formula+",</script><!--", 1000))
	p := open(t, link)
	p.waitState("done")
	p.drop(file)
	p.waitText("dialog thead", markup, formula)
	p.expect(noMarkup)
	p.useData()
	p.finish("--data", file, link)

	p.part("snippets", func(_ *testing.T, p *tab) {
		p.click("#share")
		for format, mark := range map[string]string{"iframe": "loading=", "reveal": "<section>", "quarto": "{=html}"} {
			p.choose(`[aria-label="Kind of snippet"]`, format)
			p.wait(`$("[aria-label=Snippet]").value.includes(args[0])`, mark)
			p.do(`window.parsed = new DOMParser().parseFromString($("[aria-label=Snippet]").value, "text/html").querySelectorAll("body :not(section)")`)
			p.expect(`parsed.length === 1 && decodeURIComponent(parsed[0].dataset.src ?? parsed[0].getAttribute("src")).includes(args[0])`, markup)
		}
		p.closeDialog()
	})

	p.part("CSV", func(t *testing.T, p *tab) {
		header := readCSV(t, p.export("Population", "fieldlab-population-a.csv"))[0]
		for name := range header {
			if strings.ContainsAny(name[:1], "=+-@") {
				t.Errorf("a spreadsheet would run the heading %q", name)
			}
		}
		if header["centre "+formula] == "" || header["centre "+markup] == "" {
			t.Error("the names are lost from", header)
		}
	})

	p.part("the offline file", func(_ *testing.T, p *tab) {
		p.visit(fileURL(p.export("Download for offline use", "fieldlab.html")))
		p.finish("--data", file, link)
		p.press("Columns")
		p.waitText("dialog thead", markup, formula)
		p.expect(noMarkup)
	})
}
