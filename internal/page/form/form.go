// Package form describes an experiment to the page: which controls to show,
// with what values.
package form

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/study"
	"fieldlab/internal/lab/teaching"
	"fieldlab/internal/lab/view"
	"fieldlab/internal/problem"
	"fieldlab/internal/report/observe"
)

// Form is an experiment as the page sees it.
type Form struct {
	Link string `json:"link"`
	// ViewKeys hold all that decides a lane's snapshots, beside its run.
	ViewKeys string `json:"viewKeys"`
	// Values holds every setting outside the lanes, and Given those that the link gave.
	Values   map[string]string `json:"values"`
	Given    []string          `json:"given"`
	Controls []Control         `json:"controls"`
	Lanes    []Lane            `json:"lanes"`
	Problem  Problem           `json:"problem"`
	// FreeLane and FreeLearner are the letter and the learner that a new lane would get.
	FreeLane    string `json:"freeLane"`
	FreeLearner string `json:"freeLearner"`
	// Sweeps are the settings that can be swept.
	Sweeps []setting.Option `json:"sweeps"`
	// CanBeTuned tells whether tuning has anything to search.
	CanBeTuned bool `json:"canBeTuned"`
	// CanBeFair tells whether a fair comparison can be made.
	CanBeFair bool               `json:"canBeFair"`
	Lesson    *Teaching          `json:"lesson"`
	Chain     []teaching.Chained `json:"chain"`
	Faults    []string           `json:"faults"`
	// Remarks tell what the last edit changed besides what was asked for.
	Remarks []string `json:"remarks"`
	// Wanted names the file that the link waits for, and WantedPrint is its fingerprint, if that is known.
	Wanted      string `json:"wanted"`
	WantedPrint string `json:"wantedPrint"`
	// WantsTest tells that it is the test file, and WantsModel that it is the model to go on from.
	WantsTest  bool   `json:"wantsTest"`
	WantsModel bool   `json:"wantsModel"`
	Table      *Table `json:"table"`
}

// Control is a setting with its present value, and only the options that make sense.
type Control struct {
	Key     string           `json:"key"`
	Kind    setting.Kind     `json:"kind"`
	Label   string           `json:"label"`
	Help    string           `json:"help"`
	Symbol  string           `json:"symbol,omitempty"`
	Unit    string           `json:"unit,omitempty"`
	Group   string           `json:"group,omitempty"`
	Min     float64          `json:"min"`
	Max     float64          `json:"max"`
	Word    string           `json:"word,omitempty"`
	Slider  *setting.Slider  `json:"slider,omitempty"`
	Options []setting.Option `json:"options,omitempty"`
	Form    string           `json:"form,omitempty"`
	Value   string           `json:"value"`
	Given   bool             `json:"given"`
}

// Problem is what the lanes learn.
type Problem struct {
	// Identity changes when the target's picture does.
	Identity string `json:"identity"`
	Name     string `json:"name"`
	About    string `json:"about"`
	// Inputs names the inputs; the first runs from Low to High.
	Inputs []string `json:"inputs"`
	Low    float64  `json:"low"`
	High   float64  `json:"high"`
	// Rows is 0 for a function.
	Rows    int `json:"rows"`
	Skipped int `json:"skipped"`
	// Outputs counts the outputs. Arm tells whether they are a robot arm's, and Changes whether the target changes.
	Outputs int  `json:"outputs"`
	Arm     bool `json:"arm"`
	Changes bool `json:"changes"`
	// World is nil unless agents act in one.
	World *World `json:"world"`
	// Classes is empty unless the output is a class.
	Classes []string `json:"classes"`
	// Becomes says in a sentence what then makes of the target.
	Becomes string `json:"becomes"`
	// Tested tells whether the error panel has a test curve too.
	Tested bool `json:"tested"`
}

// Lane is one learner's column of the page.
type Lane struct {
	ID string `json:"id"`
	// Name tells it apart from the other lanes.
	Name string `json:"name"`
	// Noun is "" for a learner without fields.
	Noun string `json:"noun"`
	// Baseline marks one that mixes no local models.
	Baseline bool `json:"baseline"`
	// Identity is the link of the lane alone. It changes when the run does.
	Identity string    `json:"identity"`
	Learner  Control   `json:"learner"`
	Controls []Control `json:"controls"`
	// Optima is the theory of each classifier of the fixed learner.
	Optima [][]string `json:"optima"`
}

// Describe makes an experiment's form.
func Describe(e *experiment.Experiment) Form {
	tuned, _ := e.FairPair()
	f := Form{
		Link: e.Link.String(), ViewKeys: e.ViewKeys().String(), Values: map[string]string{}, Given: []string{}, Faults: []string{}, Table: DescribeTable(e),
		Controls: controls(e.Settings, "", e.Link),
		Problem:  describeProblem(e), FreeLane: e.FreeLane(), FreeLearner: e.FreeLearner(), CanBeFair: tuned != nil,
		Sweeps: sweeps(e), CanBeTuned: study.Tunable(e),
	}
	for _, s := range e.Settings {
		f.Values[s.Key] = s.Value()
		if e.Link.Has(s.Key) {
			f.Given = append(f.Given, s.Key)
		}
	}
	for _, lane := range e.Lanes {
		f.Lanes = append(f.Lanes, Lane{
			ID: lane.ID, Name: e.LaneName(lane), Noun: lane.Kind.Noun, Baseline: lane.Kind.Baseline, Identity: e.Alone(lane).String(),
			Learner:  control(lane.Choice, "", e.Link),
			Controls: controls(lane.Settings, lane.ID+".", e.Link),
			Optima:   optima(lane),
		})
	}
	f.Remarks = AllLabelled(e, e.Remarks)
	for _, fault := range e.Faults {
		f.Faults = append(f.Faults, fault.Error())
	}
	f.Lesson, f.Chain = lessonOf(e), e.Teaching.Chain
	return f
}

func controls(rows setting.Rows, prefix string, given link.Pairs) (list []Control) {
	for _, s := range rows {
		// The page offers the named functions whatever the target is.
		if s.Needs.Met() || s.Key == "fn" {
			list = append(list, control(s, prefix, given))
		}
	}
	return list
}

func control(s *setting.Setting, prefix string, given link.Pairs) Control {
	return Control{
		Key: prefix + s.Key, Kind: s.Kind, Label: s.Label, Help: s.Help, Symbol: s.Symbol, Unit: s.Unit, Group: s.Group,
		Min: s.Min, Max: s.Max, Word: s.Word, Slider: s.Slider, Options: s.Offered(), Form: s.Form,
		Value: shown(s), Given: given.Has(prefix + s.Key),
	}
}

// shown is a setting's value. A number that was worked out from others loses its rounding error.
func shown(s *setting.Setting) string {
	if number, err := setting.Number(s.Value()); err == nil && !s.Given() {
		return words.Rounded(number, 12)
	}
	return s.Value()
}

func describeProblem(e *experiment.Experiment) Problem {
	p := e.Problem
	d := Problem{
		Identity: slices.Concat(e.ProblemLink(), e.Link.Keep(view.PlacesSlice)).With("samples", strconv.Itoa(e.Samples())).With("show", strconv.Itoa(e.View.Output)).String(),
		Low:      p.Inputs[0].Low, High: p.Inputs[0].High,
		Tested: p.TestDiffers(), Classes: append([]string{}, p.Classes...), Outputs: len(p.Outputs), Arm: e.View.HasArm(), Changes: p.Changes(),
	}
	d.Inputs, d.World = problem.Names(p.Inputs), describeWorld(p.World)
	if p.World != nil { // the axis of values follows the lanes' discounts
		d.Identity += fmt.Sprint(observe.ValueRange(e))
	}
	switch f := e.Setup.Named(); {
	case p.Data != nil:
		d.Name, d.Rows, d.Skipped = strings.Join(p.Data.Outputs, ", "), p.Data.Rows, p.Data.Skipped
		d.About = d.Name + " from " + strings.Join(d.Inputs, ", ")
	case e.Setup.Formula != "":
		d.Name, d.About = "your formula", e.Setup.Formula
	default:
		d.Name, d.About = f.Label, f.About
	}
	if e.Setup.Then != "" {
		d.Becomes = "After " + words.Count(p.Schedule.Change, "sample") + " it turns into " + e.Setup.ThenLabel() + "."
	}
	return d
}

// optima is a table, headings first, or nil for a learner without a theory.
func optima(lane *experiment.Lane) (rows [][]string) {
	all, step := lane.Optima()
	for i, o := range all {
		rows = append(rows, []string{
			words.Exact(float64(i + 1)), numbers(o.Weights...), numbers(o.MSE), numbers(o.Eigenvalues...), numbers(o.MaxStepSize),
			numbers(o.MinTimeConstant) + " to " + numbers(o.MaxTimeConstant),
		})
	}
	if rows == nil {
		return nil
	}
	return slices.Insert(rows, 0, []string{"#", "Best weights", "Least MSE", "Eigenvalues", "Stable for α below", "Time constant at α = " + words.Exact(step)})
}

func numbers(values ...float64) string {
	const roundingNoise = 1e-12
	texts := make([]string, len(values))
	for i, v := range values {
		if -roundingNoise < v && v < roundingNoise {
			v = 0
		}
		texts[i] = words.Typeset(v, 4)
	}
	return strings.Join(texts, ", ")
}
