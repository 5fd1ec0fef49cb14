package stream

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"fieldlab/internal/lab/model"
	"fieldlab/sim/learner"
)

// packedReply has a number for each row and output. JSON writes bytes as base64.
type packedReply struct {
	Prediction []byte `json:"prediction"`
	Confidence []byte `json:"confidence,omitempty"`
}

// predictPacked answers rows of little-endian doubles, which take far less time to read and write than their digits.
func (s *Stream) predictPacked(rows []byte, confidence bool) (reply packedReply, err error) {
	const size = 8
	x := make([]float64, len(s.Inputs))
	if !s.Shaped() || s.Classes() != nil || s.Agent() != nil {
		return reply, errors.New("packed needs a model that predicts numbers, and knows its inputs")
	} else if len(rows)%(size*len(x)) != 0 {
		return reply, fmt.Errorf("packed has %d bytes, and a row takes %d", len(rows), size*len(x))
	}
	reply.Prediction = make([]byte, 0, len(rows)/len(x)*len(s.Outputs))
	for row := 1; len(rows) > 0; row++ {
		for i := range x {
			x[i], rows = math.Float64frombits(binary.LittleEndian.Uint64(rows)), rows[size:]
		}
		coded, err := s.features(&Request{X: x})
		for k := 0; err == nil && k < len(s.Predictors); k++ {
			err = reply.add(s.Predictors[k], coded, confidence)
		}
		if err != nil {
			return reply, fmt.Errorf("row %d: %w", row, err)
		}
	}
	return reply, nil
}

func (r *packedReply) add(p *model.Predictor, x []float64, confidence bool) (err error) {
	var answer learner.Prediction
	if confidence {
		answer, err = p.Predict(x)
		r.Confidence = binary.LittleEndian.AppendUint64(r.Confidence, math.Float64bits(answer.Confidence))
	} else {
		answer.Value, err = p.PredictValue(x)
	}
	r.Prediction = binary.LittleEndian.AppendUint64(r.Prediction, math.Float64bits(answer.Value))
	return err
}
