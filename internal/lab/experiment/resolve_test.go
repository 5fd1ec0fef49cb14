package experiment

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"errors"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/problem/formula"
)

func parse(t *testing.T, text string) *Experiment {
	t.Helper()
	e, err := new(Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func carried(table string) string {
	packed, _ := link.Pack([]byte(table))
	return "data=" + packed
}

var birds = carried("Wing span,a+b,a b,Body mass (g)\n1,5,2,9\n3,2,7,4\n8,1,1,6\n4,4,9,1\n")

// spellings are good links, and how they are written back.
var spellings = map[string]string{
	"":                                   "v=1&fn=ridge&a=xcsf&b=lwpr",
	"a.pop=3950&fn=SINSINE":              "v=1&fn=sinsine&a=xcsf&a.pop=3950&b=lwpr",
	"c=split&samples=1e+3&seed=1":        "v=1&fn=ridge&samples=1000&seed=1&c=split",
	"formula=x+y&a=lwpr":                 "v=1&formula=x%2By&a=lwpr",
	"formula=x%2By&a=lwpr&a=lwpr":        "v=1&formula=x%2By&a=lwpr",
	"a.nu=INF&a=fixed&fn=step":           "v=1&fn=step&a=fixed&a.nu=inf",
	"lesson=Sine&embed=1":                "v=1&fn=sine&a=xcsf&b=lwpr&embed=1&lesson=sine",
	"lesson=sine&fn=disc&a=lwpr":         "v=1&fn=disc&a=lwpr&lesson=sine",
	"a=lwpr&a.diag_only=1&a.init_d=5,50": "v=1&fn=ridge&a=lwpr&a.init_d=5,50&a.diag_only=1",
}

// refusals are bad links, and what the message must hold.
var refusals = map[string]string{
	"v=2":                            "v=2: this Fieldlab reads links of version 1 only",
	"colour=red":                     "colour=red: there is no such key; there are v, fn,",
	"fn=wave":                        "fn=wave: it must be ridge, sine,",
	"noise=NaN":                      "noise=NaN: it must be a number from 0 to",
	"samples=1e9":                    "samples=1e9: it must be a whole number from 1 to 100000000",
	"seed=1&seed=2":                  `seed=1: the key is given again as "2"`,
	"samples=10&at=11":               "at=11: it must be a whole number from 0 to samples (10)",
	"a=svm":                          "a=svm: it must be xcsf, lwpr, ",
	"a=fixed":                        "a=fixed: it only makes sense with a target of one input",
	"a=xcsf&b.pop=5":                 "b.pop=5: there is no lane b",
	"a.init_d=5":                     "a.init_d=5: XCSF has no such setting; it has pop,",
	"a.form=sqrt":                    "a.form=sqrt: it only makes sense with update=kalman",
	"a.update=lms&a.mix=likelihood":  "a.mix=likelihood: it only makes sense with update=rls or kalman",
	"b.radius=0.1&b.init_d=5":        "b.init_d=5: radius is another spelling of init_d",
	"b.init_d=1,2,2,1":               "not positive definite",
	"b.init_d=2,1,1,2&b.diag_only=1": "b.diag_only=1: ",
	"fn=step&a=fixed&a.fields=2:3":   "lies outside the domain",
	"fn=sine&formula=x":              "fn=sine: it only makes sense with no formula",
	"formula=sin(x":                  "formula=sin(x: at character",
	"formula=log(x)":                 "change the formula or its domain (-1:1)",
	"formula=exp(100x)":              "the limit is 1e+30",
	"formula=x*y&domain=0:1,0:1,0:1": "it has 3 ranges, and the formula has 2 inputs",
	"formula=x&domain=0:1e13":        "too large or too narrow",
	"holdout=0.5":                    "holdout=0.5: it only makes sense with a data file",
	"file=birds.csv&output=mass":     `needs the data file "birds.csv"`,
	"data=AAAA":                      "data=AAAA: the packed data is damaged",
	"fair=1&a=lwpr":                  "fair=1: a fair comparison needs an XCSF lane",
	"init_d=5":                       "init_d=5: a learner's setting needs its lane, as in b.init_d",
	"sweep=noise=0,1":                "noise:0,0.1",
	"sweep=theme":                    "sweep=theme: ",
	"sweep=a.pop:5,0":                "a.pop=0: it must be",
	birds + "&output=Tail":           `output=Tail: there is no column "Tail"`,
	birds + "&inputs=Tail":           `inputs=Tail: there is no column "Tail"`,
	carried("word\nhello\n"):         "data=",
	carried("x,y\n1e40,1\n5,3\n"):    "rescale it",
	carried("x,y\n1e13,1\n5,3\n") + "&scale=none": "scale=none: ",
}

func TestGoodLinks(t *testing.T) {
	for text, want := range spellings {
		if got := parse(t, text).Link.String(); got != want {
			t.Errorf("%q is written %s, not %s", text, got, want)
		}
	}
}

func TestBadLinks(t *testing.T) {
	for text, want := range refusals {
		if _, err := new(Resolver).Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %q", text, err, want)
		}
	}
}

func TestOnlyABadKeyFallsBack(t *testing.T) {
	for text, want := range map[string]string{
		"fn=sine&seed=x&a=xcsf&a.pop=0&a.update=lms": "v=1&fn=sine&a=xcsf&a.update=lms",
		"formula=log(x)&domain=-2:2&seed=x&a=lwpr":   "v=1&fn=ridge&a=lwpr",
	} {
		if e := new(Resolver).Resolve(link.Parse(text)); e.Link.String() != want || len(e.Faults) != 2 {
			t.Errorf("%s gives %s, with %v", text, e.Link, e.Faults)
		}
	}
}

// FuzzResolve shows that any text gives a link that can be run, and that reads back as itself.
func FuzzResolve(f *testing.F) {
	for _, seeds := range []map[string]string{spellings, refusals} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		var r Resolver
		e := r.Resolve(link.Parse(text))
		if err := e.Err(); err != nil && err.Error() == "" || len(e.Lanes) == 0 {
			t.Fatalf("%d lanes, and the error %q", len(e.Lanes), err)
		}
		e.View.Slice()
		for _, lane := range e.Lanes {
			if _, err := lane.New(1); err != nil || e.LaneName(lane) == "" || len(e.Alone(lane)) == 0 {
				t.Fatalf("lane %s of %s: %v", lane.ID, e.Link, err)
			}
		}
		if again, err := r.Parse(e.Link.String()); err != nil || again.Link.String() != e.Link.String() {
			t.Fatalf("%s reads back as %s, %v", e.Link, again.Link, err)
		}
	})
}

func TestAFormulasErrorKeepsItsPlace(t *testing.T) {
	for _, before := range []string{"  2π*x + ", strings.Repeat("sin(πx) + ", 20)} {
		_, err := new(Resolver).Parse(link.Pairs{{Key: "formula", Value: before + "wobble(y)"}}.String())
		flaw, found := errors.AsType[*formula.Error](err)
		if !found || flaw.Pos != len([]rune(before))+1 || !strings.Contains(err.Error(), "+ wobble(y): ") {
			t.Errorf("got %v", err)
		}
	}
}

func TestDataThatUnpacksTooFarIsRefused(t *testing.T) {
	var bomb bytes.Buffer
	w, _ := flate.NewWriter(&bomb, flate.BestSpeed)
	_, _ = w.Write(bytes.Repeat([]byte("1,2\n"), 2*link.MaxUnpacked))
	_ = w.Close()
	_, err := new(Resolver).Parse("data=" + base64.RawURLEncoding.EncodeToString(bomb.Bytes()))
	if err == nil || !strings.Contains(err.Error(), "limit") || len(err.Error()) > 200 {
		t.Errorf("got %v", err)
	}
}

func TestColumnsWithPlusForSpace(t *testing.T) {
	for names, want := range map[string]string{
		"inputs=Wing+span&output=Body+mass+%28g%29": "Wing span → Body mass (g)",
		"inputs=a+b,+Wing+span":                     "a+b,Wing span → Body mass (g)",
		"inputs=a%20b&output=a%2Bb":                 "a b → a+b",
	} {
		if s := parse(t, birds+"&"+names).Setup; s.Inputs+" → "+s.Output != want {
			t.Errorf("%s finds %s → %s", names, s.Inputs, s.Output)
		}
	}
}

func TestASmallFileTravelsInTheLink(t *testing.T) {
	file := setup.NewFile("my data.csv", []byte("x,y\n1,5\n4,2\n2,2\n"))
	if got := parse(t, file.Attach(nil).String()).Problem.Data.Rows; got != 3 {
		t.Errorf("%d rows arrive", got)
	}
	atHand := NewResolver(file)
	if e, err := atHand.Parse("file=my+data.csv"); err != nil || e.Problem.Data == nil {
		t.Errorf("the file at hand is not found: %v", err)
	}
	if e, _ := atHand.Parse("file=other.csv"); e.Wanted != "other.csv" || e.Problem.Data != nil {
		t.Error("the file at hand stands in for another")
	}
}

func TestALaneAlone(t *testing.T) {
	e := parse(t, "fn=sine&runs=3&theme=dark&a=xcsf&a.pop=9&a.draw=1&b=xcsf&b.update=lms&c=lwpr")
	if got := e.Alone(e.Lane("a")).String(); got != "v=1&fn=sine&a=xcsf&a.pop=9" {
		t.Errorf("got %s", got)
	}
	if got := e.LaneName(e.Lane("b")) + "; " + e.LaneName(e.Lane("c")); got != "XCSF · LMS; LWPR" {
		t.Errorf("got %s", got)
	}
}

func TestRadiusIsAnotherSpellingOfTheMetric(t *testing.T) {
	e := parse(t, "a=lwpr&a.radius=0.25&b=lwpr&b.init_d=100")
	if metric, radius := e.Lane("a").Settings.Find("init_d").Value(), e.Lane("b").Settings.Find("radius").Value(); metric != "4" || radius != "0.05" {
		t.Errorf("got init_d=%s and radius=%s", metric, radius)
	}
}

func TestLanesHaveNamesOfTheirOwn(t *testing.T) {
	for _, text := range []string{
		"a=lwpr&b=lwpr&b.init_d=100&c=lwpr&c.init_d=100&c.init_alpha=100",
		"a=xcsf&b=xcsf&c=xcsf&c.pop=9&d=xcsf&d.pop=9",
		"a=xcsf&b=xcsf&b.pop=9&c=xcsf&c.update=lms&d=xcsf&d.model=constant",
		"fn=step&a=fixed&b=fixed&b.fields=0:1",
	} {
		e, names := parse(t, text), map[string]bool{}
		for _, lane := range e.Lanes {
			names[e.LaneName(lane)] = true
		}
		if len(names) != len(e.Lanes) {
			t.Errorf("%s has the names %v", text, names)
		}
	}
}

func TestWhatDoesNotFitIsRefusedByName(t *testing.T) {
	packed, _ := link.Pack([]byte("a,b,c\n1,2,3\n2,1,5\n4,7,1\n"))
	for text, cause := range map[string]string{
		"fn=sine&then=bump":                     "then=bump: it has 1 input, and the target that turns into it has 2",
		"fn=sine&then=ridge10":                  "it has 10 inputs",
		"fn=ridge20&then=ridge10":               "it has 10 inputs",
		"fn=sine&then=x1*x3":                    "it has 3 inputs",
		"fn=sine&then=x;y":                      "it has 2 outputs",
		"fn=sine&then=reach":                    "no other target can turn into it",
		"fn=sine&then=log(x)":                   "then=log(x)",
		"fn=sine&then=rigde":                    "neither a built-in function nor a formula",
		"fn=reach&then=x;y":                     "changes by its tool",
		"fn=sine&change=5":                      "only makes sense with then",
		"fn=sine&sampling=goals":                "fn=reach",
		"fn=reach&links=8":                      "from 2 to 7",
		"formula=x;x1":                          "name them alike",
		"formula=x;;y":                          "at character 3",
		"formula=x65":                           "x64",
		"formula=" + strings.Repeat("x;", 33):   "33 outputs, and the limit is 32",
		"outputs=b,d&data=" + packed:            `output=b,d: there is no column "d"`,
		"outputs=b,B&data=" + packed:            "named twice as an output",
		"inputs=a,b&outputs=b,c&data=" + packed: "both an input and the output",
		"output=b&outputs=b,c&data=" + packed:   "the key is given again",
		"outputs=" + strings.Repeat("b,", 32) + "c&data=" + packed: "33 outputs are named, but the limit is 32",
	} {
		if _, err := new(Resolver).Parse(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}
