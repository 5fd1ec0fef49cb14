package rules_test

import (
	"encoding/csv"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

var folder = flag.String("data", "", "the `folder` of concrete.csv and airfoil_self_noise.csv, for the figures of docs/algorithms/rules.md")

// box is a leaf of the plain tree, with its best cut. Its rows are 1, the standardised inputs and the output.
type box struct {
	train, test [][]float64
	gain, bound float64
	input       int
}

// ridge fits a plane to some rows with a penalty of 1 on each slope, and gives its squared error on others.
func ridge(train, test [][]float64) (squares float64) {
	n := len(train[0]) - 1
	rows := mat.NewDense(len(train), n+1, slices.Concat(train...))
	var sums mat.Dense
	sums.Mul(rows.T(), rows)
	for i := 1; i < n; i++ {
		sums.Set(i, i, sums.At(i, i)+1)
	}
	var weights mat.VecDense
	_ = weights.SolveVec(sums.Slice(0, n, 0, n), sums.Slice(0, n, n, n+1).(*mat.Dense).ColView(0)) // The penalty makes it regular.
	for _, row := range test {
		miss := row[n] - mat.Dot(&weights, mat.NewVecDense(n, row[:n]))
		squares += miss * miss
	}
	return squares
}

func side(rows [][]float64, input int, bound float64, above bool) [][]float64 {
	return slices.DeleteFunc(slices.Clone(rows), func(row []float64) bool { return row[input] > bound != above })
}

// newBox tries 19 quantiles of each input, and leaves at least 20 rows on a side.
func newBox(train, test [][]float64) box {
	b, whole := box{train: train, test: test}, ridge(train, train)
	for input := 1; input < len(train[0])-1; input++ {
		values := column(train, input)
		slices.Sort(values)
		for q := 1; q < 20; q++ {
			bound := values[q*len(values)/20]
			if lower, upper := side(train, input, bound, false), side(train, input, bound, true); min(len(lower), len(upper)) >= 20 {
				if gain := whole - ridge(lower, lower) - ridge(upper, upper); gain > b.gain {
					b.gain, b.input, b.bound = gain, input, bound
				}
			}
		}
	}
	return b
}

func column(rows [][]float64, i int) (values []float64) {
	for _, row := range rows {
		values = append(values, row[i])
	}
	return values
}

// plainTree is the test RMSE of a greedy tree of eight boxes with ridge planes.
func plainTree(rows [][]float64, tested int) float64 {
	scaled := make([][]float64, len(rows))
	for k, row := range rows {
		scaled[k] = append([]float64{1}, row...)
	}
	for i := 1; i < len(rows[0]); i++ {
		mean, deviation := stat.MeanStdDev(column(scaled[tested:], i), nil)
		for _, row := range scaled {
			row[i] = (row[i] - mean) / deviation
		}
	}
	boxes, squares := []box{newBox(scaled[tested:], scaled[:tested])}, 0.0
	for len(boxes) < 8 {
		slices.SortFunc(boxes, func(a, b box) int { return int(math.Copysign(1, b.gain-a.gain)) })
		b := boxes[0]
		boxes = boxes[1:]
		for _, above := range []bool{false, true} {
			boxes = append(boxes, newBox(side(b.train, b.input, b.bound, above), side(b.test, b.input, b.bound, above)))
		}
	}
	for _, b := range boxes {
		squares += ridge(b.train, b.test)
	}
	return math.Sqrt(squares / float64(tested))
}

func TestTableAgainstAPlainTree(t *testing.T) {
	if *folder == "" {
		t.Skip("the data are not part of the project: give their folder with -data")
	}
	const splits = 20
	for _, name := range []string{"concrete", "airfoil_self_noise"} {
		var rows [][]float64
		for _, cells := range must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(filepath.Join(*folder, name+".csv")))))).ReadAll())[1:] {
			var row []float64
			for _, cell := range cells {
				row = append(row, must(strconv.ParseFloat(cell, 64)))
			}
			rows = append(rows, row)
		}
		var ours, plain, terms float64
		for seed := range uint64(splits) {
			rand.New(rand.NewPCG(seed, 0)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
			tested, inputs, squares := len(rows)/5, len(rows[0])-1, 0.0
			l := fitted(rows[tested:], nil)
			for _, row := range rows[:tested] {
				miss := must(l.Predict(row[:inputs])).Value - row[inputs]
				squares += miss * miss
			}
			for _, r := range l.Rules() {
				terms += float64(len(r.Slopes)) / float64(len(l.Rules())*splits)
			}
			ours, plain = ours+math.Sqrt(squares/float64(tested))/splits, plain+plainTree(rows, tested)/splits
		}
		if t.Logf("| %s | %.3g | %.3g | %.1f |", name, plain, ours, terms); ours > plain {
			t.Errorf("%s: the rules have a greater error than the plain tree", name)
		}
	}
}
