package model

import (
	"encoding/binary"
	"encoding/json"
	"hash/fnv"
	"maps"
	"math"
	"slices"
)

// repeats knows a row that comes round again, as in a second pass over a table. Where few rows are
// possible, they also recur by chance, and how often each does is evidence. The two are told
// apart by what follows: a pass brings only known rows, while chance mixes them with new ones.
type repeats struct {
	Known hashes `json:"known,omitempty"`
	// Streak counts the known rows since the last new one, and Chance those of the streaks that a new row ended.
	Streak int `json:"streak,omitempty"`
	Chance int `json:"chance,omitempty"`
}

const (
	fewestKnown, mostKnown = 10, 100_000
	// longestChance is the most that one streak counts for, since a long one was a pass.
	longestChance = 3
)

// comesAgain notes a row, and reports whether it is no fresh evidence.
func (r *repeats) comesAgain(row []float64) bool {
	hash, bytes := fnv.New64a(), [8]byte{}
	for _, value := range row {
		binary.LittleEndian.PutUint64(bytes[:], math.Float64bits(value))
		hash.Write(bytes[:])
	}
	if _, known := r.Known[hash.Sum64()]; known {
		r.Streak++
		return len(r.Known) >= fewestKnown && 3*r.Chance < len(r.Known)
	}
	if r.Known == nil {
		r.Known = hashes{}
	}
	if len(r.Known) < mostKnown {
		r.Known[hash.Sum64()] = struct{}{}
	}
	r.Chance, r.Streak = r.Chance+min(r.Streak, longestChance), 0
	return false
}

func (r repeats) clone() repeats {
	r.Known = maps.Clone(r.Known)
	return r
}

// hashes is a set that is saved as bytes, since JSON's numbers cannot hold 64 bits.
type hashes map[uint64]struct{}

func (h hashes) MarshalJSON() ([]byte, error) {
	var bytes []byte
	for _, hash := range slices.Sorted(maps.Keys(h)) {
		bytes = binary.LittleEndian.AppendUint64(bytes, hash)
	}
	return json.Marshal(bytes)
}

func (h *hashes) UnmarshalJSON(text []byte) error {
	var bytes []byte
	err := json.Unmarshal(text, &bytes)
	for *h = (hashes{}); len(bytes) >= 8; bytes = bytes[8:] {
		(*h)[binary.LittleEndian.Uint64(bytes)] = struct{}{}
	}
	return err
}
