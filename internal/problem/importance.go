package problem

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Importance shares out among a table's inputs how much of the outputs' variance
// they explain, with no learner involved. It grows some regression trees on up to
// 2000 rows. Half the rows choose each cut. The other half credit its input with the
// error that it saves them, and prune a branch that saves nothing, so an input that
// only fits noise gets little. Each output has an equal say, and the shares add up to 1 at most.
func (p *Problem) Importance() []float64 {
	const rows, trees = 2000, 8
	points, shares := p.Typical(rows), make([]float64, len(p.Inputs))
	random := rand.New(rand.NewPCG(0, testStream))
	for _, y := range points.Y {
		g, credits, total := &grove{x: points.X, y: y}, make([]float64, len(shares)), 0.0
		for range max(2, trees/len(points.Y)) {
			order := random.Perm(len(y))
			g.grow(order[:len(y)/2], order[len(y)/2:], 0)
		}
		for _, c := range g.cuts {
			credits[c.input] += c.saved
		}
		for _, credit := range credits {
			total += max(credit, 0)
		}
		for i, credit := range credits {
			shares[i] += max(credit, 0) / cmp.Or(total, 1) / float64(len(points.Y))
		}
	}
	return shares
}

type grove struct {
	x    [][]float64
	y    []float64
	cuts []cut
}

type cut struct {
	input int
	saved float64
}

// grow adds a branch's cuts, and gives the squared error that they save the judges.
func (g *grove) grow(choosers, judges []int, depth int) (saved float64) {
	const deepest = 6
	if depth == deepest || len(judges) == 0 {
		return 0
	}
	input, at := g.bestCut(choosers)
	if input < 0 {
		return 0
	}
	first, before := len(g.cuts), g.mean(choosers)
	g.cuts = append(g.cuts, cut{input: input})
	for side := range 2 {
		beyond := func(row int) bool { return (g.x[row][input] > at) == (side == 0) }
		ownChoosers, ownJudges := slices.DeleteFunc(slices.Clone(choosers), beyond), slices.DeleteFunc(slices.Clone(judges), beyond)
		after := g.mean(ownChoosers)
		for _, row := range ownJudges {
			g.cuts[first].saved += (after - before) * (2*g.y[row] - before - after)
		}
		saved += g.grow(ownChoosers, ownJudges, depth+1)
	}
	if saved += g.cuts[first].saved; saved <= 0 {
		g.cuts, saved = g.cuts[:first], 0
	}
	return saved
}

func (g *grove) mean(rows []int) (mean float64) {
	for _, row := range rows {
		mean += g.y[row] / float64(len(rows))
	}
	return mean
}

// bestCut finds the cut that leaves the least squared error. Its input is -1 if there is none.
func (g *grove) bestCut(rows []int) (input int, at float64) {
	fewest := max(3, len(g.y)/200) // on either side
	input, best, mean, n := -1, 0.0, g.mean(rows), len(rows)
	sorted := make([][2]float64, n)
	for i := range g.x[0] {
		for k, row := range rows {
			sorted[k] = [2]float64{g.x[row][i], g.y[row] - mean}
		}
		slices.SortFunc(sorted, func(a, b [2]float64) int { return cmp.Compare(a[0], b[0]) })
		sum := 0.0
		for k := 1; k <= n-fewest; k++ {
			sum += sorted[k-1][1]
			if saved := sum * sum / float64(k*(n-k)); k >= fewest && saved > best && sorted[k-1][0] < sorted[k][0] {
				input, best, at = i, saved, sorted[k-1][0]
			}
		}
	}
	return input, at
}
