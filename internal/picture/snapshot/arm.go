package snapshot

// Arm is a robot arm in its plane. Its places are (u, v) in a frame.
type Arm struct {
	// Across and Up are the frame's ranges of x and y.
	Across, Up Axis
	// Joints holds pairs: the shoulder, the other joints, the hand, and last the tip of a tool, if it has one.
	Joints  []float32
	HasTool bool
	// Predicted is where the model takes the tip to be.
	Goal, Predicted [2]float32
	// Trail holds pairs for where the tip has been, oldest first, and Route for the curve that it traces.
	Trail, Route []float32
	// Miss is the tip's distance from the goal, and Touches tells whether that counts as reached.
	Miss           float32
	Touches, Blind bool
	// Ground covers the arm's reach with arcs of ArcSpots points. Each Height is
	// how far the prediction is from the hand when the hand is there, or NaN if that is
	// not known. An arm in motion has none.
	Ground []Point
}

// ArcSpots is the number of points in each arc of an Arm's Ground.
const ArcSpots = 49

// HandErrors is the range over which an Arm's Ground is shaded, by its logarithm, for every lane and sample.
var HandErrors = Axis{Name: "model's error", Low: 0.001, High: 0.3}

// Arrow is the prediction's slope at a place, in heights for a whole width of the map.
type Arrow struct{ U, V, AlongU, AlongV float32 }

func (a *Arm) code(c *coder) {
	c.axes(&a.Across, &a.Up)
	c.grids(&a.Joints, &a.Trail, &a.Route)
	c.floats(&a.Goal[0], &a.Goal[1], &a.Predicted[0], &a.Predicted[1], &a.Miss)
	for _, b := range []*bool{&a.HasTool, &a.Touches, &a.Blind} {
		c.bool(b)
	}
	list(c, &a.Ground, func(p *Point) { c.floats(&p.U, &p.V, &p.Height) })
}
