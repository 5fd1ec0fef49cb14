package source

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
)

// File is a data file at hand.
type File struct {
	Name string
	// Table is the file as it was last read, with options.
	Table   *datafile.Table
	options datafile.Options
	content []byte
	// packed is the file as a link carries it, if it is small enough.
	packed string
}

// NewFile keeps a data file's content, to be read as a link says. The name is only for links and messages.
func NewFile(name string, content []byte) *File {
	f := &File{Name: name, content: content}
	if packed, fits := link.Pack(content); fits {
		f.packed = packed
	}
	return f
}

// ReadFile is NewFile, for a file that must be readable with no options.
func ReadFile(name string, content []byte) (*File, error) {
	f := NewFile(name, content)
	if _, err := f.Read(Reading(nil)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

// Read gives the file's table.
func (f *File) Read(o datafile.Options) (*datafile.Table, error) {
	if f.Table == nil || !reflect.DeepEqual(o, f.options) {
		t, err := datafile.Read(f.content, o)
		if err != nil {
			return nil, err
		}
		f.Table, f.options = t, o
	}
	return f.Table, nil
}

// Reading is how a link says that its file is to be read. Bad values are left out.
func Reading(pairs link.Pairs) datafile.Options {
	s := New(pairs.With("file", ""))
	for _, pair := range pairs {
		if row := s.Rows.Find(pair.Key); row != nil {
			_ = row.Give(pair.Value)
		}
	}
	return s.Reading
}

// Attach makes a link learn from the file.
func (f *File) Attach(pairs link.Pairs) link.Pairs {
	pairs = pairs.Without("data").With("file", f.Name)
	if f.packed != "" {
		pairs = pairs.With("data", f.packed)
	}
	return pairs
}

// ErrNoFile is the cause of a fault whose link names a file and does not carry it.
var ErrNoFile = errors.New("the file is not at hand")

// data sets up a problem of a data file's columns.
func (l *Loader) data(s *Source) (*problem.Problem, *link.Fault) {
	file, fault := l.FileFor(s.File, s.Packed)
	if fault != nil {
		return nil, fault
	}
	blame := func(err error, keys ...string) *link.Fault {
		for _, key := range keys {
			if s.Rows.Find(key).Given() {
				return s.fault(key, err)
			}
		}
		if s.File == "" {
			return s.fault("data", err)
		}
		return &link.Fault{Key: "file", Value: file.Name, Cause: err}
	}
	table, err := file.Read(s.Reading)
	if err != nil {
		return nil, blame(err, "encoding")
	}
	choose := func(inputs []string) (*datafile.Selection, error) {
		if s.Outputs != "" {
			return table.SelectSeveral(inputs, link.Names(s.Outputs))
		}
		return table.Select(inputs, s.Output)
	}
	selection, err := choose(link.Names(s.Inputs))
	if err != nil {
		if _, outputErr := choose(nil); outputErr != nil && outputErr.Error() == err.Error() {
			return nil, blame(err, "output", "outputs")
		}
		return nil, blame(err, "inputs", "output", "outputs")
	}
	selection.Notes = slices.Concat(table.Notes, selection.Notes)
	p, err := problem.FromData(selection, s.Holdout, s.Order == "shuffle")
	if err != nil {
		return nil, blame(err, "inputs", "output", "outputs")
	}
	const largestUnscaled = 1e12
	for _, axis := range p.Inputs {
		if size := max(-axis.Low, axis.High); !s.Scaled() && size > largestUnscaled {
			return nil, blame(fmt.Errorf("column %s reaches %.2g, and unscaled inputs must stay within ±%g", words.Quote(axis.Name), size, largestUnscaled), "scale")
		}
	}
	return p, nil
}

// FileFor finds the data that a link's file and data mean: what the link carries, or
// else the file at hand, if it has the name that the link asks for.
func (l *Loader) FileFor(name, packed string) (*File, *link.Fault) {
	if name == "" {
		name = "data"
	}
	switch {
	case l.File != nil && (packed == "" && datafile.Plain(l.File.Name) == datafile.Plain(name) || packed != "" && l.File.packed == packed):
		return l.File, nil
	case packed == "":
		return nil, &link.Fault{Key: "file", Value: name, Cause: ErrNoFile}
	}
	content, err := link.Unpack(packed)
	if err != nil {
		return nil, &link.Fault{Key: "data", Value: packed, Cause: err}
	}
	file, err := ReadFile(name, content)
	if err != nil {
		return nil, &link.Fault{Key: "data", Value: packed, Cause: err}
	}
	return file, nil
}
