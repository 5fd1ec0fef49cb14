package source

import (
	"cmp"
	"slices"
	"strconv"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem/datafile"
)

// Trim makes a link of this source carry only the columns that it uses, or
// nothing if those would not give the same samples.
func (s *Source) Trim(pairs link.Pairs) link.Pairs {
	if s.Packed == "" || s.Survey == nil {
		return pairs
	}
	table, d := s.Survey.table, s.Survey.problem.Data
	if anything, _ := table.Spare(d.Selection); !anything {
		return pairs
	}
	pairs = s.WithColumns(pairs).With("fingerprint", cmp.Or(s.Fingerprint, s.Survey.file.Fingerprint))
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

// TrimWords is Trim for a file with words that are not used, such as people's
// names. A link of version 1 keeps its spelling if its file is all numbers.
func (s *Source) TrimWords(pairs link.Pairs) link.Pairs {
	if s.Packed != "" && s.Survey != nil {
		if _, prose := s.Survey.table.Spare(s.Survey.problem.Data.Selection); prose {
			return s.Trim(pairs)
		}
	}
	return pairs
}

// WithColumns writes into a link the names of the columns in use.
func (s *Source) WithColumns(pairs link.Pairs) link.Pairs {
	d := s.Survey.problem.Data
	pairs = pairs.With("inputs", link.JoinNames(d.Columns))
	if s.Outputs != "" {
		return s.inOrder(pairs.With("outputs", link.JoinNames(d.Outputs)))
	}
	return s.inOrder(pairs.With("output", d.Outputs[0]))
}

// ForModel makes a link fit to be saved with a model. It remembers the levels
// of the categories, needs no test file, and carries no more than it uses.
func (s *Source) ForModel(pairs link.Pairs) link.Pairs {
	if s.Survey == nil {
		return pairs
	}
	if pairs = s.Trim(pairs); s.TestFile != "" {
		pairs = pairs.Without("testfile", "testfingerprint").With("holdout", "0")
	}
	if levels := s.Survey.problem.Data.Levels(); levels != nil {
		pairs = s.WithColumns(pairs).With("categories", link.JoinNames(levels))
	}
	return s.inOrder(pairs)
}

// inOrder puts the source's keys back in their usual places, after the version and before the rest.
func (s *Source) inOrder(pairs link.Pairs) link.Pairs {
	rank := func(p link.Pair) int {
		if at := slices.Index(s.Rows, s.Rows.Find(p.Key)); at >= 0 || p.Key == "v" {
			return at
		}
		return len(s.Rows)
	}
	return slices.SortedStableFunc(slices.Values(pairs), func(a, b link.Pair) int { return rank(a) - rank(b) })
}
