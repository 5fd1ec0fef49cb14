package render

import (
	"math"

	"fieldlab/internal/picture/palette"
	"fieldlab/internal/picture/scene"
	"fieldlab/internal/picture/snapshot"
)

// inkBudget is the share of a map that the outlines of its fields may cover, however many they are.
const inkBudget = 0.5

// fieldStyle is how one map draws its fields.
type fieldStyle struct {
	colour func(value float32) palette.RGB
	// tinted tells that the colour is a measure, which must stay strong enough to be read.
	tinted bool
	// hollow leaves the ground its colours, which tell actions or classes apart.
	hollow bool
	// strength scales all opacities, and budget stands for inkBudget.
	strength, budget float32
}

// drawFields draws a whole population. The more ink it would take, the fainter.
func (r *Renderer) drawFields(area box, s *snapshot.Snapshot, lane scene.Lane, strength float32) {
	plain, budget := palette.Outline(lane.Colour, r.pen.Ink), float32(inkBudget)
	// Thin ink of a lane's colour would pass for a shade of the errors' scale.
	if r.scene.Beneath == scene.ShowError || r.scene.Beneath == scene.ShowDisagreement {
		plain, budget = r.pen.Muted, budget/3
	}
	if r.classes() != nil { // or for a class's
		plain, budget = r.pen.Ink, budget/2
	}
	how := fieldStyle{r.tinted(s, plain), s.Tint.Name != "", r.showsPolicy(s) || r.classes() != nil, strength, budget}
	if how.hollow {
		how.strength *= 0.6
	}
	r.drawCells(area, s.Paths, how)
	if len(s.Paths) > 0 {
		if how.tinted {
			return // the cells have the colour
		}
		how.strength, how.budget = how.strength/2, budget/2
	}
	r.drawEllipses(area, s.Ellipses, lane.Scale, how)
}

// drawCells thins each cell's border by the share of the cell that it would cover.
func (r *Renderer) drawCells(area box, cells []snapshot.Path, how fieldStyle) {
	const width, strongest = 0.8, 0.7
	pen := r.pen
	for _, cell := range cells {
		corners, border := pairs(cell, area.at), how.colour(cell.Value)
		if how.tinted {
			pen.fill(paint{border, 0.8 * how.strength}, corners...)
			border = pen.Paper
		}
		perimeter, inside := measurePolygon(corners)
		covered := strongest * perimeter * width * pen.Pixel / max(inside, 1e-3)
		pen.path(corners, width, paint{border, how.strength * strongest * how.budget / (how.budget + covered)})
	}
}

// measurePolygon gives the perimeter and the area of a polygon whose last corner is its first.
func measurePolygon(corners []point) (perimeter, area float32) {
	for i := 1; i < len(corners); i++ {
		a, b := corners[i-1].plus(-corners[0].x, -corners[0].y), corners[i].plus(-corners[0].x, -corners[0].y)
		perimeter, area = perimeter+hypot(b.x-a.x, b.y-a.y), area+(a.x*b.y-a.y*b.x)/2
	}
	return perimeter, abs(area)
}

func (r *Renderer) drawEllipses(area box, ellipses []snapshot.Ellipse, size float32, how fieldStyle) {
	pen := r.pen
	width := clamp(area.width()/(300*pen.Pixel), 0.75, 1.2)
	line := width * pen.Pixel / area.width() // as a share of the map's side
	shows := func(e snapshot.Ellipse) bool { return max(abs(e.U-0.5), abs(e.V-0.5)) < 0.5+e.A*size }
	var outlined, inside float32 // as shares of the map
	for _, e := range ellipses {
		if a, b := min(e.A*size, 0.6), min(e.B*size, 0.6); shows(e) {
			outlined += e.Weight * line * (4*hypot(a, b) + math.Pi*line)
			inside += e.Weight * math.Pi * a * b
		}
	}
	opacity := how.strength * how.budget / hypot(how.budget, outlined)
	fill := clamp(how.budget/4/(inside*opacity), 0, 0.2)
	if how.tinted {
		opacity, fill = 0.8*how.strength, clamp(0.7/inside, 0.05, 0.7)
	} else if how.hollow {
		fill = 0
	}
	for _, e := range ellipses {
		weight := e.Weight
		if how.tinted { // a faint field would pass for one of another colour
			weight = min(1, 0.5+weight)
		}
		if shows(e) {
			r.drawEllipse(area, e, size, width, fill, paint{how.colour(e.Value), opacity * weight})
		}
	}
}
