package view

import (
	"errors"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/link"
)

// Closeup is the part of the view that looks closely at the fields.
type Closeup struct {
	Enlarge string
	// Zoom is a factor, and the shares of both axes that lie in the middle. It is empty for the whole.
	Zoom []float64
	// Tint is the measure by which fields are coloured, or TintLane.
	Tint string
	Cube bool
}

// The tints.
const (
	TintLane    = "lane"
	TintError   = "error"
	TintFitness = "fitness"
	TintAge     = "age"
	TintSlope   = "slope"
)

const (
	mostZoom = 64
	zoomForm = "a factor from 1 to 64, and the middle's place along each axis from 0 to 1, such as 4,0.5,0.25"
	// enlargeForm leaves out the target, which has no lane.
	enlargeForm = "a panel, for all lanes or for one, such as map or a.map"
)

func (v *View) closeupRows() setting.Rows {
	c := &v.Closeup
	v.held = v.holdRows()
	three := v.Problem == nil || v.Facts.Inputs == 3 && !v.Problem.Hides() && v.Facts.Classes == 0
	return append(setting.Rows{
		{
			Key: "enlarge", Field: setting.Text(&c.Enlarge, enlargeForm), Check: c.checkEnlarge,
			Label: "Enlarged", Help: "The picture that fills the window, if the panels include it.",
		},
		{
			Key: "zoom", Field: setting.NumberList(&c.Zoom, zoomForm), Check: c.checkZoom, Needs: WithSeveral(v.Facts),
			Label: "Zoom", Help: "The part of the domain that maps and surfaces show.",
		},
		{
			Key: "tint", Needs: WithSeveral(v.Facts), Group: "Page",
			Field: setting.Choice(&c.Tint, []setting.Option{
				{Value: TintLane, Label: "lane"},
				{Value: TintError, Label: "error", Help: "A field's own estimate of its error. It is grey until it has measured any."},
				{Value: TintFitness, Label: "fitness", Help: "Only XCSF grades its fields. The others give 1 to all that are old enough to predict."},
				{Value: TintAge, Label: "age", Help: "The number of samples that a field has learned from."},
				{Value: TintSlope, Label: "slope", Help: "How steep a field's own model is at its centre, with all inputs stretched to the first axis's range."},
			}...),
			Label: "Colour fields by", Help: "What the colour of a field tells. All lanes share one scale.",
		},
		{
			Key: "cube", Field: setting.Switch(&c.Cube), Needs: setting.When("three inputs, and no classes", three), Group: "Page",
			Derive: func() { c.Cube = three && !v.HasArm() }, Derived: "1, but for the arm",
			Label: "Cube", Help: "Shows each lane's ellipsoids in a cube, with the slice, in place of its surface.",
		},
	}, slices.Concat(v.levels, v.held)...)
}

func (c *Closeup) checkZoom() error {
	if z := c.Zoom; len(z) != 3 || z[0] < 1 || z[0] > mostZoom || min(z[1], z[2]) < 0 || max(z[1], z[2]) > 1 {
		return errors.New("it must be " + zoomForm)
	}
	return nil
}

func (c *Closeup) checkEnlarge() error {
	panel := c.Enlarge
	if lane, own, found := strings.Cut(panel, "."); found && link.IsLane(lane) {
		panel = own
	}
	if !slices.ContainsFunc(panelOptions, func(o setting.Option) bool { return o.Value == panel }) {
		return errors.New("it must be " + enlargeForm)
	}
	return nil
}

// Window gives the lower left corner and the side of what is zoomed to, as shares of the whole slice, which it never leaves.
func (c *Closeup) Window() (u, v, side float64) {
	if len(c.Zoom) == 0 {
		return 0, 0, 1
	}
	side = 1 / c.Zoom[0]
	corner := func(middle float64) float64 { return min(max(middle-float64(side/2), 0), 1-side) }
	return corner(c.Zoom[1]), corner(c.Zoom[2]), side
}
