package split

import (
	"math"

	"fieldlab/sim/internal/cells"
)

// challenger is a tree that started from nothing when the target seemed to change.
type challenger struct {
	tree *cells.Tree
	score
}

// score holds the recent absolute errors of the old tree and of its challenger.
type score struct {
	Old float64 `json:"oldError"`
	New float64 `json:"newError"`
}

const (
	// scoreWindow is the number of samples that a score remembers, and the
	// least age at which a challenger wins or is itself replaced.
	scoreWindow = 250
	// A challenger wins with this share of the old tree's error.
	winningShare = 0.8
	// A challenger that has not won in so many memories is given up.
	challengerMemories = 4
)

// note is what became of the challenger, as a sentence to add to a caption.
type note string

const (
	noNote   note = ""
	started  note = " So many samples have contradicted their cells that the target must have changed, and a second tree starts from nothing."
	learning note = " A second tree, started when the target seemed to change, learns the sample too."
	won      note = " The second tree, started when the target changed, now predicts better, and takes this one's place."
	lost     note = " The second tree, started when the target seemed to change, has done no better and is given up."
)

// challenge starts a challenger if the youngest tree finds a drift, or else shows the
// challenger a sample, for which the old tree has made its prediction.
func (l *Learner) challenge(x []float64, y, prediction float64) note {
	r := l.challenger
	if r == nil && l.tree.Drifted() || r != nil && r.tree.Drifted() && r.tree.Samples() >= scoreWindow {
		l.challenger = &challenger{tree: cells.New(len(x), cells.Settings(l.settings))}
		return started
	}
	if r == nil {
		return noNote
	}
	own, _ := r.tree.Learn(x, y) // The old tree has accepted the sample.
	r.Old += (math.Abs(y-prediction) - r.Old) / scoreWindow
	r.New += (math.Abs(y-own) - r.New) / scoreWindow
	switch age := r.tree.Samples(); {
	case age < scoreWindow:
	case r.New < winningShare*r.Old:
		r.tree.NumberAfter(l.tree)
		l.tree, l.challenger = r.tree, nil
		return won
	case age/challengerMemories > l.settings.Memory:
		l.challenger = nil
		return lost
	}
	return learning
}
