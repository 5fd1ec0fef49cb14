package render

import (
	"math"

	"fieldlab/internal/picture/snapshot"
)

// drawArrows points uphill. All lanes share one scale, on which lengths level off short of the next arrow.
func (r *Renderer) drawArrows(area box, arrows []snapshot.Arrow) {
	pen, heights := r.pen, r.target().Height
	room := 0.92 * area.width() / float32(math.Sqrt(float64(len(arrows))))
	for i, c := range []paint{{pen.Paper, 0.85}, solid(pen.Ink)} {
		for _, a := range arrows {
			slope := hypot(a.AlongU, a.AlongV)
			length := room * slope / (slope + float32(heights.High-heights.Low))
			if !(length > 2*pen.Pixel) {
				pen.dot(area.at(a.U, a.V), 1.6-0.8*float32(i), c)
				continue
			}
			dx, dy := a.AlongU/slope, -a.AlongV/slope
			tip, barb, width := area.at(a.U, a.V).plus(dx*length/2, dy*length/2), 0.3*length, 3-1.8*float32(i)
			pen.line(tip.plus(-dx*length, -dy*length), tip, width, c)
			pen.line(tip.plus(barb*(-dx+0.6*dy), barb*(-dy-0.6*dx)), tip, width, c)
			pen.line(tip.plus(barb*(-dx-0.6*dy), barb*(-dy+0.6*dx)), tip, width, c)
		}
	}
}
