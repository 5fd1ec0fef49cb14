package setup

import (
	"cmp"
	"slices"
	"sync"

	"fieldlab/internal/lab/measure"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
	"fieldlab/sim/learner"
	"fieldlab/sim/linear"
	"fieldlab/sim/result"
)

// Survey is what can be said of a table without any lane. Each part is worked out when it is first wanted.
type Survey struct {
	// Fingerprint is that of the file.
	Fingerprint string

	problem *problem.Problem
	file    *File
	// testTable is nil without a test file.
	table, testTable *datafile.Table

	shares   func() []float64
	Extremes func() []datafile.Extreme
	planes   sync.Map // by seed
}

func newSurvey(p *problem.Problem, file *File, table *datafile.Table) *Survey {
	return &Survey{
		Fingerprint: file.Fingerprint, problem: p, file: file, table: table,
		shares: sync.OnceValue(p.Importance), Extremes: sync.OnceValue(p.Data.Extremes),
	}
}

// Importance tells how much each of the input columns matters, the most first. One alone is not rated.
func (s *Survey) Importance() (columns []result.Importance) {
	d := s.problem.Data
	if len(d.Columns) < 2 {
		return nil
	}
	shares := s.shares()
	for _, name := range d.Columns {
		column := result.Importance{Input: name}
		for range d.Width(name) {
			column.Share, shares = column.Share+shares[0], shares[1:]
		}
		columns = append(columns, column)
	}
	slices.SortStableFunc(columns, func(a, b result.Importance) int { return cmp.Compare(b.Share, a.Share) })
	return columns
}

// BestSlice gives the two of several inputs that matter most, counted from 0. A category makes a poor axis, and comes last.
func (s *Survey) BestSlice() (across, up int) {
	d := s.problem.Data
	var numbers, categories []int
	for _, column := range s.Importance() {
		if at := slices.IndexFunc(d.Categories, func(c datafile.Category) bool { return c.Column == column.Input }); at < 0 {
			numbers = append(numbers, slices.Index(d.Inputs, column.Input))
		} else {
			categories = append(categories, max(slices.Index(d.Inputs, column.Input), slices.Index(d.Inputs, d.Categories[at].Entries()[0])))
		}
	}
	best := slices.Concat(numbers, categories, []int{0, 1})
	return best[0], best[1]
}

// Plane tests the least-squares plane as a lane with these seeds is tested. It is nil if there is no test, and for classes.
func (s *Survey) Plane(seeds []uint64) *result.Plane {
	if s.problem.Classes != nil {
		return nil
	}
	var all []measure.Errors
	for _, seed := range seeds {
		errors, known := s.planes.Load(seed)
		if !known {
			errors = s.testPlanes(seed)
			s.planes.Store(seed, errors)
		}
		all = append(all, errors.([]measure.Errors)...)
	}
	return measure.Baseline(all)
}

// testPlanes gives a plane's errors for each output.
func (s *Survey) testPlanes(seed uint64) []measure.Errors {
	p, mostRows := s.problem, 20000
	online := p.Data.Holding == problem.Online
	if online {
		mostRows = p.Data.Rows
	}
	train, test := p.Stream(seed).Rows(mostRows), p.TestPoints(seed)
	all, scaled := make([]measure.Errors, len(p.Outputs)), make([]float64, len(p.Inputs))
	scale := func(x []float64) []float64 {
		for i, axis := range p.Inputs {
			scaled[i] = axis.Share(x[i])
		}
		return scaled
	}
	for k := range all {
		l, err := linear.New(len(scaled), linear.Defaults())
		for i := 0; err == nil && i < len(train.X); i++ {
			var before float64
			if before, err = l.Learn(scale(train.X[i]), train.Y[k][i]); online {
				all[k].Add(learner.Prediction{Value: before}, train.Y[k][i])
			}
		}
		for i := 0; err == nil && i < len(test.X); i++ {
			var answer learner.Prediction
			answer, err = l.Predict(scale(test.X[i]))
			all[k].Add(answer, test.Y[k][i])
		}
		if err != nil {
			all[k] = measure.Errors{}
		}
	}
	return all
}

// Previous tests the forecast that each row's outputs are the same as those of the row before.
func (s *Survey) Previous() *result.Plane {
	d := s.problem.Data
	if d.Class != nil {
		return nil
	}
	all := make([]measure.Errors, len(d.Outputs))
	for i := len(all); i < len(d.Y); i++ {
		all[i%len(all)].Add(learner.Prediction{Value: d.Y[i-len(all)]}, d.Y[i])
	}
	return measure.Baseline(all)
}
