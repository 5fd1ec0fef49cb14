package contract

import (
	"bytes"
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/saved"
	"fieldlab/internal/problem/world"
)

func inWorld(t *testing.T, text string) *experiment.Experiment {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// ending is a run's model file, with its result.
func ending(t *testing.T, r *run.Run) []byte {
	t.Helper()
	m, err := r.Save()
	if err != nil {
		t.Fatal(err)
	}
	file, err := m.Encode()
	if err != nil {
		t.Fatal(err)
	}
	res := r.Outcome().Result
	if res.Seconds = 0; res.Return == nil || res.MAE == nil {
		t.Fatalf("the run has no return: %+v", res)
	}
	return append(file, encode(t, res)...)
}

func reopened(t *testing.T, r *run.Run, given string) (*run.Run, error) {
	t.Helper()
	file, _, _ := bytes.Cut(ending(t, r), []byte("\n"))
	m, err := saved.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	e, err := saved.Continue(new(experiment.Resolver), m, link.Parse(given))
	if err != nil || e.Err() != nil {
		t.Fatal(err, e.Err())
	}
	return saved.Resume(m, e)
}

// The pole's episodes are short at first, and so are its trials.
func TestEveryAgentReplaysExactly(t *testing.T) {
	const samples, midway = 260, 133
	for _, kind := range kinds.All() {
		for _, method := range []string{"values", "plan&a.nodes=4&a.replan=60"} {
			if kind.OneInput {
				continue
			}
			e := inWorld(t, "fn=pole&samples=260&a="+kind.Name+"&a.method="+method)
			t.Run(name(e), func(t *testing.T) {
				t.Parallel()
				want := ending(t, advance(start(t, e), samples))

				sought := start(t, e)
				for sought.Remember(); !sought.Reached(midway); {
					sought.Advance(midway, 0)
				}
				resumed, err := reopened(t, sought, "")
				if err != nil {
					t.Fatal(err)
				}
				sought.Seek(7)
				if !bytes.Equal(ending(t, advance(sought, samples)), want) {
					t.Error("in small steps, measured and sought, the run ends otherwise")
				}
				if !bytes.Equal(ending(t, advance(resumed, samples)), want) {
					t.Error("saved and loaded, the run ends otherwise")
				}
			})
		}
	}
}

func TestEveryPairsDefaultsMakeAnAgent(t *testing.T) {
	for _, w := range world.All {
		for _, kind := range kinds.All() {
			for _, method := range []string{"values", "plan"} {
				if text := "fn=" + w.Name + "&a=" + kind.Name + "&a.method=" + method; !kind.OneInput {
					if r := advance(start(t, inWorld(t, text)), 50); r.Failure != "" {
						t.Errorf("%s: %s", text, r.Failure)
					}
				}
			}
		}
	}
}

func TestAnAgentsSettingsAtTheirEnds(t *testing.T) {
	for _, s := range experiment.AgentSettings() {
		for _, value := range extremes(s) {
			method := "&a.method=values"
			if s.Key == "method" {
				method = ""
			} else if s.Needs != nil {
				method = "&a." + s.Needs.Text
			}
			e, err := new(experiment.Resolver).Parse("fn=pole&samples=210&a=linear" + method + "&a." + s.Key + "=" + value)
			switch {
			case s.Key == "nodes" && value == "1000":
				if err == nil || !strings.Contains(err.Error(), "over 1000000 values") {
					t.Errorf("a grid of 1000⁴ nodes gives %v", err)
				}
			case err != nil:
				t.Error(err)
			case s.Key != "replan" || value != "10": // that would be twenty whole plans
				ending(t, advance(start(t, e), 210))
			}
		}
	}
}

func TestSolvedAtIsWhereTheReturnStayedUp(t *testing.T) {
	e := inWorld(t, "fn=car&samples=2000&a=split&a.method=plan&a.nodes=41")
	outcome, since := advance(start(t, e), 2000).Outcome(), 0
	for _, p := range outcome.Curve {
		if p.Test == nil || *p.Test < -110 {
			since = p.Sample
		}
	}
	if at := outcome.Result.SolvedAt; at == nil || *at <= since || *at > since+10 {
		t.Errorf("the curve is last below the line at %d, and the result is %s", since, encode(t, outcome.Result))
	}
	if early := advance(start(t, e), since).Outcome().Result; early.SolvedAt != nil || *early.Return >= -110 {
		t.Errorf("until then the result is %s", encode(t, early))
	}
}

// A slice with no time plays one episode of a trial at most.
func TestATrialCanBePaused(t *testing.T) {
	r, slices := advance(start(t, inWorld(t, "fn=pole&a=tiles")), 249), 0
	for ; !r.Reached(250); slices++ {
		r.Advance(250, 0)
	}
	if slices != 1+world.Starts {
		t.Errorf("a step and its trial take %d slices", slices)
	}
}

func TestWhatCannotActIsRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"fn=car&a=fixed&a.method=plan":     "a=fixed: it only makes sense with a target of one input, such as fn=sinusoid; it cannot act",
		"fn=sine&a=split&a.method=plan":    "a.method=plan: it only makes sense in a world",
		"fn=car&a=split&a.method=guess":    "values or plan",
		"fn=car&a.method=plan&a.returns=3": "a.returns=3: it only makes sense with method=values",
		"fn=car&noise=1":                   "not a data file or a world",
		"fn=sine&then=car":                 "no other target can turn into it",
	} {
		if _, err := new(experiment.Resolver).Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
	agent := advance(start(t, inWorld(t, "fn=car&samples=20&a=linear")), 10)
	for given, want := range map[string]string{"fn=pendulum": "made for fn=car", "fn=sine": "is an agent"} {
		if _, err := reopened(t, agent, given); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("a car's agent with %s gives %v", given, err)
		}
	}
}
