package split

import (
	"math"

	"fieldlab/sim/internal/cells"
)

// rival is a tree that started from nothing when the target seemed to change.
type rival struct {
	tree *cells.Tree
	score
}

// score holds the recent absolute errors of the old tree and of its rival.
type score struct {
	Old float64 `json:"oldError"`
	New float64 `json:"newError"`
}

const (
	// scoreWindow is the number of samples that a score remembers, and the
	// least age at which a rival wins or is itself replaced.
	scoreWindow = 250
	// A rival wins with this share of the old tree's error.
	winningShare = 0.8
	// A rival that has not won in so many memories is given up.
	rivalMemories = 4
)

// news is what became of the rival, as a sentence to add to a caption.
type news string

const (
	noNews  news = ""
	started news = " So many samples have contradicted their cells that the target must have changed, and a second tree starts from nothing."
	racing  news = " A second tree, started when the target seemed to change, learns the sample too."
	won     news = " The second tree, started when the target changed, now predicts better, and takes this one's place."
	lost    news = " The second tree, started when the target seemed to change, has done no better and is given up."
)

// race starts a rival if the youngest tree is surprised, or else shows the
// rival a sample, for which the old tree has made its prediction.
func (l *Learner) race(x []float64, y, prediction float64) news {
	r := l.rival
	if r == nil && l.tree.Surprised() || r != nil && r.tree.Surprised() && r.tree.Samples() >= scoreWindow {
		l.rival = &rival{tree: cells.New(len(x), cells.Settings(l.settings))}
		return started
	}
	if r == nil {
		return noNews
	}
	own, _ := r.tree.Learn(x, y) // The old tree has accepted the sample.
	r.Old += (math.Abs(y-prediction) - r.Old) / scoreWindow
	r.New += (math.Abs(y-own) - r.New) / scoreWindow
	switch age := r.tree.Samples(); {
	case age < scoreWindow:
	case r.New < winningShare*r.Old:
		r.tree.Succeed(l.tree)
		l.tree, l.rival = r.tree, nil
		return won
	case age/rivalMemories > l.settings.Memory:
		l.rival = nil
		return lost
	}
	return racing
}
