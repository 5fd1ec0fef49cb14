package contract

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/page/protocol"
	"fieldlab/internal/page/service"
)

// badValues are wrong for most keys, each in a way of its own.
var badValues = []string{"", "4", "-1", "0", "1e99", "NaN", "4,4", "9,9,9,9", "1:0", "a.", ":", "é", "%"}

// pageCalls opens a link and watches its lanes as the page does. Whatever the link holds, no call may fail.
func pageCalls(t *testing.T, pairs link.Pairs, edit link.Pair) {
	defer func() {
		if problem := recover(); problem != nil {
			t.Fatalf("%s, with the edit %v: %v", pairs, edit, problem)
		}
	}()
	s := new(service.Service)
	call := func(name string, request map[string]any, reply any) {
		text, _ := json.Marshal(request)
		text, _, err := s.Call(name, text, nil)
		if err == nil && reply != nil {
			err = json.Unmarshal(text, reply)
		}
		if err != nil {
			panic(name + ": " + err.Error())
		}
	}
	var form, edited protocol.OpenReply
	if call("open", map[string]any{"link": pairs.String()}, &form); form.Wanted != "" {
		return
	}
	call("open", map[string]any{"link": form.Link, "changes": link.Pairs{edit}.String()}, &edited)
	call("beginLesson", map[string]any{"link": form.Link}, nil)
	call("share", map[string]any{"link": form.Link}, nil)
	for _, lane := range form.Lanes {
		var status protocol.AdvanceReply
		call("start", map[string]any{"link": lane.Identity, "lane": lane.ID, "seed": 1}, nil)
		call("advance", map[string]any{"goal": 3, "milliseconds": 1e6, "viewKeys": form.ViewKeys}, &status)
		if status.Failure == "" {
			call("snapshot", map[string]any{"viewKeys": form.ViewKeys}, nil)
			call("inspect", map[string]any{"u": 0.5, "v": 0.5, "viewKeys": form.ViewKeys}, nil)
		}
	}
}

func TestBadValuesThroughThePagesCalls(t *testing.T) {
	pageCalls(t, link.Parse("zoom=4"), link.Pair{Key: "zoom", Value: "4"})
	for i := *firstLink; i < *firstLink+*links/6; i++ {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(i), 0))
			e := randomLink(t, random)
			var keys []string
			for _, s := range slices.Concat(e.Settings, e.Lanes[0].Settings) {
				keys = append(keys, map[bool]string{true: "a."}[e.Settings.Find(s.Key) != s]+s.Key)
			}
			bad := func() link.Pair {
				return link.Pair{Key: keys[random.IntN(len(keys))], Value: badValues[random.IntN(len(badValues))]}
			}
			pairs := e.Link
			for range 6 {
				pair := bad()
				pairs = pairs.With(pair.Key, pair.Value)
			}
			pageCalls(t, pairs, bad())
		})
	}
}
