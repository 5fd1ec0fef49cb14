// Package form describes an experiment to the page: which controls to show,
// with what values. The shell's side of it is web/src/form.ts.
package form

import (
	"slices"
	"strings"

	"fieldlab/internal/experiment"
	"fieldlab/internal/lesson"
	"fieldlab/internal/setting"
	"fieldlab/internal/target"
)

// Form is an experiment as the page sees it.
type Form struct {
	Link string `json:"link"`
	// Values holds every setting outside the lanes, and Given those that the link gave.
	Values   map[string]string `json:"values"`
	Given    []string          `json:"given"`
	Controls []Control         `json:"controls"`
	Lanes    []Lane            `json:"lanes"`
	Problem  Problem           `json:"problem"`
	// FreeLane is the letter that a new lane would get.
	FreeLane string `json:"freeLane"`
	// CanBeFair tells whether a fair comparison can be made.
	CanBeFair bool           `json:"canBeFair"`
	Lesson    *lesson.Lesson `json:"lesson"`
	Faults    []string       `json:"faults"`
	Wanted    string         `json:"wanted"`
}

// Control is a setting with its present value, and only the options that make sense.
type Control struct {
	setting.Setting
	Value string `json:"value"`
	Given bool   `json:"given"`
	// Sweepable tells whether a sweep of it makes sense.
	Sweepable bool `json:"sweepable"`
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
	Rows    int      `json:"rows"`
	Skipped int      `json:"skipped"`
	Notes   []string `json:"notes"`
	// Tested tells whether the error panel has a test curve too.
	Tested bool `json:"tested"`
}

// Lane is one learner's column of the page.
type Lane struct {
	ID string `json:"id"`
	// Name tells it apart from the other lanes.
	Name string `json:"name"`
	Noun string `json:"noun"`
	// Identity is the link of the lane alone. It changes when the run does.
	Identity string    `json:"identity"`
	Learner  Control   `json:"learner"`
	Controls []Control `json:"controls"`
	// Optima is the theory of each classifier of the fixed learner.
	Optima [][]string `json:"optima"`
}

// Describe makes an experiment's form.
func Describe(e *experiment.Experiment) Form {
	given := e.Link.Map()
	tuned, _ := e.FairPair()
	f := Form{
		Link: e.Link.String(), Values: map[string]string{}, Given: []string{}, Faults: []string{}, Wanted: e.Wanted,
		Controls: controls(experiment.Settings(), "", e.Values, given),
		Problem:  describeProblem(e), FreeLane: e.FreeLane(), CanBeFair: tuned != nil,
	}
	for _, s := range experiment.Settings() {
		f.Values[s.Key] = e.Values[s.Key]
		if _, found := given[s.Key]; found {
			f.Given = append(f.Given, s.Key)
		}
	}
	for _, lane := range e.Lanes {
		f.Lanes = append(f.Lanes, Lane{
			ID: lane.ID, Name: e.LaneName(lane), Noun: lane.Kind.Noun, Identity: e.Alone(lane).String(),
			Learner:  control(experiment.LearnerSetting(lane.ID), "", lane.Values, given),
			Controls: controls(lane.Kind.Settings, lane.ID+".", lane.Values, given),
			Optima:   optima(lane),
		})
	}
	for _, fault := range e.Faults {
		f.Faults = append(f.Faults, fault.Error())
	}
	if l, found := lesson.Named(e.Values["lesson"]); found {
		f.Lesson = &l
	}
	return f
}

func controls(table []*setting.Setting, prefix string, values setting.Values, given map[string]string) (list []Control) {
	for _, s := range table {
		// The page offers the named functions whatever the target is.
		if s.Needs.Met(values) || s.Key == "fn" {
			list = append(list, control(s, prefix, values, given))
		}
	}
	return list
}

func control(s *setting.Setting, prefix string, values setting.Values, given map[string]string) Control {
	c := Control{Setting: *s, Value: values[s.Key], Sweepable: experiment.Sweepable(s)}
	c.Key, c.Options = prefix+s.Key, s.Offered(values)
	_, c.Given = given[c.Key]
	return c
}

func describeProblem(e *experiment.Experiment) Problem {
	p := e.Problem
	d := Problem{
		Identity: e.ProblemLink().With("samples", e.Values["samples"]).With("slice", e.Values["slice"]).String(),
		Low:      p.Inputs[0].Low, High: p.Inputs[0].High, Notes: append([]string{}, e.Notes...),
		Tested: p.TestDiffers(),
	}
	for _, axis := range p.Inputs {
		d.Inputs = append(d.Inputs, axis.Name)
	}
	switch f, _ := target.Named(e.Values["fn"]); {
	case p.Data != nil:
		d.Name, d.Rows, d.Skipped = p.Output.Name, p.Data.Rows, p.Data.Skipped
		d.About = p.Output.Name + " from " + strings.Join(d.Inputs, ", ")
	case e.Values["formula"] != "":
		d.Name, d.About = "your formula", e.Values["formula"]
	default:
		d.Name, d.About = f.Label, f.About
	}
	return d
}

// optima is a table, headings first, or nil for a learner without a theory.
func optima(lane *experiment.Lane) (rows [][]string) {
	for i, o := range lane.Optima() {
		rows = append(rows, []string{
			setting.Format(float64(i + 1)), numbers(o.Weights...), numbers(o.MSE), numbers(o.Eigenvalues...), numbers(o.MaxStepSize),
			numbers(o.MinTimeConstant) + " to " + numbers(o.MaxTimeConstant),
		})
	}
	if rows == nil {
		return nil
	}
	step := lane.Values["step"]
	return slices.Insert(rows, 0, []string{"#", "Best weights", "Least MSE", "Eigenvalues", "Stable for α below", "Time constant at α = " + step})
}

func numbers(values ...float64) string {
	const roundingNoise = 1e-12
	texts := make([]string, len(values))
	for i, v := range values {
		if -roundingNoise < v && v < roundingNoise {
			v = 0
		}
		texts[i] = strings.NewReplacer("-", "−", "+Inf", "∞").Replace(setting.Round(v, 4))
	}
	return strings.Join(texts, ", ")
}
