package xcsf_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/xcsf"
)

var tables = flag.Bool("tables", false, "measure the table of the allowance in docs/results.md")

func TestTableAllowance(t *testing.T) {
	if !*tables {
		t.Skip("sixty long runs: run them with -tables")
	}
	page, err := os.ReadFile("../../docs/results.md")
	if err != nil {
		t.Fatal(err)
	}
	calibrated := *xcsf.Allowance
	defer func() { *xcsf.Allowance = calibrated }()
	for _, row := range []struct {
		name, link string
		paper      float64
	}{{"ridge", "fn=ridge", 434.5}, {"sine", "fn=sine", 462.4}, {"sinsine", "fn=sinsine&a.pop=3950", 543.1}} {
		line := fmt.Sprintf("| %s | %.1f |", row.name, row.paper)
		for _, *xcsf.Allowance = range []float64{calibrated, 0} {
			fields, mae := tenRuns(t, row.link)
			line += fmt.Sprintf(" %.1f (%+.1f%%) | %.4f |", fields, 100*(fields/row.paper-1), mae)
		}
		if !strings.Contains(string(page), line) {
			t.Errorf("docs/results.md lacks the row\n%s", line)
		}
	}
}

func tenRuns(t *testing.T, link string) (fields, mae float64) {
	e, err := sim.Parse("runs=10&a=xcsf&" + link)
	if err != nil {
		t.Fatal(err)
	}
	report, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range report.Results {
		fields, mae = fields+float64(r.Fields)/10, mae+*r.MAE/10
	}
	return fields, mae
}
