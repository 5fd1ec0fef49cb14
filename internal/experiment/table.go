package experiment

import (
	"errors"
	"fmt"
	"slices"

	"fieldlab/internal/setting"
	"fieldlab/internal/target"
)

// The groups that the page gives a place of their own. Any other group is a
// heading under "More".
const (
	groupTarget    = "target"
	groupTransport = "transport"
	groupLane      = "lane"
	groupMap       = "map"
)

// Settings lists the settings outside the lanes, in the order of a link.
func Settings() []*setting.Setting {
	return slices.Concat([]*setting.Setting{versionSetting}, problemSettings, runSettings, studySettings, viewSettings)
}

var versionSetting = &setting.Setting{
	Key: "v", Kind: setting.Text, Default: "1", Form: "1", Label: "Link version",
	Help: "The version of the link format, whose defaults never change.",
	Check: func(text string, _ setting.Values) error {
		if text != "1" {
			return errors.New("this Fieldlab reads links of version 1 only; a higher version needs a newer Fieldlab")
		}
		return nil
	},
}

var problemSettings = []*setting.Setting{
	{
		Key: "fn", Kind: setting.Choice, Default: "ridge", Options: functionOptions(), Needs: withNamed,
		Label: "Function", Symbol: "f", Help: "The function that every lane tries to learn.",
	},
	{
		Key: "formula", Kind: setting.Text, Form: "a formula in x, y or x1 to x20", Needs: withFormula, Group: groupTarget,
		Label: "Formula", Help: "Your own function, such as sin(2πx)*y^2. The highest variable sets the number of inputs.",
	},
	{
		Key: "domain", Kind: setting.Text, Default: "-1:1", Form: "low:high, or one such range for each input, with commas", Needs: withFormula, Group: groupTarget,
		Label: "Domain", Help: "The range of the formula's inputs: low:high for all, or one range for each, with commas.",
		Check: checkDomain,
	},
	{
		Key: "file", Kind: setting.Text, Form: "a file's name",
		Label: "Data file", Help: "The name of the data file to learn from. The page asks for it unless the link carries it.",
	},
	{
		Key: "data", Kind: setting.Text, Form: "raw DEFLATE in URL-safe base64",
		Label: "Packed data", Help: "A small data file, carried in the link.",
	},
	{
		Key: "inputs", Kind: setting.Text, Form: "up to 20 column names, with commas", Needs: withData, Derived: "the other numeric columns",
		Label: "Inputs", Help: "The columns to predict from. Put double quotes round a name that holds a comma.",
	},
	{
		Key: "output", Kind: setting.Text, Form: "a column's name", Needs: withData, Derived: "the last numeric column",
		Label: "Output", Help: "The column to predict.",
	},
	{
		Key: "holdout", Kind: setting.Real, Default: "0.2", Max: 0.9, Slider: slider(0, 0.9), Needs: withData, Group: groupTarget,
		Label: "Held out", Help: "The share of the rows that is kept for testing and never learned from. The seed chooses them.",
	},
	{
		Key: "order", Kind: setting.Choice, Default: "shuffle", Needs: withData, Group: "Data",
		Options: []setting.Option{{Value: "shuffle", Label: "Shuffled"}, {Value: "file", Label: "As in the file"}},
		Label:   "Row order", Help: "The order of the training rows in each pass over them.",
	},
	{
		Key: "scale", Kind: setting.Choice, Default: "auto", Needs: withData, Group: "Data",
		Options: []setting.Option{{Value: "auto", Label: "Automatic"}, {Value: "none", Label: "None"}},
		Label:   "Scaling", Help: "Whether columns are scaled to the ranges that the learners expect, or handed over untouched.",
	},
	{
		Key: "noise", Kind: setting.Real, Default: "0", Max: 1e6, Slider: slider(0, 1), Needs: withFunction, Group: groupTarget,
		Derive: func(v setting.Values) string { return setting.Format(named(v).Noise) }, Derived: "1 for fn=constant",
		Label: "Noise", Symbol: "σ", Help: "The standard deviation of the Gaussian noise that is added to each sample's output.",
	},
	{
		Key: "sampling", Kind: setting.Choice, Default: "uniform", Needs: withFunction, Group: groupTarget,
		Options: []setting.Option{
			{Value: "uniform", Label: "Uniform", Help: "Every place is equally likely."},
			{Value: "gaussian", Label: "Mostly central", Help: "Normal about the middle, with a standard deviation of a fifth of the range."},
			{Value: "skewed", Label: "Mostly one corner", Help: "Ever rarer towards the high end of each input."},
			{Value: "walk", Label: "Random walk", Help: "Each sample lies a small step from the last, as a robot's would."},
		},
		Label: "Sampling", Symbol: "π", Help: "Where the samples fall.",
	},
	{
		Key: "spread", Kind: setting.Real, Default: "0.05", Max: 1, Slider: slider(0, 1), Group: groupTarget,
		Needs: &setting.Condition{Text: "fn=ridge10 or ridge20", Holds: func(v setting.Values) bool { return named(v).Twist > 0 }},
		Label: "Spread", Help: "How widely the irrelevant inputs vary, as a share of the range of the two that matter.",
	},
}

var runSettings = []*setting.Setting{
	{
		Key: "samples", Kind: setting.Int, Default: "100000", Min: 1, Max: 1e8, Slider: logSlider(10, 1e6), Group: "Experiment",
		Derive: adapted(measured.samples), Derived: "fewer for more than four inputs and for a small table, unless scale=none",
		Label: "Samples", Help: "The length of a run.",
	},
	{
		Key: "seed", Kind: setting.Int, Default: "1", Max: 1<<32 - 1, Group: groupTransport,
		Label: "Seed", Help: "Fixes every random choice, so that the same link always gives the same run.",
	},
	{
		Key: "runs", Kind: setting.Int, Default: "1", Min: 1, Max: 100, Slider: slider(1, 30), Group: "Experiment",
		Label: "Runs", Help: "Repeats the experiment with this many seeds, counting up, and shows the mean ± one standard deviation.",
	},
}

// checkDomain leaves enough digits for samples to differ, and for a formula to be checked.
func checkDomain(text string, _ setting.Values) error {
	const largest, narrowest = 1e12, 1e-9
	ranges, err := setting.Ranges(text)
	for _, r := range ranges {
		if size := max(-r[0], r[1]); size > largest || r[1]-r[0] < narrowest*max(size, 1e-3) {
			return fmt.Errorf("the range %g:%g is too large or too narrow to compute with", r[0], r[1])
		}
	}
	return err
}

func slider(low, high float64) *setting.Slider { return &setting.Slider{Min: low, Max: high} }

func logSlider(low, high float64) *setting.Slider {
	return &setting.Slider{Min: low, Max: high, Log: true}
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func functionOptions() (options []setting.Option) {
	for _, f := range target.All() {
		options = append(options, setting.Option{Value: f.Name, Label: f.Label, Help: f.About})
	}
	return options
}
