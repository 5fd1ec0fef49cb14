package forest_test

import (
	"math"
	"slices"
	"testing"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/forest"
)

// BenchmarkTable trains one output's forest with the defaults, on two passes of an invented table.
func BenchmarkTable(b *testing.B) {
	for _, table := range []struct {
		name                   string
		rows, numbers, outputs int
		levels                 []int
	}{
		{"categories", 9600, 6, 1, []int{5, 7, 8}},
		{"wide", 455, 29, 1, nil},
		{"one of 7 outputs", 3559, 21, 7, nil},
		{"one of 10 classes", 1437, 64, 10, nil},
	} {
		rows, f := points(table.numbers+len(table.levels), table.rows, 1), noisy(1)
		var ys []float64
		for i, x := range rows {
			ys, rows[i] = append(ys, f(x)+x[1]*x[len(x)-2]), slices.Clone(x[:table.numbers])
			for k, levels := range table.levels {
				coded := slices.Repeat([]float64{-1}, levels)
				coded[int(math.Abs(x[table.numbers+k])*float64(levels))] = 1
				rows[i] = append(rows[i], coded...)
			}
		}
		facts, s := setting.Facts{Inputs: len(rows[0]), Outputs: table.outputs, Rows: table.rows, Reach: 1}, forest.Defaults(1)
		for _, row := range s.Rows(facts) {
			if row.Derive != nil {
				row.Derive()
			}
		}
		b.Run(table.name, func(b *testing.B) {
			for b.Loop() {
				l, err := forest.New(facts.Inputs, s, 1)
				for i := 0; err == nil && i < 2*len(rows); i++ {
					_, err = l.Learn(rows[i%len(rows)], ys[i%len(rows)])
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
