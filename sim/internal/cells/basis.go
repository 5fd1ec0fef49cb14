package cells

// mostFullTerms is the longest polynomial that keeps its products of different
// inputs. A cell's time and memory grow with the square of its terms.
const mostFullTerms = 36

// basis lists the terms φ of a polynomial: 1, then the inputs, then the
// higher terms by degree, as in 1, x, y, x², xy, y².
type basis struct {
	inputs int
	// terms counts φ. It always includes the inputs, whose sums give a cell's
	// shape; fitted counts the leading terms that a model uses.
	terms, fitted int
	// separate is set when products of different inputs are left out.
	separate bool
	// Term t > 0 is term factor[t] times input last[t].
	factor, last []int
	// times[t][i] is the term equal to term t times input i, if there is one.
	times [][]int
}

func newBasis(inputs, degree int) *basis {
	full := 1
	for k := 1; k <= degree; k++ {
		full = full * (inputs + k) / k
	}
	b := &basis{inputs: inputs, separate: degree > 1 && full > mostFullTerms, factor: []int{0}, last: []int{0}}
	index := map[[2]int]int{} // a term's number, by its factor and last input
	from := 0
	for range max(degree, 1) {
		to := len(b.factor)
		for t := from; t < to; t++ {
			for i := b.last[t]; i < inputs && (t == 0 || i == b.last[t] || !b.separate); i++ {
				index[[2]int{t, i}] = len(b.factor)
				b.factor, b.last = append(b.factor, t), append(b.last, i)
			}
		}
		from = to
	}
	b.terms, b.fitted = len(b.factor), len(b.factor)
	if degree == 0 {
		b.fitted = 1
	}
	b.times = make([][]int, from) // terms of the top degree are never multiplied
	for t := range b.times {
		b.times[t] = make([]int, inputs)
		for i := range inputs {
			key := [2]int{t, i}
			if i < b.last[t] {
				key = [2]int{b.times[b.factor[t]][i], b.last[t]}
			}
			b.times[t][i] = index[key]
		}
	}
	return b
}

// expand completes φ from its inputs, which are in φ[1:inputs+1].
func (b *basis) expand(phi []float64) {
	phi[0] = 1
	for t := b.inputs + 1; t < b.terms; t++ {
		phi[t] = phi[b.factor[t]] * phi[1+b.last[t]]
	}
}

// differentiate gives a polynomial's slope along each input, where its terms
// are phi, by the product rule from the top term down. The result is part of
// scratch, which has a number to each term.
func (b *basis) differentiate(scratch, weights, phi []float64) []float64 {
	clear(scratch)
	copy(scratch, weights)
	for t := b.terms - 1; t > b.inputs; t-- {
		scratch[b.factor[t]] += float64(scratch[t] * phi[1+b.last[t]])
		scratch[1+b.last[t]] += float64(scratch[t] * phi[b.factor[t]])
	}
	return scratch[1 : 1+b.inputs]
}

// substitute finds the matrix T for which φ(z′) = T·φ(z), where z′ is an affine
// function of z. The caller has put that function in rows 1 to inputs of T, and
// zeros everywhere else.
func (b *basis) substitute(rows [][]float64) {
	rows[0][0] = 1
	for t := b.inputs + 1; t < b.terms; t++ {
		product, affine := rows[t], rows[1+b.last[t]]
		for u, c := range rows[b.factor[t]][:len(b.times)] {
			product[u] += float64(c * affine[0])
			for i, term := range b.times[u] {
				product[term] += float64(c * affine[1+i])
			}
		}
	}
}

func newMatrix(rows, columns int) [][]float64 {
	m, numbers := make([][]float64, rows), make([]float64, rows*columns)
	for i := range m {
		m[i] = numbers[i*columns : (i+1)*columns]
	}
	return m
}
