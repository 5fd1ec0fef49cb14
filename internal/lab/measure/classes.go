package measure

import (
	"slices"

	"fieldlab/internal/kit/portable"
	"fieldlab/sim/result"
)

// Tally sums up how a class was predicted.
type Tally struct {
	// Confusions has a row for each true class, and a column for each answer.
	Confusions [][]int `json:"confusions"`
	// Rated counts the answers that came with probabilities. Stated sums those of the
	// answers, and LogLoss the negative logarithms of those of the true classes.
	Rated   float64 `json:"rated"`
	Stated  float64 `json:"stated"`
	LogLoss float64 `json:"logLoss"`
}

// NewTally has counted nothing of so many classes.
func NewTally(classes int) (t Tally) {
	for range classes {
		t.Confusions = append(t.Confusions, make([]int, classes))
	}
	return t
}

// Add counts one answer. Its probabilities may be nil.
func (t *Tally) Add(answer int, probabilities []float64, truth int) {
	const leastProbability = 1e-15
	if t.Confusions[truth][answer]++; probabilities != nil {
		t.Rated, t.Stated = t.Rated+1, t.Stated+probabilities[answer]
		t.LogLoss -= portable.Log(max(probabilities[truth], leastProbability))
	}
}

// Fill writes the measures into a result.
func (t Tally) Fill(res *result.Result, classes []string) {
	var count, right, commonest float64
	for truth, answers := range t.Confusions {
		rows := 0.0
		for _, n := range answers {
			rows += float64(n)
		}
		count, right, commonest = count+rows, right+float64(answers[truth]), max(commonest, rows)
	}
	if count == 0 {
		return
	}
	res.TestAccuracy, res.TestMAE = new(right/count), new((count-right)/count)
	res.Classes = &result.Classes{Names: classes, Commonest: commonest / count, Confusions: t.Clone().Confusions}
	if t.Rated > 0 {
		res.TestLogLoss, res.Classes.Stated = new(t.LogLoss/t.Rated), new(t.Stated/t.Rated)
	}
}

// Clone returns a copy that counts on by itself.
func (t Tally) Clone() Tally {
	t.Confusions = slices.Clone(t.Confusions)
	for i, row := range t.Confusions {
		t.Confusions[i] = slices.Clone(row)
	}
	return t
}

// Fits reports whether the tally is one of so many classes.
func (t Tally) Fits(classes int) bool {
	return len(t.Confusions) == classes && !slices.ContainsFunc(t.Confusions, func(row []int) bool { return len(row) != classes || slices.Min(row) < 0 })
}
