package forest

import (
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/sim/internal/cells"
)

// next describes a tree that is being grown, a little with each sample. It is all that is needed
// to grow the same tree again.
type next struct {
	// The tree is begun at sample Begun, and joins the forest at sample Ready.
	Begun int `json:"begun"`
	Ready int `json:"ready"`
	// It is grown from the first Rows of the store, and then updated with the later ones.
	Rows  int     `json:"rows"`
	Cells int     `json:"cells"`
	Mix   float64 `json:"mix"`
}

// growing is how far the next tree has come. It is not saved.
type growing struct {
	job *cells.Job[*cells.BatchTree]
	// learned counts the rows of the store that the tree knows.
	learned int
}

// regrow begins a tree if one is due, works on it, and puts it in the place of the oldest when its
// time has come. It reports whether it has.
func (l *Learner) regrow() bool {
	if l.Next == nil {
		if l.Store.Trim(8, l.random); l.Samples < l.Due || !l.begin() {
			return false
		}
	}
	g := l.resume()
	if l.Samples < l.Next.Ready {
		if g.job.Advance(cells.Instalment(l.lastWork, l.Next.Ready-l.Next.Begun)) {
			l.catchUp(16)
		}
		return false
	}
	l.catchUp(math.MaxInt)

	tree, trees := g.job.Finish(), l.Settings.trees()
	tree.FirstID = l.LastID + 1
	if l.LastID += tree.Size(); len(l.Trees) < trees {
		l.Trees = append(l.Trees, nil)
	}
	l.Trees[l.Grown%trees] = tree
	l.Grown++
	if l.Settled++; l.Next.Rows < l.Store.Size() || tree.Size() == l.Next.Cells && tree.Size() < l.Settings.CellLimit/trees {
		l.Settled = 0
	}
	l.Next, l.growing, l.lastWork = nil, nil, g.job.Work
	clear(l.cache)
	return true
}

// begin sets the next tree, and reports whether one is needed.
func (l *Learner) begin() bool {
	trees := l.Settings.trees()
	interval := int(math.Ceil(l.lifetime() / float64(trees)))
	l.Due = l.Samples + interval
	if l.Store.Expire(l.Samples) {
		l.Settled = 0
	}
	// Like the other learners, a forest has at most two fields for each sample so far. The trees of
	// a whole table wait for that room, and others share it.
	n := &next{Begun: l.Samples, Ready: l.Samples, Rows: l.Store.Size(), Cells: l.Settings.CellLimit / trees, Mix: l.Calibration.Mix}
	switch {
	case l.Settled >= trees, l.tableSeen() && l.cells()+min(n.Cells, n.Rows/2) > 2*l.Samples:
		return false
	case l.provisional():
		n.Cells = min(n.Cells, max(1, l.Samples/trees), 32)
	case !l.tableSeen():
		n.Cells = min(n.Cells, max(1, 2*l.Samples/trees))
	}
	if l.Grown > 0 && !l.tableSeen() { // The last quarter of the interval is for trimming the store.
		n.Ready += min(3*interval/4, l.Settings.Keep/8)
	}
	l.Next = n
	return true
}

func (l *Learner) cells() (count int) {
	for _, tree := range l.Trees {
		count += tree.Size()
	}
	return count
}

// resume gives the work on the next tree, which it starts if this forest was copied or loaded.
func (l *Learner) resume() *growing {
	if l.growing == nil {
		grower := l.grower
		order := cells.Order{
			Rows: l.Store.Rows[:l.Next.Rows*(l.Inputs+1)], Cells: l.Next.Cells, Earlier: l.guides(), Mix: l.Next.Mix,
			Random: rand.New(rand.NewPCG(l.Seed, ^uint64(l.Next.Begun)*0x9e3779b97f4a7c15)),
		}
		l.growing = &growing{learned: l.Next.Rows, job: cells.NewJob(func(pace cells.Pace) *cells.BatchTree {
			order.Pace = pace
			return grower.Grow(order)
		})}
	}
	return l.growing
}

// guides are the trees whose slopes guide the next one: those of a whole table, if there are any.
func (l *Learner) guides() (trees []*cells.BatchTree) {
	if l.Next.Ready > l.Next.Begun || l.Settled == 0 {
		return slices.Clone(l.Trees)
	}
	for age := range min(l.Settled, len(l.Trees)) {
		trees = append(trees, l.Trees[(l.Grown-1-age)%l.Settings.trees()])
	}
	return trees
}

// catchUp updates the next tree with up to so many of the rows that came while it grew.
func (l *Learner) catchUp(most int) {
	g := l.growing
	for range min(most, l.Store.Size()-g.learned) {
		row := l.Store.Row(g.learned)
		l.grower.Update(g.job.Finish(), row[:l.Inputs], row[l.Inputs])
		g.learned++
	}
}

// tableSeen reports whether the samples are the rows of a table, and all have come.
func (l *Learner) tableSeen() bool {
	return l.Settings.DistinctSamples > 0 && l.Samples > l.Settings.DistinctSamples
}

// provisional reports whether a table's first pass is under way, whose trees the second replaces.
func (l *Learner) provisional() bool {
	return l.Samples <= l.Settings.DistinctSamples && !l.Settings.OnePass
}

// lifetime is the number of samples in which all the trees are replaced, at the present pace.
func (l *Learner) lifetime() float64 {
	life := math.Ln2 * float64(l.Samples) // while the samples double
	switch {
	case l.provisional():
		life *= 8
	case l.tableSeen() && (l.Settled > 0 || l.Validated == l.Store.Offered): // Nothing fresh has come.
		life = float64(l.Store.Size()) / 8
	}
	if l.Settings.Memory > 0 { // The store holds the other half.
		life = min(life, float64(l.Settings.Memory)/2)
	}
	return life
}
