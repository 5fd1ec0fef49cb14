package source

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
)

// File is a data file that has been read.
type File struct {
	Name  string
	Table *datafile.Table
	// packed is the file as a link carries it, if it is small enough.
	packed string
}

// ReadFile reads a data file. The name is only for links and messages.
func ReadFile(name string, content []byte) (*File, error) {
	t, err := datafile.Read(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &File{Name: name, Table: t}
	if packed, fits := link.Pack(content); fits {
		f.packed = packed
	}
	return f, nil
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
	inputs, output := link.Names(s.Inputs), respace(file.Table, s.Output)
	for i, name := range inputs {
		inputs[i] = respace(file.Table, name)
	}
	selection, err := file.Table.Select(inputs, output)
	if err != nil {
		if _, outputErr := file.Table.Select(nil, output); outputErr != nil && outputErr.Error() == err.Error() {
			return nil, blame(err, "output")
		}
		return nil, blame(err, "inputs", "output")
	}
	selection.Notes = slices.Concat(file.Table.Notes, selection.Notes)
	p, err := problem.FromData(selection, s.Holdout, s.Order == "shuffle")
	if err != nil {
		return nil, blame(err, "inputs", "output")
	}
	const largestUnscaled = 1e12
	for _, axis := range p.Inputs {
		if size := max(-axis.Low, axis.High); !s.Scaled() && size > largestUnscaled {
			return nil, blame(fmt.Errorf("column %s reaches %.2g, and unscaled inputs must stay within ±%g", words.Quote(axis.Name), size, largestUnscaled), "scale")
		}
	}
	return p, nil
}

// respace finds a column whose name came with plus signs for its spaces, as
// URLSearchParams writes them. A column that really has the name comes first.
func respace(t *datafile.Table, name string) string {
	var alike []string
	for _, column := range t.Columns {
		if strings.EqualFold(column.Name, strings.TrimSpace(name)) {
			return name
		}
		if strings.EqualFold(plain(column.Name), plain(name)) {
			alike = append(alike, column.Name)
		}
	}
	if len(alike) != 1 || !strings.Contains(name, "+") {
		return name
	}
	return alike[0]
}

// plain makes no difference between a plus sign and a space.
func plain(name string) string { return strings.TrimSpace(strings.ReplaceAll(name, "+", " ")) }

// FileFor finds the data that a link's file and data mean: what the link carries, or
// else the file at hand, if it has the name that the link asks for.
func (l *Loader) FileFor(name, packed string) (*File, *link.Fault) {
	if name == "" {
		name = "data"
	}
	switch {
	case l.File != nil && (packed == "" && plain(l.File.Name) == plain(name) || packed != "" && l.File.packed == packed):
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
