package stream

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// packedReply has a number for each row and output. JSON writes bytes as base64.
type packedReply struct {
	Prediction []byte `json:"prediction"`
	Confidence []byte `json:"confidence"`
}

// predictPacked answers rows of little-endian doubles, which take far less time to read and write than their digits.
func (s *Stream) predictPacked(rows []byte) (reply packedReply, err error) {
	const size = 8
	x := make([]float64, len(s.Inputs))
	if !s.Shaped() || s.Classes() != nil || s.Agent() != nil {
		return reply, errors.New("packed needs a model that predicts numbers, and knows its inputs")
	} else if len(rows)%(size*len(x)) != 0 {
		return reply, fmt.Errorf("packed has %d bytes, and a row takes %d", len(rows), size*len(x))
	}
	for row := 1; len(rows) > 0; row++ {
		for i := range x {
			x[i], rows = math.Float64frombits(binary.LittleEndian.Uint64(rows)), rows[size:]
		}
		answer, err := s.Answer(Request{X: x})
		if err != nil {
			return reply, fmt.Errorf("row %d: %w", row, err)
		}
		for _, p := range answer.Predictions {
			reply.Prediction = binary.LittleEndian.AppendUint64(reply.Prediction, math.Float64bits(p.Value))
			reply.Confidence = binary.LittleEndian.AppendUint64(reply.Confidence, math.Float64bits(p.Confidence))
		}
	}
	return reply, nil
}
