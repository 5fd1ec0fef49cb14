package table

import (
	"fmt"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/sim/result"
)

// AboutData says what a plane gets on a table's test rows, and which inputs matter. d is nil for a function.
func AboutData(e *experiment.Experiment, d *result.Data) (said []string) {
	const most = 8
	if d == nil {
		return nil
	}
	if p := d.Plane; p != nil {
		text := fmt.Sprintf("On the same %s a plane gets MAE %s, RMSE %s", words.Count(d.Tested, "test row"), words.Tabular(p.TestMAE, 4), words.Tabular(p.TestRMSE, 4))
		if p.TestR2 != nil {
			text += ", R² " + words.Tabular(*p.TestR2, 4)
		}
		said = append(said, text+".")
	}
	var shares []string
	for _, column := range d.Importance[:min(len(d.Importance), most)] {
		if column.Share >= 0.005 {
			shares = append(shares, fmt.Sprintf("%s %.0f%%", column.Input, 100*column.Share))
		}
	}
	if shares == nil {
		return said
	}
	text := "What matters most: " + strings.Join(shares, ", ") + "."
	if best := e.Source.Survey.BestSlice(); len(e.Problem.Inputs) > 2 && !e.Link.Has("slice") && best != e.View.Slice {
		text += " Picture it with slice=" + best + "."
	}
	return append(said, text)
}
