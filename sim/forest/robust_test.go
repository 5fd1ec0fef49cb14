package forest_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fieldlab/sim"
)

func csv(rows [][]float64) *strings.Reader {
	lines := []string{strings.Join(strings.Split("abcdefghij"[:len(rows[0])], ""), ",")}
	for _, row := range rows {
		lines = append(lines, strings.ReplaceAll(strings.Trim(fmt.Sprint(row), "[]"), " ", ","))
	}
	return strings.NewReader(strings.Join(lines, "\n"))
}

// awkward are tables that trip a single tree. Each gives rows to learn, and fresh rows.
var awkward = map[string]func(r *rand.Rand) (train, test [][]float64){
	"heavy tails": func(r *rand.Rand) (train, test [][]float64) {
		for range 1600 {
			row := make([]float64, 6)
			for i := range row {
				row[i] = math.Exp(2 * r.NormFloat64())
			}
			train = append(train, append(row, math.Log(row[0])+3*math.Tanh(row[1]*row[2])+0.3*r.NormFloat64()))
		}
		return train[:800], train[800:]
	},
	"replicates": func(r *rand.Rand) (train, test [][]float64) {
		measure := func(x, y float64) []float64 {
			return []float64{x, y, 0.5 + 1.4*math.Sin(3*x)*math.Cos(2*y) + 0.05*r.NormFloat64()}
		}
		for range 30 {
			x, y := 2*r.Float64()-1, 2*r.Float64()-1
			for range 20 {
				train, test = append(train, measure(x, y)), append(test, measure(2*r.Float64()-1, 2*r.Float64()-1))
			}
		}
		return train, test
	},
	"sorted rows": func(r *rand.Rand) (train, test [][]float64) {
		for range 1600 {
			x, y := 10*r.Float64(), 10*r.Float64()
			train = append(train, []float64{x, y, x + 3*math.Sin(x)*math.Cos(y/2) + 0.05*r.NormFloat64()})
		}
		slices.SortFunc(train[:800], func(a, b []float64) int { return cmp.Compare(a[0], b[0]) })
		return train[:800], train[800:]
	},
}

func TestAwkwardTables(t *testing.T) {
	for name, rows := range awkward {
		count, orders := uint64(1), []string{"file"}
		if *tables {
			count, orders = 10, []string{"file", "shuffle"}
		} else if name == "replicates" { // Much depends on where so few places fall.
			count = 5
		}
		for _, order := range orders {
			var plane, ours, covered float64
			for seed := uint64(1); seed <= count; seed++ {
				train, test := rows(rand.New(rand.NewPCG(seed, 0)))
				link := fmt.Sprintf("samples=3000&holdout=0&seed=%d&order=%s&a=", seed, order)
				rmse, _ := judge(t, link+"linear", train, test)
				plane += rmse / float64(count)
				rmse, within := judge(t, link+"forest", train, test)
				ours, covered = ours+rmse/float64(count), covered+within/float64(count)
			}
			t.Logf("| %s, %s | %.3g | %.3g | %.0f%% |", name, order, plane, ours, 100*covered)
			if ours > plane || covered < 0.88 {
				t.Errorf("%s, order=%s: the forest's error is %g and the plane's %g, and it covers %g", name, order, ours, plane, covered)
			}
		}
	}
}

// judge gives the RMSE on fresh rows, and the share of them within twice the confidence.
func judge(t *testing.T, link string, train, test [][]float64) (rmse, covered float64) {
	t.Helper()
	e, err := sim.Parse(link, sim.WithData("t.csv", csv(train)))
	if err != nil {
		t.Fatal(err)
	}
	m, err := e.Train(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range test {
		p, err := m.Predict(row[:len(row)-1])
		if err != nil {
			t.Fatal(err)
		}
		miss := math.Abs(p.Value - row[len(row)-1])
		if rmse += miss * miss / float64(len(test)); miss <= 2*p.Confidence {
			covered += 1 / float64(len(test))
		}
	}
	return math.Sqrt(rmse), covered
}
