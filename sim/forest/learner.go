package forest

import (
	"math/rand/v2"

	"fieldlab/sim/internal/cells"
	"fieldlab/sim/learner"
)

// Learner is a forest. It implements learner.Learner, learner.Differentiable and learner.Freezer.
type Learner struct {
	state
	grower *cells.Grower
	source *rand.PCG
	random *rand.Rand
	// cache holds estimates by the hash of their point, until anything is learned.
	cache map[uint64]estimate
	// growing works on the Next tree, and lastWork is what the one before took.
	growing  *growing
	lastWork int
	// answers and row are scratch memory.
	answers []cells.Answer
	row     []float64
}

// state is all that a Learner knows, as it is saved.
type state struct {
	Settings Settings `json:"settings"`
	Inputs   int      `json:"inputs"`
	Seed     uint64   `json:"seed"`
	Samples  int      `json:"samples"`
	// Low and High are the range of the outputs.
	Low  float64 `json:"lowestOutput"`
	High float64 `json:"highestOutput"`
	// Trees are none before the first sample. Grown counts all there have been,
	// and so tells whose turn it is to be replaced, at sample Due.
	Trees  []*cells.BatchTree `json:"trees"`
	Grown  int                `json:"grown"`
	Due    int                `json:"due"`
	LastID int                `json:"lastID"`
	// Next is the tree that is being grown, if any.
	Next *next `json:"next,omitempty"`
	// Settled counts the trees that have been grown in full since the store last changed.
	Settled     int         `json:"settled"`
	Calibration calibration `json:"record"`
	// Validated is the number of fresh samples that there had been at the last cross-validation.
	Validated int         `json:"validated"`
	Store     cells.Store `json:"store"`
	// Frozen marks a forest that was saved for predicting only.
	Frozen bool `json:"frozen,omitempty"`
}

// New returns a forest that has seen nothing, for 1 to 100 inputs.
func New(inputs int, s Settings, seed uint64) (*Learner, error) {
	if err := s.validate(inputs); err != nil {
		return nil, err
	}
	return from(state{Settings: s, Inputs: inputs, Seed: seed, Calibration: newCalibration()}), nil
}

func from(s state) *Learner {
	s.Store.Configure(s.Inputs, s.Settings.Keep, s.Settings.Memory)
	source := new(rand.PCG)
	return &Learner{
		state: s, source: source, random: rand.New(source), cache: map[uint64]estimate{},
		grower: cells.NewGrower(s.Inputs, s.Settings.Features),
	}
}

func (s Settings) trees() int { return min(s.Trees, s.CellLimit) }

// Learn trains on one sample, and returns what Predict would have answered
// just before. It refuses an output larger than 1e50, and never diverges.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	if err := l.refuse(x, y); err != nil {
		return 0, err
	}
	x = l.bound(x)
	e := l.answer(x)
	l.update(x, y, e)
	l.regrow()
	return e.value, nil
}

// bound returns x in the range that trees can compute with. It is valid until the next call.
func (l *Learner) bound(x []float64) []float64 {
	l.row = cells.Bound(l.row[:0], x)
	return l.row
}

func (l *Learner) refuse(x []float64, y float64) error {
	if l.Frozen {
		return learner.ErrFrozen
	}
	return cells.CheckSample(x, y, l.Inputs)
}

// update keeps a sample and adds it to every tree, unless it is a row of a
// table that has come round again. It reports whether it was fresh.
func (l *Learner) update(x []float64, y float64, e estimate) bool {
	l.Samples++
	l.source.Seed(l.Seed, uint64(l.Samples)*0x9e3779b97f4a7c15)
	l.row = append(append(l.row[:0], x...), y)
	novelty := l.Store.Offer(l.row, l.Samples, l.Settings.DistinctSamples, l.random)
	if novelty == cells.Repeat {
		l.crossValidate()
		return false
	}
	clear(l.cache)
	if l.Samples == 1 {
		l.Low, l.High = y, y
	} else if novelty == cells.Fresh { // Errors at rest tell nothing of those elsewhere.
		l.Calibration.add(e, y, l.window())
	}
	l.Low, l.High, l.Settled = min(l.Low, y), max(l.High, y), 0
	for _, tree := range l.Trees {
		l.grower.Update(tree, x, y)
	}
	return true
}

// window is the number of fresh samples that the calibration remembers.
func (l *Learner) window() float64 {
	age := l.Store.Offered
	if l.Settings.Memory > 0 {
		age = min(age, l.Settings.Memory)
	}
	return 4 + float64(float64(age)/4)
}
