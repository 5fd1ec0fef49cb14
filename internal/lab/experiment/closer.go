package experiment

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
)

// Closer is the part of the view that looks closely at the fields.
type Closer struct {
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
	// holdKey, with an input's number, is where the slice holds that input.
	holdKey  = "hold"
	zoomForm = "a factor from 1 to 64, and the middle's place along each axis from 0 to 1, such as 4,0.5,0.25"
	// enlargeForm leaves out the target, which has no lane.
	enlargeForm = "a panel, for all lanes or for one, such as map or a.map"
)

func (e *Experiment) closerRows() setting.Rows {
	c := &e.View.Closer
	*c = Closer{Tint: TintLane}
	three := e.Problem == nil || e.Facts.Inputs == 3 && !e.Problem.Hides()
	return append(setting.Rows{
		{
			Key: "enlarge", Field: setting.Text(&c.Enlarge, enlargeForm), Check: c.checkEnlarge,
			Label: "Enlarged", Help: "The picture that fills the window, if the panels include it.",
		},
		{
			Key: "zoom", Field: setting.NumberList(&c.Zoom, zoomForm), Check: c.checkZoom, Needs: withSeveral(e.Facts),
			Label: "Zoom", Help: "The part of the domain that maps and surfaces show.",
		},
		{
			Key: "tint", Needs: withSeveral(e.Facts), Group: "Page",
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
			Key: "cube", Field: setting.Switch(&c.Cube), Needs: setting.When("three inputs", three), Group: "Page",
			Derive: func() { c.Cube = three && !e.Facts.Arm }, Derived: "1, but for the arm",
			Label: "Cube", Help: "Shows each lane's ellipsoids in a cube, with the slice, in place of its surface.",
		},
	}, e.holdRows()...)
}

// holdRows has a row for each input. The manual, which has no problem, gets one for all.
func (e *Experiment) holdRows() (rows setting.Rows) {
	const help = "The value at which the slice holds this input."
	if e.Problem == nil {
		return setting.Rows{{
			Key: holdKey + "3", Field: setting.Text(new(string), "a number within the input's range"), Derived: "its middle, or for data its mean",
			Needs: setting.When("an input that the slice does not show", true),
			Label: "Held input", Help: help + " Each input has such a key, by its number.",
		}}
	}
	if e.Facts.Inputs < 3 || e.Problem.Hides() {
		return nil
	}
	group := "Held inputs"
	if e.Facts.Inputs <= 4 {
		group = setting.OnTarget
	}
	for i, input := range e.Problem.Inputs {
		value := new(float64)
		rows = append(rows, &setting.Setting{
			Key: holdKey + strconv.Itoa(i+1), Field: setting.Real(value, input.Low, input.High), Slider: setting.Linear(input.Low, input.High), Group: group,
			Needs: &setting.Condition{Text: "an input that the slice does not show", Holds: func() bool {
				across, up := e.sliced()
				return i != across && i != up
			}},
			Derive: func() { *value = words.Round(e.Problem.Middle(i), 5) }, Derived: "its middle, or for data its mean",
			Label: words.Shorten(input.Name), Help: help,
		})
	}
	return rows
}

// isHold reports whether a key is that of a held input.
func isHold(key string) bool {
	number, found := strings.CutPrefix(key, holdKey)
	_, err := strconv.Atoi(number)
	return found && err == nil
}

func (c *Closer) checkZoom() error {
	if z := c.Zoom; len(z) != 3 || z[0] < 1 || z[0] > mostZoom || min(z[1], z[2]) < 0 || max(z[1], z[2]) > 1 {
		return errors.New("it must be " + zoomForm)
	}
	return nil
}

func (c *Closer) checkEnlarge() error {
	panel := c.Enlarge
	if lane, own, found := strings.Cut(panel, "."); found && isLaneID(lane) {
		panel = own
	}
	if !slices.ContainsFunc(panelOptions, func(o setting.Option) bool { return o.Value == panel }) {
		return errors.New("it must be " + enlargeForm)
	}
	return nil
}

// Window gives the lower left corner and the side of what is zoomed to, as shares of the whole slice, which it never leaves.
func (c *Closer) Window() (u, v, side float64) {
	if len(c.Zoom) == 0 {
		return 0, 0, 1
	}
	side = 1 / c.Zoom[0]
	corner := func(middle float64) float64 { return min(max(middle-side/2, 0), 1-side) }
	return corner(c.Zoom[1]), corner(c.Zoom[2]), side
}

// sliced gives the two inputs that pictures show, counted from 0.
func (e *Experiment) sliced() (across, up int) {
	pair, _ := setting.Numbers(e.View.Slice) // checked by its row
	return int(pair[0]) - 1, int(pair[1]) - 1
}

// MiddleSlice is the whole plane through the middle of the inputs that pictures do not show.
func (e *Experiment) MiddleSlice() problem.Slice { return e.Problem.Slice(e.sliced()) }

// WholeSlice is that plane, moved to where those inputs are held.
func (e *Experiment) WholeSlice() problem.Slice {
	s := e.MiddleSlice()
	for i := range s.Origin {
		if value, err := strconv.ParseFloat(e.Link.Get(holdKey+strconv.Itoa(i+1)), 64); err == nil {
			s.Origin[i] = value
		}
	}
	return s
}

// Slice is the part of that plane that pictures show.
func (e *Experiment) Slice() problem.Slice { return e.WholeSlice().Part(e.View.Window()) }

// Upright is the input that runs upwards in the cube, counted from 0.
func (e *Experiment) Upright() int {
	across, up := e.sliced()
	return 3 - across - up
}

// SliceLink holds the keys that place the slice.
func (e *Experiment) SliceLink() link.Pairs {
	return e.Link.Keep(func(key string) bool { return key == "slice" || key == "zoom" || isHold(key) })
}
