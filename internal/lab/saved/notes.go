package saved

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/model"
)

// Notes say what training on in an experiment that Continue gave will do.
func Notes(m *model.Model, e *experiment.Experiment) (said []string) {
	if otherTable(m, e) && e.Stop() > m.Seen {
		said = append(said, fmt.Sprintf("The model learns %s for %d samples, on top of its %d. To test it only, give samples=%[3]d.", e.Setup.File, e.Stop()-m.Seen, m.Seen))
	}
	if d := e.Problem.Data; d != nil {
		was, now := slices.Concat(m.Inputs, m.Outputs).Names(), slices.Concat(d.Columns, d.Outputs)
		if !slices.EqualFunc(was, now, strings.EqualFold) {
			said = append(said, fmt.Sprintf("The model's columns, %s, are taken to be %s.", strings.Join(was, ", "), strings.Join(now, ", ")))
		}
	}
	return said
}
