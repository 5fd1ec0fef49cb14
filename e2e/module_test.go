package e2e

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/lab/kinds"
	"fieldlab/sim"
	"fieldlab/sim/result"
)

// node runs a module that has fieldlab.mjs as fieldlab, and its arguments as args. What it returns fills answer.
func node(t testing.TB, answer any, body string, args ...any) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil && !inCI() {
		t.Skip(err)
	}
	script := writeFile(t, "script.mjs", `const globals = Object.keys(globalThis).join();
		const fieldlab = await import(`+asJSON(filepath.Join(built, "web", "fieldlab.mjs"))+`), args = `+asJSON(args)+`;
		console.log(JSON.stringify(await (async () => {`+body+`})()));
		if (Object.keys(globalThis).join() !== globals) throw new Error("a global has been set");`)
	if err := json.Unmarshal([]byte(output(t, "", "node", script)), answer); err != nil {
		t.Fatal(err)
	}
}

// reply is a line of the stream.
type reply struct {
	Prediction []float64
	Confidence []*float64
	Gradient   [][]float64
}

// turn is what one face makes of a model: its answer at a point, and the model after one more lesson.
type turn struct {
	Reply reply
	Model string
}

// numbers lists a reply's as the columns of `fieldlab predict --gradient` do.
func (r reply) numbers() (all []float64) {
	for k, value := range r.Prediction {
		if all = append(all, value, math.Inf(1)); r.Confidence[k] != nil {
			all[len(all)-1] = *r.Confidence[k]
		}
	}
	for _, row := range r.Gradient {
		all = append(all, row...)
	}
	return all
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) <= 1e-9*(1+math.Abs(b)) }

const inModule = `const [file, x, y] = args, model = await fieldlab.openModel(file);
	return { reply: model.learn(x, y, { gradient: true }), model: model.save() };`

func inGo(t *testing.T, file string, x, y []float64) (r turn) {
	var saved strings.Builder
	model, err := sim.LoadModel(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	predictions, predictErr := model.PredictAll(x)
	for _, p := range predictions {
		r.Reply.Prediction, r.Reply.Confidence = append(r.Reply.Prediction, p.Value), append(r.Reply.Confidence, &p.Confidence)
	}
	r.Reply.Gradient, err = model.Gradient(x)
	model.KeepAdapting()
	_, learnErr := model.LearnAll(x, y)
	if err := errors.Join(predictErr, err, learnErr, model.Save(&saved)); err != nil {
		t.Fatal(err)
	}
	return turn{r.Reply, saved.String()}
}

func inStream(t *testing.T, file string, x, y []float64) (r turn) {
	path := writeFile(t, "m.json", file)
	cmd := exec.Command(filepath.Join(built, "bin", "fieldlab"), "stream", "--load", path, "--save", path)
	cmd.Stdin, cmd.Stderr = strings.NewReader(asJSON(map[string]any{"x": x, "y": y, "gradient": true})), os.Stderr
	out, err := cmd.Output()
	if err = errors.Join(err, json.Unmarshal(out, &r.Reply)); err != nil {
		t.Fatal(err)
	}
	return turn{r.Reply, string(readFile(t, path))}
}

// A model of each learner goes from the page through Go, the stream, and the module in Node and in a
// browser, and back to the page. Each answers as Go does, and leaves a model that answers as Go's does.
func TestEveryFaceAgrees(t *testing.T) {
	t.Parallel()
	p, host := open(t, "samples=1"+quick), newTab(t)
	host.visit(site + "module.html")
	faces := []struct {
		name string
		take func(t *testing.T, file string, x, y []float64) turn
	}{
		{"Go", inGo}, {"the stream", inStream},
		{"Node", func(t *testing.T, file string, x, y []float64) (r turn) { node(t, &r, inModule, file, x, y); return r }},
		{"a browser", func(_ *testing.T, file string, x, y []float64) turn {
			return get[turn](host, `(async (fieldlab) => {`+inModule+`})(await import("./fieldlab.mjs"))`, file, x, y)
		}},
	}
	for _, kind := range kinds.All() {
		p.part(kind.Name, func(t *testing.T, p *tab) {
			formula, rows, x, y := "sin(3*x)*y;100*cos(x*y)", "y,x\n2.25,0.5\nNA,1\n", []float64{0.5, 2.25}, []float64{2, 120}
			if kind.OneInput {
				formula, rows, x = "sin(3*x);100*x", "x\n0.5\nNA\n", x[:1]
			}
			p.load("formula=" + formula + "&domain=0:3&samples=600&at=400&play=0&panels=none&speed=max&a=" + kind.Name)
			p.waitState("paused")
			p.click("#export")
			path := p.export("Save model", "fieldlab-model-a.json")
			file := string(readFile(t, path))

			p.press("Predict…")
			p.wait(`$(".predict-answers b")`)
			p.click(".predict-file input[type=checkbox]")
			table := writeFile(t, "rows.csv", rows)
			got := string(readFile(t, p.saved("rows-predictions.csv", func() { p.drop(table) })))
			p.waitText(".predict-file", "no prediction for 1 of 2 rows")
			p.closeDialog()
			printed := output(t, "", filepath.Join(built, "bin", "fieldlab"), "predict", "--gradient", path, table)
			want := append(slices.Clone(x), inGo(t, file, x, y).Reply.numbers()...)
			if !slices.EqualFunc(firstRow(t, got), want, near) || !slices.EqualFunc(firstRow(t, printed), want, near) || outline(got) != outline(printed) {
				t.Errorf("the page gives\n%sthe terminal\n%sand Go %v", got, printed, want)
			}

			for _, face := range faces {
				want, got := inGo(t, file, x, y), face.take(t, file, x, y)
				file = got.Model
				gotAll := append(got.Reply.numbers(), inGo(t, got.Model, x, y).Reply.numbers()...)
				if wantAll := append(want.Reply.numbers(), inGo(t, want.Model, x, y).Reply.numbers()...); !slices.EqualFunc(gotAll, wantAll, near) {
					t.Errorf("before and after learning, %s gives\n%v, and Go\n%v", face.name, gotAll, wantAll)
				}
			}
			path = writeFile(t, "travelled.json", file)
			p.drop(path)
			p.waitLink("at=404")
			p.waitState("paused")
			p.click("#play")
			p.finish("--load", path)
		})
	}
}

func TestThePagePredictsWithAModelThatHasNoData(t *testing.T) {
	t.Parallel()
	model, err := sim.NewModel("a=linear&domain=0:10,100:300&range=0:1000&inputs=<i>depth,heat&outputs=load")
	var file strings.Builder
	for i := 0; i < 10 && err == nil; i++ {
		x := []float64{float64(i), float64(100 + i*i)}
		_, err = model.Learn(x, 3*x[0]+x[1])
	}
	if err != nil || model.Save(&file) != nil {
		t.Fatal("no model was made: ", err)
	}
	p := open(t, "samples=1"+quick)
	p.waitState("done")
	p.drop(writeFile(t, "m.json", file.String()))
	p.press("Predict…")
	p.waitText(".predict-answers", "load = 215.00") // in the middle of the ranges
	p.waitText("dialog", "<i>depth")
	p.fill(".predict-inputs input", "deep")
	p.waitText(".predict-answers .refusal", "<i>depth", "number")
	p.fill(".predict-inputs input", "-2.5")
	p.waitText(".predict-answers", "load = 192.50")

	p.drop(writeFile(t, "other.csv", "a,b,c\n1,2,3\n"))
	p.waitText(".predict-file .refusal", "other.csv", "<i>depth")
	rows := writeFile(t, "rows.csv", "heat,<i>depth\n200,1\n")
	got := string(readFile(t, p.saved("rows-predictions.csv", func() { p.pick("Choose a file of rows…", rows) })))
	if !near(firstRow(t, got)[2], 203) {
		t.Errorf("a second file gives\n%s", got)
	}
}

// firstRow reads the numbers under a CSV file's header.
func firstRow(t *testing.T, text string) (row []float64) {
	for cell := range strings.SplitSeq(strings.Split(text, "\n")[1], ",") {
		value, err := strconv.ParseFloat(cell, 64)
		if err != nil {
			t.Fatal(err)
		}
		row = append(row, value)
	}
	return row
}

// outline is a CSV file without its first row of numbers, whose last bits may differ.
func outline(text string) string {
	return strings.Join(slices.Delete(strings.Split(text, "\n"), 1, 2), "\n")
}

func TestTheModuleInNode(t *testing.T) {
	t.Parallel()
	const link, table = "fn=sine&samples=1500&runs=2&a=xcsf&b=lwpr", "a,b\n1,2\n2,5\n3,4\n4,9\n5,7\n"
	var got struct {
		Reports  []result.Report
		Refusals map[string]string
		Same     bool
		Error    float64
		Clay     reply
	}
	clay := filepath.Join(t.TempDir(), "clay.json")
	cli(t, "a=linear&inputs=clay,heat&holdout=0", "--save", clay, "--data", writeFile(t, "clay.csv", "clay,heat,y\nred,1,11\ngrey,2,22\nblue,3,33\nred,4,14\ngrey,0,20\n"))
	node(t, &got, `const { newModel, openModel, run } = fieldlab, refusals = {};
		const model = await newModel("a=knn&a.pop=50000&domain=0:1,0:1&range=0:2"), closed = await newModel("a=lwpr&fn=sine");
		// Enough for the program's memory to grow, and be collected, between and within calls.
		for (let i = 0; i < 60000; i++) { const x = Float64Array.of(i * 0.6180339 % 1, i * 0.4142135 % 1); model.learn(x, [x[0] + x[1]], { gradient: i % 4 === 0 }); }
		closed.close();
		const clay = await openModel(args[2]);
		const before = model.save();
		for (const [phrase, attempt] of Object.entries({
			"1 value, and the model has 2 inputs": () => model.predict([1]), "x[1] is null": () => model.predict([1, null]), "x[0] is NaN": () => model.learn([NaN, 1], [1]),
			"y must be a list": () => model.learn([1, 1], 1), "y[0] is +Inf": () => model.learn([1, 1], [Infinity]), "x must be a list": () => model.predict("12"),
			"never seen": () => clay.predict(["pink", 1]), "more than any model": () => model.predict(new Float64Array(1e5)), "closed": () => closed.predict([0, 0]), "must be a string": () => openModel({}),
			"not a Fieldlab model": () => openModel("{}"), "damaged": () => openModel(before.slice(0, 500)), "a.pop=0": () => run("a=xcsf&a.pop=0"),
		})) {
			try { await attempt(); refusals[phrase] = "none"; } catch (error) { refusals[phrase] = error instanceof Error ? error.message : "no Error"; }
		}
		return { clay: new Proxy(clay, {}).learn({ length: 2, 0: "blue", 1: 5 }, Float64Array.of(35)), reports: [await run(args[0]), await run("a=linear", { data: args[1] })], refusals, same: model.save() === before, error: new Proxy(model, {}).predict({ length: 2, 0: 0.3, 1: 0.4 }).prediction[0] - 0.7 };`, link, table, string(readFile(t, clay)))
	agree(t, got.Reports[0], cli(t, link))
	agree(t, got.Reports[1], cli(t, "a=linear", "--data", writeFile(t, "t.csv", table)))
	for phrase, message := range got.Refusals {
		if !strings.Contains(message, phrase) {
			t.Errorf("the error is %q, which lacks %q", message, phrase)
		}
	}
	if !near(got.Clay.Prediction[0], 35) {
		t.Errorf("for a category it gives %v", got.Clay)
	}
	if !got.Same || math.Abs(got.Error) > 0.01 {
		t.Errorf("the model has changed (%v), or is off by %v", !got.Same, got.Error)
	}
}

func TestTheModulesExamplePage(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	p.visit(site + "module.html")
	p.waitText("[role=status]", "Nothing is learned")
	// The box is twice as wide as it is high.
	p.drag(line(p.at("svg", 0.3, 0.9), p.at("svg", 0.5, 0.1), 40)...)
	p.wait(`Math.abs(parseFloat($("[role=status]").textContent.split("here is ")[1]) - 2) < 0.2 && $("#curve").getTotalLength() > 200`)
	p.wait(`await new Promise((resolve) => {
		const script = 'import { newModel } from "' + args[0] + 'fieldlab.mjs"; postMessage((await newModel("a=lwpr&domain=0:1&range=2:4")).predict([0]).prediction[0])';
		new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" }).onmessage = ({ data }) => resolve(data === 3);
	})`, site)
}
