package run

import (
	"math"
	"slices"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/source"
	"fieldlab/sim/result"
)

const (
	// curvePoints is the most points in a run's curve.
	curvePoints = 200
	// curveTests is how many test points measure each point of a curve but the last. A prediction
	// costs more with each output and input, so several outputs share them out, as do
	// more than fewInputs inputs, down to the fewest.
	curveTests, fewestCurveTests, fewInputs = 400, 50, 20
)

// Outcome is what is kept of a run.
type Outcome struct {
	Result result.Result `json:"result"`
	Curve  []Point       `json:"curve"`
}

// Point is one point of a run's curves.
type Point struct {
	Sample int `json:"sample"`
	Errors
	// Outputs has each output's errors, if there are several.
	Outputs     []Errors `json:"outputs,omitempty"`
	Fields      int      `json:"fields"`
	Volume      float64  `json:"volume"`
	Projections float64  `json:"projections,omitempty"`
	// Weights and Estimates follow each classifier of the fixed learner.
	Weights   [][]float64 `json:"weights,omitempty"`
	Estimates []float64   `json:"estimates,omitempty"`
}

// Errors are a curve's at one point.
type Errors struct {
	// MAE is the online error since the point before.
	MAE float64 `json:"mae"`
	// Test is the measure that judges the run, where it tells something that MAE does not.
	Test *float64 `json:"test,omitempty"`
}

// Outcome measures the run as it stands.
func (r *Run) Outcome() Outcome {
	r.Calibrate()
	return Outcome{r.Measure(source.Whole), r.Curve}
}

// Glance measures what costs nothing. In a world that includes the return of the curve's latest test.
func (r *Run) Glance() result.Result {
	if r.Acting() == nil || !r.Reached(r.Seen()) && r.Seen() == r.Experiment.Samples() {
		return r.Measure(0)
	}
	return r.Measure(r.testsOfPoint())
}

// Measure tests the model on up to so many points. With none it is quick.
func (r *Run) Measure(points int) result.Result {
	summary := r.Model.Summary()
	res := result.Result{
		Lane: r.Lane.ID, Learner: r.Lane.Kind.Name, Seed: r.Seed, Samples: r.Seen(), Fields: summary.Fields,
		Volume: r.share(summary.Volume), Projections: summary.Projections, Seconds: r.seconds, Diverged: r.Failure,
	}
	if r.Failure != "" {
		return res
	}
	for k, output := range r.Model.Outputs {
		res.Outputs = append(res.Outputs, result.Output{Name: output.Name, MAE: r.Model.OnlineError(k)})
	}
	if res.MAE = measure.Mean(res.Outputs, func(o result.Output) *float64 { return o.MAE }); points > 0 {
		r.Source.Measure(r.Model, points, &res)
	}
	if len(res.Outputs) == 1 {
		res.Outputs = nil
	}
	return res
}

// share turns a volume in the learner's units into a share of the inputs' box.
func (r *Run) share(volume float64) float64 {
	for i, axis := range r.Experiment.Problem.Bulk() {
		volume *= r.Model.Predictors[0].Inputs[i].Scale / (axis.High - axis.Low)
	}
	if !vector.Finite(volume) {
		return math.MaxFloat64
	}
	return volume
}

// pointAfter is the first sample after another at which the curve gets a point.
func (r *Run) pointAfter(sample int) int {
	total := r.Experiment.Samples()
	gap := (total + curvePoints - 1) / curvePoints
	return min((sample/gap+1)*gap, total)
}

// testsOfPoint is the number of test points for the curve's present point. The last has them all, as the result does.
func (r *Run) testsOfPoint() int {
	switch p := r.Experiment.Problem; {
	case p.World != nil && r.Seen() < r.Experiment.Samples(): // its source tests by itself
		return 1
	case p.World != nil:
		return source.AllPoints
	case r.Brief || r.Experiment.IsTrial() || !p.TestDiffers():
		return 0
	case r.Seen() == r.Experiment.Samples():
		return source.AllPoints
	default:
		return max(fewestCurveTests, curveTests*fewInputs/max(fewInputs, len(p.Inputs))/r.Experiment.Facts.Learners())
	}
}

func (r *Run) addPoint() {
	res := r.Measure(r.testsOfPoint())
	point := Point{Sample: r.Seen(), Fields: res.Fields, Volume: res.Volume, Projections: res.Projections}
	if m := measure.Judging(res); m == measure.Accuracy { // drawn as the share that is wrong, beside the online error
		point.Test = res.TestMAE
	} else if m != measure.OnlineMAE {
		point.Test = m.Of(res)
	}
	for k, sum := range r.Pending {
		own := Errors{MAE: sum / float64(r.PendingSamples)}
		if point.MAE += own.MAE / float64(len(r.Pending)); res.Outputs != nil {
			own.Test = res.Outputs[k].TestMAE
			point.Outputs = append(point.Outputs, own)
		}
	}
	if trace := r.Lane.Kind.Trace; trace != nil {
		point.Weights, point.Estimates = trace(r.Model.Predictors[0].Learner)
	}
	r.Curve, r.PendingSamples = append(r.Curve, point), 0
	clear(r.Pending)
}

// Shown is the outcome as a lane's card and curves show it. Outputs that have units of their
// own are not averaged there: the errors are those of the output in the pictures.
func (o Outcome) Shown(e *experiment.Experiment) Outcome {
	output := e.View.Output
	if e.Problem.OneUnit || len(e.Problem.Outputs) == 1 {
		return o
	}
	if res := &o.Result; output < len(res.Outputs) {
		own := res.Outputs[output]
		res.MAE, res.TestMAE, res.TestRMSE, res.TestR2, res.Coverage = own.MAE, own.TestMAE, own.TestRMSE, own.TestR2, own.Coverage
	}
	o.Curve = slices.Clone(o.Curve)
	for i, point := range o.Curve {
		if output < len(point.Outputs) {
			o.Curve[i].Errors = point.Outputs[output]
		}
	}
	return o
}
