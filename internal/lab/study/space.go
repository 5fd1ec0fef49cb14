package study

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
)

// space is the settings that a search may try. A place in it has a coordinate
// from 0 to 1 for each dial.
type space struct {
	// lane holds the defaults.
	lane  *experiment.Lane
	dials []kinds.Dial
}

// settings spells a place as a link does, less what the defaults say already.
func (s space) settings(place []float64) (pairs link.Pairs) {
	for i, d := range s.dials {
		row := s.lane.Settings.Find(d.Key)
		var value string
		if count := len(d.Values); count > 0 {
			value = d.Values[min(int(place[i]*float64(count)), count-1)]
		} else {
			usual, _ := strconv.ParseFloat(row.Value(), 64) // a dial without Values is a number
			number := words.Round(usual*d.Least*portable.Pow(d.Most/d.Least, place[i]), 2)
			if row.Kind == setting.KindInt {
				number = math.Round(number)
			}
			if value = words.Exact(min(max(number, row.Min), row.Max)); number == words.Round(usual, 2) {
				value = row.Value()
			}
		}
		if value != row.Value() {
			pairs = append(pairs, link.Pair{Key: s.lane.ID + "." + d.Key, Value: value})
		}
	}
	return pairs
}

// defaults is the place of the default settings, or the nearest to it.
func (s space) defaults() []float64 {
	place := make([]float64, len(s.dials))
	for i, d := range s.dials {
		if count := len(d.Values); count > 0 {
			place[i] = (float64(max(0, slices.Index(d.Values, s.lane.Settings.Find(d.Key).Value()))) + 0.5) / float64(count)
		} else {
			place[i] = portable.Log(d.Least) / portable.Log(d.Least/d.Most)
		}
	}
	return place
}

// scatter is a Latin hypercube: along each dial, the places are evenly spread.
func (s space) scatter(count int, random *rand.Rand) [][]float64 {
	places := make([][]float64, count)
	for range s.dials {
		for i, cell := range random.Perm(count) {
			places[i] = append(places[i], (float64(cell)+0.5)/float64(count))
		}
	}
	return places
}

// breed takes each coordinate from one parent or the other, and moves it a little.
func breed(first, second []float64, random *rand.Rand) []float64 {
	const step = 0.12
	child := slices.Clone(first)
	for i := range child {
		if random.IntN(3) == 0 {
			child[i] = second[i]
		}
		child[i] = min(max(child[i]+float64(step*random.NormFloat64()), 0), 1)
	}
	return child
}
