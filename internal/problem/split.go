package problem

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Holding is how the rows for testing are chosen.
type Holding string

// The ways of holding out.
const (
	Random Holding = "random"
	Last   Holding = "last"   // the end of the file, for forecasting
	Places Holding = "places" // rows with the same inputs stay together
)

// Split chooses by the seed which rows are held out. The training rows come
// in the file's order, and the test rows in a random one.
func (d *Data) Split(seed uint64) (train, test []int) {
	rows := rand.New(rand.NewPCG(seed, holdoutStream)).Perm(d.Rows)
	held := make([]bool, d.Rows)
	switch d.Holding {
	case Last:
		for row := d.Rows - d.HeldOut; row < d.Rows; row++ {
			held[row] = true
		}
	case Places:
		places, sizes := d.places()
		chosen := d.choosePlaces(sizes, seed)
		for row, place := range places {
			held[row] = chosen[place]
		}
	default:
		for _, row := range rows[:d.HeldOut] {
			held[row] = true
		}
	}
	test = slices.DeleteFunc(rows, func(row int) bool { return !held[row] })
	train = rows[len(test):len(test)]
	for row, isHeld := range held {
		if !isHeld {
			train = append(train, row)
		}
	}
	return train, slices.Clip(test)
}

// choosePlaces holds out whole places, until they have about HeldOut rows. One is always left to learn from.
func (d *Data) choosePlaces(sizes []int, seed uint64) []bool {
	chosen, rows := make([]bool, len(sizes)), 0
	for _, place := range rand.New(rand.NewPCG(seed, holdoutStream)).Perm(len(sizes))[1:] {
		if rows < d.HeldOut && (rows == 0 || rows+sizes[place]/2 <= d.HeldOut) {
			chosen[place], rows = true, rows+sizes[place]
		}
	}
	return chosen
}

// places numbers each row's inputs, the same inputs alike, and counts the rows at each.
func (d *Data) places() (places, sizes []int) {
	numbers, places := make(map[uint64]int, d.Rows), make([]int, 0, d.Rows)
	for row := range d.Rows {
		x, _ := d.Row(row)
		var key uint64
		for _, value := range x {
			key = scramble(key ^ math.Float64bits(value+0)) // −0 is 0
		}
		place, known := numbers[key]
		if !known {
			place, numbers[key], sizes = len(sizes), len(sizes), append(sizes, 0)
		}
		places = append(places, place)
		sizes[place]++
	}
	return places, sizes
}

// Replicates counts the different inputs, and gives the share of the rows held
// out at random that can expect a training row with the same ones.
func (d *Data) Replicates() (places int, leaked float64) {
	_, sizes := d.places()
	held := float64(d.HeldOut) / float64(d.Rows)
	for _, size := range sizes {
		leaked += float64(size) / float64(d.Rows) * (1 - math.Pow(held, float64(size-1)))
	}
	return len(sizes), leaked
}

// Tested is about how many rows a run is tested on.
func (d *Data) Tested() int {
	if d.Test != nil {
		return d.Test.Rows
	}
	return d.HeldOut
}
