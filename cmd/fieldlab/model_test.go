package main

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// wave is a data file of one input and one output, with the given header.
func wave(header string, rows int) string {
	var file strings.Builder
	file.WriteString(header + "\n")
	for i := range rows {
		x := 50 + 40*math.Sin(float64(i))
		fmt.Fprintf(&file, "%v,%v\n", x, 1000*math.Cos(x/9))
	}
	return file.String()
}

func TestStoppingAndLoadingChangesNothing(t *testing.T) {
	for _, lane := range []string{"a=xcsf&a.pop=100", "a=lwpr", "a=split", "a=fixed"} {
		t.Run(lane, func(t *testing.T) {
			d := newWorkdir(t)
			d.write("data.csv", wave("depth,load", 700))
			whole := d.report("--data", "data.csv", "samples=2000", lane, "--save", "whole.json", "--curves", "whole.csv")
			d.do("run", "--data", "data.csv", "samples=2000&at=901", lane, "--save", "m.json")
			d.fails(d.try("run", "--load", "m.json"), 2, "data.csv", "--data")
			resumed := d.report("--data", "data.csv", "--load", "m.json", "--save", "m.json", "--curves", "resumed.csv")
			if !reflect.DeepEqual(untimed(resumed), untimed(whole)) || d.read("resumed.csv") != d.read("whole.csv") {
				t.Error("the results or the curves differ")
			}
			if d.do("predict", "m.json", "data.csv") != d.do("predict", "whole.json", "data.csv") {
				t.Error("the predictions differ")
			}
			d.says(d.do("run", "--data", "data.csv", "--load", "m.json").stderr, "nothing is left to learn")
			if more := d.report("--data", "data.csv", "--load", "m.json", "samples=2100"); more.Results[0].Samples != 2100 {
				t.Errorf("training on gives %+v", more.Results)
			}
		})
	}
}

func TestPredictFindsInputsByNameAndKeepsEveryRow(t *testing.T) {
	d := newWorkdir(t)
	d.do("run", "formula=x-2*y&samples=20000&a=lwpr", "--save", "m.json")
	d.write("points.csv", "name,y,x\nfirst,0.25,-0.5\ngap,NA,0.1\nfar,90,90\n")
	end := d.do("predict", "m.json", "points.csv")
	rows := d.rows(end.stdout)
	if len(rows) != 4 || !slices.Equal(rows[0], []string{"x", "y", "prediction", "confidence"}) ||
		!(math.Abs(d.number(rows[1][2])+1) < 0.01) || len(rows[1][2]) < 15 ||
		!slices.Equal(rows[2], []string{"0.1", "", "", ""}) || rows[3][3] != "inf" {
		t.Errorf("the predictions are:\n%s", end.stdout)
	}
	d.says(end.stderr, "1 of 3 rows")
	d.write("other.csv", "x,z\n1,2\n")
	d.fails(d.try("predict", "m.json", "other.csv"), 1, `other.csv: there is no column "y"`)
}

func TestAColumnNameStaysText(t *testing.T) {
	for name, want := range map[string]string{"=1+1": "'=1+1", "<img src=x onerror=alert(1)>": "<img src=x onerror=alert(1)>"} {
		d := newWorkdir(t)
		d.write("data.csv", wave(name+",load", 20))
		d.do("run", "--data", "data.csv", "samples=100&a=lwpr", "--save", "m.json", "--plot", "figure.svg")
		answers := d.do("predict", "m.json", "data.csv").stdout
		if got := d.rows(answers)[0][0]; got != want || strings.Contains(d.read("figure.svg"), "<img") {
			t.Errorf("%s is exported as %s, or is markup in the figure", name, got)
		}
		d.write("answers.csv", answers)
		if d.do("predict", "m.json", "answers.csv").stdout != answers {
			t.Errorf("%s is not found again in the exported file", name)
		}
	}
}

// traceLink spells the LWPR library's parameters as a link.
func traceLink(d workdir, params string) string {
	var values map[string]any
	d.must(json.Unmarshal([]byte(params), &values))
	spell := strings.NewReplacer("[", "", "]", "", " ", ",", "true", "1", "false", "0")
	link := "a=lwpr&scale=none&order=file&holdout=0"
	for name, value := range values {
		if !strings.HasPrefix(name, "norm_") {
			link += "&a." + strings.ToLower(name) + "=" + spell.Replace(fmt.Sprint(value))
		}
	}
	return link
}

func TestTheLWPRLibrarysTraces(t *testing.T) {
	const tolerance, uncovered = 1e-6, 1e20
	for _, name := range []string{"a_table1_f1", "b_diag_f3", "c_meta_f3", "d_5in_prune"} {
		d := newWorkdir(t)
		dir := d.source("../../sim/lwpr/testdata/"+name) + "/"
		samples := len(d.rows(d.read(dir+"train.csv"))) - 1
		d.do("run", "--data", dir+"train.csv", "--save", "m.json", traceLink(d, d.read(dir+"params.json")), fmt.Sprint("samples=", samples))
		got, want := d.rows(d.do("predict", "m.json", dir+"probes.csv").stdout), d.rows(d.read(dir+"probes.csv"))
		if len(got) != len(want) || !slices.Equal(got[0], want[0]) {
			t.Fatalf("%s: %d rows under %v, want %d under %v", name, len(got), got[0], len(want), want[0])
		}
		n := len(want[0]) - 2
		for i := 1; i < len(want); i++ {
			value, confidence := d.number(want[i][n]), d.number(want[i][n+1])
			agrees := math.Abs(d.number(got[i][n])-value) <= tolerance && math.Abs(d.number(got[i][n+1])-confidence) <= tolerance*max(1, confidence)
			if confidence == uncovered {
				agrees = got[i][n+1] == "inf"
			}
			if !agrees {
				t.Errorf("%s: got %v, want %v", name, got[i], want[i])
			}
		}
	}
}
