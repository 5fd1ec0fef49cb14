package run

import (
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/source"
)

// Cautions say what to expect of training on in an experiment whose link came from Continue.
func (s *Saved) Cautions(e *experiment.Experiment) (said []string) {
	was, now := source.Fingerprint(s.Link), source.Fingerprint(e.Link)
	otherData := was != "" && now != "" && was != now
	if otherData {
		said = append(said, fmt.Sprintf("%s is not the data that the model learned from. If they share rows, the model may know some that are now held out.", e.Source.File))
	}
	if d := e.Problem.Data; d != nil {
		was, now := slices.Concat(s.Models.InputNames(), s.Models.OutputNames()), slices.Concat(d.Inputs, d.Outputs)
		if !slices.EqualFunc(was, now, strings.EqualFold) {
			said = append(said, fmt.Sprintf("The model's columns, %s, are taken to be %s.", strings.Join(was, ", "), strings.Join(now, ", ")))
		}
	}
	if e.Stop() == s.Seen {
		return said
	}
	farOut := s.farOut(e)
	if farOut != "" {
		said = append(said, farOut)
	}
	otherTarget := otherData || farOut != ""
	for _, key := range []string{"fn", "formula", "domain", "then", "file"} {
		otherTarget = otherTarget || s.Link.Get(key) != e.Link.Get(key) && (key != "file" || was == "")
	}
	if otherTarget && s.EndPhase > 0 && s.EndPhase <= s.Seen {
		said = append(said, fmt.Sprintf("%s began its end phase at sample %d and breeds no new %s, so it will learn new ground badly. "+
			"Learn afresh, or train on from a model that was saved before then.", s.Models.Kind().Label, s.EndPhase, s.Models.Kind().Noun))
	}
	return said
}

// farOut names an input that now reaches well beyond the range that the model was scaled to.
func (s *Saved) farOut(e *experiment.Experiment) string {
	const slack = 0.5
	for i, axis := range e.Problem.Inputs {
		now, was := column(axis, s.Models.Kind().Sees, e.Source.Scaled()), s.Models[0].Inputs[i]
		if now.Offset < was.Offset-slack*was.Scale || now.Out(1) > was.Out(1+slack) {
			return fmt.Sprintf("Input %s now runs from %s to %s, well beyond the range that the model was scaled to.",
				words.Quote(axis.Name), words.Rounded(axis.Low, 4), words.Rounded(axis.High, 4))
		}
	}
	return ""
}
