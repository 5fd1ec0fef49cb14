package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// released is a directory that holds what users stored with version 1.
func released(t *testing.T) workdir {
	d := newWorkdir(t)
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/v1")))
	return d
}

// TestReleasedCommands holds each line of commands.txt to the keys and numbers
// that it printed when it was released.
func TestReleasedCommands(t *testing.T) {
	for i, line := range strings.Split(strings.TrimSpace(released(t).read("commands.txt")), "\n") {
		t.Run(strconv.Itoa(i+1), func(t *testing.T) {
			t.Parallel()
			d := released(t)
			printed := d.do(strings.Fields(line)...).stdout
			kept := d.read(d.fixture(fmt.Sprintf("printed/%02d.txt", i+1), func() string { return printed }))
			if strings.Contains(line, "--data windows-1252.csv v=1&samples") {
				// Nothing here names a column or an encoding, so letters beyond ASCII are marked, and a note says why.
				kept = regexp.MustCompile(`[^[:ascii:]]`).ReplaceAllString(kept, "\ufffd")
				d.says(printed, "encoding=windows-1252")
			}
			d.keeps(line, d.values(printed), d.values(kept))
		})
	}
}

// TestReleasedModelsAreStillWritten runs a model's link up to where it was saved.
func TestReleasedModelsAreStillWritten(t *testing.T) {
	for name, f := range fixtures {
		d := released(t)
		d.do("run", f.small, "-save", "again.json")
		written := d.read("again.json")
		d.keeps(name, d.values(written), d.values(d.read(d.fixture("saved/"+name+".json", func() string { return written }))))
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

// keeps checks that all that was there still is. Keys may be added, and words for people may change.
func (d workdir) keeps(where string, now, was any) {
	d.Helper()
	switch was := was.(type) {
	case map[string]any:
		now, _ := now.(map[string]any)
		for key, value := range was {
			if got, found := now[key]; !found {
				d.Errorf("%s: the key %s is gone", where, key)
			} else if !slices.Contains([]string{"seconds", "notes"}, key) {
				d.keeps(where+" ."+key, got, value)
			}
		}
	case []any:
		now, _ := now.([]any)
		if len(now) != len(was) {
			d.Fatalf("%s has %d entries; it had %d", where, len(now), len(was))
		}
		for i := range was {
			d.keeps(fmt.Sprintf("%s[%d]", where, i), now[i], was[i])
		}
	case float64:
		if got, isNumber := now.(float64); !isNumber || !near(got, was) {
			d.Errorf("%s is %v; it was %v", where, now, was)
		}
	default:
		if now != was {
			d.Errorf("%s is %v; it was %v", where, now, was)
		}
	}
}
