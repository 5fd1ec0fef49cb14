package upgrade

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/problem/datafile"
)

// Model reads a model file of any version.
func Model(text []byte) (*model.Model, error) {
	m, err := model.Decode(text)
	if !errors.Is(err, model.ErrEarlier) {
		return m, err
	}
	var old earlier
	if err := model.Unmarshal(text, &old); err != nil {
		return nil, model.Damaged(err)
	}
	return old.upgraded().Open()
}

// earlier is a file of version 1 or 2.
type earlier struct {
	model.File
	// Version 1 has one of each, in place of the lists.
	Output model.Scaling   `json:"output"`
	State  json.RawMessage `json:"state"`
	// What is now a run's own stood beside the model's progress.
	Progress struct {
		model.Progress
		Walk    []float64         `json:"walk"`
		Pending float64           `json:"pending"`
		Curve   []json.RawMessage `json:"curve"`
	} `json:"progress"`
}

func (old *earlier) upgraded() *model.File {
	f, pairs := old.File, link.Parse(old.Link)
	if f.Version == 1 {
		f.Outputs, f.States = []model.Scaling{old.Output}, []json.RawMessage{old.State}
	}
	table := carriedBy(pairs)
	if pairs.Has("data") && !pairs.Has("output") && !pairs.Has("outputs") {
		pairs = pairs.With("output", link.JoinNames(names(f.Outputs)))
	}
	// Later files could be in Windows-1252 without saying so, as the first may have been. An extract of that has a byte-order mark.
	lostLetters := setup.HasData(pairs) && strings.ContainsRune(strings.Join(names(slices.Concat(f.Inputs, f.Outputs)), ""), utf8.RuneError)
	if pairs = Link(pairs); !pairs.Has("encoding") && (lostLetters || bytes.HasPrefix(table.content, []byte("\ufeff"))) {
		pairs = pairs.With("encoding", "windows-1252")
	}
	for _, features := range [][]model.Scaling{f.Inputs, f.Outputs} {
		for i := range features {
			features[i].Name = table.name(features[i].Name)
		}
	}
	if len(f.Widening) == 0 {
		f.Widening = slices.Repeat([]float64{1}, len(f.Outputs))
	}
	f.Columns.Inputs, f.Columns.Outputs = inputColumns(f.Inputs, pairs), model.Numbers(names(f.Outputs)...)
	f.Progress, f.Run, f.Planned = old.Progress.Progress, old.run(), !asksForEndPhase(pairs)
	if pairs.Has("file") || pairs.Has("data") {
		pairs = readAsBefore(pairs)
	}
	f.Link = pairs.String()
	return &f
}

func names(features []model.Scaling) (all []string) {
	for _, s := range features {
		all = append(all, s.Name)
	}
	return all
}

// inputColumns finds the types, which the file did not hold. The levels of categories were in its
// link. A table's dates were decimal years, and a column of dates still takes those.
func inputColumns(features []model.Scaling, pairs link.Pairs) model.Columns {
	columns := model.Numbers(names(features)...)
	if pairs.Has("categories") && pairs.Has("inputs") {
		columns = model.Numbers(link.Names(pairs.Get("inputs"))...)
	}
	for i, c := range columns {
		at := slices.Index(names(features), c.Name)
		if levels := datafile.CategoryOf(c.Name, link.Names(pairs.Get("categories"))).Levels; levels != nil {
			columns[i].Type, columns[i].Levels = model.Category, levels
		} else if at >= 0 && pairs.Has("file") && pairs.Get("file") != "stream" && spansDates(features[at]) {
			columns[i].Type, columns[i].Order = model.Date, pairs.Get("dates")
		}
	}
	return columns
}

// spansDates reports whether a column ran over decimal years, and not whole ones.
func spansDates(s model.Scaling) bool {
	return 1900 < s.Offset && s.Out(1) < 2100 && math.Mod(s.Out(1), 1) != 0
}

// readAsBefore keeps a table's rows as the model has learned them, and its test rows those that it has not.
func readAsBefore(pairs link.Pairs) link.Pairs {
	switch pairs.Get("test") {
	case "":
		pairs = pairs.With("test", "random")
	case "last":
		pairs = pairs.With("test", "end")
	}
	if order := pairs.Get("dates"); order == "" || order == datafile.FindOrder {
		pairs = pairs.With("dates", datafile.None)
	}
	return pairs.With("missing", link.JoinNames(append(link.Names(pairs.Get("missing")), datafile.None)))
}

func asksForEndPhase(pairs link.Pairs) bool {
	return slices.ContainsFunc(pairs, func(p link.Pair) bool {
		_, key, _ := strings.Cut(p.Key, ".")
		return key == "end" || key == "closest_count" || p.Value == "1" && slices.Contains([]string{"condense", "closest", "compact"}, key)
	})
}

// run is the state of the run that trained the model. The errors since the curve's last point were summed as a mean over the outputs.
func (old *earlier) run() json.RawMessage {
	p := &old.Progress
	var last struct{ Sample int }
	for i, point := range p.Curve {
		_ = json.Unmarshal(point, &last) // a damaged curve is refused where it is used
		p.Curve[i] = bytes.Replace(point, []byte(`"testMAE"`), []byte(`"test"`), 1)
	}
	text, _ := json.Marshal(map[string]any{ // all of it came from JSON
		"source": map[string]any{"walk": p.Walk}, "curve": p.Curve,
		"pending": slices.Repeat([]float64{p.Pending}, max(1, len(old.Outputs))), "pendingSamples": p.Seen - last.Sample,
	})
	return text
}
