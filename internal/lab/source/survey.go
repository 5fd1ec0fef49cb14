package source

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
	"fieldlab/sim/linear"
	"fieldlab/sim/result"
)

// Survey is what can be said of a table without any lane. Each part is worked out when it is first wanted.
type Survey struct {
	problem *problem.Problem
	file    *File
	table   *datafile.Table

	shares   func() []float64
	Extremes func() []problem.Extreme
	// Replicates is problem.Data's.
	Replicates func() (places int, leaked float64)
	planes     sync.Map // by seed
}

func newSurvey(p *problem.Problem, file *File, table *datafile.Table) *Survey {
	return &Survey{
		problem: p, file: file, table: table,
		shares: sync.OnceValue(p.Importance), Extremes: sync.OnceValue(p.Data.Extremes), Replicates: sync.OnceValues(p.Data.Replicates),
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

// BestSlice is the slice through the two of several inputs that matter most. A category makes a poor axis, and comes last.
func (s *Survey) BestSlice() string {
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
	return fmt.Sprintf("%d,%d", best[0]+1, best[1]+1)
}

// Plane tests the least-squares plane as a lane with these seeds is tested. It is nil if nothing is held out.
func (s *Survey) Plane(seeds []uint64) *result.Plane {
	mean, count := &result.Plane{TestR2: new(0.0)}, float64(len(seeds)*len(s.problem.Outputs))
	for _, seed := range seeds {
		planes, known := s.planes.Load(seed)
		if !known {
			planes = s.fitPlanes(seed)
			s.planes.Store(seed, planes)
		}
		outputs, _ := planes.([]result.Plane)
		if outputs == nil {
			return nil
		}
		for _, p := range outputs {
			mean.TestMAE, mean.TestRMSE = mean.TestMAE+p.TestMAE/count, mean.TestRMSE+p.TestRMSE/count
			if p.TestR2 == nil || mean.TestR2 == nil {
				mean.TestR2 = nil
			} else {
				*mean.TestR2 += *p.TestR2 / count
			}
		}
	}
	return mean
}

// fitPlanes gives a plane's errors for each output, or nil if there are none to be had.
func (s *Survey) fitPlanes(seed uint64) (planes []result.Plane) {
	const mostRows = 20000
	p, scaled := s.problem, make([]float64, len(s.problem.Inputs))
	train, test := p.Stream(seed).Rows(mostRows), p.TestPoints(seed)
	scale := func(x []float64) []float64 {
		for i, axis := range p.Inputs {
			scaled[i] = axis.Share(x[i])
		}
		return scaled
	}
	for k := range p.Outputs {
		l, err := linear.New(len(scaled), linear.Defaults())
		for i := 0; err == nil && i < len(train.X); i++ {
			_, err = l.Learn(scale(train.X[i]), train.Y[k][i])
		}
		var mae, mse float64
		for i := 0; err == nil && i < len(test.X); i++ {
			answer, refusal := l.Predict(scale(test.X[i]))
			miss := answer.Value - test.Y[k][i]
			mae, mse, err = mae+math.Abs(miss)/float64(len(test.X)), mse+miss*miss/float64(len(test.X)), refusal
		}
		if err != nil || len(test.X) == 0 || math.IsInf(mse, 0) {
			return nil
		}
		planes = append(planes, result.Plane{TestMAE: mae, TestRMSE: math.Sqrt(mse), TestR2: test.Explained(k, mse)})
	}
	return planes
}
