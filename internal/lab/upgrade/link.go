// Package upgrade turns the links and model files of earlier releases into today's.
// Nothing else in Fieldlab knows of their forms.
package upgrade

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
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
	return carriedBy(pairs).upgrade(pairs)
}

// carried is a link's file. Earlier releases read some files that are now refused, and spelled some words otherwise.
type carried struct {
	keys    [3]string // data, encoding and header, as the link has them
	content []byte
	// settings end the refusals, and table is the file as it is then read, or nil.
	settings link.Pairs
	table    *datafile.Table
	// shifted are the names of a header that does not match the rows. They were given to the first columns.
	shifted []string
}

// last saves reading the file again for each move of a slider.
var last atomic.Pointer[carried]

func carriedBy(pairs link.Pairs) *carried {
	c := &carried{keys: [3]string{pairs.Get("data"), pairs.Get("encoding"), pairs.Get("header")}}
	if c.keys[0] == "" {
		return c
	}
	if known := last.Load(); known != nil && known.keys == c.keys {
		return known
	}
	c.content, _ = link.Unpack(c.keys[0]) // a damaged one is refused where it is used
	given := pairs.Keep(func(key string) bool { return key == "encoding" || key == "header" })
	for range 4 { // two encodings, a header, and success
		var err error
		c.table, err = datafile.Read(c.content, setup.Reading(slices.Concat(given, c.settings)))
		refusal, found := errors.AsType[*datafile.Error](err)
		if errors.Is(err, datafile.ErrEncoding) && refusal.Value == "" {
			refusal.Value = "iso-8859-1" // in which every byte is valid
		}
		if !found || refusal.Value == "" {
			break
		}
		c.settings, c.shifted = c.settings.With(refusal.Key, refusal.Value), refusal.Names
	}
	last.Store(c)
	return c
}

func (c *carried) upgrade(pairs link.Pairs) link.Pairs {
	if c.table == nil {
		return pairs
	}
	for _, pair := range c.settings {
		pairs = pairs.With(pair.Key, pair.Value)
	}
	for _, key := range []string{"inputs", "output", "categories"} {
		was := link.Names(pairs.Get(key))
		now := slices.Clone(was)
		for i, name := range was {
			now[i] = c.name(name)
		}
		if !slices.Equal(now, was) {
			pairs = pairs.With(key, link.JoinNames(now))
		}
	}
	return pairs
}

// name is today's for a column, or for COLUMN=LEVEL. A column that the comment "% x" named is x.
func (c *carried) name(old string) string {
	if c.table == nil {
		return old
	}
	if column, level, found := strings.Cut(old, "="); found && !c.table.Has([]string{old}) {
		return c.name(column) + "=" + c.word(level)
	}
	name := c.word(old)
	if at := slices.IndexFunc(c.shifted, func(other string) bool { return strings.EqualFold(other, name) }); at >= 0 {
		return "column " + strconv.Itoa(at+1)
	}
	if bare := strings.TrimLeft(name, "% "); !c.table.Has([]string{name}) && c.table.Has([]string{bare}) {
		return bare
	}
	return name
}

// word restores the letters of a word that had U+FFFD for each byte that is not UTF-8.
func (c *carried) word(old string) string {
	if !c.settings.Has("encoding") || !strings.ContainsRune(old, utf8.RuneError) {
		return old
	}
	before, _, found := strings.Cut(string([]rune(string(c.content))), old)
	letters := []rune(old)
	start := len(before) - (utf8.RuneLen(utf8.RuneError)-1)*strings.Count(before, string(utf8.RuneError))
	if !found || start < 0 || start+len(letters) > len(c.content) {
		return old
	}
	word, _ := charmap.Windows1252.NewDecoder().Bytes(c.content[start : start+len(letters)]) // it refuses nothing
	return string(word)
}
