package service

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/source"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/report/export"
	"fieldlab/sim/learner"
)

var errNoPredictor = errors.New("the model is no longer at hand; open Predict again")

func (s *Service) predictor(r *protocol.PredictorRequest, reply *protocol.PredictorReply) (err error) {
	if s.asked, err = run.Decode(r.Bytes); err != nil {
		return err
	}
	models := s.asked.Models
	reply.About = fmt.Sprintf("%s, as it stands after %s.", models.Kind().Label, words.Count(s.asked.Seen, "sample"))
	reply.Inputs = models.InputNames()
	middle, input := map[kinds.Range]float64{kinds.FromZero: 0.5}[models.Kind().Sees], 0
	for _, name := range s.asked.Columns() {
		column, category := models[0].Inputs[min(input, len(reply.Inputs)-1)], s.asked.Category(name)
		input += max(1, category.Width())
		// To about a hundredth of its range, however far that lies from 0.
		step := math.Pow(10, math.Floor(math.Log10(column.Scale))-1)
		example := words.Exact(words.Round(step*math.Round(column.Out(middle)/step), 15))
		reply.Columns = append(reply.Columns, protocol.AskedColumn{Name: name, Example: example, Levels: category.Levels})
	}
	return nil
}

func (s *Service) predictPoint(r *protocol.PredictPointRequest, reply *protocol.PredictPointReply) error {
	if s.asked == nil {
		return errNoPredictor
	}
	x, err := s.asked.Code(r.Cells)
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), learner.ErrSample.Error()+": "))
	}
	predictions, err := s.asked.Models.Predict(x)
	slopes, slopesErr := s.asked.Models.Gradient(x)
	if err := cmp.Or(err, slopesErr); err != nil {
		return err
	}
	for k, p := range predictions {
		output := protocol.Predicted{Name: s.asked.Models[k].Output.Name, Prediction: p.Value, Slopes: slopes[k]}
		if vector.Finite(p.Confidence) {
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
	reply.Notes, err = export.PredictFile(&out, s.asked, source.NewFile(r.Name, r.Bytes), r.Gradient)
	reply.Bytes = out.Bytes()
	return err
}
