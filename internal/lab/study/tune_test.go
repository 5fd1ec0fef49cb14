package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/setup"
	"fieldlab/sim/result"
)

// watched is a study that notes the jobs and outcomes that pass through it.
type watched struct {
	*Tune
	jobs     []batch.Job
	outcomes []run.Outcome
}

func (w *watched) Next(outcomes []run.Outcome) ([]batch.Job, error) {
	jobs, err := w.Tune.Next(outcomes)
	w.jobs, w.outcomes = append(w.jobs, jobs...), append(w.outcomes, outcomes...)
	return jobs, err
}

func tuned(t *testing.T, e *experiment.Experiment) *watched {
	t.Helper()
	w := &watched{Tune: &Tune{Experiment: e}}
	if err := Do(t.Context(), w, batch.Batch{}); err != nil {
		t.Fatal(err)
	}
	return w
}

func TestTuningFindsBetterSettingsWithinItsBudget(t *testing.T) {
	const text = "fn=bump&noise=0.2&samples=800&runs=3&a=xcsf&a.pop=100&a.model=linear&b=lwpr&c=linear"
	e := parse(t, text+"&tune=1")
	w := tuned(t, e)
	changes, finding := w.Found()
	found, err := edit.With(e, changes...)
	if err != nil {
		t.Fatal(err)
	}
	if l := found.Link; l.Has("tune") || l.Get("a.pop") != "100" || l.Get("a.model") != "linear" || !strings.Contains(finding, "nothing to tune") {
		t.Errorf("the link is %s. %s", l, finding)
	}
	before, after := report(t, text).Summary, report(t, found.Link.String()).Summary
	// XCSF's defaults suit no such noise, and LWPR's radius is already the best of a sweep.
	for i, most := range []float64{0.8, 1.05} {
		if ratio := after[i].TestMAE.Mean / before[i].TestMAE.Mean; ratio > most {
			t.Errorf("%s ends with %.2f of its error. %s", after[i].Learner, ratio, finding)
		}
	}
	spent := map[string]int{}
	for _, job := range w.jobs {
		spent[job.Lane.ID] += job.Experiment.Samples()
		if slices.Contains(e.Seeds(), job.Seed) {
			t.Fatalf("the search uses the experiment's seed %d", job.Seed)
		}
	}
	if max(spent["a"], spent["b"]) > 15*800 || min(spent["a"], spent["b"]) < 13*800 || spent["c"] > 0 {
		t.Errorf("the lanes have used %v samples", spent)
	}
}

func TestTheTestRowsChangeNothing(t *testing.T) {
	const rows = 120
	search := func(wild []int) (*watched, []int) {
		random, text := rand.New(rand.NewPCG(1, 2)), "x,z,y\n"
		for row := range rows {
			x, z, noise := random.Float64(), random.Float64(), 0.2*random.NormFloat64()
			if slices.Contains(wild, row) {
				x, z, noise = 40*x-9, -z*z, 1000*noise
			}
			text += fmt.Sprintf("%g,%g,%g\n", x, z, math.Sin(7*x)+z+noise)
		}
		file := setup.NewFile("rows.csv", []byte(text))
		e := experiment.NewResolver(file).Resolve(file.Attach(link.Parse("samples=600&seed=7&a=xcsf&a.pop=80&b=lwpr&tune=1")))
		if e.Err() != nil {
			t.Fatal(e.Err())
		}
		_, test := e.Problem.Data.Split(7)
		return tuned(t, e), test
	}
	same := func(a, b *watched) bool {
		return slices.EqualFunc(a.outcomes, b.outcomes, func(a, b run.Outcome) bool { return *a.Result.TestMAE == *b.Result.TestMAE })
	}
	clean, test := search(nil)
	spoilt, _ := search(test)
	was, _ := clean.Found()
	if now, _ := spoilt.Found(); !slices.Equal(now, was) || len(was) < 2 || !same(clean, spoilt) {
		t.Errorf("the search picks %s, and with other test rows %s", was, now)
	}
	training := 0
	for slices.Contains(test, training) {
		training++
	}
	if other, _ := search([]int{training}); same(clean, other) {
		t.Error("a training row changes nothing either")
	}
}

func TestAFunctionIsValidatedOnOtherPoints(t *testing.T) {
	for _, text := range []string{"fn=bump", "fn=ridge", "fn=ridge10"} {
		e := parse(t, text)
		trial, err := trialOf(e, e.Lanes[0])
		if err != nil {
			t.Fatal(err)
		}
		tested := map[float64]bool{}
		for _, x := range e.Problem.TestPoints(1).X {
			tested[x[0]] = true
		}
		if own := trial.Problem.TestPoints(1 + searchSeeds).X; len(own) < 1000 || slices.ContainsFunc(own, func(x []float64) bool { return tested[x[0]] }) {
			t.Errorf("%s is validated on its test points, or on only %d", text, len(own))
		}
	}
}

// pretend carries a search through with errors that are a known function of the job.
func pretend(t *testing.T, text string, miss func(batch.Job) *float64) link.Pairs {
	t.Helper()
	s := &Tune{Experiment: parse(t, text)}
	var outcomes []run.Outcome
	for {
		jobs, err := s.Next(outcomes)
		if err != nil {
			t.Fatal(err)
		}
		if len(jobs) == 0 {
			changes, _ := s.Found()
			return changes.Without("tune")
		}
		outcomes = nil
		for _, job := range jobs {
			outcomes = append(outcomes, run.Outcome{Result: result.Result{TestMAE: miss(job)}})
		}
	}
}

func isDefault(job batch.Job) bool {
	return !slices.ContainsFunc(job.Experiment.Link, func(p link.Pair) bool { return strings.HasPrefix(p.Key, "a.") })
}

func TestTheDefaultsStayUnlessClearlyBeaten(t *testing.T) {
	for name, other := range map[string]func(batch.Job) *float64{
		"diverging":            func(batch.Job) *float64 { return nil },
		"hardly better":        func(batch.Job) *float64 { return new(0.995) },
		"better only at first": func(job batch.Job) *float64 { return new(1.2 * float64(job.Experiment.Samples()) / 1000) },
		"better on one seed":   func(job batch.Job) *float64 { return new([]float64{0.5, 1.2, 1.2}[job.Seed%3]) },
	} {
		if found := pretend(t, "samples=1000&a=lwpr&tune=1", func(job batch.Job) *float64 {
			if isDefault(job) {
				return new(1.0)
			}
			return other(job)
		}); len(found) > 0 {
			t.Errorf("%s: the search picks %s", name, found)
		}
	}
}

func TestWhatIsSetOrSweptIsLeftAlone(t *testing.T) {
	found := pretend(t, "a=lwpr&a.init_d=50&sweep=a.init_alpha:1,10&tune=1", func(job batch.Job) *float64 {
		return new(1 / float64(len(job.Experiment.Link)))
	})
	if len(found) == 0 || found.Has("a.radius") || found.Has("a.init_d") || found.Has("a.init_alpha") {
		t.Errorf("the search picks %s", found)
	}
}

func TestEveryDialIsARowThatALinkCanTurn(t *testing.T) {
	packed, _ := link.Pack([]byte("x,z,y\n1,2,3\n2,1,5\n4,7,1\n3,3,3\n9,1,2\n"))
	for _, problem := range []string{"fn=bump", "fn=ridge", "fn=ridge10", "data=" + packed} {
		for _, kind := range kinds.All() {
			e, err := new(experiment.Resolver).Parse(problem + "&a=" + kind.Name)
			if err != nil {
				continue // it takes no such problem
			}
			s := space{e.Lanes[0], freeDials(e, e.Lanes[0])}
			if usual := s.settings(s.defaults()); len(usual) > 0 {
				t.Errorf("%s, %s: the defaults read as %s", problem, kind.Name, usual)
			}
			for i, d := range s.dials {
				low, high := s.defaults(), s.defaults()
				low[i], high[i] = 0, 1
				_, lowErr := edit.With(e, s.settings(low)...)
				_, highErr := edit.With(e, s.settings(high)...)
				if d.Key == kinds.LimitKey || slices.Equal(s.settings(low), s.settings(high)) || lowErr != nil || highErr != nil {
					t.Errorf("%s, %s: %s runs from %s to %s: %v, %v", problem, kind.Name, d.Key, s.settings(low), s.settings(high), lowErr, highErr)
				}
			}
		}
	}
}
