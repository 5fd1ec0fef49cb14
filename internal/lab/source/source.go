// Package source sets up the problem that a link describes: a built-in
// function, a formula or a data file.
package source

import (
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/arm"
	"fieldlab/internal/problem/datafile"
	"fieldlab/internal/problem/target"
)

// Origin is where a problem comes from.
type Origin int

// The origins.
const (
	Named Origin = iota
	Formula
	Data
)

// Source is the part of a link that says what is to be learned.
type Source struct {
	Origin Origin
	// Rows are bound to the fields below.
	Rows setting.Rows

	Function        string
	Formula, Domain string
	Noise, Spread   float64
	Sampling        problem.Sampling
	Dims            int
	Then            string
	Arm             arm.Arm

	File, Packed, Fingerprint string
	TestFile, TestFingerprint string
	Holding                   problem.Holding
	Reading                   datafile.Options
	Inputs, Output, Outputs   string
	Holdout                   float64
	Order, Scale              string
	// Survey is nil until a table has been loaded.
	Survey *Survey

	// Validate is the seed whose test points are set aside, or negative.
	Validate int
}

// New makes the source for a link's pairs, with its defaults. Its rows are still to be read.
func New(pairs link.Pairs) *Source {
	s := &Source{Function: "ridge", Domain: "-1:1", Spread: 0.05, Sampling: problem.Uniform, Holdout: 0.2, Order: "shuffle", Scale: "auto"}
	s.Dims, s.Validate, s.Arm.Links = 2, -1, 3
	s.Reading.Encoding, s.Reading.Dates, s.Holding = datafile.Encodings[0].Name, datafile.FindOrder, problem.Random
	switch {
	case pairs.Has("data") || pairs.Has("file"):
		s.Origin = Data
	case pairs.Has("formula"):
		s.Origin = Formula
	}
	s.Rows = s.rows()
	return s
}

// Scaled reports whether learners get their samples scaled.
func (s *Source) Scaled() bool { return s.Scale == "auto" }

// Named is the built-in function, or the zero Function if the problem is another.
func (s *Source) Named() (f target.Function) {
	if s.Origin == Named {
		f, _ = target.Named(s.Function)
	}
	if s.Dims > 2 {
		f = f.Among(s.Dims)
	}
	return f
}

// hideable reports whether the target is a built-in function of just two inputs.
func (s *Source) hideable() bool {
	f, _ := target.Named(s.Function)
	return s.Origin == Named && f.Inputs == 2 && f.Twist == 0 && !f.Arm
}

// fault blames a key, with its value.
func (s *Source) fault(key string, cause error) *link.Fault {
	return &link.Fault{Key: key, Value: s.Rows.Find(key).Value(), Cause: cause}
}

// Loader sets problems up. It remembers the last, so that dragging a lane's
// slider does not read a data file or check a formula again.
type Loader struct {
	// File is the data file at hand, if any, and Test the test file.
	File, Test *File
	last       loaded
}

// loaded is a problem that has been set up, and what it was set up from.
type loaded struct {
	link    string
	files   [2]*File
	survey  *Survey
	problem *problem.Problem
	facts   setting.Facts
}

// Load gives a source's problem and the facts about it, or names the pair that
// stands in the way. given is the part of the link that the source has read.
func (l *Loader) Load(s *Source, given link.Pairs) (*problem.Problem, setting.Facts, *link.Fault) {
	if key := given.String(); l.last.problem == nil || key != l.last.link || l.last.files != [2]*File{l.File, l.Test} {
		build := s.function
		if s.Origin == Data {
			build = func() (*problem.Problem, *link.Fault) { return l.data(s) }
		}
		p, fault := build()
		if fault != nil {
			return nil, setting.Facts{}, fault
		}
		if s.Validate >= 0 {
			var err error
			if p, err = p.Validating(uint64(s.Validate), 0.2); err != nil {
				return nil, setting.Facts{}, s.fault("validate", err)
			}
		}
		l.last = loaded{key, [2]*File{l.File, l.Test}, s.Survey, p, s.measure(p)}
	}
	if d := l.last.problem.Data; d != nil {
		s.Inputs, s.Survey = link.JoinNames(d.Columns), l.last.survey
		if s.Outputs == "" {
			s.Output = d.Outputs[0]
		}
	}
	return l.last.problem, l.last.facts, nil
}
