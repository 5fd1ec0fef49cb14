package experiment

import "math"

// ForCalibration is one lane of an experiment on a table, with only the rows that a
// seed trains on, and a third of those held out. It makes as many passes.
func (e *Experiment) ForCalibration(lane *Lane, seed uint64) (*Experiment, error) {
	cut, err := e.Problem.Validating(seed, 1.0/3)
	if err != nil {
		return nil, err
	}
	train, _ := cut.Split(seed)
	facts := e.Facts
	facts.Rows, facts.Samples = len(train), int(math.Ceil(float64(len(train))/float64(facts.Rows)*float64(facts.Samples)))
	p := &pass{Experiment: &Experiment{Setup: e.Setup, Problem: cut, Facts: facts}, unread: e.Alone(lane).Map()}
	p.readLanes()
	return p.Experiment, nil
}

// IsTrial reports whether the experiment is a trial of tuning.
func (e *Experiment) IsTrial() bool { return e.Setup.Validate >= 0 }
