package service

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strings"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/report/export"
)

var errNoPredictor = errors.New("the model is no longer at hand; open Predict again")

func (s *Service) predictor(r *protocol.PredictorRequest, reply *protocol.PredictorReply) (err error) {
	if s.asked, err = saved.Decode(r.Bytes); err != nil {
		return err
	}
	m := s.asked
	reply.About = fmt.Sprintf("%s, as it stands after %s.", m.Kind.Label, words.Count(m.Seen, "sample"))
	reply.Inputs, reply.Classes = m.Inputs.Features(), m.Classes()
	middle, scalings := map[kinds.Range]float64{kinds.FromZero: 0.5}[m.Kind.Sees], m.Predictors[0].Inputs
	for _, c := range m.Inputs {
		// To about a hundredth of its range, however far that lies from 0.
		step := math.Pow(10, math.Floor(math.Log10(scalings[0].Scale))-1)
		example := c.Write(words.Round(step*math.Round(scalings[0].Out(middle)/step), 15))
		if day, _, timed := strings.Cut(example, "T"); timed && scalings[0].Scale > 0.01 {
			example = day
		}
		reply.Columns, scalings = append(reply.Columns, protocol.AskedColumn{Name: c.Name, Example: example, Levels: c.Levels}), scalings[c.Width():]
	}
	return nil
}

func (s *Service) predictPoint(r *protocol.PredictPointRequest, reply *protocol.PredictPointReply) error {
	if s.asked == nil {
		return errNoPredictor
	}
	x, err := s.asked.Inputs.Code(r.Cells)
	if err != nil {
		return err
	}
	answer, err := s.asked.Ask(x)
	slopes := [][]float64{nil}
	if err == nil && answer.Probabilities == nil {
		slopes, err = s.asked.Gradient(x)
	}
	if err != nil {
		return err
	}
	for k, p := range answer.Predictions {
		output := protocol.Predicted{Name: s.asked.Outputs[k].Name, Prediction: p.Value, Slopes: slopes[k], Probabilities: answer.Probabilities}
		if p.Covered && vector.Finite(p.Confidence) {
			output.Confidence = &p.Confidence
		}
		reply.Outputs = append(reply.Outputs, output)
	}
	return nil
}

func (s *Service) predictRows(r *protocol.PredictRowsRequest, reply *protocol.PredictRowsReply) (err error) {
	if s.asked == nil {
		return errNoPredictor
	}
	var out bytes.Buffer
	reply.Notes, err = export.PredictFile(&out, s.asked, setup.NewFile(r.Name, r.Bytes), r.Gradient)
	reply.Bytes = out.Bytes()
	return err
}
