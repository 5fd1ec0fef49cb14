// Package tiles is tile coding (Albus's CMAC), the baseline of Sutton and Barto's
// textbook (2018, §9.5.4). Several grids, the tilings, lie over the inputs, each a
// little offset. A point falls in one tile of each, and the answer is the mean of
// those tiles' weights. A sample moves them all by a share of the error.
//
// It differs from the textbook in two ways. A tile is made when a sample first falls
// in it, and starts from the answer there, so there is no hashing and no first guess.
// Among more than four inputs, each tiling cuts only four of them.
//
// Inputs should run from −1 to 1. The outer tiles reach beyond that without end.
package tiles

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// Learner is a set of tilings. It implements learner.Learner, with each tile as a
// field, and learner.Differentiable.
type Learner struct {
	settings Settings
	inputs   int
	seed     uint64
	tilings  []tiling

	tiles []tile      // the oldest first; a tile's ID is its place, from 1
	place map[int]int // of each tile, by its key
	// squaredError is a running mean over the samples.
	squaredError float64
	samples      int

	active, missing []int // at the latest point: the tiles' places, and the keys of those not yet made
}

// tiling is one grid: the inputs that it cuts, and its offset along each as a share of a tile.
type tiling []cut

type cut struct {
	input  int
	offset float64
}

type tile struct {
	// Key has the tiling and then the tile's position along each cut, as digits.
	Key        int     `json:"key"`
	Weight     float64 `json:"weight"`
	Error      float64 `json:"error"`
	Experience int     `json:"experience"`
}

// New returns a learner that has seen nothing, for 1 to 256 inputs. Among more than
// four, the seed chooses those that each tiling cuts.
func New(inputs int, s Settings, seed uint64) (*Learner, error) {
	if err := cmp.Or(check.Inputs(inputs, maxInputs), check.Settings(s.Rows(setting.Facts{}))); err != nil {
		return nil, err
	}
	l := &Learner{settings: s, inputs: inputs, seed: seed}
	random := rand.New(rand.NewPCG(seed, 0x54494c4553)) // "TILES": a stream apart from any other with this seed
	var deck []int                                      // dealt out, so that all inputs are cut about equally often
	for t := range s.Tilings {
		var cut []int
		for len(cut) < min(inputs, mostCuts) {
			if len(deck) == 0 {
				deck = random.Perm(inputs)
			}
			if !slices.Contains(cut, deck[0]) {
				cut = append(cut, deck[0])
			}
			deck = deck[1:]
		}
		slices.Sort(cut)
		l.tilings = append(l.tilings, newTiling(cut, t, s.Tilings))
	}
	// Most of the possible tiles come to be made, and no sample should wait while room is found for them.
	room := min(len(l.tilings)*l.keysPerTiling(), s.TileLimit, Defaults().TileLimit)
	l.tiles, l.place = make([]tile, 0, room), make(map[int]int, room)
	return l, nil
}

// newTiling offsets the inputs by odd multiples of one step, as Miller and Glanz
// (1996) advise: equal offsets would favour the diagonal.
func newTiling(inputs []int, t, tilings int) (cuts tiling) {
	for i, input := range inputs {
		cuts = append(cuts, cut{input, float64(t*(2*i+1)%tilings) / float64(tilings)})
	}
	return cuts
}

// locate finds the tile of each tiling that holds x, and gives the mean weight of those that exist.
func (l *Learner) locate(x []float64) float64 {
	l.active, l.missing = l.active[:0], l.missing[:0]
	side, sum := l.settings.Side, 0.0
	for key, cuts := range l.tilings {
		for _, c := range cuts {
			position := float64((x[c.input]+1)*float64(side)/2) + c.offset
			key = key*(side+1) + int(min(max(position, 0), float64(side)))
		}
		if place, exists := l.place[key]; exists {
			l.active, sum = append(l.active, place), sum+l.tiles[place].Weight
		} else {
			l.missing = append(l.missing, key)
		}
	}
	return sum / float64(max(len(l.active), 1))
}

// Learn trains on one sample, and returns what Predict would have answered just
// before. Like every method, it refuses numbers larger than 1e50. It never diverges.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	if err := check.Moderate(x, y, l.inputs); err != nil {
		return 0, err
	}
	prediction := l.locate(x)
	l.samples++
	l.squaredError += float64((float64((y-prediction)*(y-prediction)) - l.squaredError) / min(float64(l.samples), 100))

	start := prediction
	if len(l.active) == 0 {
		start = y
	}
	for _, key := range l.missing[:min(len(l.missing), l.settings.TileLimit-len(l.tiles))] {
		l.place[key], l.active = len(l.tiles), append(l.active, len(l.tiles))
		l.tiles = append(l.tiles, tile{Key: key, Weight: start})
	}
	// w ← w + α(y − ŷ). A young tile takes larger steps, as a plain average would.
	for _, place := range l.active {
		t := &l.tiles[place]
		t.Experience++
		step := max(l.settings.StepSize, 1/float64(t.Experience+1))
		t.Weight += float64(step * (y - start))
		t.Error += float64(step * (math.Abs(y-start) - t.Error))
	}
	return prediction, nil
}

// Predict answers at x, which is covered if any of its tiles exists; if none does, the
// answer is 0. The confidence comes from those tiles' recent errors, with the recent
// error everywhere counted as one tile more.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	if err := check.Moderate(x, 0, l.inputs); err != nil {
		return learner.Prediction{}, err
	}
	p := learner.Prediction{Value: l.locate(x), Confidence: math.Inf(1), Covered: len(l.active) > 0}
	if p.Covered {
		squares := l.squaredError
		for _, place := range l.active {
			e := l.tiles[place].Error
			squares += float64(math.Pi / 2 * e * e) // the variance of normal noise with that mean absolute error
		}
		p.Confidence = math.Sqrt(squares / float64(len(l.active)+1))
	}
	return p, nil
}

// Gradient estimates the target's slope at x. The answer is flat between its steps, so
// this is its rise across the width of a tile, or across the half of that which is covered.
func (l *Learner) Gradient(x []float64) ([]float64, error) {
	if err := check.Moderate(x, 0, l.inputs); err != nil {
		return nil, err
	}
	slopes, moved, half := make([]float64, l.inputs), slices.Clone(x), 1/float64(l.settings.Side)
	here := l.locate(x)
	for i := range slopes {
		run := 0.0
		for _, way := range []float64{-1, 1} {
			moved[i] = x[i] + float64(way*half)
			if there := l.locate(moved); len(l.active) > 0 && math.Abs(moved[i]) <= 1 {
				slopes[i], run = slopes[i]+float64(way*(there-here)), run+half
			}
		}
		moved[i], slopes[i] = x[i], slopes[i]/max(run, half)
	}
	return slopes, nil
}
