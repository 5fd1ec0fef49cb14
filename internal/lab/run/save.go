package run

import (
	"encoding/json"
	"errors"
	"time"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/lab/source"
)

// Save gives the run's own model, with the link and the state from which the run can go on.
// A loaded model that has learned nothing here keeps those that it had.
func (r *Run) Save() (m *model.Model, err error) {
	r.Advance(r.Seen(), time.Hour) // a test that is under way is not saved
	if r.Failure != "" {
		return nil, errors.New("there is no model to save: " + r.Failure)
	}
	if r.Calibrate(); r.Seen() != r.began {
		r.Model.Link = r.Experiment.ForModel(r.Lane, r.Seed).String()
		r.Model.Run, err = json.Marshal(r.progress)
	}
	return r.Model, err
}

// Resume takes a model over, and goes on where its run stopped. With other samples than
// that run's, the source starts from its beginning.
func Resume(e *experiment.Experiment, lane *experiment.Lane, m *model.Model, otherSamples bool) (*Run, error) {
	r := start(e, lane, e.Seeds()[0], m)
	if m.Run == nil {
		return r, nil
	}
	fresh := r.Source
	r.Source = source.New(e, lane, r.Seed, 0)
	err := json.Unmarshal(m.Run, &r.progress)
	if otherSamples {
		r.Source = fresh
	}
	if err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, model.Damaged(err)
	}
	return r, nil
}

func (r *Run) check() error {
	last := 0
	for _, point := range r.Curve {
		if point.Sample <= last || point.Sample > r.Seen() {
			return errors.New("its curve is out of order")
		}
		last = point.Sample
	}
	if r.Source == nil || len(r.Pending) != len(r.Model.Outputs) || r.PendingSamples < 0 || r.PendingSamples > r.Seen() {
		return errors.New("its run does not fit it")
	}
	for _, sum := range r.Pending {
		if sum < 0 || sum > 1e300 {
			return errors.New("its errors are negative or too large")
		}
	}
	return r.Source.Check(r.Model)
}
