package stream

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"sync"
)

// longestLine has room for many rows.
const longestLine = 16 << 20

var errOverlong = fmt.Errorf("the line is longer than the limit of %d MB", longestLine>>20)

// Serve answers each line of JSON with one line, until the input ends or the output fails. It holds the
// lock while it uses the model, and never while it waits. save, which may be nil, is called under the lock.
func (s *Stream) Serve(in io.Reader, out io.Writer, lock sync.Locker, save func() error) error {
	lines, replies := bufio.NewReaderSize(in, longestLine), json.NewEncoder(out)
	replies.SetEscapeHTML(false)
	acts := s.Agent() != nil
	for {
		text, end := lines.ReadSlice('\n')
		l, err := parse(text, acts)
		for errors.Is(end, bufio.ErrBufferFull) {
			_, end = lines.ReadSlice('\n')
			err = errOverlong
		}
		if end != nil && !errors.Is(end, io.EOF) {
			return fmt.Errorf("cannot read the input: %w", end)
		}
		if len(text) == 0 {
			return nil
		}
		var reply any
		if err == nil {
			lock.Lock()
			reply, err = s.obey(l, save)
			lock.Unlock()
		}
		if err != nil {
			reply = map[string]string{"error": err.Error()}
		}
		if err := replies.Encode(reply); err != nil || end != nil {
			return err
		}
	}
}

// Line answers one line by itself.
func (s *Stream) Line(text []byte) ([]byte, error) {
	l, err := parse(text, s.Agent() != nil)
	if err != nil {
		return nil, err
	}
	reply, err := s.obey(l, nil)
	if err != nil {
		return nil, err
	}
	return json.Marshal(reply)
}

func (s *Stream) obey(l line, save func() error) (any, error) {
	switch {
	case l.save && save == nil:
		return nil, errors.New("there is no file to save to: start the stream with --save FILE")
	case l.save:
		return map[string]bool{"saved": true}, save()
	case l.describe:
		return map[string]any{"learner": s.Kind.Name, "inputs": s.Inputs, "outputs": s.Outputs, "samples": s.Seen}, nil
	case l.packed != nil:
		return s.predictPacked(l.packed, l.confidence)
	case l.moves != nil:
		return s.obeyMoves(l.moves, l.listed)
	case !l.listed:
		reply, err := s.Answer(l.rows[0])
		return s.written(reply), err
	}
	// All the rows are checked first, so that a bad one changes nothing.
	inputs := make([][]float64, len(l.rows))
	for i, row := range l.rows {
		x, err := s.features(&l.rows[i])
		if i > 0 && len(x) != len(inputs[0]) || len(row.Y) != len(l.rows[0].Y) {
			err = cmp.Or(err, errors.New("it is not as long as the first"))
		}
		if inputs[i] = x; err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
	}
	var all replyLists
	for i, row := range l.rows {
		reply, err := s.AnswerAt(inputs[i], row.Y, row.Gradient)
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
		all.add(s.written(reply), row)
	}
	return all, nil
}

// replyLine is a Reply as JSON. A class is text, and has probabilities in place of a confidence.
type replyLine struct {
	Prediction    []any              `json:"prediction"`
	Confidence    []*float64         `json:"confidence,omitempty"`
	Probabilities map[string]float64 `json:"probabilities,omitempty"`
	Gradient      [][]float64        `json:"gradient,omitempty"`
	Doubted       bool               `json:"doubted,omitempty"`
}

func (s *Stream) written(reply Reply) replyLine {
	line := replyLine{Gradient: reply.Gradient, Doubted: reply.Doubted}
	if reply.Probabilities != nil {
		line.Prediction, line.Probabilities = []any{s.Classes()[int(reply.Predictions[0].Value)]}, map[string]float64{}
		for k, class := range s.Classes() {
			line.Probabilities[class] = reply.Probabilities[k]
		}
		return line
	}
	line.Confidence = make([]*float64, len(reply.Predictions))
	for k, p := range reply.Predictions {
		if line.Prediction = append(line.Prediction, p.Value); p.Confidence <= math.MaxFloat64 {
			line.Confidence[k] = &reply.Predictions[k].Confidence
		}
	}
	return line
}

// replyLists has the keys of a replyLine, each with an entry for every row.
type replyLists struct {
	Prediction    [][]any              `json:"prediction"`
	Confidence    [][]*float64         `json:"confidence,omitempty"`
	Probabilities []map[string]float64 `json:"probabilities,omitempty"`
	Gradient      [][][]float64        `json:"gradient,omitempty"`
	Doubted       []bool               `json:"doubted,omitempty"`
}

func (all *replyLists) add(one replyLine, r Request) {
	if all.Prediction = append(all.Prediction, one.Prediction); one.Probabilities != nil {
		all.Probabilities = append(all.Probabilities, one.Probabilities)
	} else {
		all.Confidence = append(all.Confidence, one.Confidence)
	}
	if r.Gradient {
		all.Gradient = append(all.Gradient, one.Gradient)
	}
	if r.Y != nil {
		all.Doubted = append(all.Doubted, one.Doubted)
	}
}
