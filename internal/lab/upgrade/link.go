// Package upgrade turns the links and model files of earlier releases into today's.
// Nothing else in Fieldlab knows of their forms.
package upgrade

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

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

// carried is a link's file. Earlier releases read some files that are now refused, and named some columns otherwise.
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
	// A date and its time under one name were two columns, and the last column was named by its number.
	extra := "column " + strconv.Itoa(len(c.table.Columns)+1)
	if slices.Contains(link.Names(pairs.Get("inputs")+","+pairs.Get("output")), extra) && c.shifted == nil && !c.table.Has([]string{extra}) {
		pairs = c.withName(pairs, extra)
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

// withName adds a name to the end of a header of aligned columns.
func (c *carried) withName(pairs link.Pairs, name string) link.Pairs {
	for line := range bytes.Lines(c.content) {
		if fields := strings.Fields(string(line)); len(fields) == len(c.table.Columns) && c.table.Has(fields) {
			header := bytes.TrimRight(line, "\r\n")
			if packed, fits := link.Pack(bytes.Replace(c.content, header, fmt.Appendf(nil, "%s %q", header, name), 1)); fits {
				return pairs.With("data", packed)
			}
		}
	}
	return pairs
}

// name is today's for a column, or for COLUMN=LEVEL. A column that the comment "% x" named is x.
func (c *carried) name(name string) string {
	if c.table == nil {
		return name
	}
	if column, level, found := strings.Cut(name, "="); found && !c.table.Has([]string{name}) {
		return c.name(column) + "=" + level
	}
	if at := slices.IndexFunc(c.shifted, func(other string) bool { return strings.EqualFold(other, name) }); at >= 0 {
		return "column " + strconv.Itoa(at+1)
	}
	if bare := strings.TrimLeft(name, "% "); !c.table.Has([]string{name}) && c.table.Has([]string{bare}) {
		return bare
	}
	return name
}
