package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"strings"
	"testing"

	"fieldlab/internal/report/reproduce"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/results.md")

func TestThePapersAreReproduced(t *testing.T) {
	if testing.Short() {
		t.Skip("it makes the papers' 70 long runs")
	}
	const marker = "<!-- The rest is written by: go test ./cmd/fieldlab -run Papers -update -->\n"
	d := newWorkdir(t)
	end := d.try("reproduce", "--json")
	var table struct{ Rows []reproduce.Row }
	if err := json.Unmarshal([]byte(end.stdout), &table); err != nil || end.code != 0 {
		t.Fatalf("%s%s", verdicts(table.Rows), end.stderr)
	}
	keepsTheReleasedKeys(d, end.stdout)
	path := d.source("../../docs/results.md")
	head, kept, _ := strings.Cut(d.read(path), marker)
	if now := resultTables(table.Rows); *update {
		d.write(path, head+marker+now)
	} else if kept != now {
		t.Errorf("docs/results.md is out of date; run: go test ./cmd/fieldlab -run Papers -update\n%s", now)
	}
	printed := reproduce.Count(table.Rows)[reproduce.Printed]
	d.says(d.read(d.source("../../README.md")), fmt.Sprintf("agrees with %d of the %d", printed.Met, printed.Rows))
}

// keepsTheReleasedKeys holds each row to its keys, its name, its link and the paper's figure.
// How it is judged may change.
func keepsTheReleasedKeys(d workdir, printed string) {
	read := func(text string) any {
		all := d.values(text)
		for _, row := range all.(map[string]any)["rows"].([]any) {
			row := row.(map[string]any)
			for _, key := range []string{"ours", "tolerance", "verdict", "reason"} {
				if value, found := row[key]; found {
					row[key] = fmt.Sprintf("%T", value)
				}
			}
		}
		return all
	}
	d.keeps("reproduce", read(printed), read(d.read(d.source("testdata/v1/reproduce.json"))), true)
}

func resultTables(rows []reproduce.Row) string {
	text, reasons := "\n## In all\n\n"+strings.Join(tallies(rows), "\n")+"\n", ""
	for i, row := range rows {
		if i == 0 || row.Source != rows[i-1].Source {
			text += reasons + "\n## " + row.Source + "\n\n| Quantity | Paper | Ours | Tolerance | Verdict | Basis |\n|---|---|---|---|---|---|\n"
			reasons = ""
		}
		for _, cells := range cellsOf(row) {
			cells[2] = "**" + cells[2] + "**"
			text += "| " + strings.Join(cells, " | ") + " |\n"
		}
		if row.Reason != "" {
			reasons += "\n" + row.Quantity + ": " + row.Reason + "\n"
		}
	}
	return text + reasons
}

func TestOnlyAnUnexplainedMissFails(t *testing.T) {
	rows := []reproduce.Row{{Verdict: reproduce.Met, Ours: new(0.25)}, {Verdict: reproduce.Explained, Ours: new(0.5), Reason: "a misprint"}}
	if err := misses(rows); err != nil {
		t.Error(err)
	}
	rows = append(rows, reproduce.Row{Verdict: reproduce.Missed})
	if misses(rows) == nil {
		t.Error("a miss passes")
	}
	newWorkdir(t).says(verdicts(rows), "0.25", "a misprint", "diverged", "MISSED")
}
