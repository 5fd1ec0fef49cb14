package xcsf

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/fallback"
	"fieldlab/sim/internal/rest"
)

// saved is everything that the rest of a run depends on.
type saved struct {
	Inputs        int             `json:"inputs"`
	Settings      Settings        `json:"settings"`
	Samples       int             `json:"samples"`
	Random        []byte          `json:"random"`
	LargestOutput float64         `json:"largestOutput"`
	Diverged      bool            `json:"diverged"`
	Frozen        bool            `json:"frozen,omitempty"`
	LastID        int             `json:"lastID"`
	Rest          rest.Detector   `json:"rest,omitzero"`
	Plane         *fallback.Plane `json:"plane,omitempty"`
	// The running sum has rounded differently from a fresh one.
	TotalFitness   float64 `json:"totalFitness"`
	FitnessCeiling float64 `json:"fitnessCeiling"`
	// The classifiers fill, in order, the slots that are not free.
	FreeSlots   []int32      `json:"freeSlots"`
	Classifiers []classifier `json:"classifiers"`
}

// MarshalJSON writes the whole state, with settings and random state.
func (l *Learner) MarshalJSON() ([]byte, error) {
	random, err := l.random.MarshalBinary()
	if err != nil {
		return nil, err
	}
	s := saved{
		Inputs: l.inputs, Settings: l.settings, Samples: l.samples, Random: random,
		LargestOutput: l.largest, Diverged: l.diverged, Frozen: l.frozen, LastID: l.lastID, Rest: l.rest, Plane: l.plane,
		TotalFitness: l.fitness, FitnessCeiling: l.wheel.ceiling,
		FreeSlots: append([]int32{}, l.free...), Classifiers: make([]classifier, 0, l.count()),
	}
	for _, slot := range l.usedSlots() {
		s.Classifiers = append(s.Classifiers, l.classifiers[slot])
	}
	return json.Marshal(s)
}

// MarshalFrozen leaves out the latest inputs, which only learning needs.
func (l *Learner) MarshalFrozen() ([]byte, error) {
	c := *l
	c.frozen, c.rest = true, rest.Detector{}
	return c.MarshalJSON()
}

// Load reads what MarshalJSON or MarshalFrozen wrote. The learner goes on exactly as the saved
// one would have. Anything else is refused with learner.ErrDamaged.
func Load(data []byte) (*Learner, error) { return check.Load(data, restore) }

// maxCount bounds the counters, so that their products cannot overflow.
const maxCount = 1 << 42

func restore(s *saved) (*Learner, error) {
	l, err := New(s.Inputs, s.Settings, 0)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(
		l.random.UnmarshalBinary(s.Random),
		check.InRange("the sample count", s.Samples, 0, maxCount),
		check.InRange("the last ID", s.LastID, 0, 4*maxCount),
		check.InRange("the largest output", s.LargestOutput, 0, largestOutput),
		check.InRange("the total fitness", s.TotalFitness, -1e7, 1e7),
		check.InRange("the fitness ceiling", s.FitnessCeiling, 0, 1e7),
		check.InRange("the number of free slots", len(s.FreeSlots), 0, len(s.Classifiers)+spareSlots),
		l.checkClassifiers(s),
		s.Rest.Check(s.Inputs),
		s.Plane.Check(s.Settings.Fallback, s.Inputs),
	); err != nil {
		return nil, err
	}
	l.samples, l.largest, l.diverged, l.frozen, l.lastID = s.Samples, s.LargestOutput, s.Diverged, s.Frozen, s.LastID
	l.fitness, l.wheel.ceiling, l.free, l.rest, l.plane = s.TotalFitness, s.FitnessCeiling, s.FreeSlots, s.Rest, s.Plane

	isFree := make([]bool, len(s.Classifiers)+len(s.FreeSlots))
	for _, slot := range s.FreeSlots {
		if slot < 0 || int(slot) >= len(isFree) || isFree[slot] {
			return nil, fmt.Errorf("free slot %d is out of range or listed twice", slot)
		}
		isFree[slot] = true
	}
	for _, free := range isFree {
		if slot := l.grow(); !free {
			cl := &l.classifiers[slot]
			*cl, s.Classifiers = s.Classifiers[0], s.Classifiers[1:]
			l.copies += cl.Copies
			l.genome.express(l.shape(slot), cl.Genes)
			l.enter(slot)
		}
	}
	return l, nil
}

func (l *Learner) checkClassifiers(s *saved) error {
	copies, seen := 0, map[int]bool{}
	for i := range s.Classifiers {
		cl := &s.Classifiers[i]
		err := cmp.Or(
			check.InRange("its ID", cl.ID, 1, s.LastID),
			check.InRange("its number of copies", cl.Copies, 1, l.settings.PopulationLimit),
			check.InRange("its fitness", cl.Fitness, tiny, 1.001),
			check.InRange("its match-set size", cl.SetSize, 0.999, 2e6),
			check.InRange("its experience", cl.Experience, 0, s.Samples),
			check.InRange("its last breeding", cl.LastBred, 0, s.Samples),
			check.InRange("its latest sample", cl.Model.Latest, 0, s.Samples),
			l.checkGenes(cl.Genes),
			l.fitter.Check(&cl.Model),
		)
		if err == nil && seen[cl.ID] {
			err = errors.New("its ID is used twice")
		}
		if err != nil {
			return fmt.Errorf("classifier %d of %d: %w", i+1, len(s.Classifiers), err)
		}
		seen[cl.ID] = true
		copies += cl.Copies
	}
	return check.InRange("the number of copies", copies, 0, l.settings.PopulationLimit)
}

func (l *Learner) checkGenes(genes []float64) (err error) {
	if len(genes) != l.genome.size() {
		return fmt.Errorf("it has %d genes, and should have %d", len(genes), l.genome.size())
	}
	if l.genome.box {
		lower, upper := l.genome.bounds(genes)
		for i, v := range lower {
			err = cmp.Or(err, check.InRange("a lower bound", v, -2*largestInput, upper[i]), check.InRange("an upper bound", upper[i], v, 2*largestInput))
		}
		return err
	}
	centre, radii, angles := l.genome.split(genes)
	for _, v := range centre {
		err = cmp.Or(err, check.InRange("its centre", v, -largestInput, largestInput))
	}
	for _, v := range radii {
		err = cmp.Or(err, check.InRange("a radius", v, minRadius, maxRadius))
	}
	for _, v := range angles {
		err = cmp.Or(err, check.InRange("an angle", v, -2*math.Pi, 4*math.Pi))
	}
	return err
}
