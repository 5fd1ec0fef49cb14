package e2e

import "testing"

func TestADroppedTableGetsAForest(t *testing.T) {
	t.Parallel()
	const link = "samples=400" + quick
	data := writeFile(t, "wear.csv", table("speed,load,wear", 120))
	p := open(t, link)
	p.waitState("done")
	p.drop(data)
	p.useData()
	p.waitLink("a=forest")
	p.waitLink("b=linear")
	p.finish("--data", data, link+"&a=forest&b=linear")

	small := p.export("Save for predicting only", "fieldlab-predictor-a.json")
	p.closeDialog()
	p.drop(small)
	p.waitText(".notice", "is loaded")
	p.drop(writeFile(t, "more.csv", table("speed,load,wear", 150)))
	p.press("Train the model")
	p.waitText("body", "for predicting only")
}

func TestEachForestShowsTheTreeThatIsChosen(t *testing.T) {
	t.Parallel()
	p := open(t, "fn=disc&samples=200&at=200&a=forest&a.pop=80&b=forest&b.pop=80&c=lwpr&panels=map&map=disagreement")
	p.waitState("done")
	p.choose(`[name='b.tree']`, "2")
	p.waitLink("b.tree=2")
	p.waitState("done")
	p.expect(`$$("[name='b.tree'] option").length === 8 && $(args[0]).dataset.caption.startsWith("One tree") && !$("[name='c.tree']")`, slot("map", "b"))
}
