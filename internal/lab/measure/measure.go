// Package measure lists what can be measured of a run. Goals, tuning, significance,
// curves and tables know a measure only by its entry here.
package measure

import (
	"slices"
	"strings"

	"fieldlab/internal/kit/portable"
	"fieldlab/internal/problem"
	"fieldlab/sim/result"
)

// Measure is one number of a result.
type Measure struct {
	// Key is its name in JSON and in goals. Label names it in a sentence, and Heading over a column.
	Key, Label, Heading string
	// Of gives nil where a run has no such number.
	Of func(result.Result) *float64
	// Higher tells that more is better.
	Higher bool
	// ByRatio marks a positive measure that is compared by ratios. Others are compared by differences.
	ByRatio bool
	// UpToOne marks one that is never more than 1.
	UpToOne bool
	// Applies, if set, tells on which problems a run has it.
	Applies func(*problem.Problem) bool
	// Judges marks one that may decide which lane is best. See Judging.
	Judges bool
	// Column tells on which problems the table of lanes has a column for it. It is nil for none.
	Column func(*problem.Problem) bool
}

func always(*problem.Problem) bool      { return true }
func inWorlds(p *problem.Problem) bool  { return p.World != nil }
func onClasses(p *problem.Problem) bool { return p.Classes != nil }
func onNumbers(p *problem.Problem) bool { return p.World == nil && p.Classes == nil }
func onTables(p *problem.Problem) bool  { return p.Data != nil && onNumbers(p) }
func onArms(p *problem.Problem) bool    { _, has := p.Arm(); return has }

// The measures that other packages name.
var (
	Fields = &Measure{
		Key: "fields", Label: "fields", Heading: "fields", ByRatio: true, Column: always,
		Of: func(r result.Result) *float64 { return new(float64(r.Fields)) },
	}
	OnlineMAE = &Measure{
		Key: "mae", Label: "online error", Heading: "MAE", ByRatio: true, Judges: true, Column: onNumbers,
		Of: func(r result.Result) *float64 { return r.MAE },
	}
	TestMAE = &Measure{
		Key: "testMAE", Label: "test error", Heading: "test MAE", ByRatio: true, Judges: true, Column: onNumbers,
		Of: func(r result.Result) *float64 { return r.TestMAE },
	}
	Accuracy = &Measure{
		Key: "testAccuracy", Label: "test accuracy", Heading: "test accuracy", Higher: true, UpToOne: true, Judges: true, Applies: onClasses, Column: onClasses,
		Of: func(r result.Result) *float64 { return r.TestAccuracy },
	}
	LogLoss = &Measure{
		Key: "testLogLoss", Label: "test log loss", Heading: "test log loss", ByRatio: true, Applies: onClasses, Column: onClasses,
		Of: func(r result.Result) *float64 { return r.TestLogLoss },
	}
	Return = &Measure{
		Key: "return", Applies: inWorlds, Label: "return", Heading: "return", Higher: true, Judges: true, Column: inWorlds,
		Of: func(r result.Result) *float64 { return r.Return },
	}
	SolvedAt = &Measure{
		Key: "solvedAt", Applies: inWorlds, Label: "steps to solve", Heading: "solved at", ByRatio: true, Column: inWorlds,
		Of: func(r result.Result) *float64 {
			if r.SolvedAt == nil {
				return nil
			}
			return new(float64(*r.SolvedAt))
		},
	}
	Volume = &Measure{Key: "volume", Label: "mean volume", ByRatio: true, Of: func(r result.Result) *float64 { return &r.Volume }}
)

// All lists the measures in the order of a table's columns.
var All = []*Measure{
	Fields, OnlineMAE, TestMAE, Accuracy, LogLoss,
	{
		Key: "testRMSE", Label: "test RMSE", Heading: "test RMSE", ByRatio: true, Column: onNumbers,
		Of: func(r result.Result) *float64 { return r.TestRMSE },
	},
	{
		Key: "testR2", Label: "test R²", Heading: "test R²", Higher: true, UpToOne: true, Column: onTables,
		Of: func(r result.Result) *float64 { return r.TestR2 },
	},
	Return, SolvedAt, Volume,
	{Key: "reached", Label: "share of goals reached", Higher: true, UpToOne: true, Applies: onArms, Of: func(r result.Result) *float64 {
		if r.Reach == nil {
			return nil
		}
		return &r.Reach.Reached
	}},
}

// Named finds a measure by its key, in any case, or gives nil.
func Named(key string) *Measure {
	if i := slices.IndexFunc(All, func(m *Measure) bool { return strings.EqualFold(m.Key, key) }); i >= 0 {
		return All[i]
	}
	return nil
}

// Columns lists the measures that the table of a problem's lanes has.
func Columns(p *problem.Problem) []*Measure {
	return slices.DeleteFunc(slices.Clone(All), func(m *Measure) bool { return m.Column == nil || !m.Column(p) })
}

// Judging is the measure by which some results are compared: the last in All that Judges and that any of them has.
func Judging(results ...result.Result) *Measure {
	for _, m := range slices.Backward(All) {
		if m.Judges && len(m.Values(results)) > 0 {
			return m
		}
	}
	return OnlineMAE
}

// Values gathers the measure from the runs that have it and did not diverge.
func (m *Measure) Values(results []result.Result) (values []float64) {
	for _, r := range results {
		if value := m.Of(r); value != nil && r.Diverged == "" {
			values = append(values, *value)
		}
	}
	return values
}

// Loss puts a value on the scale on which runs are averaged and subtracted, and less is better.
// There a ratio's perfect run is far better than any other.
func (m *Measure) Loss(value float64) float64 {
	if m.ByRatio {
		value = portable.Log(max(value, 1e-100))
	}
	if m.Higher {
		return -value
	}
	return value
}
