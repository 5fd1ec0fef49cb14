package contract

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/report/observe"
	"fieldlab/sim/learner"
	"fieldlab/sim/learner/learnertest"
)

// The midway point lies before XCSF's end phase, and the late one in it.
const length, midway, late = 600, 307, 571

// lowLimit is a pop that the learner reaches within a run, if it has that setting.
func lowLimit(t *testing.T, kind *kinds.Kind) string {
	if experiment.LaneSettings(kind).Find(kinds.LimitKey) == nil {
		return ""
	}
	e := enable(targets[0]+"&samples=600&a="+kind.Name, kind, link.Pair{Key: "seed", Value: "1"})
	return "&a.pop=" + strconv.Itoa(min(24, max(3, advance(start(t, e), late).Shown().Learner.Summary().Fields/2)))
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
				if err := keepsContract(t, e); err != nil {
					t.Error(err)
				}
			})
		}
	}
}

// TestCasesReachTheirLimit keeps the check of limits from being idle.
func TestCasesReachTheirLimit(t *testing.T) {
	for _, kind := range kinds.All() {
		e := optionCases(t, kind)[0]
		if got := copies(advance(start(t, e), late)); got < e.Lanes[0].Limit() {
			t.Errorf("%s ends with %d fields", name(e), got)
		}
	}
}

func copies(r *run.Run) (count int) {
	for f := range r.Shown().Learner.Fields() {
		count += f.Copies
	}
	return count
}

func TestSeedsDiffer(t *testing.T) {
	for _, kind := range kinds.All() {
		e := enable("fn=bump&samples=600&a="+kind.Name, kind, link.Pair{Key: "seed", Value: "1"})
		other, _ := edit.With(e, link.Pair{Key: "seed", Value: "2"})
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
	return encode(t, []any{r.Shown().Learner, r.Model.Progress, r.Source, r.Curve, r.Pending, r.Failure})
}

func stepped(t *testing.T, e *experiment.Experiment) *run.Run {
	r := start(t, e)
	for !r.Reached(length) {
		r.Advance(r.Seen()+7, 0)
		if limit := e.Lanes[0].Limit(); limit > 0 && copies(r) > limit {
			t.Fatalf("at sample %d there are %d fields, against a limit of %d", r.Seen(), copies(r), limit)
		}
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
		if advance(r, goal); r.Seen() != goal && r.Failure == "" {
			t.Errorf("seeking sample %d ends at %d", goal, r.Seen())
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
			if got, want := loaded.Shown().At(x), r.Shown().At(x); got != want {
				t.Fatalf("loaded at sample %d, the model predicts %v, not %v", goal, got, want)
			}
		}
		r = loaded
	}
	return advance(r, length)
}

// reload takes a run through a model file, as --save and --load do.
func reload(r *run.Run) (*run.Run, error) {
	m, err := r.Save()
	if err != nil {
		return nil, err
	}
	text, err := m.Encode()
	if err != nil {
		return nil, err
	}
	if m, err = saved.Decode(text); err != nil {
		return nil, err
	}
	e, err := saved.Continue(new(experiment.Resolver), m, nil)
	if err != nil {
		return nil, err
	} else if e.Err() != nil {
		return nil, e.Err()
	}
	return saved.Resume(m, e)
}

// keepsContract hands the run's learner and samples to the public suite.
func keepsContract(t *testing.T, e *experiment.Experiment) error {
	r := start(t, e)
	m, stream, walk := r.Shown(), e.Problem.Stream(e.Seeds()[0]), e.Problem.StartWalk()
	s := learnertest.Subject{
		New:  func(int) (learner.Regressor, error) { return start(t, e).Shown().Learner, nil },
		Load: func(state []byte) (learner.Regressor, error) { return r.Model.Kind.Load(state) },
	}
	if e.Link.Get("a.update") == string(learner.Gradient) {
		s.Load = nil // a state alone does not hold the target that it descends
	}
	for i := range length {
		x, y, _ := stream.Sample(i, walk)
		s.X, s.Y = append(s.X, slices.Clone(m.In(x))), append(s.Y, m.Output.In(y[0]))
	}
	return learnertest.Check(s)
}
