package problem

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/internal/problem/datafile"
)

// Holding is how the rows for testing are chosen.
type Holding string

// The ways of holding out. Random and Places keep the shares of the classes.
const (
	Auto   Holding = "auto" // Places if inputs repeat, and otherwise Random
	Random Holding = "random"
	Places Holding = "places" // rows with the same inputs stay together
	Last   Holding = "last"   // the newest rows, for forecasting
	End    Holding = "end"    // the end of the file, whatever its dates say
)

// Hold says which rows are held out.
func (d *Data) Hold(how Holding) {
	const leastPlaces = 5 // a fifth of fewer is less than one
	d.Holding, d.places = how, nil
	switch how {
	case Last:
		d.SortByTime()
	case Places:
		if d.places = d.findPlaces(); slices.Max(d.places) == 0 {
			d.HeldOut = 0
		}
	case Auto:
		places := d.findPlaces()
		count := slices.Max(places) + 1
		// Categories alone have no places between theirs to answer for.
		if d.Holding = Random; count < leastPlaces || count == d.Rows || len(d.Categories) == len(d.Columns) && d.Categories != nil {
			return
		}
		if d.Holding, d.places = Places, places; d.HeldOut > 0 {
			d.Notes = append(d.Notes, fmt.Sprintf("The %d rows have %d different inputs, so rows with the same inputs are held out together. test=random parts them.", d.Rows, count))
		}
	}
}

// Split chooses by the seed which rows are held out. The training rows come
// in the table's order, and the test rows in a random one.
func (d *Data) Split(seed uint64) (train, test []int) {
	rows := rand.New(rand.NewPCG(seed, holdoutStream)).Perm(d.Rows)
	held := func(row int) bool { return row >= d.Rows-d.HeldOut }
	if d.Holding != Last && d.Holding != End {
		order := rows
		if d.places != nil {
			order = rand.New(rand.NewPCG(seed, holdoutStream)).Perm(slices.Max(d.places) + 1)
			order = append(order[1:], order[0]) // the first that is drawn is left to learn from
		}
		chosen := d.choosePlaces(order)
		held = func(row int) bool { return chosen[d.place(row)] }
	}
	test = slices.DeleteFunc(rows, func(row int) bool { return !held(row) })
	train = rows[len(test):len(test)]
	for row := range d.Rows {
		if !held(row) {
			train = append(train, row)
		}
	}
	return train, slices.Clip(test)
}

// place numbers a row's place. Unless whole places are held out, each row is its own.
func (d *Data) place(row int) int {
	if d.places == nil {
		return row
	}
	return d.places[row]
}

// class is a row's class, or 0 if the output is a number.
func (d *Data) class(row int) int {
	if d.Class == nil {
		return 0
	}
	return int(d.Y[row])
}

// choosePlaces holds out places in the given order, until each class has about its share
// of the HeldOut rows (stratified sampling). A place of every class is left to learn from.
func (d *Data) choosePlaces(order []int) []bool {
	sizes, classes := make([]int, d.Rows), make([]int, d.Rows) // by place; its class is that of its last row
	rank := make([]int, d.Rows)
	for i, place := range order {
		rank[place] = i
	}
	var counts, kept [datafile.MaxLevels]int // by class: its rows, and its place that comes last in the order
	for row := range d.Rows {
		place, class := d.place(row), d.class(row)
		if counts[class]++; counts[class] == 1 || rank[place] > rank[kept[class]] {
			kept[class] = place
		}
		sizes[place], classes[place] = sizes[place]+1, class
	}
	var wanted [datafile.MaxLevels]int
	before := 0 // rounding the running total keeps the sum at HeldOut
	share := func(rows int) int { return int(math.Round(float64(rows) * float64(d.HeldOut) / float64(d.Rows))) }
	for class, count := range counts {
		if wanted[class], before = share(before+count)-share(before), before+count; count > 0 {
			sizes[kept[class]] = 0
		}
	}
	chosen, some := make([]bool, d.Rows), false
	for _, place := range order {
		if class, size := classes[place], sizes[place]; size > 0 && wanted[class] > 0 && (!some || size/2 <= wanted[class]) {
			chosen[place], wanted[class], some = true, wanted[class]-size, true
		}
	}
	return chosen
}

// findPlaces numbers each row's inputs from 0, the same inputs alike.
func (d *Data) findPlaces() []int {
	numbers, places := make(map[uint64]int, d.Rows), make([]int, d.Rows)
	for row := range d.Rows {
		x, _ := d.Row(row)
		var key uint64
		for _, value := range x {
			key = scramble(key ^ math.Float64bits(value+0)) // −0 is 0
		}
		if _, known := numbers[key]; !known {
			numbers[key] = len(numbers)
		}
		places[row] = numbers[key]
	}
	return places
}

// Tested is about how many rows a run is tested on.
func (d *Data) Tested() int {
	if d.Test != nil {
		return d.Test.Rows
	}
	return d.HeldOut
}
