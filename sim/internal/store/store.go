// Package store keeps a bounded number of a stream's samples.
package store

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/sim/internal/check"
)

// Store holds samples in numbered slots. Once it is full, every sample offered
// so far is equally likely to be in it (Vitter's reservoir). Under a memory, it
// holds an even share of the latest samples instead.
type Store struct {
	// Samples holds each slot's inputs, and then its output.
	Samples []float64 `json:"samples"`
	// Offered counts the samples that have come, and Taken those that got a slot.
	Offered int `json:"offered"`
	Taken   int `json:"taken"`

	width, limit, memory int
	seed                 uint64
}

// New makes an empty store for limit samples at most. A memory of 0 has no end.
func New(inputs, limit, memory int, seed uint64) Store {
	if memory > 0 {
		limit = min(limit, memory)
	}
	return Store{Samples: []float64{}, width: inputs + 1, limit: limit, memory: memory, seed: seed}
}

// Set copies what another store holds, which may come from a file.
func (s *Store) Set(from *Store) error {
	switch {
	case from.Taken < 0 || from.Offered < from.Taken || from.Offered > math.MaxInt/2 || len(from.Samples) != min(from.Taken, s.limit)*s.width:
		return errors.New("its stored samples do not fit their count")
	case !check.Within(check.Largest, from.Samples...):
		return errors.New("a stored sample is too large")
	}
	s.Samples, s.Offered, s.Taken = slices.Clone(from.Samples), from.Offered, from.Taken
	return nil
}

// Len is the number of slots in use.
func (s *Store) Len() int { return min(s.Taken, s.limit) }

// At gives the sample in a slot. Its inputs must not be changed.
func (s *Store) At(slot int) ([]float64, float64) {
	sample := s.Samples[slot*s.width:][:s.width]
	return sample[:s.width-1], sample[s.width-1]
}

// Offer gives the slot in which it has put a sample, or −1.
func (s *Store) Offer(x []float64, y float64) (slot int) {
	s.Offered++
	switch {
	case s.Taken < s.limit:
		s.Samples = append(append(s.Samples, x...), y)
		s.Taken++
		return s.Taken - 1
	case s.memory == 0:
		slot = Draw(s.seed, s.Offered, s.Offered)
	case Draw(s.seed, s.Offered, min(s.Offered, s.memory)) < s.limit:
		slot = s.Taken % s.limit // the oldest
	default:
		return -1
	}
	if slot >= s.limit {
		return -1
	}
	s.Put(slot, x, y)
	s.Taken++
	return slot
}

// Put replaces the sample in a slot.
func (s *Store) Put(slot int, x []float64, y float64) {
	sample := s.Samples[slot*s.width:][:s.width]
	sample[copy(sample, x)] = y
}

// Draw is a random number from 0 to n−1 that depends only on a seed and on which
// turn it is, so that there is no random state to keep.
func Draw(seed uint64, turn, n int) int {
	var source rand.PCG
	source.Seed(seed, uint64(turn))
	source.Uint64() // the first number still resembles the seed
	return int(source.Uint64() % uint64(n))
}
