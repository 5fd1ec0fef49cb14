// Package setup sets up the problem that a link describes: a built-in
// function, a formula or a data file.
package setup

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

// Setup is the part of a link that says what is to be learned.
type Setup struct {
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
	Inputs, Output            string
	Holdout                   float64
	Order, Scale              string
	// Survey is nil until a table has been loaded.
	Survey *Survey

	// TestSeed is the seed that chooses the test rows, and Validate one whose test points are set aside. Each is negative for none.
	TestSeed, Validate int
}

// New makes the setup for a link's pairs, with its defaults. Its rows are still to be read.
func New(pairs link.Pairs) *Setup {
	s := &Setup{Function: "ridge", Domain: "-1:1", Spread: 0.05, Sampling: problem.Uniform, Holdout: 0.2, Order: "shuffle", Scale: "auto"}
	s.Dims, s.TestSeed, s.Validate, s.Arm.Links = 2, -1, -1, 3
	s.Reading.Encoding, s.Reading.Dates, s.Holding = datafile.Encodings[0].Name, datafile.FindOrder, problem.Auto
	switch {
	case HasData(pairs):
		s.Origin = Data
	case pairs.Has("formula"):
		s.Origin = Formula
	}
	s.Rows = s.rows()
	return s
}

// Scaled reports whether learners get their samples scaled.
func (s *Setup) Scaled() bool { return s.Scale != "none" }

// Robust reports whether that scaling sets outliers aside, and answers are bounded.
func (s *Setup) Robust() bool { return s.Scale == "auto" }

// HasData reports whether a link learns from a data file.
func HasData(pairs link.Pairs) bool { return pairs.Has("data") || pairs.Has("file") }

// Named is the built-in function, or the zero Function if the problem is another.
func (s *Setup) Named() (f target.Function) {
	if s.Origin == Named {
		f, _ = target.Named(s.Function)
	}
	if s.Dims > 2 {
		f = f.Among(s.Dims)
	}
	return f
}

// hideable reports whether the target is a built-in function that takes dims.
func (s *Setup) hideable() bool {
	f, _ := target.Named(s.Function)
	return s.Origin == Named && (f.Inputs == 2 && f.Twist == 0 && !f.Arm || f.Name == target.MultiplexerName)
}

// fault blames a key, with its value.
func (s *Setup) fault(key string, cause error) *link.Fault {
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

// Load gives a setup's problem and the facts about it, or names the pair that
// stands in the way. given is the part of the link that the setup has read.
func (l *Loader) Load(s *Setup, given link.Pairs) (*problem.Problem, setting.Facts, *link.Fault) {
	if key := given.String(); l.last.problem == nil || key != l.last.link || l.last.files != [2]*File{l.File, l.Test} {
		build := s.function
		if s.Origin == Data {
			build = func() (*problem.Problem, *link.Fault) { return l.data(s) }
		}
		p, fault := build()
		if fault != nil {
			return nil, setting.Facts{}, fault
		}
		if s.Validate >= 0 && p.World == nil { // a world's source sees to that
			var err error
			if p, err = p.Validating(uint64(s.Validate), 0.2); err != nil {
				return nil, setting.Facts{}, s.fault("validate", err)
			}
		}
		l.last = loaded{key, [2]*File{l.File, l.Test}, s.Survey, p, s.facts(p)}
	}
	if d := l.last.problem.Data; d != nil {
		s.Inputs, s.Output, s.Survey = link.JoinNames(d.Columns), link.JoinNames(d.Outputs), l.last.survey
	}
	return l.last.problem, l.last.facts, nil
}
