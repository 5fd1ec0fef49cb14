package stream

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"strings"
	"testing"
)

func TestPackedRowsAreAnsweredAsPlainOnes(t *testing.T) {
	s := open("a=linear&domain=0:1,0:1&range=0:5")
	for _, row := range [][]float64{{0, 0, 1}, {1, 0, 2}, {0, 1, 4}, {1, 1, 4}} {
		must(s.Answer(Request{X: row[:2], Y: row[2:]}))
	}
	pack := func(values ...float64) []byte { return must(binary.Append(nil, binary.LittleEndian, values)) }
	ask := func(values ...float64) ([]byte, error) {
		return s.Line(must(json.Marshal(map[string][]byte{"packed": pack(values...)})))
	}
	a, b := must(s.Answer(Request{X: []float64{0.2, 0.7}})).Predictions[0], must(s.Answer(Request{X: []float64{0.9, 0.1}})).Predictions[0]
	if got, want := must(ask(0.2, 0.7, 0.9, 0.1)), must(json.Marshal(packedReply{pack(a.Value, b.Value), nil})); !bytes.Equal(got, want) {
		t.Errorf("got %s, not %s", got, want)
	}
	sure := must(json.Marshal(map[string]any{"packed": pack(0.2, 0.7), "confidence": true}))
	if got, want := must(s.Line(sure)), must(json.Marshal(packedReply{pack(a.Value), pack(a.Confidence)})); !bytes.Equal(got, want) {
		t.Errorf("got %s, not %s", got, want)
	}
	for cause, values := range map[string][]float64{"a row takes 16": {1, 2, 3}, "row 2": {0, 0, math.NaN(), 0}} {
		if _, err := ask(values...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v gives %v", values, err)
		}
	}
}
