package rules

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"fieldlab/sim/internal/cells"
	"fieldlab/sim/internal/check"
	"fieldlab/sim/learner"
)

// largest bounds the numbers of a rule and of the units, so that their products are finite.
const largest = 1e100

// Learner is a list of rules, of which exactly one holds at any point. It implements
// learner.Learner, learner.Differentiable, learner.Freezer and learner.UnitAware.
type Learner struct {
	state
	columns []column
	// job works on the Next rules, and lastWork is what the ones before took.
	job      *cells.Job[[]Rule]
	lastWork int
	source   *rand.PCG
	random   *rand.Rand
	row      []float64
}

// state is all that a Learner knows, as it is saved.
type state struct {
	Settings Settings `json:"settings"`
	Inputs   int      `json:"inputs"`
	// Columns and Output are what SetUnits was told.
	Columns []learner.Column `json:"columns"`
	Output  learner.Units    `json:"output"`
	Seed    uint64           `json:"seed"`
	Samples int              `json:"samples"`
	// List is empty before the first sample. It is replaced whole, and never changed.
	List   []Rule `json:"rules"`
	LastID int    `json:"lastID"`
	// Stale tells that the store has changed since the last search began. The next may begin at sample Due.
	Stale bool        `json:"stale"`
	Due   int         `json:"due"`
	Next  *next       `json:"next,omitempty"`
	Store cells.Store `json:"store"`
	// Frozen marks a learner that was saved for predicting only.
	Frozen bool `json:"frozen,omitempty"`
}

// next describes a search that is under way, a little with each sample.
type next struct {
	// It has the first Rows of the store. It was Begun at one sample, and its rules take over at sample Ready.
	Rows  int `json:"rows"`
	Begun int `json:"begun"`
	Ready int `json:"ready"`
}

// New returns a learner that has seen nothing, for 1 to 100 inputs. The seed only chooses which
// samples are kept. Until SetUnits says otherwise, the inputs are numbers in the user's own units.
func New(inputs int, s Settings, seed uint64) (*Learner, error) {
	if err := s.validate(inputs); err != nil {
		return nil, err
	}
	plain := learner.Units{Scale: 1}
	columns := slices.Repeat([]learner.Column{{Units: []learner.Units{plain}}}, inputs)
	return from(state{Settings: s, Inputs: inputs, Columns: columns, Output: plain, Seed: seed}), nil
}

func from(s state) *Learner {
	s.Store.Configure(s.Inputs, s.Settings.Keep, s.Settings.Memory)
	l := &Learner{state: s, source: new(rand.PCG)}
	l.random = rand.New(l.source)
	l.columns, _ = placed(s.Columns)
	return l
}

// SetUnits tells what the inputs and the output are to the user. It must come before any sample.
func (l *Learner) SetUnits(columns []learner.Column, output learner.Units) error {
	if l.Samples > 0 {
		return fmt.Errorf("%w: the units cannot change once a sample has been learned", learner.ErrSettings)
	}
	if err := checkUnits(columns, output, l.Inputs); err != nil {
		return fmt.Errorf("%w: %w", learner.ErrSettings, err)
	}
	l.Columns, l.Output = slices.Clone(columns), output
	l.columns, _ = placed(columns)
	return nil
}

func classOf(output learner.Units, y float64) int { return int(math.Round(toUser(output, y))) }

// Learn trains on one sample, and returns what Predict would have answered just before. It refuses
// an output larger than 1e50, or one that is not among the classes, and never diverges.
func (l *Learner) Learn(x []float64, y float64) (float64, error) {
	prediction, err := l.take(x, y)
	if err == nil {
		l.regrow()
	}
	return prediction, err
}

// take predicts a sample, and then stores it unless it is a row of a table that has come before.
func (l *Learner) take(x []float64, y float64) (float64, error) {
	if l.Frozen {
		return 0, learner.ErrFrozen
	}
	if err := cells.CheckSample(x, y, l.Inputs); err != nil {
		return 0, err
	}
	if !l.isOutput(y) {
		return 0, fmt.Errorf("%w: the output %g is not the number of a class, from 0 to %d", learner.ErrSample, toUser(l.Output, y), l.Settings.Classes-1)
	}
	prediction, _ := l.Predict(x)
	l.Samples++
	l.source.Seed(l.Seed, uint64(l.Samples)*0x9e3779b97f4a7c15)
	l.row = append(cells.Bound(l.row[:0], x), y)
	if l.Store.Offer(l.row, l.Samples, l.Settings.DistinctSamples, l.random) != cells.Repeat {
		l.Stale = true
	}
	return prediction.Value, nil
}

func (l *Learner) isOutput(y float64) bool {
	class := toUser(l.Output, y)
	return l.Settings.Classes == 0 || class > -0.5 && class < float64(l.Settings.Classes)-0.5 && math.Abs(class-math.Round(class)) < 1e-6
}

// regrow begins a search if one is due, works on it, and takes its rules when their time has come.
// It reports whether it has. The last row of a table's first pass brings the final rules at once.
func (l *Learner) regrow() bool {
	table := l.Settings.DistinctSamples
	if l.Samples == table {
		l.Next, l.job, l.Due, l.Stale = nil, nil, 0, true
	}
	if l.Next == nil {
		if l.Store.Trim(8, l.random); l.Samples < l.Due || !l.Stale {
			return false
		}
		interval := l.Samples / 5
		if l.Samples < table {
			interval = l.Samples / 2
		}
		if l.Settings.Memory > 0 {
			interval = min(interval, l.Settings.Memory/4)
		}
		l.Store.Expire(l.Samples)
		l.Due, l.Stale, l.Next = l.Samples+interval, false, &next{Rows: l.Store.Size(), Begun: l.Samples, Ready: l.Samples}
		if table == 0 || l.Samples < table {
			l.Next.Ready += min(3*interval/4, 2*l.Settings.Keep)
		}
	}
	if l.job == nil {
		s := &search{Settings: l.Settings, rows: l.Store.Rows[:l.Next.Rows*(l.Inputs+1)], inputs: l.Inputs, columns: l.columns, output: l.Output}
		s.breadth, s.compared = l.effort()
		l.job = cells.NewJob(func(pace cells.Pace) []Rule {
			s.pace = pace
			return s.rules()
		})
	}
	if l.Samples < l.Next.Ready {
		l.job.Advance(cells.Instalment(l.lastWork, l.Next.Ready-l.Next.Begun))
		return false
	}
	l.List = l.job.Finish()
	for i := range l.List {
		l.LastID++
		l.List[i].ID = l.LastID
	}
	l.Next, l.job, l.lastWork = nil, nil, l.job.Work
	return true
}

// effort gives the next search's breadth, and the rows on which it compares cuts. A table's
// last search is the most thorough, and one of many inputs and outputs is less so.
func (l *Learner) effort() (breadth []int, compared int) {
	table := l.Settings.DistinctSamples
	wide := len(l.columns)*max(1, l.Settings.Outputs) > 24 && l.Settings.Classes == 0
	switch provisional := l.Next.Begun < table; {
	case provisional && wide:
		return nil, searchRows / 16
	case provisional:
		return nil, searchRows
	case table == 0 || wide:
		return []int{2}, searchRows
	}
	return []int{4, 2}, searchRows
}

// locate checks a point, and finds the rule that holds there, which is nil before the first sample.
// It also gives the point within the range that can be computed with, valid until the next call.
func (l *Learner) locate(x []float64) (*Rule, []float64, error) {
	if err := check.Point(x, l.Inputs); err != nil || len(l.List) == 0 {
		return nil, nil, err
	}
	l.row = cells.Bound(l.row[:0], x)
	i := 0
	for i < len(l.List)-1 && !l.List[i].holds(l.columns, l.row) {
		i++
	}
	return &l.List[i], l.row, nil
}

// Predict answers with the rule that holds at x. For a class the value is its number.
func (l *Learner) Predict(x []float64) (learner.Prediction, error) {
	r, x, err := l.locate(x)
	if r == nil {
		return learner.Prediction{Confidence: math.Inf(1)}, err
	}
	value := toLearner(l.Output, r.answer(l.columns, x))
	return learner.Prediction{Value: value, Confidence: max(r.Error/l.Output.Scale, cells.LeastConfidence(math.Abs(value), r.Rows)), Covered: true}, nil
}

// Probabilities gives that of each class at x, in a new slice. They are equal before the first
// sample, and at a point that Predict refuses.
func (l *Learner) Probabilities(x []float64) []float64 {
	if r, _, _ := l.locate(x); r != nil {
		return slices.Clone(r.Probabilities)
	}
	return slices.Repeat([]float64{1 / float64(l.Settings.Classes)}, l.Settings.Classes)
}

// Rules lists the rules, in the order of the tree's leaves. They must not be changed.
func (l *Learner) Rules() []Rule { return l.List }
