package contract

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/report/observe"
	"fieldlab/sim/learner"
)

// The midway point lies before XCSF's end phase, and the late one in it.
const length, midway, late = 600, 307, 571

// lowLimit is a pop that the learner reaches within a run, if it has that setting.
func lowLimit(t *testing.T, kind *kinds.Kind) string {
	if experiment.LaneSettings(kind).Find(kinds.LimitKey) == nil {
		return ""
	}
	e := enable(targets[0]+"&samples=600&a="+kind.Name, kind, link.Pair{Key: "seed", Value: "1"})
	return "&a.pop=" + strconv.Itoa(min(24, max(3, advance(start(t, e), late).Model.Learner.Summary().Fields/2)))
}

// optionCases are each learner on each target, with each option that is not its default.
func optionCases(t *testing.T, kind *kinds.Kind) (cases []*experiment.Experiment) {
	var bases []string
	limit := lowLimit(t, kind)
	for _, target := range append(slices.Clone(targets), "fn=bump&sampling=walk&noise=0.1", packedTable(40, 1, 0, 1)) {
		base := target + "&samples=600&a=" + kind.Name + limit
		if e, err := new(experiment.Resolver).Parse(base); err == nil {
			bases, cases = append(bases, base), append(cases, e)
		}
	}
	for _, s := range experiment.LaneSettings(kind) {
		for _, value := range options(s) {
			covered := false
			for _, base := range bases {
				if covered && strings.Contains(base, "walk") {
					break // the rest vary the samples, not the learner's code
				}
				e := enable(base, kind, link.Pair{Key: "a." + s.Key, Value: value})
				covered = covered || e != nil
				if e != nil && (value != s.Stated() || s.Derived != "" || s.Needs != nil) {
					cases = append(cases, e)
				}
			}
			if !covered {
				t.Errorf("no link was found with a.%s=%s", s.Key, value)
			}
		}
	}
	return cases
}

func TestContract(t *testing.T) {
	for _, kind := range kinds.All() {
		for _, e := range optionCases(t, kind) {
			t.Run(name(e), func(t *testing.T) {
				t.Parallel()
				plain := advance(start(t, e), length)
				for _, other := range []struct {
					how string
					run func(*testing.T, *experiment.Experiment) *run.Run
				}{{"in small steps", stepped}, {"watched", watched}, {"with seeks", sought}, {"saved and loaded", resumed}} {
					if got := other.run(t, e); !bytes.Equal(state(t, got), state(t, plain)) {
						t.Errorf("%s, the run ends otherwise", other.how)
					}
				}
				if got := byHand(t, e); !bytes.Equal(encode(t, got), encode(t, plain.Model.Learner)) {
					t.Error("narrated, questioned and given bad samples, the learner ends otherwise")
				}
			})
		}
	}
}

// TestCasesReachTheirLimit keeps the check of limits from being idle.
func TestCasesReachTheirLimit(t *testing.T) {
	for _, kind := range kinds.All() {
		e := optionCases(t, kind)[0]
		copies := 0
		for f := range advance(start(t, e), late).Model.Learner.Fields() {
			copies += f.Copies
		}
		if limit := e.Lanes[0].Limit(); limit > copies {
			t.Errorf("%s ends with %d fields", name(e), copies)
		}
	}
}

func TestSeedsDiffer(t *testing.T) {
	for _, kind := range kinds.All() {
		e := enable("fn=bump&samples=600&a="+kind.Name, kind, link.Pair{Key: "seed", Value: "1"})
		other, _ := e.With(link.Pair{Key: "seed", Value: "2"})
		if bytes.Equal(state(t, advance(start(t, e), length)), state(t, advance(start(t, other), length))) {
			t.Errorf("%s gives the same run for two seeds", kind.Name)
		}
	}
}

func encode(t *testing.T, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// state is all that a run has learned and measured.
func state(t *testing.T, r *run.Run) []byte {
	t.Helper()
	return encode(t, []any{r.Model.Learner, r.Progress, r.Failure})
}

func stepped(t *testing.T, e *experiment.Experiment) *run.Run {
	r := start(t, e)
	for !r.Reached(length) {
		r.Advance(r.Seen+7, 0)
	}
	return r
}

func watched(t *testing.T, e *experiment.Experiment) *run.Run {
	const side = 5
	r, o := start(t, e), observe.New(e)
	for _, goal := range []int{0, 1, midway, late} {
		look(t, o, advance(r, goal), side)
	}
	return advance(r, length)
}

func sought(t *testing.T, e *experiment.Experiment) *run.Run {
	r := start(t, e)
	advance(r, midway).Remember()
	for _, goal := range []int{late, midway + 50, length} {
		r.Seek(goal)
		if advance(r, goal); r.Seen != goal && r.Failure == "" {
			t.Errorf("seeking sample %d ends at %d", goal, r.Seen)
		}
	}
	return r
}

func resumed(t *testing.T, e *experiment.Experiment) *run.Run {
	r := start(t, e)
	for _, goal := range []int{0, midway, late} {
		if advance(r, goal).Failure != "" {
			break
		}
		loaded, err := reload(r)
		if err != nil {
			t.Fatalf("at sample %d: %v", goal, err)
		}
		for _, x := range e.Problem.Typical(20).X {
			if got, want := loaded.Model.At(x), r.Model.At(x); got != want {
				t.Fatalf("loaded at sample %d, the model predicts %v, not %v", goal, got, want)
			}
		}
		r = loaded
	}
	return advance(r, length)
}

// reload takes a run through a model file, as --save and --load do.
func reload(r *run.Run) (*run.Run, error) {
	saved, err := r.Save()
	if err != nil {
		return nil, err
	}
	text, err := saved.Encode()
	if err != nil {
		return nil, err
	}
	if saved, err = run.Decode(text); err != nil {
		return nil, err
	}
	pairs, err := saved.Continue(nil)
	if err != nil {
		return nil, err
	}
	e := new(experiment.Resolver).Resolve(pairs)
	if err := e.Err(); err != nil {
		return nil, err
	}
	return saved.Resume(e, e.Lanes[0])
}

// byHand feeds a learner its run's samples directly, checking its promises on the way.
func byHand(t *testing.T, e *experiment.Experiment) learner.Learner {
	m, stream, walk := start(t, e).Model, e.Problem.Stream(e.Seeds()[0]), e.Problem.StartWalk()
	l, limit := m.Learner, e.Lanes[0].Limit()
	var stageNames []string
	for i := range length {
		x, y, _ := stream.Sample(i, walk)
		x, y = m.In(x), m.Output.In(y)
		before, _ := l.Predict(x)
		checkVotes(t, l, x, before)
		if i%midway == 0 {
			checkRefusals(t, l, x)
		}
		var got float64
		var err error
		if i%7 == 0 {
			var stages []learner.Stage
			got, stages, err = l.Narrate(x, y, learner.Units{Scale: 1})
			var names []string
			for _, stage := range stages {
				names = append(names, stage.Name)
			}
			if err == nil && (names == nil || i > 0 && !slices.Equal(names, stageNames)) {
				t.Fatalf("sample %d has the stages %q, after %q", i, names, stageNames)
			}
			stageNames = names
		} else {
			got, err = l.Learn(x, y)
		}
		if errors.Is(err, learner.ErrDiverged) {
			break
		}
		if err != nil || got != before.Value {
			t.Fatalf("sample %d: Learn gives %v, %v, and Predict gave %v", i, got, err, before.Value)
		}
		checkPopulation(t, l, limit)
	}
	return l
}

func checkVotes(t *testing.T, l learner.Learner, x []float64, p learner.Prediction) {
	votes, err := l.Explain(x)
	sum, size := 0.0, 1.0
	for _, vote := range votes {
		sum, size = sum+vote.Share*vote.Value, max(size, math.Abs(vote.Value))
		if _, found := l.PredictField(vote.Field, x); !found || !(vote.Share >= 0) {
			t.Fatalf("the vote %+v is no field's, or has no share", vote)
		}
	}
	if err != nil || !(math.Abs(sum-p.Value) <= 1e-12*size) {
		t.Fatalf("the votes give %v, %v, and Predict %v", sum, err, p.Value)
	}
	if !(p.Confidence >= 0) || !p.Covered && !math.IsInf(p.Confidence, 1) {
		t.Fatalf("the confidence does not fit: %+v", p)
	}
}

func checkPopulation(t *testing.T, l learner.Learner, limit int) {
	var ids []int
	copies := 0
	for f := range l.Fields() {
		if f.ID <= 0 || slices.Contains(ids, f.ID) || f.Copies < 1 || !(f.Fitness >= 0 && f.Fitness <= 1) || !(f.Error >= 0) {
			t.Fatalf("bad field %+v", f)
		}
		ids, copies = append(ids, f.ID), copies+f.Copies
	}
	if limit > 0 && copies > limit || len(ids) != l.Summary().Fields {
		t.Fatalf("%d fields with %d copies, against a summary of %d and a limit of %d", len(ids), copies, l.Summary().Fields, limit)
	}
}

func checkRefusals(t *testing.T, l learner.Learner, good []float64) {
	before := encode(t, l)
	refused := func(err error) {
		t.Helper()
		if !errors.Is(err, learner.ErrSample) {
			t.Fatalf("a bad sample gives %v", err)
		}
	}
	bad := [][]float64{nil, good[1:], append(slices.Clone(good), 0)}
	for _, value := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		bad = append(bad, append(slices.Clone(good[1:]), value))
		_, err := l.Learn(good, value)
		refused(err)
	}
	for _, x := range bad {
		_, err := l.Learn(x, 0)
		refused(err)
		_, _, err = l.Narrate(x, 0, learner.Units{Scale: 1})
		refused(err)
		_, err = l.Predict(x)
		refused(err)
		_, err = l.Explain(x)
		refused(err)
		if _, answered := l.PredictField(1, x); answered {
			t.Fatalf("a field answers at %v", x)
		}
	}
	if !bytes.Equal(encode(t, l), before) {
		t.Fatal("a bad sample changed the learner")
	}
}
