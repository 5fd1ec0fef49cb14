package forest

import (
	"math"
	"slices"

	"fieldlab/sim/internal/cells"
)

const (
	// Cross-validation holds out one fold after another, until so many rows have been judged.
	folds, judgedRows = 5, 600
	// Each fold gets a quarter of the forest's trees, or more while all the folds' trees together
	// are grown from fewer than validationRows for each tree of the forest.
	validationRows = 700
)

// fold is a forest that has not seen some rows.
type fold struct {
	trees  []*cells.BatchTree
	unseen []float64
}

// crossValidate sets the calibration anew once a table has been seen whole, and has all the trees
// grown again. The calibration of the first pass is a younger forest's, and in a sorted table that
// of an easier or a harder task.
func (l *Learner) crossValidate() {
	size, trees := l.Store.Size(), l.Trees
	if l.Store.Offered < l.Validated+l.Validated/4+1 {
		return
	}
	l.Validated, l.Settled, l.Due, l.Next, l.growing = l.Store.Offered, 0, l.Samples, nil, nil
	if l.Settings.NoValidation || size < 2*folds {
		return
	}
	held := l.holdOut()
	judge := func(visit func(e estimate, y float64)) {
		for _, f := range held {
			l.Trees = f.trees
			for row := range slices.Chunk(f.unseen, l.Inputs+1) {
				visit(l.vote(row[:l.Inputs]), row[l.Inputs])
			}
		}
	}
	l.Calibration = calibration{Mix: 0.5, Factor: 1, Usual: l.Calibration.Usual}
	count := 0.0
	judge(func(e estimate, y float64) {
		count++
		l.Calibration.add(e, y, count)
	})
	var needed []float64
	judge(func(e estimate, y float64) {
		needed = append(needed, math.Abs(y-e.value)/max(2*e.spread(), leastSpread))
	})
	slices.Sort(needed)
	rank := int(math.Ceil(covered * float64(len(needed)+1))) // as in conformal prediction
	l.Calibration.setFactor(needed[min(rank, len(needed))-1])
	l.Trees = trees
	clear(l.cache)
}

// holdOut grows a forest for each fold that is needed.
func (l *Learner) holdOut() []fold {
	size, trees := l.Store.Size(), l.Settings.trees()
	group, groups := l.groups()
	parts := max(folds, size/judgedRows)
	order, held := l.random.Perm(groups), make([]fold, min(folds, (judgedRows*parts+size-1)/size))
	for k := range held {
		f, rest := &held[k], make([]float64, 0, len(l.Store.Rows))
		for i := range size {
			if order[group[i]]%parts == k {
				f.unseen = append(f.unseen, l.Store.Row(i)...)
			} else {
				rest = append(rest, l.Store.Row(i)...)
			}
		}
		for range min(trees, max(3, trees/4, validationRows*trees/(size*len(held)))) {
			f.trees = append(f.trees, l.grower.Grow(cells.Order{Rows: rest, Cells: l.Settings.CellLimit / trees, Earlier: f.trees, Mix: 0.5, Random: l.random}))
		}
	}
	return held
}

// groups numbers the rows that are held out together. Where a table mostly
// repeats some places, those are whole places, or the forest would be judged
// only where it has been. Otherwise each row is a group.
func (l *Learner) groups() (group []int, groups int) {
	size, places := l.Store.Size(), map[uint64]int{}
	for i := range size {
		key := cells.Hash(l.Store.Row(i)[:l.Inputs])
		if _, known := places[key]; !known {
			places[key] = len(places)
		}
		group = append(group, places[key])
	}
	if len(places) >= 4*folds && len(places) < size/2 {
		return group, len(places)
	}
	for i := range group {
		group[i] = i
	}
	return group, size
}
