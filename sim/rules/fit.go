package rules

import (
	"math"
	"slices"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/vector"
)

const (
	// penalty is the price of a parameter, in the noise's variance. Akaike's criterion has 2, which
	// is too little for parameters that are the best of many.
	penalty = 5
	// leastGain is the share of a box's cost that a term must save to be worth reading.
	leastGain = 0.01
	// searchTerms is the most terms of the planes by which cuts are compared.
	searchTerms = 10
	// precision is how far rounding one number may move a rule's answers, as a share of its error.
	precision = 0.03
)

// A fit is the best answer for a box. It also scores the parts into which the box might be cut, by
// statistics that add up over rows.
type fit interface {
	// cost is the error on the box's rows, raised for the parameters. Those of boxes add up.
	cost() float64
	// exact reports whether it leaves no error that a cut could lower.
	exact() bool
	// statistics is their number, add adds those of a row, and costOf is the cost of a part.
	statistics() int
	add(statistics, row []float64)
	costOf(statistics []float64) float64
	// residual orders the levels of a category, by its mean over their rows.
	residual(row []float64) float64
	// write sets a rule's answer.
	write(r *Rule, rows []int32)
}

// plane is a least-squares fit with few terms.
type plane struct {
	*search
	// terms are columns, in the order of forward selection. The plane has the first few, and weights
	// has its intercept and their slopes, about the point origin.
	terms           []int
	origin, weights []float64
	// prior is a variance that counts as one more row, so that no fit of a few rows seems perfect.
	rows, squares, prior float64
	v                    []float64
	factor               vector.Triangle
}

// fitPlane fits some rows. Parent is the fit of the box that they were cut from, or nil.
func (s *search) fitPlane(rows []int32, parent *plane) *plane {
	p := &plane{search: s, terms: s.numbers, origin: s.row(rows[0]), rows: float64(len(rows)), v: make([]float64, len(s.numbers)+2)}
	all := make(vector.Triangle, p.statistics())
	for _, i := range rows {
		p.add(all, s.row(i))
		s.pace(40 + len(all))
	}
	if parent != nil {
		p.prior = parent.variance()
	} else {
		total := all.Row(len(p.terms) + 1)
		p.prior = 0.1 * max(0, total[len(total)-1]-total[0]*total[0]/p.rows) / p.rows / p.rows
	}
	p.prior = max(p.prior, s.leastVariance)

	order, squares := forwardSelection(all, len(p.terms), min(s.Terms+searchTerms/2, max(s.Terms, searchTerms)))
	s.pace(len(all) * 2 * len(order))
	used := 0
	for k := 1; k <= min(len(order), s.Terms); k++ {
		if p.penalised(squares[k], p.rows, k) < p.penalised(squares[used], p.rows, used)*(1-float64(leastGain*float64(k-used))) {
			used = k
		}
	}
	// The sums of the chosen terms alone give the weights.
	places, chosen := append([]int{0}, order[:used]...), make(vector.Triangle, vector.TriangleSize(used+1))
	for i, place := range places {
		p.weights = append(p.weights, all.At(len(p.terms)+1, place))
		for j, other := range places[:i+1] {
			chosen.Row(i)[j] = all.At(place, other)
		}
	}
	p.factor = make(vector.Triangle, vector.TriangleSize(len(order)+2))
	p.factor.Cholesky(chosen, used+1, 0, nil)
	p.factor.Solve(p.weights)
	p.factor.SolveTransposed(p.weights)
	p.squares, p.terms = squares[used], nil
	for k := 0; k < len(order) && s.Terms > 0; k++ {
		p.terms = append(p.terms, s.numbers[order[k]-1])
	}
	return p
}

// forwardSelection takes the sums of products of 1, so many terms and an output. It orders up to
// most of the terms, counted from 1, each time taking the one that lowers the squared error most.
// Squares has that error with none of them, with one, and so on.
func forwardSelection(sums vector.Triangle, terms, most int) (order []int, squares []float64) {
	const collinear = 1e-6 // A term is passed over if the others leave only this share of its variance.
	left, output := slices.Clone(sums), terms+1
	column, variances := make([]float64, terms+2), make([]float64, terms+1)
	for next := 0; next >= 0; {
		for i := range column {
			column[i] = left.At(i, next)
		}
		for i, v := range column {
			vector.AddScaled(left.Row(i), -v/column[next], column[:i+1])
		}
		if squares = append(squares, max(0, left.At(output, output))); next > 0 {
			order = append(order, next)
		}
		first, best := next == 0, 0.0
		next = -1
		for t := 1; t <= terms && len(order) < most; t++ {
			if first {
				variances[t] = max(left.At(t, t), collinear*sums.At(t, t))
			}
			gain := left.At(output, t) / left.At(t, t) * left.At(output, t)
			if left.At(t, t) > collinear*variances[t] && !slices.Contains(order, t) && gain > best*(1+1e-9) {
				next, best = t, gain
			}
		}
	}
	return order, squares
}

// penalised is the cost of a plane with so many slopes. Its constant and its cut are parameters too.
func (p *plane) penalised(squares, rows float64, slopes int) float64 {
	return (squares + p.prior) * portable.Exp(penalty*float64(slopes+2)/rows)
}

func (p *plane) cost() float64 { return p.penalised(p.squares, p.rows, len(p.weights)-1) }

func (p *plane) exact() bool { return p.squares <= p.rows*p.leastVariance }

func (p *plane) variance() float64 {
	return (p.squares + p.prior) / max(1, p.rows-float64(len(p.weights)))
}

func (p *plane) statistics() int { return vector.TriangleSize(len(p.terms) + 2) }

// centred gives 1, the terms and the output of a row, about the origin. It is valid until the next call.
func (p *plane) centred(row []float64) []float64 {
	v, origin, columns := p.v[:len(p.terms)+2], p.origin, p.columns
	for k, t := range p.terms {
		input := columns[t].first
		v[k+1] = row[input] - origin[input]
	}
	v[0], v[len(v)-1] = 1, row[p.inputs]-origin[p.inputs]
	return v
}

func (p *plane) add(statistics, row []float64) { vector.Triangle(statistics).AddOuter(p.centred(row)) }

// costOf takes the terms in the box's own order, and as many of them as is best.
func (p *plane) costOf(statistics []float64) float64 {
	sums, n := vector.Triangle(statistics), len(p.terms)+1
	p.pace(200 + len(sums)*(4+n/3))
	p.factor.Cholesky(sums, n+1, 0, nil)
	squares, least := sums.At(n, n), math.Inf(1)
	perParameter := portable.Exp(penalty / sums[0]) // as in penalised
	factor := perParameter
	for _, explained := range p.factor.Row(n)[:n] {
		squares, factor = squares-float64(explained*explained), factor*perParameter
		least = min(least, (max(0, squares)+p.prior)*factor)
	}
	return least
}

func (p *plane) residual(row []float64) float64 {
	v := p.centred(row)
	return v[len(v)-1] - vector.Dot(p.weights, v)
}

// write rounds the slopes, then fits and rounds the constant, and clips to the rows' outputs.
func (p *plane) write(r *Rule, rows []int32) {
	slack := float64(precision * p.output.Scale * math.Sqrt(p.squares/p.rows+p.leastVariance))
	for k, weight := range p.weights[1:] {
		c := p.columns[p.terms[k]]
		scale := c.Units[0].Scale
		if slope := near(weight*p.output.Scale/scale, slack/(scale*r.Deviations[c.first])); slope != 0 && math.Abs(slope) <= largest {
			r.Slopes = append(r.Slopes, Term{p.terms[k], slope})
		}
	}
	slices.SortFunc(r.Slopes, func(a, b Term) int { return a.Column - b.Column })
	constant, low, high := 0.0, math.Inf(1), math.Inf(-1)
	for k, i := range rows {
		y := toUser(p.output, p.row(i)[p.inputs])
		constant += (y - r.plane(p.columns, p.row(i)) - constant) / float64(k+1)
		low, high = min(low, y), max(high, y)
		p.pace(40)
	}
	r.Constant = near(constant, slack)
	r.Least, r.Most = roundest(low-float64(10*slack), low+slack), roundest(high-slack, high+float64(10*slack))
	r.Least = min(r.Least, r.Most)
	r.Error = p.output.Scale * math.Sqrt(p.variance()*(1+float64(len(p.weights))/p.rows))
}

// shares is the fit of a box to classes: the count of each.
type shares struct {
	*search
	counts    []float64
	commonest int
}

func (s *search) fitShares(rows []int32) *shares {
	f := &shares{search: s, counts: make([]float64, s.Classes)}
	for _, i := range rows {
		f.add(f.counts, s.row(i))
		s.pace(20)
	}
	f.commonest = slices.Index(f.counts, slices.Max(f.counts))
	return f
}

func (f *shares) class(row []float64) int { return classOf(f.output, row[f.inputs]) }

func (f *shares) cost() float64 { return f.costOf(f.counts) }

func (f *shares) exact() bool {
	return !slices.ContainsFunc(slices.Concat(f.counts[:f.commonest], f.counts[f.commonest+1:]), func(count float64) bool { return count > 0 })
}

func (f *shares) statistics() int { return f.Classes }

func (f *shares) add(counts, row []float64) { counts[f.class(row)]++ }

// costOf is the deviance, with the penalty of a share and a cut.
func (f *shares) costOf(counts []float64) float64 {
	f.pace(40 * len(counts))
	rows, sum := 0.0, 0.0
	for _, count := range counts {
		if count > 0 {
			rows, sum = rows+count, sum+float64(count*portable.Log(count))
		}
	}
	return 2*(float64(rows*portable.Log(rows))-sum) + 2*penalty
}

func (f *shares) residual(row []float64) float64 {
	if f.class(row) == f.commonest {
		return 1
	}
	return 0
}

// write gives Laplace's estimates, from one more row that is shared among the classes.
func (f *shares) write(r *Rule, rows []int32) {
	for _, count := range f.counts {
		r.Probabilities = append(r.Probabilities, (count+1/float64(f.Classes))/float64(len(rows)+1))
	}
	class := float64(f.commonest)
	r.Constant, r.Least, r.Most, r.Error = class, class, class, 1-r.Probabilities[f.commonest]
}
