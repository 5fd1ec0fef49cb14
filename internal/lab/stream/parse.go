package stream

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/model"
)

// line is what a line of JSON asks for: to save the model, to describe it, or to answer some rows.
type line struct {
	save, describe bool
	rows           []Request
	// packed stands for rows that are only to be predicted, with their confidence or not.
	packed     []byte
	confidence bool
	// moves stand for the rows in a line to an agent.
	moves []Move
	// listed tells that x was a list of rows, and not one row.
	listed bool
}

// parse reads a line. It decodes into no struct, because that would take null for 0.
func parse(text []byte, acts bool) (l line, err error) {
	// Some Windows programs start their output with a byte-order mark.
	text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\uFEFF")))
	value, err := decode(text)
	if err != nil {
		return l, err
	}
	object, _ := value.(map[string]any)
	l.confidence = object["confidence"] == true
	if packed, isText := object["packed"].(string); isText && packed != "" && (len(object) == 1 || len(object) == 2 && l.confidence) {
		if l.packed, err = base64.StdEncoding.DecodeString(packed); err != nil || len(l.packed) == 0 {
			err = errors.New("packed must be base64")
		}
		return l, err
	}
	known := []string{"x", "y", "gradient", "describe", "save"}
	if acts {
		known = []string{"x", "action", "reward", "next", "end", "explore", "describe", "save"}
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if _, isSwitch := object[key].(bool); !isSwitch && slices.Contains([]string{"gradient", "explore", "describe", "save"}, key) {
			return l, errors.New(key + " must be true or false")
		} else if !acts && slices.Contains(stepKeys, key) {
			return l, fmt.Errorf("%s: %w", key, model.ErrPredicts)
		} else if !slices.Contains(known, key) {
			return l, fmt.Errorf("there is no key %s; there are %s and save", words.Quote(key), strings.Join(known[:len(known)-1], ", "))
		}
	}
	x, asks := object["x"]
	if l.save, l.describe = object["save"] == true, object["describe"] == true; (l.save || l.describe) && len(object) == 1 {
		return l, nil
	} else if l.save || l.describe || !asks {
		return l, errors.New(`the line must be an object with x, such as {"x": [1, 2]}, or else just {"save": true} or {"describe": true}`)
	}
	if acts {
		l.moves, l.listed, err = readMoves(object)
		return l, err
	}
	y, learns := object["y"]
	xs, ys := []any{x}, []any{y}
	if list, _ := x.([]any); len(list) > 0 {
		if _, l.listed = list[0].([]any); l.listed {
			xs = list
			if ys, _ = y.([]any); learns && len(ys) != len(xs) {
				return l, fmt.Errorf("x has %s, so y must be a list of as many", words.Count(len(xs), "row"))
			}
		}
	}
	l.rows = make([]Request, len(xs))
	for i := range l.rows {
		r := &l.rows[i]
		r.Gradient = object["gradient"] == true
		if r.X, r.Cells, err = values("x", xs[i]); err == nil && learns {
			r.Y, r.YCells, err = values("y", ys[i])
		}
		if err != nil && l.listed {
			return l, fmt.Errorf("row %d: %w", i+1, err)
		}
	}
	return l, err
}

// values reads a list of numbers. If some of them are text, it gives them all as cells too.
func values(key string, value any) (all []float64, cells []string, err error) {
	list, _ := value.([]any)
	for i, item := range list {
		if text, isText := item.(string); isText {
			cells = append(cells, make([]string, len(list)-len(cells))...)
			cells[i], list[i] = text, math.NaN()
		}
	}
	all, err = numbers(key, value)
	for i := 0; err == nil && i < len(cells); i++ {
		if !math.IsNaN(all[i]) {
			cells[i] = words.Exact(all[i])
		}
	}
	return all, cells, err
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

func numbers(key string, value any) ([]float64, error) {
	list, isList := value.([]any)
	if !isList {
		return nil, fmt.Errorf("%s must be a list of numbers, even of one, such as [0.5]", key)
	}
	all := make([]float64, len(list))
	for i, item := range list {
		var isNumber bool
		if all[i], isNumber = item.(float64); !isNumber {
			return nil, fmt.Errorf("%s[%d] is %s, and must be a number", key, i, shown(item))
		}
	}
	return all, nil
}

// shown spells a value that came from JSON, for a message.
func shown(value any) string {
	text, _ := json.Marshal(value)
	return words.Shorten(string(text))
}
