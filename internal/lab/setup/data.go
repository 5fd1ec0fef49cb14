package setup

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

// data sets up a problem of a data file's columns.
func (l *Loader) data(s *Setup) (*problem.Problem, *link.Fault) {
	file, fault := l.fileFor(s.File, s.Packed, s.Fingerprint)
	if fault != nil {
		return nil, fault
	}
	// The reader's own refusals name their key.
	blame := func(err error, keys ...string) *link.Fault {
		if refusal, found := errors.AsType[*datafile.Error](err); found {
			keys = []string{refusal.Key}
		}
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
		return nil, blame(err, "header", "encoding")
	}
	outputs := link.Names(s.Output)
	if len(outputs) > 1 && table.Has([]string{s.Output}) { // one name with a comma in it
		outputs = []string{s.Output}
	}
	selection, err := table.Select(link.Names(s.Inputs), outputs)
	if err != nil {
		return nil, blame(err)
	}
	selection.Notes = slices.Concat(table.Notes, selection.Notes)
	p, err := problem.FromData(selection, s.Holdout, s.Order == "shuffle" && s.Holding != problem.Online)
	if err != nil {
		return nil, blame(err, "inputs", "output")
	}
	const largestUnscaled = 1e12
	for _, axis := range p.Inputs {
		if size := max(-axis.Low, axis.High); !s.Scaled() && size > largestUnscaled {
			return nil, blame(fmt.Errorf("column %s reaches %.2g, and unscaled inputs must stay within ±%g", words.Quote(axis.Name), size, largestUnscaled), "scale")
		}
	}
	s.Survey = newSurvey(p, file, table)
	if p.Data.Hold(s.Holding); s.TestFile != "" {
		if err := l.test(s, p.Data); err != nil {
			return nil, s.fault("testfile", err)
		}
	}
	if s.Robust() {
		p.SetOutliersAside()
		noteTails(p)
	}
	if s.TestSeed >= 0 {
		p.TestSeed = new(uint64(s.TestSeed))
	}
	return p, nil
}

// noteTails names the inputs whose far values are compressed.
func noteTails(p *problem.Problem) {
	const mostTold = 5
	var names []string
	for i, axis := range p.Inputs {
		if axis != p.Bulk()[i] {
			names = append(names, words.Quote(axis.Name))
		}
	}
	if len(names) > mostTold {
		names = append(names[:mostTold], fmt.Sprint("and ", len(names)-mostTold, " more"))
	}
	if names != nil && p.Data.Holding != problem.Online {
		p.Data.Notes = append(p.Data.Notes, "The far values of "+strings.Join(names, ", ")+" are compressed for the learners. With scale=range they are not.")
	}
}

// test gives a table the rows of the test file, read and coded as its own.
func (l *Loader) test(s *Setup, d *problem.Data) error {
	if !l.Test.Is(s.TestFile, s.TestFingerprint) {
		return ErrNoFile
	}
	reading := s.Reading
	reading.Categories, reading.DateColumns, reading.Missing = d.Levels(), d.Dates, slices.Concat(reading.Missing, d.Codes)
	table, err := l.Test.ReadLike(reading, slices.Concat(d.Columns, d.Outputs))
	if err != nil {
		return err
	}
	rows, err := table.Select(d.Columns, d.Outputs)
	if err != nil {
		return err
	}
	if len(rows.Categories) > len(d.Categories) {
		return fmt.Errorf("column %s holds words, and numbers in the data", words.Quote(newCategory(rows, d)))
	}
	for _, note := range slices.Concat(table.Notes, rows.Notes) {
		if !slices.Contains(d.Notes, note) {
			d.Notes = append(d.Notes, "In "+s.TestFile+": "+note)
		}
	}
	if slices.Equal(rows.X, d.X) {
		d.Notes = append(d.Notes, "The test file has the very rows that are learned, so its error is too low.")
	}
	s.Survey.testTable = table
	return d.TestOn(rows)
}

// newCategory is a column that is a category in the test file alone.
func newCategory(test *datafile.Selection, d *problem.Data) string {
	at := slices.IndexFunc(test.Categories, func(c datafile.Category) bool { return datafile.CategoryOf(c.Column, d.Levels()).Levels == nil })
	return test.Categories[at].Column
}
