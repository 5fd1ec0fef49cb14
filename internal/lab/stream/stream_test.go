package stream

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/task"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(settings string) *Stream { return must(New(link.Parse(settings))) }

type answer struct {
	replyLine
	Error string
}

func serve(t testing.TB, s *Stream, input string) (replies []answer) {
	t.Helper()
	var out bytes.Buffer
	if err := s.Serve(strings.NewReader(input), &out, new(sync.Mutex), nil); err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(out.Bytes()) {
		var reply answer
		if err := json.Unmarshal(line, &reply); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		replies = append(replies, reply)
	}
	return replies
}

// teach gives a model of inputs from 0 to 1000 a target in units far from the learners' own.
func teach(s *Stream, count int) {
	random := rand.New(rand.NewPCG(1, uint64(s.Seen)))
	for range count {
		x := []float64{1000 * random.Float64(), 1000 * random.Float64()}[:len(s.Predictors[0].Inputs)]
		must(s.Answer(Request{X: x, Y: []float64{1e6 + 50*x[0], x[0] / 1e6}[:len(s.Predictors)]}))
	}
}

func forKind(kind *kinds.Kind) string {
	if kind.OneInput { // it sees its input raw
		return "a=fixed&a.fields=0:1000&domain=0:1000&range=1e6:1.05e6,0:1e-3"
	}
	return "a=" + kind.Name + "&domain=0:1000,0:1000&range=1e6:1.05e6,0:1e-3"
}

func TestEveryLearnerLearnsFromItsRangesAlone(t *testing.T) {
	for _, kind := range kinds.All() {
		s := open(forKind(kind))
		teach(s, 3000)
		s = Open(must(saved.Decode(must(s.Save(false)))))
		n := len(s.Predictors[0].Inputs)
		reply := must(s.Answer(Request{X: []float64{400, 500}[:n], Gradient: true}))
		for what, ratio := range map[string]float64{
			"first output": (reply.Predictions[0].Value - 1e6) / 2e4, "second output": reply.Predictions[1].Value / 4e-4,
			"first slope": reply.Gradient[0][0] / 50, "second slope": reply.Gradient[1][0] / 1e-6,
		} {
			if !(math.Abs(ratio-1) < 0.1) {
				t.Errorf("%s: the %s is %v times the truth", kind.Name, what, ratio)
			}
		}
		// The farthest samples that are taken must not be the end of it.
		for _, sign := range []float64{1, -1, 1} {
			far := Request{X: []float64{sign * 1e12, 1}[:n], Y: []float64{sign * 1e30, -sign * 1e26}}
			if _, err := s.Answer(far); err != nil {
				t.Errorf("%s: %v", kind.Name, err)
			}
		}
		teach(s, 100)
		must(saved.Decode(must(s.Save(false))))
	}
}

var badLines = map[string]string{
	``: "empty", `{"x": [1, 2`: "not JSON", `{"x": [1, 2]} {}`: "not JSON", `[1, 2]`: "an object with x", `null`: "an object with x", `{"y": [1, 2]}`: "an object with x",
	`{"x": [1]}`: "1 value, and the model has 2 inputs", `{"x": [1, 2], "y": []}`: "0 values, and the model has 2 outputs",
	`{"x": [1, null]}`: "x[1] is null", `{"x": [1, true]}`: "x[1] is true", `{"x": [1, 2], "y": [1, "2"]}`: `y[1] is "2"`, `{"x": [1, 2], "y": null}`: "y must be a list",
	`{"x": ["one", 2]}`: `x1: "one" is not a number`, `{"x": [[1, 2], [3]], "y": [[1, 2], [1, 2]]}`: "row 2: x has 1 value", `{"x": [[1, 2]], "y": [1, 2]}`: "as many",
	`{"save": true}`: "--save FILE", `{"x": [NaN, 2]}`: "finite", `{"x": [1e999, 2]}`: "1e999 is too large", `{"x": [1, 2], "Y": [1, 2]}`: `no key "Y"`, `{"x": [1, 2], "gradient": 1}`: "true or false",
	`{"x": [1e200, 2], "y": [1, 2]}`: "x[0] is 1e+200", `{"x": [1, 2], "y": [1, 1e200]}`: "y[1] is 1e+200",
	`{"x": [1, 2], "y": [1, 2]}` + strings.Repeat(" ", longestLine): "longer than the limit",
}

func TestABadLineIsAnsweredAndChangesNothing(t *testing.T) {
	s := open(forKind(kinds.Named("xcsf")))
	teach(s, 50)
	before := must(s.Save(false))
	for line, phrase := range badLines {
		replies := serve(t, s, line+"\r\n\uFEFF"+`{"x": [1, 2]}`)
		if len(replies) != 2 || !strings.Contains(replies[0].Error, phrase) || len(replies[1].Prediction) != 2 || !bytes.Equal(must(s.Save(false)), before) {
			t.Errorf("%.40s gives %+v, or changes the model", line, replies)
		}
	}
}

func FuzzServe(f *testing.F) {
	for line := range badLines {
		f.Add(line[:min(len(line), 100)])
	}
	f.Add(`{"x": [1, 2], "y": [3, 4], "gradient": true}` + "\n" + `{"x": [-1e11, 5e-324]}`)
	start := open(forKind(kinds.Named("lwpr")))
	teach(start, 20)
	f.Fuzz(func(t *testing.T, input string) {
		s := Open(start.Clone())
		replies, lines := serve(t, s, input), strings.SplitAfter(input, "\n")
		if lines[len(lines)-1] == "" {
			lines = lines[:len(lines)-1]
		}
		if len(replies) != len(lines) {
			t.Fatalf("%d lines get %d replies", len(lines), len(replies))
		}
		twin := Open(start.Clone()) // which sees only the lines that were taken
		for i, reply := range replies {
			if (reply.Error == "") != (len(reply.Prediction) == 2 && len(reply.Confidence) == 2) {
				t.Fatalf("%q gets %+v", lines[i], reply)
			} else if reply.Error == "" {
				serve(t, twin, lines[i])
			}
		}
		if !bytes.Equal(must(s.Save(false)), must(twin.Save(false))) {
			t.Error("a refused line has changed the model")
		}
	})
}

func TestBadSettingsAreNamed(t *testing.T) {
	for settings, phrase := range map[string]string{
		"":                               "needs its learner",
		"a=fixed":                        "needs domain",
		"a=lwpr&domain=1:0&range=0:1":    "domain=1:0",
		"a=lwpr&domain=0:1&range=0:1e40": "too large",
		"a=lwpr&domain=0:1,0:1&range=0:1&inputs=p,q,r":             "2 ranges, for 3 inputs",
		"a=lwpr&domain=0:1&range=0:1&inputs=p&outputs=p":           `the name "p"`,
		"a=lwpr&domain=0:1&range=0:1&noise=1":                      `"noise"`,
		"a=lwpr&domain=0:1&range=0:1&a.pop=-1":                     "a.pop=-1",
		"a=lwpr&b=xcsf&domain=0:1&range=0:1":                       "one lane",
		"a=lwpr&fn=sine&range=0:1":                                 `"fn"`,
		"a=fixed&domain=0:1,0:1&range=0:1":                         "one input",
		"a=lwpr&range=0:1&domain=0:1" + strings.Repeat(",0:1", 64): "limit is 64",
	} {
		if _, err := New(link.Parse(settings)); err == nil || !strings.Contains(err.Error(), phrase) {
			t.Errorf("%s gives %v", settings, err)
		}
	}
}

func TestRangesMayBeSumsAsInAFormulasDomain(t *testing.T) {
	sums := open("a=lwpr&domain=-pi/2:pi/2&range=0:2pi")
	numbers := open("a=lwpr&domain=-1.5707963267948966:1.5707963267948966&range=0:6.283185307179586")
	if !bytes.Equal(must(sums.Save(false)), must(numbers.Save(false))) {
		t.Error("the models differ")
	}
}

func train(settings string, file *setup.File, from *model.Model) *model.Model {
	return must(must(must(task.New(link.Parse(settings), task.Inputs{Data: file, Model: from})).Do(context.Background(), nil)).Firsts[0].Save())
}

// A rule's ID counts the rules made, and copies get none: new IDs show breeding.
func TestXCSFBreedsOnUnlessToldOtherwise(t *testing.T) {
	const ranges, formula = "a=xcsf&a.pop=100&samples=1000&domain=0:1000&range=0:2e6", "a=xcsf&a.pop=100&samples=1000&formula=x&domain=0:1000"
	for name, c := range map[string]struct {
		*Stream
		breeds bool
	}{
		"new":                  {open(ranges), true},
		"new, with an end":     {open(ranges + "&a.end=0.5"), false},
		"stopped early":        {Open(train(formula+"&at=100", nil, nil)), true},
		"past its end":         {Open(train(formula, nil, nil)), true},
		"past an end it chose": {Open(train(formula+"&a.condense=1", nil, nil)), false},
	} {
		newest := func() (id int) {
			for f := range c.Predictors[0].Learner.Fields() {
				id = max(id, f.ID)
			}
			return id
		}
		teach(c.Stream, 1000)
		before := newest()
		if teach(c.Stream, 1000); newest() > before != c.breeds {
			t.Errorf("%s: the newest rule is %d, after %d", name, newest(), before)
		}
		if end, _ := train("formula=x&samples=5000", nil, must(saved.Decode(must(c.Save(false))))).Predictors[0].EndPhase(); (end == 0) != c.breeds {
			t.Errorf("%s: a run takes it on with an end phase at %d", name, end)
		}
	}
}

func TestARunTakesAStreamsModelOnWithATable(t *testing.T) {
	s := open("a=linear&domain=0:1000&range=0:2e6&inputs=b,a&outputs=v,u")
	teach(s, 10)
	table := setup.NewFile("t.csv", []byte("u,v,a,b\n1,2,3,4\n2,5,4,1\n3,1,9,7\n"))
	if got := train("samples=12", table, must(saved.Decode(must(s.Save(false))))); got.Seen != 12 || !strings.Contains(got.Link, "inputs=b,a&output=v,u") {
		t.Errorf("it ends at sample %d, as %s", got.Seen, got.Link)
	}
}

func TestCategoriesComeByTheirLevels(t *testing.T) {
	table := "clay,valves,heat,y\n"
	for i := range 24 { // y = 10 × the clay's place + valves + heat
		table += fmt.Sprintf("%s,%d,%d,%d\n", []string{"red", "grey", "blue"}[i%3], 4+i%2*4, i*i%7, i%3*10+4+i%2*4+i*i%7)
	}
	s := Open(train("a=linear&inputs=clay,valves,heat&categories=valves&samples=100", setup.NewFile("t.csv", []byte(table)), nil))
	replies := serve(t, s, `{"x": ["Blue", 8, 1], "y": [29], "gradient": true}
		{"x": ["pink", 8, 1], "y": [0]}
		{"x": ["red", 1, 1], "y": [0]}
		{"x": [0, 0, 1, 1, 1], "y": [0]}`)
	if first := replies[0]; first.Error != "" || math.Abs(first.Prediction[0].(float64)-29) > 1e-9 || math.Abs(first.Gradient[0][4]-1) > 1e-9 || s.Seen != 101 {
		t.Errorf("the reply is %+v, at sample %d", first, s.Seen)
	}
	for i, phrase := range []string{`never seen "pink"`, "it knows 4, 8", "has 3 inputs"} {
		if !strings.Contains(replies[i+1].Error, phrase) {
			t.Errorf("%q is missing from %+v", phrase, replies[i+1])
		}
	}
}

func TestAModelForPredictingOnlyPredictsAndSaysWhatItIs(t *testing.T) {
	for _, name := range []string{"xcsf", "forest"} {
		whole := train("fn=sine&samples=300&a="+name, nil, nil)
		file := must(saved.Encode(whole, true))
		s := Open(must(saved.Decode(file)))
		replies := serve(t, s, `{"x": [0.1, 0.2], "y": [1]}`+"\n"+`{"x": [0.1, 0.2]}`)
		want := must(whole.Predict([]float64{0.1, 0.2}))[0].Value
		if !strings.Contains(replies[0].Error, "predicting only") || replies[1].Prediction[0] != want || !bytes.Equal(must(s.Save(false)), file) {
			t.Errorf("%s gives %+v for %v, or has changed", name, replies, want)
		}
	}
}

// The files were saved by a stream that had learned y = x1 + 2·x2. They are kept as they are, and only ever added to.
func TestFilesOfTheBaselinesOpenAndLearnOn(t *testing.T) {
	for name, want := range map[string]float64{"linear": 1.25, "knn": 1.5433333333333332, "net": 1.0511713821942488} {
		s := Open(must(saved.Decode(must(os.ReadFile("testdata/" + name + ".json")))))
		reply := must(s.Answer(Request{X: []float64{0.25, 0.5}, Y: []float64{1.25}}))
		if got := reply.Predictions[0].Value; math.Abs(got-want) > 1e-12 || s.Seen != 61 {
			t.Errorf("%s predicts %v, not %v, at sample %d", name, got, want, s.Seen)
		}
	}
}

func TestADivergedModelSaysSoAndIsNotSaved(t *testing.T) {
	s := open("a=fixed&a.update=lms&a.step=50&a.fields=0:1000&domain=0:1000&range=0:1")
	replies := serve(t, s, strings.Repeat(`{"x": [900], "y": [1]}`+"\n", 200))
	if _, err := s.Save(false); err == nil || !strings.Contains(replies[199].Error, "diverged") {
		t.Errorf("the last reply is %+v, and saving gives %v", replies[199], err)
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	s := open("a=linear&domain=0:1&range=0:1")
	heapAfter := func(lines int) int {
		in, feed := io.Pipe()
		go func() {
			for i := range lines {
				fmt.Fprintf(feed, `{"x": [%d], "y": [1]}`+"\n", i+lines)
			}
			fmt.Fprint(feed, strings.Repeat("1", 2*longestLine))
			feed.Close()
		}()
		if err := s.Serve(in, io.Discard, new(sync.Mutex), nil); err != nil {
			t.Fatal(err)
		}
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	// By then the model knows as many rows as it ever will. One number kept for each line would take 400 KB.
	if early := heapAfter(101000); heapAfter(50000) > early+200<<10 || s.Seen != 151000 {
		t.Errorf("the heap has grown from %d bytes to %d, over %d samples", early, heapAfter(0), s.Seen)
	}
}
