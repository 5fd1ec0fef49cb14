package main

import (
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
)

func TestASecondFileDoesNotDropTheFirst(t *testing.T) {
	d := newWorkdir(t)
	d.write("x.csv", wave("a,b", 10))
	d.write("y.csv", wave("c,d", 10))
	d.fails(d.try("run", "--data", "x.csv", "--data", "y.csv"), exitUsage, "--data is given twice", "x.csv", "y.csv")
}

func TestAControlCharacterInANameIsMarked(t *testing.T) {
	d := newWorkdir(t)
	d.write("\x1b.csv", wave("de\x1b[2Jpth,lo\x01ad", 30))
	run := d.do("run", "--data", "\x1b.csv", "samples=100&a=lwpr", "--plot", "p.svg", "--save", "m.json")
	predicted, refused := d.do("predict", "m.json", "\x1b.csv"), d.try("run", "--data", "\x1b.csv", "inputs=\x1b")
	for _, text := range []string{run.stdout + run.stderr, predicted.stdout, refused.stderr, d.read("p.svg")} {
		if strings.ContainsAny(text, "\x1b\x01") || !strings.Contains(text, "[2Jpth") {
			t.Errorf("%.300q", text)
		}
	}
	d.must(xml.Unmarshal([]byte(d.read("p.svg")), new(struct{})))
}

// lined makes a table of so many rows.
func lined(header string, rows int, row func(i int, x float64) string) string {
	random, lines := rand.New(rand.NewPCG(1, 2)), []string{header}
	for i := range rows {
		lines = append(lines, row(i, math.Round(1e7*random.Float64())/1e6))
	}
	return strings.Join(lines, "\n") + "\n"
}

// slope is a straight line, too long for a link with 2000 rows.
func slope(rows int, shift float64) string {
	return lined("x,y", rows, func(_ int, x float64) string { return fmt.Sprintf("%.6f,%.6f", x+shift, 2*(x+shift)) })
}

func (d workdir) column(text string, at int) string {
	var cells []string
	for _, row := range d.rows(text) {
		if value, err := strconv.ParseFloat(row[at], 64); err == nil {
			row[at] = fmt.Sprintf("%.4g", value)
		}
		cells = append(cells, row[at])
	}
	return strings.Join(cells, "|")
}

func TestPredictKeepsEveryRow(t *testing.T) {
	d := newWorkdir(t)
	d.write("train.csv", "Made by hand\n\n"+slope(20, 0))
	d.do("run", "--data", "train.csv", "header=3&missing=-999&samples=50&a=linear", "--save", "m.json")
	for _, text := range []string{"x\n7\n\"\"\n9\n", "x\n7\n\n9\n\n", "x,t\n7,a\n,\n9,b\n", "7\n-999\n9\n"} {
		d.write("new.csv", text)
		if got := d.column(d.do("predict", "m.json", "new.csv").stdout, 1); got != "prediction|14||18" {
			t.Errorf("%q gives %s", text, got)
		}
	}
}

func TestAModelRemembersItsCategories(t *testing.T) {
	d := newWorkdir(t)
	clays := []string{"red", "white", "grey"}
	kiln := func(kinds int) string {
		return lined("clay,x,y,z", 30, func(i int, x float64) string {
			return fmt.Sprintf("%s,%v,%v,%v", clays[i%kinds], x, x+float64(10*(i%kinds)), -x)
		})
	}
	d.write("kiln.csv", kiln(3))
	report := d.report("--data", "kiln.csv", "inputs=1,x&outputs=y,z&samples=50&a=linear", "--save", "m.json")
	if got := fmt.Sprint(report.Data.Inputs, report.Data.Importance[0].Input); got != "[clay x]x" || *report.Results[0].TestMAE > 1e-6 {
		t.Errorf("got %s, and the error %v", got, *report.Results[0].TestMAE)
	}
	// Training on finds the same inputs, though this file has fewer levels.
	d.write("more.csv", kiln(2))
	d.do("run", "--load", "m.json", "--data", "more.csv", "samples=80", "--save", "m.json")
	d.write("new.csv", "x,clay\n1,Grey\n2,blue\n3,red\n")
	end := d.do("predict", "m.json", "new.csv")
	if got := d.column(end.stdout, 0) + " " + d.column(end.stdout, 2); got != "clay|Grey|blue|red prediction_y|21||3" {
		t.Error("got", got)
	}
	d.says(end.stderr, `never seen`, `"blue"`, `"grey", "red", "white"`)
}

func TestATestFileIsTestedOnAndNeverLearned(t *testing.T) {
	d := newWorkdir(t)
	d.write("train.csv", slope(30, 0))
	d.write("test.csv", "y,x\n5,1\n11,4\nNA,2\n")
	const settings = "samples=60&a=linear"
	report := d.report("--data", "train.csv", "--test", "test.csv", settings, "--save", "m.json")
	// Both rows lie 3 above the line, and their variance is 9.
	if r := report.Results[0]; !near(*r.TestMAE, 3) || math.Abs(*r.TestR2) > 1e-6 || report.Data.Tested != 2 || !near(report.Data.Plane.TestMAE, 3) {
		t.Errorf("got %v, %v and %+v", *r.TestMAE, *r.TestR2, report.Data)
	}
	d.says(strings.Join(report.Data.Notes, "\n"), "In test.csv: Left out 1 row")
	d.fails(d.try("run", report.Link), exitUsage, "test.csv", "--test")
	d.says(d.do("run", report.Link, "--test", "train.csv").stderr, "train.csv is not the data that the link", "the very rows")
	d.says(d.do("run", "--load", "m.json", "--test", "test.csv").stdout, "test R²", "a plane gets MAE 3")
	d.fails(d.try("run", "--data", "train.csv", "--test", "test.csv", "holdout=0.5"), exitUsage, "no rows are held out")
	d.fails(d.try("run", "--data", "train.csv", "--test", "test.csv", "--curves", "test.csv"), exitUsage, "would overwrite")
	d.write("other.csv", "x,w\n1,2\n")
	d.fails(d.try("run", "--data", "train.csv", "--test", "other.csv"), exitFailed, `other.csv: there is no column "y"`)
}

func TestALinkCarriesOnlyWhatIsUsed(t *testing.T) {
	d := newWorkdir(t)
	d.write("people.csv", "# Ask secret@example.org\n"+lined("who;day;x;pay;y", 20, func(i int, x float64) string {
		return strings.ReplaceAll(fmt.Sprintf("secret%d;%d/1/2024;%v kg;7777%d;%v", i, i+1, x, i*i, math.Sin(x)), ".", ",")
	}))
	report := d.report("--data", "people.csv", "inputs=3,day&samples=100&a=lwpr", "--save", "m.json")
	saved, _ := d.values(d.read("m.json")).(map[string]any)
	for _, text := range []string{report.Link, fmt.Sprint(saved["link"])} {
		carried, err := link.Unpack(link.Parse(text).Get("data"))
		if d.must(err); strings.Contains(string(carried), "secret") || strings.Contains(string(carried), "7777") {
			t.Errorf("the link carries %s", carried)
		}
		if again := d.report(text); *again.Results[0].TestMAE != *report.Results[0].TestMAE {
			t.Errorf("%s gives other numbers", text)
		}
	}
	if told := d.do("run", report.Link, "--data", "people.csv").stderr; strings.Contains(told, "is not the data") {
		t.Error("the link does not know its own file:", told)
	}
}

func TestALargeFileIsKnownByItsContent(t *testing.T) {
	d := newWorkdir(t)
	d.write("t.csv", slope(2000, 0))
	report := d.report("--data", "t.csv", "samples=1000&a=xcsf&a.pop=20", "--save", "m.json")
	d.write("crlf/copy.csv", strings.ReplaceAll(slope(2000, 0), "\n", "\r\n"))
	if told := d.do("run", "--load", "m.json", "--data", "crlf/copy.csv", "samples=1010").stderr; strings.Contains(told, "is not the data") || strings.Contains(told, "end phase") {
		t.Error("the same rows are taken for others:", told)
	}
	d.write("new/t.csv", slope(2000, 50))
	d.says(d.do("run", report.Link, "--data", "new/t.csv").stderr, "t.csv is not the data that the link was made with")

	d.says(d.do("run", "--load", "m.json", "--data", "new/t.csv", "samples=1000", "--save", "same.json").stderr, "nothing is left to learn")
	if d.read("same.json") != d.read("m.json") {
		t.Error("a model that learned nothing is saved as another")
	}
	d.says(d.do("run", "--load", "m.json", "--data", "new/t.csv", "samples=1010").stderr, "learns t.csv for 10 samples")
	d.says(d.do("run", "--load", "m.json", "--data", "t.csv", "inputs=y&output=x").stderr, "columns, x, y, are taken to be y, x")
}

func TestADomainMayHoldSums(t *testing.T) {
	d := newWorkdir(t)
	const rest = "&formula=sin(x)&samples=100&a=linear"
	if a, b := d.report("domain=-π/2:2pi"+rest), d.report(fmt.Sprint("domain=", -math.Pi/2, ":", 2*math.Pi, rest)); *a.Results[0].MAE != *b.Results[0].MAE {
		t.Error("the two domains differ")
	}
	d.fails(d.try("run", "domain=0:2x"+rest), exitUsage, "not a range")
}
