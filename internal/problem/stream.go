package problem

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/kit/portable"
)

// Sampling is how a function's inputs are drawn.
type Sampling string

// The ways of sampling.
const (
	Uniform  Sampling = "uniform"
	Gaussian Sampling = "gaussian" // normal about the middle, cut off at the walls
	Skewed   Sampling = "skewed"   // a density that falls linearly to 0 at the high end
	Walk     Sampling = "walk"     // small normal steps, reflected at the walls
	Scan     Sampling = "scan"     // a band that crosses the first input once in a run
	Goals    Sampling = "goals"    // a walk that an arm's controller steers
)

// Walks reports whether each sample starts from the one before.
func (s Sampling) Walks() bool { return s == Walk || s == Goals }

// As shares of an input's range.
const (
	gaussianWidth = 0.2
	walkStep      = 0.025
	babbleStep    = 0.075 // an arm's walk
	scanWidth     = 0.1
)

// Each use of a seed has its own stream of random numbers.
const (
	holdoutStream = 1<<62 + iota
	sampleStream
	testStream
	validationStream
	goalStream
)

// Density is proportional to how often inputs fall at a share of their range.
func (s Sampling) Density(share float64) float64 {
	switch s {
	case Gaussian:
		z := (share - 0.5) / gaussianWidth
		return portable.Exp(-z * z / 2)
	case Skewed:
		return 1 - share
	default:
		return 1
	}
}

// Stream gives a problem's samples. Sample i depends only on the seed and i,
// and for a random walk on where the walk stands, so a stream is resumed from
// very little.
type Stream struct {
	problem    *Problem
	seed       uint64
	source     rand.PCG
	random     *rand.Rand
	x, y, unit []float64

	train, order []int
	epoch        int
}

// Stream starts the samples of one seed.
func (p *Problem) Stream(seed uint64) *Stream {
	n := len(p.Inputs)
	s := &Stream{problem: p, seed: seed, x: make([]float64, n), y: make([]float64, len(p.Outputs)), unit: make([]float64, n), epoch: -1}
	s.random = rand.New(&s.source)
	if p.Data != nil {
		s.train, _ = p.Split(seed)
	}
	return s
}

// StartWalk is where a random walk stands before its first step, in the unit
// cube. Other samplings carry it along untouched.
func (p *Problem) StartWalk() []float64 { return slices.Repeat([]float64{0.5}, len(p.Inputs)) }

// Sample gives sample i, counted from 0, and moves walk on.
// The sample is valid until the next call, and must not be changed.
func (s *Stream) Sample(i int, walk []float64) (x, y []float64, err error) {
	p := s.problem
	if p.Data != nil {
		x, y = p.Data.Row(s.row(i))
		return x, y, nil
	}
	s.reseed(i)
	// A formula may be undefined at isolated points, which are stepped round.
	const tries = 100
	for range tries {
		for k := range s.unit {
			s.unit[k] = s.draw(&walk[k])
		}
		if p.Sampling == Scan {
			s.unit[0] = p.scanned(i, s.unit[0])
		}
		p.place(s.x, s.unit)
		if !p.fill(s.y, s.x, p.Turned(i+1)) {
			continue
		}
		p.addNoise(s.y, s.x, p.Turned(i+1), p.Noise, s.random)
		return s.x, s.y, nil
	}
	return nil, nil, fmt.Errorf("the target is undefined or too large around %.4g", s.x)
}

// scanned moves a share of the first input's range into the band that sample i falls in.
func (p *Problem) scanned(i int, share float64) float64 {
	return float64((1-scanWidth)*min(1, float64(i)/float64(max(1, p.Schedule.Samples-1)))) + float64(scanWidth*share)
}

func (s *Stream) reseed(i int) {
	key := scramble(scramble(s.seed+sampleStream) + uint64(i))
	s.source.Seed(key, scramble(key))
}

// scramble is the output function of SplitMix64: neighbouring numbers give
// unrelated ones.
func scramble(z uint64) uint64 {
	z += 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func (s *Stream) draw(walk *float64) float64 {
	switch s.problem.Sampling {
	case Gaussian:
		for {
			if u := 0.5 + float64(gaussianWidth*s.random.NormFloat64()); 0 <= u && u < 1 {
				return u
			}
		}
	case Skewed:
		return 1 - math.Sqrt(1-float64(s.random.Float64()))
	case Walk, Goals:
		step := walkStep
		if s.problem.body != nil && s.problem.Sampling == Walk {
			step = babbleStep
		}
		*walk = 1 - math.Abs(1-math.Abs(*walk+float64(step*s.random.NormFloat64())))
		return *walk
	default:
		return s.random.Float64()
	}
}

func (s *Stream) row(i int) int {
	epoch, place := i/len(s.train), i%len(s.train)
	if !s.problem.Data.Shuffle {
		return s.train[place]
	}
	if epoch != s.epoch {
		s.epoch, s.order = epoch, append(s.order[:0], s.train...)
		s.reseed(epoch)
		s.random.Shuffle(len(s.order), func(a, b int) { s.order[a], s.order[b] = s.order[b], s.order[a] })
	}
	return s.order[place]
}

// Rows gives up to count of the rows that the stream passes over, evenly spread.
func (s *Stream) Rows(count int) Points {
	rows := make([]int, min(count, len(s.train)))
	for i := range rows {
		rows[i] = s.train[i*len(s.train)/len(rows)]
	}
	return s.problem.Data.Points(rows)
}
