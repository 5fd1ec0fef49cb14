package source

import (
	"errors"
	"math"
	"sync"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/problem"
	"fieldlab/sim/result"
)

// rows passes over a table's training rows again and again.
type rows struct {
	// From counts the samples that the model had learned before it met this table.
	From int `json:"from"`

	stream *problem.Stream
	tests  func() problem.Points
}

func newRows(p *problem.Problem, seed uint64, from int) rows {
	return rows{from, p.Stream(seed), sync.OnceValue(func() problem.Points { return p.TestPoints(seed) })}
}

func (r *rows) Peek(m *model.Model) (x, y []float64, err error) {
	return r.stream.Sample(m.Seen-r.From, nil)
}

func (r *rows) Teach(m *model.Model) error {
	x, y, err := r.Peek(m)
	if err == nil {
		_, err = m.Learn(x, y)
	}
	return err
}

func (r *rows) Tests(int) problem.Points            { return r.tests() }
func (r *rows) Samples(_, count int) problem.Points { return r.stream.Rows(count) }

func (r *rows) Check(m *model.Model) error {
	if r.From < 0 || r.From > m.Seen {
		return errors.New("its place in its table does not fit its count of samples")
	}
	return nil
}

// table is a table that is tested on rows held out. After one pass it has no fresh row to judge
// a confidence by. So a second model, the twin, learns two thirds of the training rows
// alongside, and its errors on the other third stand in for the model's own.
type table struct {
	rows
	// twin is nil where no confidence is calibrated, and its share is its rows over the model's.
	twin     *model.Model
	twinRows rows
	share    float64
}

func newTable(e *experiment.Experiment, lane *experiment.Lane, seed uint64, seen int, calibrates bool) *table {
	t := &table{rows: newRows(e.Problem, seed, seen)}
	if !calibrates {
		return t
	}
	// A table that is too small to divide leaves the confidence as it is.
	if part, err := e.ForCalibration(lane, seed); err == nil {
		t.twin, _ = part.NewModel(part.Lanes[0], seed)
		t.twinRows, t.share = newRows(part.Problem, seed, 0), float64(part.Facts.Rows)/float64(e.Facts.Rows)
	}
	return t
}

func (t *table) Teach(m *model.Model) error {
	err := t.rows.Teach(m)
	// After a model has been loaded, the twin has some way to catch up.
	t.teachTwin(m, 4)
	return err
}

// teachTwin brings the twin as far along as the model, by up to so many samples.
func (t *table) teachTwin(m *model.Model, most int) {
	for ; t.twin != nil && most > 0 && float64(t.twin.Seen) < t.share*float64(m.Seen-t.From); most-- {
		if t.twinRows.Teach(t.twin) != nil {
			t.twin = nil
		}
	}
}

func (t *table) Calibrate(m *model.Model) {
	if t.teachTwin(m, math.MaxInt); t.twin != nil {
		calibrate(m, t.twin, t.twinRows.tests().Head(model.MostJudged))
	}
}

func (t *table) Measure(m *model.Model, points int, res *result.Result) {
	test(m, t.tests().Head(points), true, points == Whole, res)
}

func (t *table) Clone() Source {
	c := *t
	if t.twin != nil {
		c.twin = t.twin.Clone()
	}
	return &c
}
