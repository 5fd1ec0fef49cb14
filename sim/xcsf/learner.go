package xcsf

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"fieldlab/sim/internal/check"
	"fieldlab/sim/internal/fallback"
	"fieldlab/sim/internal/local"
	"fieldlab/sim/internal/rest"
	"fieldlab/sim/learner"
)

const (
	maxInputs = 64
	// Samples within these bounds cannot overflow the arithmetic.
	largestInput, largestOutput = 1e12, 1e60
)

// Learner is an XCSF population. It implements learner.Learner.
type Learner struct {
	settings Settings
	genome   genome
	fitter   *local.Fitter
	planar   bool      // the written-out arithmetic for planes over two inputs applies
	rates    []float64 // see averagingRates

	population
	plane    *fallback.Plane
	random   rand.PCG
	rest     rest.Detector
	samples  int     // t, which stands still at rest
	largest  float64 // the largest |y| so far
	diverged bool
	frozen   bool

	scratch
	narration *narration // nil except during Narrate
}

// scratch is reused from sample to sample, and carries nothing between them.
type scratch struct {
	set          []member // the match set [M]
	candidates   []int32
	votes        []local.Vote
	mixed        float64        // what the votes come to
	blend        fallback.Blend // the plane's part beside them
	gains        []float64      // the votes' gains, end to end, if they have any
	phi, point   []float64
	children     [2]child
	tips, extent []float64
}

var _ learner.Learner = (*Learner)(nil)

// New returns an empty population over 1 to 64 inputs. The seed fixes all its
// random choices. Bad settings are refused with learner.ErrSettings.
func New(inputs int, s Settings, seed uint64) (*Learner, error) {
	if err := cmp.Or(check.Inputs(inputs, maxInputs), s.validate()); err != nil {
		return nil, err
	}
	l := &Learner{settings: s, genome: newGenome(inputs, s.Shape), population: newPopulation(inputs)}
	l.fitter = local.New(local.Config{Local: s.Local, Inputs: inputs, ErrorRate: s.LearningRate, AverageFirst: true, Memory: s.Memory})
	l.planar, l.rates = l.fitter.Planar() && s.Shape != Box, averagingRates(s.LearningRate)
	l.plane = fallback.New(s.Fallback, inputs, s.Memory)
	l.random.Seed(seed, 0x58435346) // "XCSF": a stream apart from any other with this seed
	l.scratch = l.newScratch()
	return l, nil
}

func (l *Learner) newScratch() scratch {
	n := l.inputs
	s := scratch{phi: make([]float64, l.fitter.Size()), point: make([]float64, n), tips: make([]float64, 2*n*n), extent: make([]float64, n)}
	for i := range s.children {
		s.children[i] = child{classifier: l.blank(), shape: make(ellipsoid, l.stride)}
	}
	return s
}

// Learn trains on one sample, and returns what Predict would have given just
// before. Besides a sample that is not finite, it refuses with
// learner.ErrSample an input beyond ±1e12 or an output beyond ±1e60.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	if err := l.checkSample(x, y); err != nil {
		return 0, err
	}
	found := l.match(x)
	prediction := l.mix(x)
	l.narration.matched(found, prediction)
	if l.rest.Resting(x) && found != none {
		l.shift(y - prediction)
		return prediction, nil
	}
	l.samples++
	l.plane.Add(x, y)
	if found == none {
		l.cover(x, y)
	}
	if !l.update(x, y) {
		return prediction, l.diverge()
	}
	if l.breedingIsDue() {
		parents := [2]int32{l.tournament(), l.tournament()}
		l.narration.selected(parents)
		l.breed(parents)
		for i := range l.children {
			l.insert(&l.children[i], parents, x)
		}
		l.deleteDownTo(l.settings.PopulationLimit)
	}
	if l.samples == l.settings.EndAt {
		l.startEndPhase()
	}
	l.packSlots()
	return prediction, nil
}

// checkSample says why a sample cannot be learned, or else notes its size.
func (l *Learner) checkSample(x []float64, y float64) error {
	if err := check.Sample(x, y, l.inputs); err != nil {
		return err
	}
	for i, v := range x {
		if math.Abs(v) > largestInput {
			return fmt.Errorf("%w: input %d is %g, and XCSF expects inputs from 0 to 1", learner.ErrSample, i+1, v)
		}
	}
	size := math.Abs(y)
	switch {
	case size > largestOutput:
		return fmt.Errorf("%w: the output is %g, and XCSF takes none beyond ±%g", learner.ErrSample, y, largestOutput)
	case l.frozen:
		return learner.ErrFrozen
	case l.diverged:
		return l.fitter.Diverged()
	case size > l.largest:
		l.largest = size
	}
	return nil
}

// diverge stops the learning for good, leaving only finite numbers behind.
func (l *Learner) diverge() error {
	l.diverged = true
	for _, slot := range l.usedSlots() {
		if m := &l.classifiers[slot].Model; !m.InRange() {
			l.fitter.Reset(m)
		}
	}
	return l.fitter.Diverged()
}

// Clone returns an independent copy that goes on exactly as l would.
func (l *Learner) Clone() learner.Learner {
	c := *l
	c.fitter, c.population, c.plane, c.rest = l.fitter.Clone(), l.clone(), l.plane.Clone(), l.rest.Clone()
	c.scratch = c.newScratch()
	return &c
}

// uniform draws from [0,1).
func (l *Learner) uniform() float64 {
	return float64(int64(l.random.Uint64()>>11)) / (1 << 53)
}
