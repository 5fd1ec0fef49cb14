package grid

import "math"

// outline is an ellipse in the form that gives its span in a row, with the box
// as the unit square. At height y + t·height, for t from −1 to 1, it reaches
// from x + t·shear − halfChord·√(1−t²) to x + t·shear + halfChord·√(1−t²).
type outline struct {
	x, y, height, shear, halfChord float64
}

// everywhere stands in for an ellipsoid whose outline cannot be trusted.
var everywhere = outline{height: 1e9, halfChord: 1e9}

const (
	// An outline is scaled up by more than rounding can have shrunk it, as
	// long as the determinant keeps a share of at least leastDeterminant of its terms.
	enlargement      = 1.001
	leastDeterminant = 1e-11
	// margin, in cells, covers the rounding of positions within farthest boxes.
	margin   = 1e-4
	farthest = 1e6
)

func (g *Index) outlineOf(centre, metric []float64, reach float64) outline {
	scale := enlargement / g.width
	a := metric[0]
	o := outline{x: (centre[0] - g.lo) / g.width, y: 0.5, height: 1, halfChord: scale * math.Sqrt(reach/a)}
	if g.inputs == 2 {
		b, c := metric[1], metric[3]
		det := float64(a*c) - float64(b*b)
		if !(det > leastDeterminant*a*c) {
			return everywhere
		}
		o.y = (centre[1] - g.lo) / g.width
		o.height = scale * math.Sqrt(reach*a/det)
		o.shear = -b / a * o.height
	}
	if size := math.Abs(o.x) + math.Abs(o.y) + math.Abs(o.shear) + o.height + o.halfChord; !(size < farthest && o.height > 0) {
		return everywhere
	}
	return o
}

// enter sets a slot's bit in every cell that its outline touches.
func (g *Index) enter(slot int) {
	e, rows, cols := &g.entries[slot], g.rows, g.cols
	x, shear, halfChord := float64(e.outline.x*float64(cols)), float64(e.outline.shear*float64(cols)), e.outline.halfChord*float64(cols)
	y, height := float64(e.outline.y*float64(rows)), float64(e.outline.height*float64(rows))
	first, last := cellAt(y-height-margin, rows), cellAt(y+height+margin, rows)
	e.first, e.end = int32(first), int32(last+1)

	// The ellipse is rightmost at t = turn and leftmost at t = −turn. In a row
	// that holds neither, its extremes lie on the row's two edges.
	halfWidth := math.Sqrt(float64(shear*shear) + float64(halfChord*halfChord))
	turn := shear / halfWidth
	perRow := 1 / height

	cells, words, bit := g.cells, g.words, uint64(1)<<(slot&63)
	spans := g.spans[slot*rows:][:rows]
	t0, left0, right0 := -1.0, x-shear, x-shear
	for row := first; row <= last; row++ {
		t1, left1, right1 := 1.0, x+shear, x+shear
		if t := (float64(row+1) - y) * perRow; row < last && t < 1 {
			if t < -1 {
				t = -1
			}
			half := float64(halfChord * math.Sqrt(1-float64(t*t)))
			t1, left1, right1 = t, x+float64(t*shear)-half, x+float64(t*shear)+half
		}
		left, right := x-halfWidth, x+halfWidth
		if t1 < -turn {
			left = left1
		} else if t0 > -turn {
			left = left0
		}
		if t1 < turn {
			right = right1
		} else if t0 > turn {
			right = right0
		}
		from, to := cellAt(left-margin, cols), cellAt(right+margin, cols)+1
		spans[row] = span{uint8(from), uint8(to)}
		start := row*cols*words + slot>>6
		leftmost, rightmost := start+from*words, start+(to-1)*words // set as Remove clears
		cells[leftmost] |= bit
		cells[min(leftmost+words, rightmost)] |= bit
		cells[min(leftmost+2*words, rightmost)] |= bit
		for i := leftmost + 3*words; i < rightmost; i += words {
			cells[i] |= bit
		}
		cells[rightmost] |= bit
		t0, left0, right0 = t1, left1, right1
	}
}
