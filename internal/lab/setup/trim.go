package setup

import (
	"cmp"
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
	table, d := s.Survey.table, s.Survey.problem.Data
	pairs = pairs.With("inputs", s.Inputs).With("output", s.Output)
	if spare, _ := table.Spare(d.Selection); !spare || s.Packed == "" {
		return s.inOrder(pairs)
	}
	pairs = pairs.With("fingerprint", cmp.Or(s.Fingerprint, s.Survey.file.Fingerprint))
	content, line := table.Extract(d.Selection)
	extract := NewFile("", content)
	usual := pairs.Keep(func(key string) bool { return key != "header" || s.Reading.Header != datafile.NoHeader })
	for _, trimmed := range []link.Pairs{usual, pairs.With("header", strconv.Itoa(line))} {
		if t, err := extract.Read(Reading(trimmed)); err == nil && extract.packed != "" {
			if again, err := t.SelectSeveral(d.Columns, d.Outputs); err == nil && slices.Equal(again.X, d.X) && slices.Equal(again.Y, d.Y) {
				return s.inOrder(trimmed.With("data", extract.packed))
			}
		}
	}
	return s.inOrder(pairs.Without("data").With("file", s.Survey.file.Name))
}

// WithoutData makes a link know its table by a fingerprint, and not carry it.
func WithoutData(pairs link.Pairs) link.Pairs {
	if !pairs.Has("data") {
		return pairs
	}
	return pairs.Without("data").With("file", cmp.Or(pairs.Get("file"), "data")).With("fingerprint", Fingerprint(pairs))
}

// ForModel makes a link fit to be saved with a model. It needs no test file, and carries no more than it uses.
func (s *Setup) ForModel(pairs link.Pairs) link.Pairs {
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
