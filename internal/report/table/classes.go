package table

import (
	"fmt"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/measure"
	"fieldlab/sim/result"
)

// Confusions counts how the test points of each class were answered, over all of a lane's
// seeds. It has a row for each class and lane, and none if no class was tested.
func Confusions(e *experiment.Experiment, results []result.Result) Table {
	t := Table{Columns: detailColumns([]string{"lane", "true class"})}
	for _, class := range e.Problem.Classes {
		t.Columns = append(t.Columns, Column{Heading: "→ " + class, Keys: []string{class}, Numbers: true})
	}
	for _, lane := range e.Lanes {
		own := slices.DeleteFunc(slices.Clone(results), func(r result.Result) bool { return r.Lane != lane.ID || r.Classes == nil })
		for truth := 0; len(own) > 0 && truth < len(e.Problem.Classes); truth++ {
			row := []Cell{{Text: lane.ID}, {Text: e.Problem.Classes[truth]}}
			for answer := range e.Problem.Classes {
				sum := 0
				for _, r := range own {
					sum += r.Classes.Confusions[truth][answer]
				}
				row = append(row, count(sum))
			}
			t.Rows = append(t.Rows, row)
		}
	}
	return t
}

// aboutClasses tells what accuracy needs no learning at all.
func aboutClasses(results []result.Result) []string {
	tested := slices.DeleteFunc(slices.Clone(results), func(r result.Result) bool { return r.Classes == nil })
	if len(tested) == 0 {
		return nil
	}
	share := measure.Mean(tested, func(r result.Result) *float64 { return &r.Classes.Commonest })
	return []string{fmt.Sprintf("Always answering the commonest class has an accuracy of %s.", words.Tabular(*share, 4))}
}
