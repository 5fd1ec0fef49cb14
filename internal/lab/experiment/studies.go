package experiment

import (
	"errors"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/kinds"
)

// Studies ask for more runs than the lanes' own, and change none of those.
type Studies struct {
	Tune, Fair bool
	// Against is what a sweep's error is plotted against: "value" or "fields".
	Against string
	// Tuned lists, with commas, the keys whose values tuning has found.
	Tuned string
	sweep string
}

func (e *Experiment) studyRows() setting.Rows {
	e.Studies.Against = "value"
	return setting.Rows{
		{
			Key: "tune", Field: setting.Switch(&e.Studies.Tune),
			Label: "Tuning", Help: "Searches each lane's few important settings, with equal budgets and without the test points. It leaves alone what you have set.",
		},
		{
			Key: "tuned", Field: setting.Text(&e.Studies.Tuned, "keys with commas, such as a.radius,b.k"),
			Label: "Tuned", Help: "The settings that tuning has found, and that the page drops when the target is changed. Tuning writes it.",
		},
		{
			Key: "fair", Field: setting.Switch(&e.Studies.Fair),
			Check: func() error {
				if tuned, _ := e.FairPair(); e.Studies.Fair && tuned == nil {
					return errors.New("a fair comparison needs an XCSF lane, and another whose learner has local models")
				}
				return nil
			},
			Label: "Fair comparison", Help: "First searches the first XCSF lane's population limit until it ends with as many fields as the other lane, within 5% (§3 of Stalph et al.).",
		},
		{
			Key: "sweep", Field: setting.Text(&e.Studies.sweep, "a key, or a key with its values, such as a.pop:500,1000,2000"),
			Check: func() (err error) {
				if e.Studies.sweep != "" {
					e.Sweep, err = e.readSweep(e.Studies.sweep)
				}
				return err
			},
			Label: "Sweep", Help: "Also runs each of several values of one setting, and plots the error. A lane's key without its letter, such as pop, is swept in every lane that has it.",
		},
		{
			Key:     "against",
			Field:   setting.Choice(&e.Studies.Against, []setting.Option{{Value: "value", Label: "The swept value"}, {Value: "fields", Label: "The number of fields"}}...),
			Derived: "fields for a sweep of pop", Derive: func() {
				if e.Sweep != nil && e.Sweep.Row.Key == kinds.LimitKey {
					e.Studies.Against = "fields"
				}
			},
			Label: "Plot against", Help: "What runs along the bottom of a sweep's chart.",
		},
	}.Cosmetic()
}

// FairPair gives the lane whose limit a fair comparison searches, and the lane that it is to match:
// another learner if there is one, but no baseline. Both are nil if there is no such pair.
func (e *Experiment) FairPair() (tuned, rival *Lane) {
	first := slices.IndexFunc(e.Lanes, func(l *Lane) bool { return l.Kind.Adjustable })
	if first < 0 {
		return nil, nil
	}
	tuned = e.Lanes[first]
	others := slices.DeleteFunc(slices.Clone(e.Lanes), func(l *Lane) bool { return l == tuned || l.Kind.Baseline })
	if len(others) == 0 {
		return nil, nil
	}
	return tuned, others[max(0, slices.IndexFunc(others, func(l *Lane) bool { return l.Kind != tuned.Kind }))]
}
