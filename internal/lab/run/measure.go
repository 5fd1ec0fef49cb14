package run

import (
	"math"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/problem"
	"fieldlab/sim/result"
)

const (
	// errorWindow is the most samples that the online error covers.
	errorWindow = 5000
	// curvePoints is the most points in a run's curve.
	curvePoints = 200
	// curveTests is how many test points measure each point of a curve. A prediction
	// costs more with each output and input, so several outputs share them out, as do
	// more than fewInputs inputs, down to the fewest.
	curveTests, fewestCurveTests, fewInputs = 400, 50, 20
)

// Point is one point of a run's curves.
type Point struct {
	Sample int `json:"sample"`
	// MAE is the online error since the point before.
	MAE float64 `json:"mae"`
	// TestMAE is measured only where it tells something that MAE does not.
	TestMAE     *float64 `json:"testMAE,omitempty"`
	Fields      int      `json:"fields"`
	Volume      float64  `json:"volume"`
	Projections float64  `json:"projections,omitempty"`
	// Weights and Estimates follow each classifier of the fixed learner.
	Weights   [][]float64 `json:"weights,omitempty"`
	Estimates []float64   `json:"estimates,omitempty"`
}

// Outcome is what is kept of a run.
type Outcome struct {
	Result result.Result `json:"result"`
	Curve  []Point       `json:"curve"`
}

// record counts a sample, with what was predicted for it.
func (p *Progress) record(y, predicted []float64) {
	row, sum := p.Seen%errorWindow*len(y), 0.0
	if row == len(p.Recent) {
		p.Recent = append(p.Recent, y...)
	}
	for k := range y {
		p.Recent[row+k] = math.Abs(y[k] - predicted[k])
		sum += p.Recent[row+k]
	}
	p.Pending += sum / float64(len(y))
	p.Seen++
}

// MAE is the online error over the last tenth of the samples, errorWindow at
// most, as a mean over the outputs.
func (s *State) MAE() *float64 { return meanOver(len(s.Models), s.online) }

// OnlineSamples is how many of the latest samples MAE covers.
func OnlineSamples(seen int) int { return min(max(1, seen/10), errorWindow, seen) }

func (s *State) online(output int) *float64 {
	if s.Seen == 0 || s.Failure != "" {
		return nil
	}
	count, sum := OnlineSamples(s.Seen), 0.0
	for i := s.Seen - count; i < s.Seen; i++ {
		sum += s.Recent[i%errorWindow*len(s.Models)+output]
	}
	return new(sum / float64(count))
}

// meanOver is a measure's mean over the outputs, or nil if they have none.
func meanOver(outputs int, measure func(output int) *float64) *float64 {
	mean := 0.0
	for k := range outputs {
		value := measure(k)
		if value == nil {
			return nil
		}
		mean += *value / float64(outputs)
	}
	return &mean
}

// nextPoint is the sample at which the curve gets its next point.
func (r *Run) nextPoint() int {
	total := r.Experiment.Samples()
	gap := (total + curvePoints - 1) / curvePoints
	return min((r.Seen/gap+1)*gap, total)
}

func (r *Run) addPoint() {
	last := 0
	if len(r.Curve) > 0 {
		last = r.Curve[len(r.Curve)-1].Sample
	}
	summary := r.Models.Summary()
	point := Point{
		Sample: r.Seen, MAE: r.Pending / float64(r.Seen-last),
		Fields: summary.Fields, Volume: r.share(summary.Volume), Projections: summary.Projections,
	}
	if r.Experiment.Problem.TestDiffers() && !r.Brief && !r.Experiment.IsTrial() {
		points := r.curveTests()
		point.TestMAE = meanOver(len(r.Models), func(k int) *float64 {
			mae, _ := r.Models[k].errors(points.X, points.Y[k])
			return mae
		})
	}
	if trace := r.Lane.Kind.Trace; trace != nil {
		point.Weights, point.Estimates = trace(r.Models[0].Learner)
	}
	r.Curve, r.Pending = append(r.Curve, point), 0
}

// share turns a volume in the learner's units into a share of the inputs' box.
func (r *Run) share(volume float64) float64 {
	for i, axis := range r.Experiment.Problem.Inputs {
		volume *= r.Models[0].Inputs[i].Scale / (axis.High - axis.Low)
	}
	if !vector.Finite(volume) {
		return math.MaxFloat64
	}
	return volume
}

// TestPoints are the points that this run is tested on, with the target of the moment.
func (r *Run) TestPoints() problem.Points {
	if turned := r.Experiment.Problem.Turned(r.Seen); r.test == nil || turned != r.turned {
		r.test, r.turned = new(r.Problem().TestPoints(r.Seed)), turned
	}
	return *r.test
}

// curveTests are the first test points. While the target is turning, they are all that is worked out anew.
func (r *Run) curveTests() problem.Points {
	p := r.Experiment.Problem
	count := max(fewestCurveTests, curveTests*fewInputs/max(fewInputs, len(p.Inputs))/len(p.Outputs))
	if turned := p.Turned(r.Seen); 0 < turned && turned < 1 {
		return r.Problem().Typical(count)
	}
	return r.TestPoints().Head(count)
}

// errors gives the mean absolute and squared errors, or nil without points.
func (m *Model) errors(points [][]float64, y []float64) (mae, mse *float64) {
	return meanErrors(y, func(i int) float64 { return m.Value(points[i]) })
}

// judge is errors, with the share of the points that lie within twice the confidence.
func (m *Model) judge(points [][]float64, y []float64) (mae, mse, coverage *float64) {
	within := 0.0
	mae, mse = meanErrors(y, func(i int) float64 {
		p := m.At(points[i])
		if math.Abs(p.Value-y[i]) <= 2*p.Confidence {
			within++
		}
		return p.Value
	})
	if mae != nil {
		coverage = new(within / float64(len(y)))
	}
	return mae, mse, coverage
}

func meanErrors(y []float64, predict func(i int) float64) (mae, mse *float64) {
	if len(y) == 0 {
		return nil, nil
	}
	var absolute, squared float64
	for i := range y {
		miss := predict(i) - y[i]
		absolute, squared = absolute+math.Abs(miss), squared+miss*miss
	}
	count := float64(len(y))
	return new(absolute / count), new(min(squared/count, math.MaxFloat64))
}

// Outcome measures the run as it stands.
func (r *Run) Outcome() Outcome {
	summary := r.Models.Summary()
	res := result.Result{
		Lane: r.Lane.ID, Learner: r.Lane.Kind.Name, Seed: r.Seed, Samples: r.Seen, Fields: summary.Fields, MAE: r.MAE(),
		Volume: r.share(summary.Volume), Projections: summary.Projections, Seconds: r.seconds, Diverged: r.Failure,
	}
	if r.Failure == "" {
		r.Calibrate()
		r.testInto(&res)
	}
	return Outcome{res, r.Curve}
}

// testInto adds what the test points and an arm's trials show.
func (r *Run) testInto(res *result.Result) {
	points, n := r.TestPoints(), len(r.Models)
	outputs, squared := make([]result.Output, n), make([]*float64, n)
	for k, m := range r.Models {
		outputs[k] = result.Output{Name: m.Output.Name, MAE: r.online(k)}
		if r.Experiment.Problem.Data != nil {
			outputs[k].TestMAE, squared[k], outputs[k].Coverage = m.judge(points.X, points.Y[k])
		} else {
			outputs[k].TestMAE, squared[k] = m.errors(points.X, points.Y[k])
		}
		if squared[k] != nil {
			outputs[k].TestRMSE = new(math.Sqrt(*squared[k]))
			if r.Experiment.Problem.Data != nil {
				outputs[k].TestR2 = points.Explained(k, *squared[k])
			}
		}
	}
	res.TestMAE = meanOver(n, func(k int) *float64 { return outputs[k].TestMAE })
	res.TestRMSE = meanOver(n, func(k int) *float64 { return outputs[k].TestRMSE })
	res.TestR2 = meanOver(n, func(k int) *float64 { return outputs[k].TestR2 })
	res.Coverage = meanOver(n, func(k int) *float64 { return outputs[k].Coverage })
	res.TestMSE = meanOver(n, func(k int) *float64 { return squared[k] })
	if n > 1 {
		res.Outputs = &outputs
	}
	if body, is := r.Problem().Arm(); is {
		if skill, err := body.Measure(r.Belief()); err == nil { // a learner with no gradient cannot reach
			res.Reach = new(result.Reach(skill))
		}
	}
}
