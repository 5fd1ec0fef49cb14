// Package upgrade turns the links and model files of earlier releases into today's.
// Nothing else in Fieldlab knows of their forms.
package upgrade

import (
	"errors"
	"slices"
	"unicode/utf8"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem/datafile"
)

// Link gives a link's pairs as they are written today.
func Link(pairs link.Pairs) link.Pairs {
	pairs = slices.Clone(pairs)
	for i, pair := range pairs {
		if pair.Key == "outputs" {
			pairs[i].Key = "output"
		}
	}
	// Links could carry a file that was not UTF-8 without saying so. It was read as Windows-1252.
	if packed := pairs.Get("data"); packed != "" && !pairs.Has("encoding") {
		content, _ := link.Unpack(packed) // a damaged one is refused where it is used
		if utf8.Valid(content) {
			return pairs
		}
		if _, err := datafile.Read(content, datafile.Options{}); errors.Is(err, datafile.ErrEncoding) {
			pairs = pairs.With("encoding", "windows-1252")
		}
	}
	return pairs
}
