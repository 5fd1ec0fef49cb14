package table

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/task"
)

func carryOut(t *testing.T, text string) *task.Done {
	t.Helper()
	job, err := task.New(link.Parse(text), task.Inputs{})
	if err != nil {
		t.Fatal(err)
	}
	done, err := job.Do(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return done
}

func readCSV(t *testing.T, table Table) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(table.CSV(), []byte("\ufeff")))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestTextStaysText(t *testing.T) {
	const text = "=a|b_1 & 5% <i>$x^2$</i>\n\\input{é} [σ²]"
	table := Table{Caption: text, Notes: []string{text}, Columns: []Column{{Heading: text, Keys: []string{text}}}, Rows: [][]Cell{{{Text: text}}}}
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"Markdown": {table.Markdown(), `=a\|b\_1 &amp; 5% &lt;i&gt;\$x\^2\$&lt;/i&gt; \\input{é} \[σ²\]`},
		"LaTeX": {
			table.LaTeX(),
			`=a\textbar{}b\_1 \& 5\% \textless{}i\textgreater{}\$x\textasciicircum{}2\$\textless{}/i\textgreater{} \textbackslash{}input\{é\} {[}$\sigma$$^2${]}`,
		},
	} {
		if count := strings.Count(string(c.file), c.want); count != 4 {
			t.Errorf("%s has the escaped text %d times:\n%s", name, count, c.file)
		}
	}
	if rows := readCSV(t, table); rows[0][0] != "'"+text || rows[1][0] != "'"+text {
		t.Errorf("the CSV has %q", rows)
	}
}

func TestASweepHasEveryLaneAtEveryValue(t *testing.T) {
	done := carryOut(t, "fn=bump&samples=400&runs=4&a=lwpr&a.radius=0.03&b=lwpr&sweep=b.radius:0.01,0.3")
	table := Of(done.Experiment, done.Report)
	rows := readCSV(t, table)
	column := slices.Index(rows[0], "testMAE")
	lanes, points := done.Report.Summary, done.Report.Sweep
	for i, want := range []float64{lanes[0].TestMAE.Mean, points[0].TestMAE.Mean, lanes[0].TestMAE.Mean, points[1].TestMAE.Mean} {
		if got, _ := strconv.ParseFloat(rows[i+1][column], 64); got != want {
			t.Errorf("row %d is %q, and should have %g", i+1, rows[i+1], want)
		}
	}
	if text := string(table.Markdown()); !strings.Contains(text, "| b.radius | learner | fields | test MAE | test RMSE |") || !strings.Contains(text, "after 400 samples") {
		t.Errorf("the table is\n%s", text)
	}
	var bold []bool
	for _, row := range table.Rows {
		bold = append(bold, slices.ContainsFunc(row, func(c Cell) bool { return c.Bold }))
	}
	if !slices.Equal(bold, []bool{false, true, true, false}) || len(table.Notes) != 2 {
		t.Errorf("the table is\n%s", table.Markdown())
	}
}

func TestADivergedLaneHasNoNumbers(t *testing.T) {
	done := carryOut(t, "fn=sinusoid&samples=300&runs=2&a=fixed&a.update=lms&a.step=9&b=lwpr")
	table := Of(done.Experiment, done.Report)
	if got := table.Texts()[1][2:]; !slices.Equal(got, []string{"0 of 2", "-", "-", "-", "-", "-"}) || len(table.Notes) > 0 || !strings.Contains(string(table.LaTeX()), "0 of 2") {
		t.Errorf("the table is\n%s", table.Markdown())
	}
}
