package setup

import (
	"errors"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/target"
)

func (s *Setup) rows() setting.Rows {
	var (
		withNamed    = setting.When("no formula and no data file", s.Origin == Named)
		withFormula  = setting.When("a formula, and no data file", s.Origin == Formula)
		withData     = setting.When("a data file", s.Origin == Data)
		withFunction = &setting.Condition{Text: "a function, not a data file or a world", Holds: func() bool { return s.Origin != Data && s.Named().World == nil }}
		withArm      = &setting.Condition{Text: "fn=reach", Holds: func() bool { return s.Named().Arm }}
	)
	return slices.Concat(setting.Rows{
		{
			Key: "fn", Field: setting.Choice(&s.Function, functionOptions()...), Needs: withNamed,
			Label: "Target", Symbol: "f", Help: "The function that every lane tries to learn.",
		},
		{
			Key: "formula", Field: setting.Text(&s.Formula, "a formula in x, y or x1 to x64; or several, with semicolons"), Needs: withFormula, Group: setting.OnTarget,
			Label: "Formula", Help: "Your own function, such as sin(2πx)*y^2. The highest variable sets the number of inputs, and A;B gives two outputs.",
		},
		{
			Key: "domain", Field: setting.Text(&s.Domain, "low:high, such as 0:2pi, or one range for each input, with commas").OfNumbers(), Check: s.checkDomain,
			Needs: withFormula, Group: setting.OnTarget,
			Label: "Domain", Help: "The range of the formula's inputs: low:high for all, or one range for each, with commas.",
		},
		{
			Key: "file", Field: setting.Text(&s.File, "a file's name"),
			Label: "Data file", Help: "The name of the data file to learn from. The page asks for it unless the link carries it.",
		},
		{
			Key: "data", Field: setting.Text(&s.Packed, "raw DEFLATE in URL-safe base64"),
			Label: "Packed data", Help: "A small data file, carried in the link.",
		},
		{
			Key: "fingerprint", Field: setting.Text(&s.Fingerprint, "eight hexadecimal digits"), Needs: withData,
			Label: "Fingerprint", Help: "Tells the data file by its content, where the link does not carry all of it. Another file gets a warning.",
		},
	}, s.readingRows(withData), setting.Rows{
		{
			Key: "inputs", Field: setting.Text(&s.Inputs, "up to 64 column names, with commas"), Needs: withData, Derived: "the other measurements and categories",
			Label: "Inputs", Help: "The columns to predict from. A column of words is a category. Put double quotes round a name that holds a comma.",
		},
		{
			Key: "output", Field: setting.Text(&s.Output, "up to 32 column names, with commas"), Needs: withData, Derived: "a last column of classes, or else the last numeric column",
			Label: "Output", Help: "The column to predict, or several, each of which gets a learner of its own. A column of words, or one that categories names, is a class. The key may also be spelt outputs.",
		},
		{
			Key: "links", Field: setting.Int(&s.Arm.Links, 2, 7), Slider: setting.Linear(2, 7), Needs: withArm, Group: setting.OnTarget,
			Label: "Links", Help: "The number of the arm's joints. Its links are equal, and add up to 1.",
		},
		{
			Key: "tool", Field: setting.Real(&s.Arm.Tool, 0, 1), Slider: setting.Linear(0, 0.4), Needs: withArm, Group: setting.OnTarget,
			Label: "Tool", Help: "How much longer the last link becomes at the change.",
		},
		{
			Key: "then", Field: s.thenField(), Group: GroupChange,
			Needs: &setting.Condition{Text: "a function other than the arm, which changes by its tool", Holds: func() bool { return withFunction.Met() && !withArm.Met() }},
			Label: "Turns into", Help: "What the target becomes at the change: a built-in function such as ridge, or a formula of the same inputs.",
		},
	}, s.testRows(withData), setting.Rows{
		{
			Key: "order", Needs: setting.Both(withData, s.inPasses()), Group: "Data",
			Field: setting.Choice(&s.Order, []setting.Option{{Value: "shuffle", Label: "Shuffled"}, {Value: "file", Label: "As in the file"}}...),
			Label: "Row order", Help: "The order of the training rows in each pass over them.",
		},
		{
			Key: "scale", Needs: withData, Group: "Data",
			Field: setting.Choice(&s.Scale, []setting.Option{
				{Value: "auto", Label: "Automatic", Help: "By the bulk of each column, with its far tails compressed. Answers stay near the outputs seen."},
				{Value: "range", Label: "Whole range", Help: "From each column's least value to its greatest, with answers unbounded."},
				{Value: "none", Label: "None"},
			}...),
			Label: "Scaling", Help: "Whether columns are scaled to the ranges that the learners expect, or handed over untouched.",
		},
		{
			Key: "noise", Field: setting.Real(&s.Noise, 0, 1e6), Slider: setting.Linear(0, 1), Needs: withFunction, Group: setting.OnTarget,
			Derive: func() { s.Noise = s.Named().Noise }, Derived: "1 for fn=constant",
			Label: "Noise", Symbol: "σ", Help: "The standard deviation of the Gaussian noise that is added to each sample's output. For a class it is added to the inputs that decide it.",
		},
		{
			Key: "sampling", Needs: withFunction, Group: setting.OnTarget,
			Field: setting.Choice(&s.Sampling, []setting.Option{
				{Value: "uniform", Label: "Uniform", Help: "Every place is equally likely."},
				{Value: "gaussian", Label: "Mostly central", Help: "Normal about the middle, with a standard deviation of a fifth of the range."},
				{Value: "skewed", Label: "Mostly one corner", Help: "Ever rarer towards the high end of each input."},
				{Value: "walk", Label: "Random walk", Help: "Each sample lies a small step from the last, as a robot's would. For the arm, this is babbling."},
				{Value: "scan", Label: "Slow scan", Help: "A band, a tenth as wide as the first input, passes across it once in the run."},
				{Value: "goals", Label: "Own reaching", Help: "Each lane learns wherever its own controller takes its arm.", Needs: withArm},
			}...),
			Derived: "walk for fn=reach", Derive: func() { setting.Prefer(withArm.Met(), &s.Sampling, problem.Walk)() },
			Label: "Sampling", Symbol: "π", Help: "Where the samples fall.",
		},
		{
			Key: "dims", Field: setting.Int(&s.Dims, 2, 64), Slider: setting.Log(2, 20), Group: "Experiment", Check: s.checkDims,
			Needs: &setting.Condition{Text: "a built-in function of two inputs, such as fn=ridge, or fn=multiplexer", Holds: s.hideable},
			Label: "Inputs in all", Help: "Hides the function among this many inputs: irrelevant ones are added, and all are mixed by a rotation. The multiplexer has 6, or takes 11, 20 or 37.",
			Derive: func() { setting.Prefer(s.Function == target.MultiplexerName, &s.Dims, 6)() }, Derived: "6 for fn=multiplexer",
		},
		{
			Key: "spread", Field: setting.Real(&s.Spread, 0, 1), Slider: setting.Linear(0, 1), Group: setting.OnTarget,
			Needs: &setting.Condition{Text: "dims, or fn=ridge10 or ridge20", Holds: func() bool {
				return s.Named().Twist > 0 || s.Rows.Find("dims").Given() && s.Function != target.MultiplexerName
			}},
			Label: "Spread", Help: "How widely the irrelevant inputs vary, as a share of the range of the two that matter.",
		},
		{
			Key: "validate", Field: setting.Int(&s.Validate, 0, 1<<32-1).Or("none", -1),
			Label: "Validation", Help: "Makes the runs of tuning: sets this seed's test points aside, and tests on other points, or on a fifth of that seed's training rows.",
		},
	})
}

func (s *Setup) checkDims() error {
	if s.Function == target.MultiplexerName && s.Dims < 3 {
		return errors.New("the multiplexer needs 3 inputs or more, such as 6 or 11")
	}
	return nil
}

// GroupChange heads the controls of a target that changes.
const GroupChange = "Change"

func functionOptions() (options []setting.Option) {
	for _, f := range target.All() {
		options = append(options, setting.Option{Value: f.Name, Label: f.Label, Help: f.About})
	}
	return options
}

// TargetKeys each name a target.
var TargetKeys = []string{"fn", "formula", "file", "data"}

var dataKeys = append([]string{
	"file", "data", "fingerprint", "inputs", "output", "testfile", "testfingerprint", "holdout", "test", "testseed", "order", "scale",
}, ReadingKeys...)

// Dependants are the keys that mean nothing once a key is gone.
func Dependants(key string) []string {
	switch key {
	case "file", "data":
		return dataKeys
	case "formula":
		return []string{"domain"}
	case "testfile":
		return []string{"testfingerprint"}
	}
	return nil
}

// Displaces reports whether a key must go when a control changes another.
func Displaces(changed, key string) bool {
	switch changed {
	case "fn":
		return key == "formula" || key == "domain" || slices.Contains(dataKeys, key)
	case "formula":
		return key == "fn" || key == "dims" || key == "spread" || slices.Contains(dataKeys, key)
	case "file", "data":
		return slices.Contains(TargetKeys, key) || slices.Contains([]string{"domain", "noise", "sampling", "dims", "spread", "then", "fingerprint", "inputs", "output"}, key)
	case "testfile":
		return key == "testfingerprint" || key == "holdout" || key == "test"
	case "test":
		return key == "testseed"
	}
	return false
}
