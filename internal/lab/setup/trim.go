package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem/datafile"
)

// Trim makes a link of this setup name the columns that it uses, and carry only
// those, or nothing if they would not give the same samples.
func (s *Setup) Trim(pairs link.Pairs) link.Pairs {
	if s.Survey == nil {
		return pairs
	}
	pairs = pairs.With("inputs", s.Inputs).With("output", s.Output)
	if s.Packed == "" {
		return s.inOrder(pairs)
	}
	extract, trimmed := s.extract(pairs.With("fingerprint", cmp.Or(s.Fingerprint, s.Survey.file.Fingerprint)))
	switch {
	case extract == s.Survey.file:
		return s.inOrder(pairs)
	case extract == nil || extract.packed == "":
		return s.inOrder(trimmed.Without("data").With("file", s.Survey.file.Name))
	}
	return s.inOrder(trimmed.With("data", extract.packed))
}

// extract gives a file of only the columns in use, which may be the data file itself, and the link that reads it.
// If no such file gives the same samples, it gives nil and the link as it was.
func (s *Setup) extract(pairs link.Pairs) (*File, link.Pairs) {
	table, d := s.Survey.table, s.Survey.problem.Data
	if !table.HasMore(d.Selection) {
		return s.Survey.file, pairs
	}
	content, line := table.Extract(d.Selection)
	extract := NewFile(s.Survey.file.Name, content)
	usual := pairs.Keep(func(key string) bool { return key != "header" || s.Reading.Header != datafile.NoHeader })
	pinned := pairs.With("header", strconv.Itoa(line))
	// Levels that an ARFF file declares are not in the extract.
	levels := link.JoinNames(d.Levels())
	for _, trimmed := range []link.Pairs{usual, usual.With("categories", levels), pinned, pinned.With("categories", levels)} {
		if t, err := extract.Read(Reading(trimmed)); err == nil {
			if again, err := t.Select(d.Columns, d.Outputs); err == nil && slices.Equal(again.X, d.X) && slices.Equal(again.Y, d.Y) {
				return extract, trimmed
			}
		}
	}
	return nil, pairs
}

// Parcel is a link with the files that it needs and does not carry. Each is empty if there is none.
type Parcel struct {
	Link       link.Pairs
	Data, Test []byte
}

// Parcel cuts a link and its files down to the columns in use, to be handed on together.
func (s *Setup) Parcel(pairs link.Pairs) (Parcel, error) {
	p := Parcel{Link: s.Trim(pairs)}
	if s.Survey == nil {
		return p, nil
	}
	if !p.Link.Has("data") {
		extract, trimmed := s.extract(p.Link)
		if extract == nil {
			return p, fmt.Errorf("the columns in use cannot be taken out of %s unchanged; save it with only those, and open it again", s.Survey.file.Name)
		}
		p.Link, p.Data = trimmed.With("fingerprint", extract.Fingerprint), extract.content
	}
	if s.Survey.testTable != nil {
		p.Test, _ = s.Survey.testTable.Extract(s.Survey.problem.Data.Test)
		p.Link = NewFile(s.TestFile, p.Test).AttachAsTest(p.Link)
	}
	p.Link = s.inOrder(p.Link)
	return p, nil
}

// WithoutData makes a link know its table by a fingerprint, and not carry it.
func WithoutData(pairs link.Pairs) link.Pairs {
	if !pairs.Has("data") {
		return pairs
	}
	return pairs.Without("data").With("file", cmp.Or(pairs.Get("file"), "data")).With("fingerprint", Fingerprint(pairs))
}

// ForModel makes a link fit to be saved with a model. It needs no test file, carries no more than it uses,
// and knows the codes for a missing value, which a file of a few rows would not show.
func (s *Setup) ForModel(pairs link.Pairs) link.Pairs {
	if s.Survey != nil && s.Survey.problem.Data.Codes != nil {
		pairs = pairs.With("missing", link.JoinNames(slices.Concat(s.Reading.Missing, s.Survey.problem.Data.Codes)))
	}
	if pairs = s.Trim(pairs); s.TestFile != "" {
		pairs = s.inOrder(pairs.Without("testfile", "testfingerprint").With("holdout", "0"))
	}
	return pairs
}

// inOrder puts the setup's keys back in their usual places, after the version and before the rest.
func (s *Setup) inOrder(pairs link.Pairs) link.Pairs {
	rank := func(p link.Pair) int {
		if at := slices.Index(s.Rows, s.Rows.Find(p.Key)); at >= 0 || p.Key == "v" {
			return at
		}
		return len(s.Rows)
	}
	return slices.SortedStableFunc(slices.Values(pairs), func(a, b link.Pair) int { return rank(a) - rank(b) })
}
