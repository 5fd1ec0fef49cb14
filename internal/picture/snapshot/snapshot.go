// Package snapshot is all that a picture needs to know of a run at one sample.
// Runs write snapshots and the renderer reads them; neither knows the other.
//
// Places are given as (u, v), each from 0 to 1 along its axis. Heights are in
// the user's units.
package snapshot

// Snapshot is a learner, a target, or a layer over one of them. Each fills in
// only the parts that it has.
type Snapshot struct {
	// Sample is the number of samples learned, of Total.
	Sample, Total int
	// Inputs is the number of inputs of the problem.
	Inputs             int
	Across, Up, Height Axis

	// Side is the number of grid points along each axis, edges included. The
	// grids run along u first; with one input they have a single row.
	Side int
	// Heights are predictions, or a target's values (NaN where undefined).
	Heights []float32
	// Confidence is +Inf on uncovered ground. Elsewhere it is one standard deviation
	// with one input, and 0 with more, where no band is drawn.
	Confidence []float32
	// Misses are absolute errors, where the target is known.
	Misses []float32
	// Disagreement is the standard deviation of the votes, if a map shows it.
	Disagreement []float32

	Ellipses []Ellipse
	// Paths are the outlines of cells, or with one input the local models.
	Paths  []Path
	Points []Point
	// Patch is one field's model over its ellipse: rings of PatchSpokes points,
	// from the centre outwards.
	Patch []Point

	// Window is the part of the slice that all places here are in.
	Window Window
	// Tint is the logarithmic scale of the fields' Values. It has no Name if they are not coloured.
	Tint Axis
	// Cube has no Height unless it is shown.
	Cube     Cube
	Turnover Turnover

	// Classes has no Names unless the output is a class.
	Classes Classes
	Arrows  []Arrow
	// Arm has no Joints unless the problem is an arm's.
	Arm Arm
	// World has no Shapes unless the problem is one. Policy is then the action chosen at each
	// point of a grid of PolicySide, or −1 where several are the best.
	World  World
	Policy []float32

	// A target that changes has its Heights of Before and After, and does so in
	// the Over samples after Change. Turned is how far it has, from 0 to 1.
	Before, After []float32
	Change, Over  int
	Turned        float32

	Series []Series
	// EndPhase is the sample at which XCSF's end phase starts, or 0.
	EndPhase     int
	EndPhaseName string
}

// PatchSpokes is the number of points in each ring of a Patch.
const PatchSpokes = 32

// Axis is a named range.
type Axis struct {
	Name      string
	Low, High float64
}

// Ellipse is a field. Radius A lies along Angle, anticlockwise from the u axis.
// Weight, from 0 to 1, is how strongly to draw it.
type Ellipse struct {
	U, V, A, B, Angle, Weight float32
	// Value is the measure that colours it, as it does a Path.
	Value float32
}

// Path is a line through points, given as pairs: (u, v), or (u, height).
type Path struct {
	Pairs         []float32
	Weight, Value float32
}

// Point is a sample, with what the learner predicts for it.
type Point struct {
	U, V, Height, Predicted, Disagreement float32
	HeldOut                               bool
}

// The names of series.
const (
	Error       = "error"       // online mean absolute error
	TestError   = "test"        // mean absolute error on test points
	Return      = "return"      // mean return of the greedy policy
	Fields      = "fields"      // number of fields
	Volume      = "volume"      // mean volume, as a share of the domain
	Projections = "projections" // LWPR's mean number of projections
	Weights     = "weights"     // one weight of one fixed classifier
	Estimates   = "estimates"   // one fixed classifier's estimate of its MSE
	Sweep       = "sweep"       // test error against a swept value, or the number of fields
)

// Series is one curve. X counts samples, except in a Sweep.
type Series struct {
	Name string
	// Label tells apart series of one name.
	Label string
	X, Y  []float32
	// Spread is the standard deviation over seeds, if there are several.
	Spread []float32
	// Optimum, if there is one, holds the value that Y should approach.
	Optimum []float32
	// Notes label the points of a Sweep.
	Notes []string
	// Along is the level axis of a Sweep, which all its lanes share.
	Along Along
	// Level marks a lane that a Sweep does not touch. Its one Y holds all along the axis.
	Level bool
	// Linear marks a measure that is compared by differences, and so has no logarithmic axis.
	Linear bool
}

// Along is the level axis of a sweep.
type Along struct {
	Name string
	Log  bool
	// At and Labels, if there are any, mark the swept values in place of round numbers.
	At     []float32
	Labels []string
}
