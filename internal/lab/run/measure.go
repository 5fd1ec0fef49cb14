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
	// curveTests is how many test points measure each point of a curve.
	curveTests = 400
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

func (p *Progress) record(miss float64) {
	if len(p.Recent) < errorWindow {
		p.Recent = append(p.Recent, miss)
	} else {
		p.Recent[p.Seen%errorWindow] = miss
	}
	p.Pending += miss
	p.Seen++
}

// MAE is the online error over the last tenth of the samples, errorWindow at most.
func (s *State) MAE() *float64 {
	if s.Seen == 0 || s.Failure != "" {
		return nil
	}
	count, sum := min(max(1, s.Seen/10), errorWindow), 0.0
	for i := s.Seen - count; i < s.Seen; i++ {
		sum += s.Recent[i%errorWindow]
	}
	return new(sum / float64(count))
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
	summary := r.Model.Learner.Summary()
	point := Point{
		Sample: r.Seen, MAE: r.Pending / float64(r.Seen-last),
		Fields: summary.Fields, Volume: r.share(summary.Volume), Projections: summary.Projections,
	}
	if r.Experiment.Problem.TestDiffers() {
		point.TestMAE, _ = r.Model.errors(r.TestPoints().Head(curveTests))
	}
	if trace := r.Lane.Kind.Trace; trace != nil {
		point.Weights, point.Estimates = trace(r.Model.Learner)
	}
	r.Curve, r.Pending = append(r.Curve, point), 0
}

// share turns a volume in the learner's units into a share of the inputs' box.
func (r *Run) share(volume float64) float64 {
	for i, axis := range r.Experiment.Problem.Inputs {
		volume *= r.Model.Inputs[i].Scale / (axis.High - axis.Low)
	}
	if !vector.Finite(volume) {
		return math.MaxFloat64
	}
	return volume
}

// TestPoints are the points that this run is tested on.
func (r *Run) TestPoints() problem.Points {
	if r.test == nil {
		r.test = new(r.Experiment.Problem.TestPoints(r.Seed))
	}
	return *r.test
}

// errors gives the mean absolute and squared errors, or nil without points.
func (m *Model) errors(points problem.Points) (mae, mse *float64) {
	if len(points.Y) == 0 {
		return nil, nil
	}
	var absolute, squared float64
	for i, x := range points.X {
		miss := m.At(x).Value - points.Y[i]
		absolute, squared = absolute+math.Abs(miss), squared+miss*miss
	}
	count := float64(len(points.Y))
	return new(absolute / count), new(min(squared/count, math.MaxFloat64))
}

// Outcome measures the run as it stands.
func (r *Run) Outcome() Outcome {
	summary := r.Model.Learner.Summary()
	res := result.Result{
		Lane: r.Lane.ID, Learner: r.Lane.Kind.Name, Seed: r.Seed, Samples: r.Seen, Fields: summary.Fields, MAE: r.MAE(),
		Volume: r.share(summary.Volume), Projections: summary.Projections, Seconds: r.seconds, Diverged: r.Failure,
	}
	if r.Failure == "" {
		if res.TestMAE, res.TestMSE = r.Model.errors(r.TestPoints()); res.TestMSE != nil {
			res.TestRMSE = new(math.Sqrt(*res.TestMSE))
		}
	}
	return Outcome{res, r.Curve}
}
