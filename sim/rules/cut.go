package rules

import (
	"cmp"
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
)

const (
	// Cuts are compared on up to searchRows of a box, at so many places along each column.
	searchRows, places = 1000, 16
	// leastSide is the fewest of those rows that a cut may leave on a side.
	leastSide = 3
)

// cut divides a box into the rows that meet one condition and those that meet the other.
type cut struct {
	sides [2]Condition
	cost  float64
}

// keyed is a row with its place along a column.
type keyed struct {
	key float64
	row int32
}

// cuts gives the best cut of a box along each column, the best first.
func (s *search) cuts(box []Condition, rows []int32, f fit) (all []cut) {
	sample := make([]keyed, min(len(rows), s.compared))
	for number := range s.columns {
		for k := range sample {
			sample[k].row = rows[k*len(rows)/len(sample)]
		}
		best := s.cutNumber
		if s.columns[number].Levels > 0 {
			best = s.cutCategory
		}
		if c := best(number, box, sample, f); c.cost < math.Inf(1) {
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b cut) int { return cmp.Compare(a.cost, b.cost) })
	return all
}

func (s *search) sort(sample []keyed) {
	slices.SortFunc(sample, func(a, b keyed) int {
		switch {
		case a.key < b.key:
			return -1
		case a.key > b.key:
			return 1
		}
		return int(a.row - b.row)
	})
	s.pace(100 * len(sample))
}

// bestEnd tries each of some rising places at which to end the lower side of a sorted sample. It
// gives the number of the best, and its cost, which is infinite if none leaves enough rows.
func (s *search) bestEnd(sample []keyed, ends []int, f fit) (best int, cost float64) {
	size := f.statistics()
	s.running = slices.Grow(s.running[:0], (len(ends)+1)*size)[:(len(ends)+1)*size]
	total, next := s.running[len(ends)*size:], 0
	clear(total)
	for k, r := range sample {
		for ; next < len(ends) && ends[next] == k; next++ {
			copy(s.running[next*size:][:size], total)
		}
		f.add(total, s.row(r.row))
		s.pace(40 + size)
	}
	cost = math.Inf(1)
	for k, end := range ends[:next] {
		if min(end, len(sample)-end) < leastSide || k > 0 && end == ends[k-1] {
			continue
		}
		part := s.running[k*size:][:size]
		sum := f.costOf(part)
		vector.Scale(part, -1)
		vector.AddScaled(part, 1, total)
		if sum += f.costOf(part); sum < cost*(1-1e-9) {
			best, cost = k, sum
		}
	}
	return best, cost
}

// cutNumber tries the roundest bound in each of some equal parts of the sample. It then looks again
// around the best, and takes a less round bound if that is clearly better, as it is at a jump.
func (s *search) cutNumber(number int, _ []Condition, sample []keyed, f fit) cut {
	const clearly = 0.98
	c, best := &s.columns[number], cut{cost: math.Inf(1)}
	units := c.Units[0]
	for k := range sample {
		sample[k].key = s.row(sample[k].row)[c.first]
	}
	s.sort(sample)
	for from, to := 0, len(sample)-1; ; {
		step := max(1, (to-from+places-1)/places)
		var bounds []float64
		var ends []int
		for k := from; k < to; k += step {
			low, high := sample[k].key, sample[min(k+step, to)].key
			if low == high {
				continue
			}
			// A value that many rows have can be a bound, whatever scaling has done to its last bits.
			margin := float64(1e-6 * (high - low))
			bound := roundest(toUser(units, low-margin), toUser(units, high-margin))
			end, _ := slices.BinarySearchFunc(sample, toLearner(units, bound), func(r keyed, bound float64) int {
				return cmp.Or(cmp.Compare(r.key, bound), -1)
			})
			if len(ends) == 0 || end > ends[len(ends)-1] {
				bounds, ends = append(bounds, bound), append(ends, end)
			}
			s.pace(500)
		}
		k, cost := s.bestEnd(sample, ends, f)
		if !(cost < clearly*best.cost) {
			return best
		}
		best = cut{[2]Condition{{Column: number, AtMost: &bounds[k]}, {Column: number, Above: &bounds[k]}}, cost}
		if step == 1 || s.compared < searchRows { // a rough search looks only once
			return best
		}
		from, to = max(0, ends[k]-2*step), min(len(sample)-1, ends[k]+2*step)
	}
}

// cutCategory orders a box's levels by their mean residual, and cuts between two of them (Fisher,
// 1958). Levels that no row of the sample has go with the larger side.
func (s *search) cutCategory(number int, box []Condition, sample []keyed, f fit) cut {
	c := &s.columns[number]
	counts, means := make([]int, c.Levels), make([]float64, c.Levels)
	for _, r := range sample {
		level := c.level(s.row(r.row))
		counts[level]++
		means[level] += (f.residual(s.row(r.row)) - means[level]) / float64(counts[level])
		s.pace(60 + 4*c.Levels)
	}
	var present, absent, ends []int
	for level, count := range counts {
		excluded := slices.ContainsFunc(box, func(test Condition) bool { return test.Column == number && !slices.Contains(test.In, level) })
		if count > 0 {
			present = append(present, level)
		} else if !excluded {
			absent = append(absent, level)
		}
	}
	slices.SortStableFunc(present, func(a, b int) int { return cmp.Compare(means[a], means[b]) })
	for k := range sample {
		sample[k].key = float64(slices.Index(present, c.level(s.row(sample[k].row))))
	}
	s.sort(sample)
	end := 0
	for _, level := range present {
		end += counts[level]
		ends = append(ends, end)
	}
	k, cost := s.bestEnd(sample, ends, f)
	sides, larger := [2][]int{present[:k+1], present[k+1:]}, 0
	if 2*ends[k] < len(sample) {
		larger = 1
	}
	sides[larger] = slices.Concat(sides[larger], absent)
	return cut{[2]Condition{{Column: number, In: slices.Sorted(slices.Values(sides[0]))}, {Column: number, In: slices.Sorted(slices.Values(sides[1]))}}, cost}
}
