package tiles

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/words"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Summary counts the tiles that have been made. All have the same volume.
func (l *Learner) Summary() learner.Summary {
	cuts := len(l.tilings[0])
	volume := math.Ldexp(portable.Pow(2/float64(l.settings.Side), float64(cuts)), l.inputs-cuts)
	return learner.Summary{Fields: len(l.tiles), Volume: volume}
}

// Fields visits the tiles, the oldest first. A tile's ellipsoid touches its Borders.
func (l *Learner) Fields() iter.Seq[*learner.Field] { return l.fieldsBelow(math.MaxInt) }

// FirstTiling visits the tiles of one tiling, which is as many as a picture can show.
func (l *Learner) FirstTiling() iter.Seq[*learner.Field] { return l.fieldsBelow(l.keysPerTiling()) }

func (l *Learner) keysPerTiling() int {
	keys := 1
	for range l.tilings[0] {
		keys *= l.settings.Side + 1
	}
	return keys
}

func (l *Learner) fieldsBelow(key int) iter.Seq[*learner.Field] {
	return func(yield func(*learner.Field) bool) {
		var f learner.Field
		for place, t := range l.tiles {
			if t.Key < key && !yield(l.describe(&f, place)) {
				return
			}
		}
	}
}

// describe fills in a field, and reuses its slices.
func (l *Learner) describe(f *learner.Field, place int) *learner.Field {
	t, n, side := l.tiles[place], l.inputs, l.settings.Side
	if f.Centre == nil {
		*f = learner.Field{Centre: make([]float64, n), Metric: make([]float64, n*n), Weights: make([]float64, 1), Fitness: 1, Copies: 1}
	}
	f.ID, f.Borders, f.Weights[0], f.Error, f.Experience = place+1, f.Borders[:0], t.Weight, t.Error, t.Experience
	border := func(input int, way, at float64) {
		f.Borders = append(f.Borders, make([]float64, n+1)...)
		added := f.Borders[len(f.Borders)-n-1:]
		added[input], added[n] = way, way*at
	}
	for i := range n {
		f.Centre[i], f.Metric[i*n+i] = 0, 1
	}
	key, half := t.Key, 1/float64(side)
	for _, c := range slices.Backward(l.tilings[key/l.keysPerTiling()]) {
		position := key % (side + 1)
		key /= side + 1
		centre := float64((2*(float64(position)-c.offset)+1)*half) - 1
		f.Centre[c.input], f.Metric[c.input*n+c.input] = centre, 1/(half*half)
		if position > 0 {
			border(c.input, -1, centre-half)
		}
		if position < side {
			border(c.input, 1, centre+half)
		}
	}
	return f
}

// Explain lists the tiles that hold x, which have equal shares.
func (l *Learner) Explain(x []float64) ([]learner.Vote, error) {
	if err := check.Moderate(x, 0, l.inputs); err != nil {
		return nil, err
	}
	l.locate(x)
	votes := make([]learner.Vote, len(l.active))
	for i, place := range l.active {
		votes[i] = learner.Vote{Field: place + 1, Value: l.tiles[place].Weight, Share: 1 / float64(len(votes))}
	}
	return votes, nil
}

// PredictField is a tile's weight, wherever x is.
func (l *Learner) PredictField(id int, x []float64) (float64, bool) {
	if id < 1 || id > len(l.tiles) || check.Moderate(x, 0, l.inputs) != nil {
		return 0, false
	}
	return l.tiles[id-1].Weight, true
}

// Narrate learns as Learn does, and tells of three stages: locate, average and update.
func (l *Learner) Narrate(x []float64, y float64, units learner.Units) (float64, []learner.Stage, error) {
	if err := check.Moderate(x, y, l.inputs); err != nil {
		return 0, nil, err
	}
	l.locate(x)
	old := l.activeFields()
	prediction, err := l.Learn(x, y)
	all := l.activeFields()

	locate := fmt.Sprintf("The sample falls in one tile of each of %s. Earlier samples have been in %d of them.", words.Count(len(l.tilings), "tiling"), len(old))
	average := fmt.Sprintf("Their weights have a mean of %s. The sample is %s: an error of %s.", units.Value(prediction), units.Value(y), units.Difference(math.Abs(y-prediction)))
	if len(old) == 0 {
		average = fmt.Sprintf("With nothing to go by, the answer is %s. The sample is %s.", units.Value(prediction), units.Value(y))
	}
	update := fmt.Sprintf("With %s, the weights move towards the sample, and the answer here becomes %s. No other tile changes.",
		words.Count(len(all)-len(old), "new tile"), units.Value(l.locate(x)))
	return prediction, []learner.Stage{
		{Name: "locate", Caption: locate, Fields: old}, {Name: "average", Caption: average, Fields: old}, {Name: "update", Caption: update, Fields: all},
	}, err
}

func (l *Learner) activeFields() []learner.Field {
	fields := make([]learner.Field, len(l.active))
	for i, place := range l.active {
		l.describe(&fields[i], place)
	}
	return fields
}
