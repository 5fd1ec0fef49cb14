package service

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/page/protocol"
)

// rowsOf makes a table in which c matters most, then a. 3000 rows are too many for a link.
func rowsOf(count, from int) []byte {
	file := []byte("who,a,b,c,y,z\n")
	for i := from; i < from+count; i++ {
		a, b, c := i*7919%10007, i*i%9973, i*4409%7001
		file = fmt.Appendf(file, "person%d,%d,%d,%d,%d,%d\n", i, a, b, c, a+5*c, a+4*c)
	}
	return file
}

// give previews a file for a link, and attaches it as it was previewed.
func give(t *testing.T, s *Service, text string, file []byte) (protocol.PreviewReply, link.Pairs) {
	t.Helper()
	p, _ := call[protocol.PreviewReply](t, s, "preview", args{"link": text, "name": "t.csv"}, file...)
	attached, _ := call[protocol.AttachReply](t, s, "attach", args{"link": text, "choice": p.Choice})
	return p, link.Parse(attached.Link)
}

type waiting struct {
	Values       map[string]string
	Link, Wanted string
	Lanes        []any
}

func TestAPreviewedFileIsUsedOnlyOnceAttached(t *testing.T) {
	var s Service
	p, _ := call[protocol.PreviewReply](t, &s, "preview", args{"name": "t.csv"}, rowsOf(3000, 0)...)
	if f, _ := call[waiting](t, &s, "open", args{"link": "file=t.csv"}); p.Rows != 3000 || p.Columns[0].Usable || f.Wanted != "t.csv" {
		t.Errorf("the preview is %+v, and the file should still be wanted", p)
	}
	if p, _ := call[protocol.PreviewReply](t, &s, "preview", args{"choice": args{"inputs": []string{"who"}}}); !strings.Contains(p.Refusal, "too many") {
		t.Errorf("names as an input are refused with %q", p.Refusal)
	}
	attached, _ := call[protocol.AttachReply](t, &s, "attach", args{"choice": args{"outputs": []string{"y", "z"}}})
	if f, _ := call[waiting](t, &s, "open", args{"link": attached.Link}); f.Wanted != "" || !strings.Contains(f.Link, "output=y,z") || f.Values["slice"] != "3,1" {
		t.Errorf("%s opens as %+v", attached.Link, f)
	}
}

func TestALinkWaitsForItsOwnFileAndLosesNothing(t *testing.T) {
	_, made := give(t, new(Service), "a=xcsf", rowsOf(3000, 0))
	text := made.With("output", "y,z").With("inputs", "a,b,c").With("slice", "1,2").With("a.eps0", "0.5").With("at", "70").String()
	var s Service
	if f, _ := call[waiting](t, &s, "open", args{"link": text}); f.Link != text || f.Wanted != "t.csv" || len(f.Lanes) > 0 {
		t.Errorf("%s waits as %+v", text, f)
	}
	p, _ := call[protocol.PreviewReply](t, &s, "preview", args{"link": text, "name": "t.csv"}, rowsOf(3000, 1)...)
	if p.Expected || !strings.Contains(fmt.Sprint(p.Table.Warnings), "is not the data") {
		t.Errorf("other rows under the same name are taken with %v", p.Table.Warnings)
	}
	p, again := give(t, &s, text, rowsOf(3000, 0))
	if !p.Expected || fmt.Sprint(again.Map()) != fmt.Sprint(link.Parse(text).Map()) {
		t.Errorf("%s has become %s", text, again)
	}
}

func TestALinkCarriesItsColumnsAndThePageKeepsTheRest(t *testing.T) {
	var s, elsewhere Service
	_, pairs := give(t, &s, "file=t.csv&inputs=a&output=y", rowsOf(30, 0))
	if carried, _ := link.Unpack(pairs.Get("data")); !strings.Contains(string(carried), "a,y\n0,0\n") {
		t.Errorf("the link carries %q", carried)
	}
	for service, want := range map[*Service]int{&s: 6, &elsewhere: 2} {
		if p, _ := call[protocol.PreviewReply](t, service, "preview", args{"link": pairs.String()}); len(p.Columns) != want || p.Rows != 30 {
			t.Errorf("the preview has %v, not %d columns", p.Columns, want)
		}
	}
}

func TestAFirstTableGetsTheForestUnlessLanesWereChosen(t *testing.T) {
	for given, want := range map[string]string{
		"": "a=forest&b=linear", "v=1&fn=sine&a=xcsf&b=lwpr": "a=forest&b=linear",
		"a=xcsf&a.pop=99&b=lwpr": "a=xcsf&b=lwpr", "a=split": "a=split", "file=t.csv": "a=forest&b=linear", "file=t.csv&a=xcsf&b=lwpr": "a=xcsf&b=lwpr",
	} {
		_, pairs := give(t, new(Service), given, []byte("x,y\n1,5\n4,2\n2,2\n"))
		if got := pairs.Keep(func(key string) bool { return key == "a" || key == "b" }).String(); got != want {
			t.Errorf("%q becomes %s", given, pairs)
		}
	}
}

func TestANewTableLeavesALessonOrARobotBehind(t *testing.T) {
	table := "x,y\n"
	for i := range 1000 {
		table += fmt.Sprintf("%d,%d\n", i*7%1009, i*i%23)
	}
	for given, want := range map[string]string{
		"lesson=local&fn=bump&samples=600&a=lwpr&a.radius=0.03&panels=map&theme=dark": "a=forest&b=linear&theme=dark",
		"fn=car&samples=6000&a=lwpr&a.method=plan":                                    "a=forest&b=linear",
		"fn=reach&a=split":     "a=forest&b=linear",
		"samples=5000&a=split": "samples=5000&a=split",
	} {
		_, pairs := give(t, new(Service), given, []byte(table))
		if got := pairs.Without("v", "file", "data", "fingerprint", "inputs", "output").String(); got != want {
			t.Errorf("%s leaves %s", given, got)
		}
	}
}

func TestASliceHoldsACategoryAtOneWord(t *testing.T) {
	table := "u,v,colour,y\n"
	for i := range 40 {
		table += fmt.Sprintf("%d,%d,%s,%d\n", i*7%41, i*i%23, []string{"green", "red", "red", "yellow"}[i%4], i%5)
	}
	s := new(Service)
	_, pairs := give(t, s, "", []byte(table))
	for keys, want := range map[string][]float64{"": {0, 1, 0}, "&level3=3": {0, 0, 1}, "&hold3=0.5": {0.5, 1, 0}} {
		e, err := s.resolver.Parse(pairs.String() + "&slice=1,2" + keys)
		if got := e.View.Slice().Origin[2:]; err != nil || !slices.Equal(got, want) {
			t.Errorf("%q holds the colours at %v: %v", keys, got, err)
		}
	}
}
