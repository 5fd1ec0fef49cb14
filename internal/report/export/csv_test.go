package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/run"
)

func finish(t *testing.T, text string) ([]run.Outcome, []*model.Predictor) {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	jobs := batch.Jobs(e)
	models := make([]*model.Predictor, len(jobs))
	outcomes, err := batch.Batch{Ended: func(i int, r *run.Run) { models[i] = r.Shown() }}.Do(t.Context(), jobs)
	if err != nil {
		t.Fatal(err)
	}
	return outcomes, models
}

type row map[string]string

func (r row) number(name string) float64 {
	v, err := strconv.ParseFloat(r[name], 64)
	if err != nil {
		return math.NaN()
	}
	return v
}

// read checks that the rows are of one width and hold nothing that a spreadsheet would run.
func read(t *testing.T, write func(io.Writer) error) (rows []row) {
	t.Helper()
	var b bytes.Buffer
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(&b).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records {
		r := row{}
		for i, cell := range record {
			if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("the cell %q is a formula", cell)
			}
			r[records[0][i]] = cell
		}
		rows = append(rows, r)
	}
	return rows[1:]
}

func TestResultsAndCurvesReadBackExactly(t *testing.T) {
	outcomes, _ := finish(t, "fn=sinusoid&samples=100&a=lwpr&b=fixed&c=fixed&c.update=lms&c.step=50&c.model=quadratic")
	results := read(t, func(w io.Writer) error { return Results(w, outcomes) })
	if got := results[1]; got["learner"] != "fixed" || got.number("mae") != *outcomes[1].Result.MAE || got.number("testRMSE") != *outcomes[1].Result.TestRMSE {
		t.Errorf("got %v", got)
	}
	if got := results[2]; got["mae"] != "" || !strings.Contains(got["diverged"], "step size") {
		t.Errorf("a divergence gives %v", got)
	}
	curves := read(t, func(w io.Writer) error { return Curves(w, outcomes) })
	if got := curves[99]; len(curves) != 200+len(outcomes[2].Curve) || got["sample"] != "100" || got.number("mae") != outcomes[0].Curve[99].MAE || got["c1_w0"] != "" {
		t.Errorf("of %d rows, LWPR's last is %v", len(curves), got)
	}
	if got, want := curves[199], outcomes[1].Curve[99]; got.number("c2_w1") != want.Weights[1][1] || got.number("c3_mse") != want.Estimates[2] || got["c1_w2"] != "" {
		t.Errorf("got %v for %+v", got, want)
	}
}

func TestPopulationIsInTheFilesUnits(t *testing.T) {
	text := "=1+1,<img src=x>,@sum\n"
	for i := range 121 {
		a, b := 100+10*(i%11), i/11
		text += fmt.Sprintf("%d,%d,%d\n", a, b, 7+3*a-20*b)
	}
	packed, _ := link.Pack([]byte(text))
	_, models := finish(t, "data="+packed+"&samples=3000&a=lwpr&a.update=rls&a.radius=0.3&a.update_d=0")
	rows := read(t, func(w io.Writer) error { return Population(w, models[0]) })
	if len(rows) < 2 || len(rows) != models[0].Learner.Summary().Fields {
		t.Fatalf("%d rows", len(rows))
	}
	for _, r := range rows {
		for name, want := range map[string]float64{
			"slope =1+1": 3, "slope <img src=x>": -20, "height": 7 + 3*r.number("centre =1+1") - 20*r.number("centre <img src=x>"),
			"metric =1+1 =1+1": 1.0 / (30 * 30), "metric <img src=x> <img src=x>": 1.0 / (3 * 3),
		} {
			if !(math.Abs(r.number(name)/want-1) < 0.001) {
				t.Errorf("field %s: %s is %s, not %g", r["field"], name, r[name], want)
			}
		}
	}
}
