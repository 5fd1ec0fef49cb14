package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"fieldlab/internal/kit/words"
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
	path := d.source("../../docs/results.md")
	head, kept, _ := strings.Cut(d.read(path), marker)
	// Chaotic runs differ between processors, so our own figures are left out.
	ours := regexp.MustCompile(`\*\*.*\*\*`)
	if now := resultTables(table.Rows); *update {
		d.write(path, head+marker+now)
	} else if ours.ReplaceAllString(kept, "") != ours.ReplaceAllString(now, "") {
		t.Error("docs/results.md is out of date; run: go test ./cmd/fieldlab -run Papers -update")
	}
}

func resultTables(rows []reproduce.Row) (text string) {
	for i, row := range rows {
		if i == 0 || row.Source != rows[i-1].Source {
			text += "\n## " + row.Source + "\n\n| Quantity | Paper | Ours | Tolerance | Verdict |\n|---|---|---|---|---|\n"
		}
		text += fmt.Sprintf("| %s | %s | **%s** | ± %s | %s |\n", row.Quantity, words.Tabular(row.Paper, 4), words.Tabular(*row.Ours, 4),
			words.Tabular(row.Tolerance, 2), strings.TrimSuffix(string(row.Verdict)+": "+row.Reason, ": "))
	}
	return text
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
