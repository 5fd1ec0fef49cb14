package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

// The folders testdata/v1 and v2 hold what two releases wrote, and are never written again.

// released is a directory with a copy of one of them.
func released(t *testing.T, version string) workdir {
	d := newWorkdir(t)
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/"+version)))
	return d
}

// TestReleasedCommands holds each line of commands.txt to the keys that it printed, and
// XCSF's and LWPR's runs on the built-in functions of one or two inputs to their numbers.
func TestReleasedCommands(t *testing.T) {
	otherProblem := regexp.MustCompile(`data |formula=|fn=ridge[12]0|windows-1252`)
	for i, line := range strings.Split(strings.TrimSpace(released(t, "v1").read("commands.txt")), "\n") {
		t.Run(strconv.Itoa(i+1), func(t *testing.T) {
			t.Parallel()
			d := released(t, "v1")
			printed := d.values(d.do(strings.Fields(line)...).stdout)
			d.keeps(line, printed, d.values(d.read(fmt.Sprintf("printed/%02d.txt", i+1))), !otherProblem.MatchString(line))
		})
	}
}

func TestStoredRunsKeepTheirNumbers(t *testing.T) {
	for _, name := range []string{"xcsf", "lwpr"} {
		d := released(t, "v1")
		was := d.values(d.read(name + ".result.json"))
		d.keeps(name, d.values(d.do("run", "--json", was.(map[string]any)["link"].(string)).stdout), was, true)
	}
}

func TestStoredModelsPredictAsTheyDidAndLearnOn(t *testing.T) {
	files, _ := filepath.Glob("testdata/v?/*.predictions.csv") // the pattern is good
	if len(files) < 22 {
		t.Fatalf("only %d fixtures are left", len(files))
	}
	for _, file := range files {
		version, name := filepath.Base(filepath.Dir(file)), strings.TrimSuffix(filepath.Base(file), ".predictions.csv")
		t.Run(version+"/"+name, func(t *testing.T) {
			t.Parallel()
			d, stored := released(t, version), name+".model.json"
			ask := map[string][]string{"v1": {name + ".predictions.csv"}, "v2": {"points.csv", "--gradient"}}[version]
			d.do("stream", "--load", stored, "--save", "again.json")
			for _, model := range []string{stored, "again.json"} {
				got, want := d.rows(d.do(append([]string{"predict", model}, ask...)...).stdout), d.rows(d.read(name+".predictions.csv"))
				first := slices.IndexFunc(want[0], func(heading string) bool { return strings.HasPrefix(heading, "prediction") })
				if !slices.Equal(got[0], want[0]) || len(got) != len(want) {
					t.Fatalf("%s prints %v; it printed %v", model, got, want)
				}
				for i := 1; i < len(want); i++ {
					if !slices.EqualFunc(got[i][first:], want[i][first:], func(a, b string) bool { return near(d.number(a), d.number(b)) }) {
						t.Errorf("%s predicts %v; it predicted %v", model, got[i], want[i])
					}
				}
			}
			if name == "stream" || strings.HasSuffix(name, "predict-only") {
				return
			}
			// The model was saved midway, and can finish its run. On a function it ends as if it had never stopped.
			resumed := d.report("--load", stored)
			got, want := resumed.Results[0], d.report(resumed.Link).Results[0]
			if got.Samples != want.Samples || got.TestMAE == nil {
				t.Fatalf("it ends as %+v", got)
			}
			if resumed.Data == nil && name != "arm" && keepsNumbers(got.Learner) && (got.Fields != want.Fields || !near(*got.TestMAE, *want.TestMAE)) {
				t.Errorf("it ends with a test MAE of %v, and its link with %v", *got.TestMAE, *want.TestMAE)
			}
		})
	}
}

func TestStoredLinksOpenWhole(t *testing.T) {
	d := released(t, "v2")
	want := []string{
		"60 rows of [fired clay heat] for [gloss]", "60 rows of [heat hours] for [gloss shrink]", "16 rows of [post månad] for [belopp]",
		"Small fields: Try a radius.\nThen another. fields<=40,testMAE<0.1", "tidy", "One, then 60 rows of [heat] for [gloss shrink]",
	}
	var describe func(text string) string
	describe = func(text string) string {
		e, err := new(experiment.Resolver).Parse(text)
		d.must(err)
		for _, pair := range link.Parse(text) {
			if !slices.Contains(e.Link, pair) && pair.Key != "outputs" {
				t.Errorf("%s is lost from %s", pair.Key, text)
			}
		}
		switch data, lesson := e.Problem.Data, e.Teaching; {
		case data != nil:
			return fmt.Sprintf("%d rows of %v for %v", data.Rows, data.Columns, data.Outputs)
		case lesson.Chain != nil:
			return lesson.Title + ", then " + describe(lesson.Chain[1].Link)
		case lesson.Title != "":
			return fmt.Sprintf("%s: %s %v", lesson.Title, lesson.Text, lesson.Goal)
		}
		return e.View.Lesson
	}
	for i, text := range strings.Fields(d.read("links.txt")) {
		if got := describe(text); got != want[i] {
			t.Errorf("link %d has %q, want %q", i+1, got, want[i])
		}
		d.do("run", text)
	}
}

func TestReleasedFlags(t *testing.T) {
	for _, dash := range []string{"-", "--"} {
		d := newWorkdir(t)
		d.do("run", "fn=saddle&samples=200&a=lwpr", dash+"save", "m.json", dash+"curves=c.csv", dash+"plot", "p.svg")
		d.holds("c.csv", "m.json", "p.svg")
		d.says(d.read("c.csv"), "lane,learner,seed,sample,mae,")
		// These two take long or never end, so a bad value shows that their flags are known.
		d.fails(d.try("reproduce", dash+"json", dash+"seed", "4294967296"), exitUsage, "--seed must be")
		d.fails(d.try("serve", dash+"addr", "127.0.0.1:0", "nowhere"), exitFailed, "nowhere")
		d.says(d.do(dash+"help").stdout, "run", "predict", "reproduce", "serve")
	}
}

func keepsNumbers(learner any) bool {
	return learner == "xcsf" || learner == "lwpr" || learner == "fixed"
}

// near allows for the last bits, in which processors differ.
func near(got, want float64) bool {
	return got == want || math.Abs(got-want) <= 1e-9*(1+math.Abs(want))
}

// values reads JSON, or CSV as a list of rows by their columns' names.
func (d workdir) values(text string) (value any) {
	if strings.HasPrefix(text, "{") {
		d.must(json.Unmarshal([]byte(text), &value))
		return value
	}
	var list []any
	rows := d.rows(text)
	for _, row := range rows[1:] {
		named := map[string]any{}
		for i, name := range rows[0] {
			named[name] = d.number(row[i])
		}
		list = append(list, named)
	}
	return list
}

// keeps checks that every key that was there still is, and with numbers that it has the same value.
// Keys may be added, and words for people may change.
func (d workdir) keeps(where string, now, was any, numbers bool) {
	d.Helper()
	switch was := was.(type) {
	case map[string]any:
		now, _ := now.(map[string]any)
		if learner, named := was["learner"]; named {
			numbers = numbers && keepsNumbers(learner)
		}
		for key, value := range was {
			if got, found := now[key]; !found && (numbers || key != "projections" && key != "notes") {
				d.Errorf("%s: the key %s is gone", where, key)
			} else if key != "seconds" && key != "notes" {
				d.keeps(where+" ."+key, got, value, numbers)
			}
		}
	case []any:
		now, _ := now.([]any)
		if len(now) != len(was) {
			d.Fatalf("%s has %d entries; it had %d", where, len(now), len(was))
		}
		for i := range was {
			d.keeps(fmt.Sprintf("%s[%d]", where, i), now[i], was[i], numbers)
		}
	case float64:
		if got, isNumber := now.(float64); numbers && (!isNumber || !near(got, was)) {
			d.Errorf("%s is %v; it was %v", where, now, was)
		}
	default:
		if numbers && now != was {
			d.Errorf("%s is %v; it was %v", where, now, was)
		}
	}
}
