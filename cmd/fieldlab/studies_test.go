package main

import (
	"reflect"
	"strings"
	"testing"

	"fieldlab/internal/lab/compare"
)

func TestSeveralSeedsAreCompared(t *testing.T) {
	d := newWorkdir(t)
	const link = "fn=bump&samples=400&runs=4&a=lwpr&a.radius=0.3&b=split"
	all := d.report(link).Comparisons
	if len(all) != 1 || all[0].Lanes != [2]string{"a", "b"} || all[0].Measure != "testMAE" || all[0].Low < 1 {
		t.Fatalf("the comparisons are %+v", all)
	}
	d.says(d.do("run", link).stdout, "Over 4 seeds, Split is better than LWPR, whose test error is "+compare.Times(all[0].Ratio), compare.Interval(all[0]))
}

func TestTables(t *testing.T) {
	d := newWorkdir(t)
	const link = "formula=x^2&samples=100&runs=2&a=lwpr"
	for name, want := range map[string]string{"t.md": `Errors on x\^2`, "t.TEX": `\caption{Errors on x\textasciicircum{}2`, "t.csv": "\na,LWPR,2,100,"} {
		d.do("run", link, "--table", name)
		d.says(d.read(name), want)
	}
	d.fails(d.try("run", link, "--table", "t.xlsx"), exitUsage, "--table t.xlsx", ".md, .tex or .csv")
	d.fails(d.try("run", link, "--table", "t.csv", "--curves", "t.csv"), exitUsage, "would overwrite")
}

func TestTuningGivesALinkThatGivesItsResults(t *testing.T) {
	d := newWorkdir(t)
	const link = "fn=bump&samples=400&a=lwpr&a.update=pls&tune=1&at=300"
	report := d.report(link, "--save", "m.json")
	if !strings.Contains(report.Link, "a.radius=") || strings.Contains(report.Link, "tune=") || report.Results[0].Samples != 300 {
		t.Errorf("the link is %s", report.Link)
	}
	if !reflect.DeepEqual(untimed(d.report(report.Link)), untimed(report)) {
		t.Errorf("%s does not give the results again", report.Link)
	}
	d.says(d.do("run", link).stdout, "LWPR gets a.radius=")
	d.fails(d.try("run", "--load", "m.json", "tune=1"), exitUsage, "cannot be tuned")
}
