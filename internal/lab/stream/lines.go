package stream

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"sync"

	"fieldlab/internal/kit/words"
)

// longestLine has room for the most inputs and outputs many times over.
const longestLine = 64 << 10

var errOverlong = fmt.Errorf("the line is longer than the limit of %d KB", longestLine>>10)

// Serve answers each line of JSON with one line, until the input ends or the
// output fails. It holds the lock while it uses the model, and never while it waits.
func (s *Stream) Serve(in io.Reader, out io.Writer, lock sync.Locker) error {
	lines, replies := bufio.NewReaderSize(in, longestLine), json.NewEncoder(out)
	replies.SetEscapeHTML(false)
	for {
		line, end := lines.ReadSlice('\n')
		request, err := parse(line)
		for errors.Is(end, bufio.ErrBufferFull) {
			_, end = lines.ReadSlice('\n')
			err = errOverlong
		}
		if end != nil && !errors.Is(end, io.EOF) {
			return fmt.Errorf("cannot read the input: %w", end)
		}
		if len(line) == 0 {
			return nil
		}
		var reply Reply
		if err == nil {
			lock.Lock()
			reply, err = s.Answer(request)
			lock.Unlock()
		}
		if err := replies.Encode(written(reply, err)); err != nil || end != nil {
			return err
		}
	}
}

// Line answers one line by itself.
func (s *Stream) Line(line []byte) ([]byte, error) {
	request, err := parse(line)
	if err != nil {
		return nil, err
	}
	reply, err := s.Answer(request)
	if err != nil {
		return nil, err
	}
	return json.Marshal(written(reply, nil))
}

// parse reads a line. It decodes into no struct, because that would take null for 0.
func parse(line []byte) (r Request, err error) {
	// Some Windows programs start their output with a byte-order mark.
	value, err := decode(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))))
	if err != nil {
		return r, err
	}
	object, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		switch key {
		case "x":
			r.Words = takeWords(object[key])
			r.X, err = numbers(key, object[key])
		case "y":
			r.Y, err = numbers(key, object[key])
		case "gradient":
			var isSwitch bool
			if r.Gradient, isSwitch = object[key].(bool); !isSwitch {
				return r, errors.New("gradient must be true or false")
			}
		default:
			err = fmt.Errorf("there is no key %s; there are x, y and gradient", words.Quote(key))
		}
		if err != nil {
			return r, err
		}
	}
	if r.X == nil {
		return r, errors.New(`the line must be an object with x, such as {"x": [1, 2]}`)
	}
	return r, nil
}

func decode(line []byte) (value any, err error) {
	err = json.Unmarshal(line, &value)
	switch tooLarge, found := errors.AsType[*json.UnmarshalTypeError](err); {
	case err == nil:
		return value, nil
	case len(line) == 0:
		return nil, errors.New("the line is empty")
	case found:
		return nil, fmt.Errorf("the %s is too large", words.Shorten(tooLarge.Value))
	case bytes.Contains(line, []byte("NaN")) || bytes.Contains(line, []byte("Infinity")): // as Python writes them
		return nil, errors.New("JSON has no NaN and no Infinity: every number must be finite")
	}
	return nil, fmt.Errorf("the line is not JSON: %w", err)
}

// takeWords puts 0 in place of each text in a list.
func takeWords(value any) (taken map[int]string) {
	list, _ := value.([]any)
	for i, item := range list {
		if word, isWord := item.(string); isWord {
			if taken == nil {
				taken = map[int]string{}
			}
			taken[i], list[i] = word, 0.0
		}
	}
	return taken
}

func numbers(key string, value any) ([]float64, error) {
	list, isList := value.([]any)
	if !isList {
		return nil, fmt.Errorf("%s must be a list of numbers, even of one, such as [0.5]", key)
	}
	all := make([]float64, len(list))
	for i, item := range list {
		var isNumber bool
		if all[i], isNumber = item.(float64); !isNumber {
			text, _ := json.Marshal(item) // it came from JSON
			return nil, fmt.Errorf("%s[%d] is %s, and must be a number", key, i, words.Shorten(string(text)))
		}
	}
	return all, nil
}

// replyLine is a Reply as JSON, or an error.
type replyLine struct {
	Prediction []float64   `json:"prediction,omitempty"`
	Confidence []*float64  `json:"confidence,omitempty"`
	Gradient   [][]float64 `json:"gradient,omitempty"`
	Error      string      `json:"error,omitempty"`
}

func written(reply Reply, err error) replyLine {
	if err != nil {
		return replyLine{Error: err.Error()}
	}
	line := replyLine{Gradient: reply.Gradient, Confidence: make([]*float64, len(reply.Predictions))}
	for k, p := range reply.Predictions {
		if line.Prediction = append(line.Prediction, p.Value); p.Confidence <= math.MaxFloat64 {
			line.Confidence[k] = &p.Confidence
		}
	}
	return line
}
