package forest_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/result"
)

var (
	tables = flag.Bool("tables", false, "measure the tables of docs/algorithms/forest.md")
	seeds  = flag.String("seeds", "seed=1&runs=3", "the seeds of those tables, as a link gives them")
	folder = flag.String("data", "", "the `folder` of NAME_train.csv and NAME_test.csv, for the table of real data")
)

// lanes runs a link, and gives each lane's results.
func lanes(t *testing.T, link string, options ...sim.Option) (all [][]result.Result) {
	t.Helper()
	e, err := sim.Parse(link, options...)
	if err != nil {
		t.Fatal(err)
	}
	report, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range report.Results {
		if r.Diverged != "" {
			t.Fatal(r.Diverged)
		}
		if len(all) == 0 || all[len(all)-1][0].Lane != r.Lane {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], r)
	}
	return all
}

func mean(results []result.Result, measure func(result.Result) float64) (sum float64) {
	for _, r := range results {
		sum += measure(r) / float64(len(results))
	}
	return sum
}

func testMAE(r result.Result) float64  { return *r.TestMAE }
func testRMSE(r result.Result) float64 { return *r.TestRMSE }

func onlyForTables(t *testing.T) {
	t.Helper()
	if !*tables {
		t.Skip("takes minutes: run with -tables")
	}
}

// functions are those of docs/algorithms/split.md. The built-in ones have no formula.
var functions = [][2]string{
	{"ridge"}, {"sine"}, {"sinsine"}, {"plane"}, {"franke"}, {"ripple"}, {"saddle"}, {"cliff"}, {"pyramid"}, {"arm"}, {"disc"},
	{"bowl", "0.5x^2+0.3x*y+0.4y^2"},
	{"harmonic", "exp(1.5x)*cos(1.5y)/4"},
	{"eggbox", "sin(5x)*cos(4y)"},
	{"chirp", "sin(3(0.8x+0.35y+1.2)^2)"},
	{"valley", "ln(1+20(y-x^2)^2+(1-x)^2)/4"},
	{"cone", "sqrt((x-0.2)^2+(y+0.3)^2)"},
	{"spike", "1/(1+100((x+0.4)^2+(y-0.1)^2))"},
	{"fault", "0.3sin(2x+y)+0.8(y>0.6x+0.1)-0.4"},
}

func TestTableFunctions(t *testing.T) {
	onlyForTables(t)
	for _, samples := range []int{2000, 100_000} {
		for _, noise := range []float64{0, 0.1} {
			t.Run(fmt.Sprintf("%d samples, noise %g", samples, noise), func(t *testing.T) {
				var overRivals, overSplit []float64
				for _, f := range functions {
					target := "fn=" + f[0]
					if f[1] != "" {
						target = "formula=" + f[1]
					}
					var e []float64
					for _, lane := range lanes(t, fmt.Sprintf("%s&samples=%d&noise=%g&%s&a=xcsf&b=lwpr&c=split&d=forest", target, samples, noise, *seeds)) {
						e = append(e, max(mean(lane, testMAE), 1e-9)) // Less is rounding.
					}
					overRivals, overSplit = append(overRivals, e[3]/min(e[0], e[1])), append(overSplit, e[3]/e[2])
					t.Logf("| %s | %.3g | %.3g | %.3g | %.3g | %.2f |", f[0], e[0], e[1], e[2], e[3], e[3]/min(e[0], e[1]))
				}
				t.Logf("over the better of XCSF and LWPR: %.3g, at worst %.2f; over Split: %.3g, at worst %.2f",
					geometricMean(overRivals), slices.Max(overRivals), geometricMean(overSplit), slices.Max(overSplit))
				if slices.Max(overRivals) > 1.1 || geometricMean(overSplit) > 1 {
					t.Error("want at worst 1.1 for the first, and a mean of at most 1 for the second")
				}
			})
		}
	}
}

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, r := range ratios {
		sum += math.Log(r)
	}
	return math.Exp(sum / float64(len(ratios)))
}

// realTables have the test RMSE of the better of CatBoost and LightGBM, with their defaults.
var realTables = []struct {
	name  string
	rival float64
}{{"kin8nm", 0.0969}, {"yacht", 1.058}, {"wine", 0.5987}, {"abalone", 2.246}, {"mpg", 2.779}}

func TestTableRealData(t *testing.T) {
	if onlyForTables(t); *folder == "" {
		t.Skip("the data are not part of the project: give their folder with -data")
	}
	var ratios []float64
	for _, table := range realTables {
		file := func(part string) *strings.Reader {
			content, err := os.ReadFile(filepath.Join(*folder, table.name+"_"+part+".csv"))
			if err != nil {
				t.Fatal(err)
			}
			return strings.NewReader(string(content))
		}
		row, plane := "| "+table.name, 0.0
		for _, learner := range []string{"linear", "knn", "net", "xcsf", "lwpr", "split", "rules", "forest"} {
			t.Run(table.name+" "+learner, func(t *testing.T) {
				results := lanes(t, *seeds+"&a="+learner, sim.WithData("train.csv", file("train")), sim.WithTest("test.csv", file("test")))[0]
				row += fmt.Sprintf(" | %.3g", mean(results, testRMSE))
				if learner == "linear" {
					plane = mean(results, testRMSE)
				} else if learner != "knn" && mean(results, testRMSE) > 1.2*plane {
					t.Error("it is more than a fifth worse than the plane")
				}
				if learner == "forest" {
					ratios = append(ratios, mean(results, testRMSE)/table.rival)
					row += fmt.Sprintf(" | %.3f", ratios[len(ratios)-1])
				}
			})
		}
		t.Log(row + " |")
	}
	t.Logf("geometric mean: %.3f", geometricMean(ratios))
	if geometricMean(ratios) > 0.85 || slices.Max(ratios) > 1.05 {
		t.Error("want a mean of at most 0.85, and at worst 1.05")
	}
}
