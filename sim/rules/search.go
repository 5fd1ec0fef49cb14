package rules

import (
	"math"
	"math/bits"
	"slices"

	"fieldlab/sim/internal/cells"
	"fieldlab/sim/learner"
)

// search finds the rules for one set of rows.
type search struct {
	Settings
	// rows holds the inputs and then the output of each sample, as the learner sees them.
	rows    []float64
	inputs  int
	columns []column
	output  learner.Units
	// breadth is how many cuts are followed up at each of the first depths. Below those it is 1.
	breadth []int
	// compared is the most rows of a box on which cuts are compared.
	compared int
	pace     cells.Pace

	// numbers lists the columns that a plane may use.
	numbers []int
	// leastVariance is what rounding alone may leave.
	leastVariance float64
	running       []float64
}

func (s *search) row(i int32) []float64 { return s.rows[int(i)*(s.inputs+1):][:s.inputs+1] }

// tree is a box that is left whole, or two trees.
type tree struct {
	cost  float64
	box   []Condition
	rows  []int32
	fit   fit
	sides [2]*tree
}

// rules gives the best rules that it finds.
func (s *search) rules() []Rule {
	for number, c := range s.columns {
		if c.Levels == 0 && s.Terms > 0 {
			s.numbers = append(s.numbers, number)
		}
	}
	rows, low, high := make([]int32, len(s.rows)/(s.inputs+1)), math.Inf(1), math.Inf(-1)
	for i := range rows {
		rows[i] = int32(i)
		low, high = min(low, s.row(rows[i])[s.inputs]), max(high, s.row(rows[i])[s.inputs])
		s.pace(10)
	}
	s.leastVariance = float64(1e-12*(high-low)*(high-low)) + float64(1e-28*high*high)
	best := s.solve(nil, rows, nil, s.RuleLimit, 0)
	return s.write(nil, best[len(best)-1])
}

// solve gives the cheapest trees that it finds for a box: of one leaf, of up to two, and so on, up
// to a limit or to where more leaves gain nothing. It prunes by dynamic programming, so a cut that
// gains little is kept if those below it gain much.
func (s *search) solve(box []Condition, rows []int32, parent fit, limit, depth int) []*tree {
	whole := &tree{box: box, rows: rows}
	if s.Classes > 0 {
		whole.fit = s.fitShares(rows)
	} else {
		parent, _ := parent.(*plane)
		whole.fit = s.fitPlane(rows, parent)
	}
	whole.cost = whole.fit.cost()
	best := []*tree{whole}
	if limit == 1 || len(rows) < 2*leastSide || depth >= bits.Len(uint(s.RuleLimit))+2 || whole.fit.exact() {
		return best
	}
	cuts, breadth := s.cuts(box, rows, whole.fit), 1
	if depth < len(s.breadth) {
		breadth = s.breadth[depth]
	}
	for _, c := range cuts[:min(breadth, len(cuts))] {
		var parts [2][]*tree
		for side, test := range c.sides {
			inside := slices.DeleteFunc(slices.Clone(rows), func(i int32) bool {
				s.pace(30)
				return !s.columns[test.Column].holds(&test, s.row(i))
			})
			parts[side] = s.solve(narrowed(box, test), inside, whole.fit, limit-1, depth+1)
		}
		for i, lower := range parts[0] {
			for j, upper := range parts[1][:min(len(parts[1]), limit-1-i)] {
				if i+j+1 == len(best) {
					best = append(best, best[i+j])
				}
				if cost := lower.cost + upper.cost; cost < best[i+j+1].cost {
					best[i+j+1] = &tree{cost: cost, sides: [2]*tree{lower, upper}}
				}
			}
			s.pace(20 * len(parts[1]))
		}
	}
	for k := 1; k < len(best); k++ {
		if best[k].cost > best[k-1].cost*(1-1e-9) {
			best[k] = best[k-1]
		}
	}
	return best[:1+slices.Index(best, best[len(best)-1])]
}

// write appends the rules of a tree.
func (s *search) write(rules []Rule, t *tree) []Rule {
	if t.fit == nil {
		return s.write(s.write(rules, t.sides[0]), t.sides[1])
	}
	r := Rule{If: t.box, Rows: len(t.rows), Means: make([]float64, s.inputs), Deviations: make([]float64, s.inputs)}
	for k, i := range t.rows {
		for input, v := range s.row(i)[:s.inputs] {
			step := v - r.Means[input]
			r.Means[input] += step / float64(k+1)
			r.Deviations[input] += float64(step * (v - r.Means[input]))
		}
		s.pace(6 * s.inputs)
	}
	for input, squares := range r.Deviations {
		r.Deviations[input] = math.Sqrt(squares / float64(len(t.rows)))
	}
	t.fit.write(&r, t.rows)
	return append(rules, r)
}
