package setting

import "fieldlab/internal/kit/words"

// Facts are what rows may know of the problem that a lane is to learn. The
// library knows of no problem, and gives the number of inputs at most.
type Facts struct {
	Inputs int
	// Outputs counts the outputs, each of which gets a learner of its own.
	Outputs int
	// Classes counts the classes, if the one output is a class. A learner sees 1 for its own and −1 for the rest.
	Classes int
	// Steered tells that a controller steers by the model's slopes, as that of the robot arm does by its joints.
	Steered bool
	// Measured tells that the samples are scaled measurements, from a table or a stream, and not those of a known function.
	Measured bool
	// Endless tells that the samples come one at a time, with no planned end.
	Endless bool
	// World is set where the learners serve an agent, and the inputs are its state.
	World World
	// Changes tells whether the target turns into another, and Change after how many samples it begins to.
	Changes bool
	Change  int
	// Low and High are the range of the first input.
	Low, High float64
	// Rows is the number of training rows of a data file, and 0 for a function.
	Rows int
	// Samples is the length of the run.
	Samples int
	// Reach is the radius that a field needs to see enough samples, as a share
	// of the input range, and Height is half the range of the outputs that a
	// learner sees. Both are 0 unless the defaults are Adapted.
	Reach, Height float64
}

// World is what is known of a world that an agent acts in.
type World struct {
	// Actions is 0 outside a world.
	Actions int
	// Uniform tells that every step pays alike until an episode ends, and Shaped
	// that rewards differ from place to place. Of a user's world neither is known.
	Uniform, Shaped bool
	// Continuing tells that episodes never end, and Angles that some variables wrap round.
	Continuing, Angles bool
}

// Acts reports whether the problem is a world.
func (f Facts) Acts() bool { return f.World.Actions > 0 }

// Learners is how many a model has: one for each output, or for each of more than two classes.
func (f Facts) Learners() int {
	if f.Classes > 2 {
		return f.Classes
	}
	return max(1, f.Outputs)
}

// Adapted reports whether the papers' defaults would not do. Those suit two
// inputs, outputs of about ±1, and endless fresh samples; scaled data and
// functions of more inputs get defaults of their own, which docs/own-data.md gives.
func (f Facts) Adapted() bool { return f.Reach > 0 }

// ScaledData reports whether the problem is a data file with its columns scaled.
func (f Facts) ScaledData() bool { return f.Rows > 0 && f.Adapted() }

// ManyInputs is where fields stop rotating: there are too many angles to learn.
func (f Facts) ManyInputs() bool { return f.Inputs > 3 }

// Adapt is a Derive that gives a field a value, cut to two digits, where the defaults are Adapted.
func Adapt[T int | float64](f Facts, field *T, value float64) func() {
	return Prefer(f.Adapted(), field, T(words.Round(value, 2)))
}

// Prefer is a Derive that gives a field a value if a condition holds.
func Prefer[T any](condition bool, field *T, value T) func() {
	return func() {
		if condition {
			*field = value
		}
	}
}

// The labels that every learner with such a setting shares.
const (
	LabelPop    = "Population limit"
	LabelRadius = "Covering radius"
	LabelUpdate = "Update algorithm"
)

// MaxPopulation is the most that a link's pop may be.
const MaxPopulation = 50000
