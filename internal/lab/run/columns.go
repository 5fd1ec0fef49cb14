package run

import (
	"fmt"
	"math"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem/datafile"
	"fieldlab/sim/learner"
)

// Columns names the model's inputs as a file has them, where a category is one column.
func (s *Saved) Columns() []string {
	if s.Link.Has("categories") && s.Link.Has("inputs") {
		return link.Names(s.Link.Get("inputs"))
	}
	return s.Models.InputNames()
}

// Category gives one of the Columns' levels, which are none if it holds numbers.
func (s *Saved) Category(column string) datafile.Category {
	return datafile.CategoryOf(column, link.Names(s.Link.Get("categories")))
}

// Code turns a typed number or level for each of the Columns into the model's inputs.
func (s *Saved) Code(cells []string) (x []float64, err error) {
	columns := s.Columns()
	if len(cells) != len(columns) {
		return nil, fmt.Errorf("%w: the model takes %s, not %d", learner.ErrSample, words.Count(len(columns), "input"), len(cells))
	}
	for i, cell := range cells {
		if c := s.Category(columns[i]); c.Levels != nil {
			if x = c.Code(x, strings.TrimSpace(cell)); math.IsNaN(x[len(x)-1]) {
				return nil, fmt.Errorf("%w: the model has never seen %s as %s; it knows %s", learner.ErrSample, words.Quote(cell), columns[i], strings.Join(c.Levels, ", "))
			}
			continue
		}
		number, err := setting.Number(cell)
		if err != nil {
			return nil, fmt.Errorf("%w: %s: %w", learner.ErrSample, columns[i], err)
		}
		x = append(x, number)
	}
	return x, nil
}
