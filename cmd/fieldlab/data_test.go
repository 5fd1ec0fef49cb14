package main

import (
	"encoding/xml"
	"strings"
	"testing"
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
