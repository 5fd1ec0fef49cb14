package e2e

import (
	"encoding/json"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/sim/result"
)

func TestModels(t *testing.T) {
	t.Parallel()
	const link = "fn=bump&noise=0.05&samples=2000&a=xcsf&a.pop=200&b=lwpr&c=split&d=fixed" + quick
	p := open(t, link)
	unbroken := p.finish(link)
	p.seek(777)
	p.waitState("paused")
	p.click("#export")
	var models []string
	for _, r := range unbroken.Results {
		p.choose("[aria-label=Lane]", r.Lane)
		models = append(models, p.export("Save model", "fieldlab-model-"+r.Lane+".json"))
	}
	p.closeDialog()

	for i, want := range unbroken.Results {
		p.part(want.Learner+" finishes as if never stopped", func(t *testing.T, p *tab) {
			p.click("#export")
			p.pick("Load a model", models[i])
			p.wait(`!$("dialog")`)
			p.waitState("paused")
			// The timeline starts where the model was saved, which shows that it is not merely replayed.
			p.seek(0)
			p.waitState("paused")
			if p.sample() != 777 {
				t.Fatal("the model opens at sample", p.sample())
			}
			p.click("#play")
			p.waitState("done")
			got := p.result()
			want.Lane = got.Results[0].Lane
			if !identical(got, result.Report{Results: []result.Result{want}}) {
				t.Errorf("it ends as %s, not %s", asJSON(got.Results), asJSON(want))
			}
		})
	}

	p.part("a reload asks for the model", func(t *testing.T, p *tab) {
		p.seek(1000)
		p.waitLink("at=1000")
		p.waitState("paused")
		before := p.result()
		p.reload()
		p.waitText(".notice", "goes on from the model fieldlab-model-d.json")
		p.drop(models[3])
		p.waitText(".notice", "is loaded", "777")
		p.waitState("paused")
		if !identical(p.result(), before) {
			t.Errorf("it shows %s, not %s", asJSON(p.result()), asJSON(before))
		}
		p.click("#play")
		p.waitState("done")
	})

	p.part("bad files are refused", func(t *testing.T, p *tab) {
		saved := readFile(t, models[0])
		var newer map[string]json.RawMessage
		if err := json.Unmarshal(saved, &newer); err != nil {
			t.Fatal(err)
		}
		newer["version"] = json.RawMessage("99")
		before := p.result()
		for word, content := range map[string]string{"damaged": string(saved[:len(saved)/2]), "newer": asJSON(newer)} {
			name := word[:1] + ".json"
			p.drop(writeFile(t, name, content))
			p.waitText(".notice.error", name, word)
			if p.state() != "done" || !identical(p.result(), before) {
				t.Errorf("a %s file cost the run in hand", word)
			}
		}
	})
}

func TestTrainingOnSaysWhenItCannot(t *testing.T) {
	t.Parallel()
	table, _ := link.Pack([]byte("u,v,y\n1,2,3\n2,1,1\n4,4,7\n7,3,2\n5,9,8\n3,6,5\n8,8,9\n6,5,4\n9,7,6\n0,0,1\n"))
	p := openUnpictured(t, "data="+table+"&samples=100&a=forest"+quick)
	p.waitState("done")
	whole := p.export("Save model", "fieldlab-model-a.json")
	p.closeDialog()
	p.drop(whole)
	p.press("Train it on")
	p.waitText(".notice", "changed nothing")

	p.load("samples=100&a=lwpr&at=50" + quick)
	p.waitState("paused")
	predictor := p.export("Save for predicting", "fieldlab-predictor-a.json")
	p.closeDialog()
	p.drop(predictor)
	p.waitText(".notice", "is loaded", "for predicting only")
	p.waitState("done")
	p.expect(`!$("#notices").textContent.includes("Train it on") && $(".failure").hidden`)
}
