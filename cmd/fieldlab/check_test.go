package main

import (
	"encoding/json"
	"encoding/xml"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
)

const aChallenge = "fn=bump&samples=500&goal=testMAE<0.05,fields<=20"

func TestEachResultSaysIfItMeetsTheGoal(t *testing.T) {
	d := newWorkdir(t)
	results := d.report(aChallenge + "&a=lwpr&a.radius=0.03&b=lwpr&b.radius=0.005&c=linear").Results
	for i, want := range []bool{true, false, false} {
		if r := results[i]; r.GoalMet == nil || *r.GoalMet != want || (*r.TestMAE < 0.05 && r.Fields <= 20) != want {
			t.Errorf("lane %s has %d fields and an error of %g, and goalMet is %v", r.Lane, r.Fields, *r.TestMAE, r.GoalMet)
		}
	}
	if strings.Contains(d.do("run", "--json", "samples=10").stdout, "goalMet") {
		t.Error("goalMet is given without a goal")
	}
	d.says(d.do("run", aChallenge+"&a=linear").stdout, "The goal is missed", "must be under 0.05")
}

func TestCheck(t *testing.T) {
	d := newWorkdir(t)
	const solved = aChallenge + "&a=lwpr&a.radius=0.03"
	lines := [][3]string{
		{"Zoë\thttps://example.org/#" + solved + "&at=0", "met", "LWPR: test error"},
		{"B\t" + aChallenge + "&a=linear", "missed", "must be under 0.05"},
		{"C\t" + strings.Replace(solved, "500", "100000000", 1), "changed", "samples is 100000000, not 500"},
		{"D\t" + strings.Replace(solved, "0.05", "5", 1), "changed", "goal is"},
		{"E\t" + solved + "&a.pop=lots", "invalid", "a.pop=lots"},
		{"F\tI could not do it", "invalid", "no link"},
	}
	var file string
	for _, line := range lines {
		file += line[0] + "\r\n"
	}
	// Excel saves "Unicode text" so.
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	d.must(err)
	d.write("class.txt", saved)
	var all []checked
	d.must(json.Unmarshal([]byte(d.do("check", "--json", aChallenge, "class.txt").stdout), &all))
	if len(all) != len(lines) {
		t.Fatalf("got %+v", all)
	}
	for i, c := range all {
		if c.Line != i+1 || c.Verdict.Verdict != lines[i][1] || !strings.Contains(c.Reasons[0], lines[i][2]) {
			t.Errorf("%s gives %+v", lines[i][0], c)
		}
	}
	d.says(d.do("check", aChallenge, "class.txt").stdout, "Goal: test error under 0.05, at most 20 fields.", "Zoë", "1 of 6 met it.")

	d.write("empty.txt", "\n")
	d.fails(d.try("check", aChallenge, "empty.txt"), exitFailed, "empty.txt has no links")
	d.fails(d.try("check", "fn=bump", "class.txt"), exitUsage, "no goal")
	d.fails(d.try("check", aChallenge), exitUsage, "a file of the links")
	d.fails(d.try("check", "file=big.csv&goal=mae<1", "class.txt"), exitUsage, "--data")
}

func TestCheckTakesAChain(t *testing.T) {
	d := newWorkdir(t)
	const easy, hard = aChallenge + "&title=Easy", "fn=bump&samples=500&goal=testMAE<0.000001&title=Hard"
	chain, err := edit.Chain(new(experiment.Resolver), "title=Words\n"+easy+"\n"+hard)
	d.must(err)
	const solution = "&a=lwpr&a.radius=0.03\n"
	d.write("class.txt", "A "+easy+solution+"B "+hard+solution+"C "+aChallenge+solution)
	d.says(d.do("check", chain.String(), "class.txt").stdout, "met      Easy: LWPR", "missed   Hard: LWPR", "invalid  the chain has no challenge", "1 of 3")
}

func TestCheckLimitsEachLinksWork(t *testing.T) {
	d := newWorkdir(t)
	const endless = "samples=100000000&goal=mae<0.1"
	d.write("class.txt", "A "+endless+"\nB "+endless+"&seed=2\n")
	d.says(d.do("check", "--limit", "50ms", endless, "class.txt").stdout, "stopped after 50ms", "seed is 2", "0 of 2")
}

func TestATitleStaysTextInAFigure(t *testing.T) {
	d := newWorkdir(t)
	const title = `</text><script>alert("x")</script> $x^2$ ) Tj`
	for _, name := range []string{"f.svg", "f.pdf", "f.png"} {
		d.do("run", "--plot", name, "samples=20&a=lwpr&title="+url.PathEscape(title+"\x1b"))
	}
	found := false
	for tokens := xml.NewDecoder(strings.NewReader(d.read("f.svg"))); ; {
		token, err := tokens.Token()
		if err != nil {
			break
		}
		if start, is := token.(xml.StartElement); is && start.Name.Local == "script" {
			t.Error("the title has become an element")
		} else if text, is := token.(xml.CharData); is && strings.HasPrefix(string(text), title) {
			found = true
		}
	}
	if !found {
		t.Error("the figure lacks its title")
	}
}
