// Package result holds what an experiment measures, as `fieldlab run --json`
// and the page's fieldlab.result() give it. Errors are in the target's units.
package result

// Report is an experiment's results. Fields may be added to all these types.
type Report struct {
	// Link gives these results again.
	Link string `json:"link"`
	// Results has an entry for each lane and seed, lane by lane.
	Results []Result `json:"results"`
	// Summary has an entry for each lane, if there are several seeds.
	Summary []Summary `json:"summary,omitempty"`
	// Comparisons has an entry for each pair of lanes, if there are several seeds.
	Comparisons []Comparison `json:"comparisons,omitempty"`
	// Sweep has an entry for each value and lane, if the link asks for a sweep.
	Sweep []SweepPoint `json:"sweep,omitempty"`
	// Unswept has the whole runs of the lanes that a sweep does not touch.
	Unswept []Result `json:"unswept,omitempty"`
	// Data is nil unless the samples come from a data file.
	Data *Data `json:"data,omitempty"`
	// Curves has an entry for each of the Results. The command line gives them by --curves.
	Curves []Curve `json:"-"`
}

// Curve follows one run, at up to 200 points.
type Curve struct {
	Lane string
	Seed uint64
	// Samples counts those learned at each point, and Fields the fields there were.
	Samples, Fields []int
	// MAE is the online error since the point before.
	MAE []float64
}

// Result is one lane's run with one seed. An error is nil where there was
// nothing to measure, and in a run that diverged. With several outputs the
// errors are means over them, and the fields are those of all.
type Result struct {
	Lane    string `json:"lane"`
	Learner string `json:"learner"`
	Seed    uint64 `json:"seed"`
	Samples int    `json:"samples"`
	// Fields counts the fields; for XCSF, the macro-classifiers.
	Fields int `json:"fields"`
	// MAE is online: each sample is predicted, then learned. It covers the last
	// 5000 samples, or the last tenth of fewer than 50,000.
	MAE *float64 `json:"mae"`
	// TestMAE, TestRMSE and TestMSE are against the noise-free target at 10,000
	// fixed points, or against the held-out rows.
	TestMAE  *float64 `json:"testMAE"`
	TestRMSE *float64 `json:"testRMSE"`
	TestMSE  *float64 `json:"testMSE"`
	// TestR2 is the share of the test rows' variance that is explained. It is nil for a function.
	TestR2 *float64 `json:"testR2,omitempty"`
	// Coverage is the share of the test rows that lie within twice the confidence
	// of their prediction, and should be about 0.95. It is nil for a function.
	Coverage *float64 `json:"coverage,omitempty"`
	// Return is nil outside a world. It is the mean return of the greedy policy from 100 fixed starts.
	Return *float64 `json:"return,omitempty"`
	// SolvedAt is the first measured sample from which the world has stayed solved, if it has.
	SolvedAt *int `json:"solvedAt,omitempty"`
	// TestAccuracy is the share of the test points whose class is answered rightly, and TestLogLoss the mean
	// of −ln p, where p is the probability that was given to the true class. They are nil unless the output
	// is a class. MAE and TestMAE are then the shares of wrong answers, and the other errors are nil.
	TestAccuracy *float64 `json:"testAccuracy,omitempty"`
	TestLogLoss  *float64 `json:"testLogLoss,omitempty"`
	Classes      *Classes `json:"classes,omitempty"`
	// Volume is the mean volume of a field, as a share of the inputs' box.
	Volume float64 `json:"volume"`
	// Projections is LWPR's mean number of projections.
	Projections float64 `json:"projections,omitempty"`
	// Seconds is the time spent drawing samples, predicting and learning.
	Seconds float64 `json:"seconds"`
	// GoalMet is nil unless the link has a goal.
	GoalMet *bool `json:"goalMet,omitempty"`
	// Diverged says why the run stopped early, if it did.
	Diverged string `json:"diverged,omitempty"`
	// Outputs has each output's errors, if there are several.
	Outputs []Output `json:"outputs,omitempty"`
	// Reach is nil unless the target is the arm, and the learner has a gradient.
	Reach *Reach `json:"reach,omitempty"`
}

// Classes tells how the test points of each class were answered.
type Classes struct {
	Names []string `json:"names"`
	// Commonest is the share of the commonest class: the accuracy of always answering that.
	Commonest float64 `json:"commonest"`
	// Stated is the mean probability that was given to the answers, and should be near the accuracy.
	Stated *float64 `json:"stated,omitempty"`
	// Confusions counts the points, in a row for each true class and a column for each answer.
	Confusions [][]int `json:"confusions"`
}

// Output is the errors of one of several outputs.
type Output struct {
	Name     string   `json:"name"`
	MAE      *float64 `json:"mae"`
	TestMAE  *float64 `json:"testMAE"`
	TestRMSE *float64 `json:"testRMSE"`
	TestR2   *float64 `json:"testR2,omitempty"`
	Coverage *float64 `json:"coverage,omitempty"`
}

// Reach is how well a model steers the arm, over 100 fixed pairs of a start and a goal.
type Reach struct {
	// Reached is the share of the goals that the hand ends within 0.01 of, when
	// the controller sees it. Exact is the same with the true Jacobian.
	Reached float64 `json:"reached"`
	Exact   float64 `json:"exact"`
	// BlindError is the median distance from the goal at the end, when the
	// controller sees only where the model says that the hand is.
	BlindError float64 `json:"blindError"`
	// JacobianError is the median of ‖J − J*‖ / ‖J*‖ at the starts.
	JacobianError float64 `json:"jacobianError"`
}

// Summary is one lane over its seeds, leaving out runs that diverged.
type Summary struct {
	Lane    string  `json:"lane"`
	Learner string  `json:"learner"`
	Runs    int     `json:"runs"`
	Fields  *Spread `json:"fields"`
	MAE     *Spread `json:"mae"`
	TestMAE *Spread `json:"testMAE"`
	// In a world, Solved counts the runs that have solved it, and SolvedAt is over those.
	Return   *Spread `json:"return,omitempty"`
	Solved   *int    `json:"solved,omitempty"`
	SolvedAt *Spread `json:"solvedAt,omitempty"`
	// TestAccuracy and TestLogLoss are nil unless the output is a class.
	TestAccuracy *Spread `json:"testAccuracy,omitempty"`
	TestLogLoss  *Spread `json:"testLogLoss,omitempty"`
}

// SweepPoint is one lane with one value of a swept setting.
type SweepPoint struct {
	Key   string `json:"key"`
	Value string `json:"value"`
	Summary
	// Results has an entry for each seed.
	Results []Result `json:"results"`
}

// Spread is a mean with its sample standard deviation.
type Spread struct {
	Mean float64 `json:"mean"`
	SD   float64 `json:"sd"`
}

// Data tells what was read from a data file.
type Data struct {
	// Rows were used, and Skipped were left out for a missing value.
	Rows    int      `json:"rows"`
	Skipped int      `json:"skipped"`
	Inputs  []string `json:"inputs"`
	// Output is the first of the Outputs, which are listed if there are several.
	Output  string   `json:"output"`
	Outputs []string `json:"outputs,omitempty"`
	// Notes are warnings, and what the reader decided.
	Notes []string `json:"notes,omitempty"`
	// Tested counts the first seed's test rows.
	Tested int `json:"tested"`
	// Plane is nil if there are none.
	Plane *Plane `json:"plane,omitempty"`
	// Previous is set with test=online: the errors of predicting each row by the one before.
	Previous *Plane `json:"previous,omitempty"`
	// Importance rates each of several Inputs, the highest first.
	Importance []Importance `json:"importance,omitempty"`
}

// Plane is the errors of the least-squares plane through the training rows, on
// the lanes' test rows, as means over the seeds and outputs.
type Plane struct {
	TestMAE  float64  `json:"testMAE"`
	TestRMSE float64  `json:"testRMSE"`
	TestR2   *float64 `json:"testR2,omitempty"`
}

// Importance is an input's share in what the inputs explain. It comes from the data, and from no lane.
type Importance struct {
	Input string  `json:"input"`
	Share float64 `json:"share"`
}
