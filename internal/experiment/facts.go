package experiment

import "fieldlab/internal/setting"

// Beside the settings, Values hold facts that defaults and conditions depend
// on. No link can give them: only a table's own keys are read.
const (
	factSource  = "#source"
	factInputs  = "#inputs"
	factTwisted = "#twisted"
	// factLow and factHigh are the range of the first input.
	factLow, factHigh = "#low", "#high"
	// factRows is the number of training rows.
	factRows = "#rows"
	// factReach is the radius that a field needs to see enough samples, as a
	// share of the input range. It is there only where the paper's defaults
	// would not do: for scaled data, and for more than two inputs.
	factReach = "#reach"
	// factHeight comes with it: half the range of the outputs that a learner sees.
	factHeight = "#height"
	// factLearner, before a learner's name, marks one that some lane runs.
	factLearner = "#learner "
	// givenPrefix, before a key, marks a setting that the link gave.
	givenPrefix = "#given "
)

// Where a problem comes from.
const (
	fromNamed   = "fn"
	fromFormula = "formula"
	fromData    = "data"
)

func fact(key, value, text string) *setting.Condition {
	return &setting.Condition{Text: text, Holds: func(v setting.Values) bool { return v[key] == value }}
}

var (
	withNamed    = fact(factSource, fromNamed, "no formula and no data file")
	withFormula  = fact(factSource, fromFormula, "a formula, and no data file")
	withData     = fact(factSource, fromData, "a data file")
	withFunction = &setting.Condition{Text: "a function, not a data file", Holds: func(v setting.Values) bool { return !withData.Holds(v) }}
	withOneInput = fact(factInputs, "1", "a target of one input, such as fn=sinusoid")
	withSeveral  = &setting.Condition{Text: "two or more inputs", Holds: func(v setting.Values) bool { return !withOneInput.Holds(v) }}
)
