package table

import (
	"fmt"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/sim/result"
)

// AboutData says what a plane gets on a table's test rows, and which inputs matter. d is nil for a function.
func AboutData(d *result.Data) (said []string) {
	const most = 8
	if d == nil {
		return nil
	}
	baseline := func(who string, p *result.Plane) {
		if p == nil {
			return
		}
		text := fmt.Sprintf("%s gets MAE %s, RMSE %s", who, words.Tabular(p.TestMAE, 4), words.Tabular(p.TestRMSE, 4))
		if p.TestR2 != nil {
			text += ", R² " + words.Tabular(*p.TestR2, 4)
		}
		said = append(said, text+".")
	}
	baseline("On the same "+words.Count(d.Tested, "test row")+" a plane", d.Plane)
	baseline("“The same as last time”", d.Previous)
	var shares []string
	for _, column := range d.Importance[:min(len(d.Importance), most)] {
		if column.Share >= 0.005 {
			shares = append(shares, fmt.Sprintf("%s %.0f%%", column.Input, 100*column.Share))
		}
	}
	if shares == nil {
		return said
	}
	return append(said, "What matters most: "+strings.Join(shares, ", ")+".")
}
