package lesson_test

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/challenge"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/summary"
	"fieldlab/sim/result"
)

// guide gives the matches of a pattern under one heading of docs/teaching.md.
func guide(t *testing.T, heading, pattern string) [][]string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/teaching.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	found := regexp.MustCompile(pattern).FindAllStringSubmatch(section, -1)
	if len(found) == 0 {
		t.Fatalf("there is nothing under %q", heading)
	}
	return found
}

func parse(t *testing.T, text string) *experiment.Experiment {
	t.Helper()
	e, err := new(experiment.Resolver).Parse(text)
	if err != nil {
		t.Fatal(text, err)
	}
	return e
}

func resultsOf(t *testing.T, e *experiment.Experiment) []result.Result {
	t.Helper()
	outcomes, err := batch.Batch{Brief: true}.Do(context.Background(), batch.Jobs(e))
	if err != nil {
		t.Fatal(err)
	}
	return summary.Report(e, outcomes).Results
}

// Each challenge is missed as it opens and with its buttons, and met by the guide's solution.
func TestChallenges(t *testing.T) {
	solutions := map[string]string{}
	for _, row := range guide(t, "The challenges", "(?m)^\\| `lesson=(\\w+)` .*`([^`]+)` \\|$") {
		solutions[row[1]] = row[2]
	}
	for _, l := range lesson.All() {
		if original := open(t, l); original.Teaching.Goal.Set() {
			attempts := map[string]string{"": challenge.Missed}
			for _, button := range l.Try {
				attempts[button.Change] = challenge.Missed
			}
			attempts[solutions[l.ID]] = challenge.Met
			delete(solutions, l.ID)
			for change, want := range attempts {
				e, err := edit.With(original, link.Parse(change)...)
				if err != nil {
					t.Fatal(l.ID, err)
				}
				e = parse(t, challenge.HandIn(e).String())
				if got := challenge.Judge(original, e, resultsOf(t, e)); got.Verdict != want {
					t.Errorf("%s with %q is %s, not %s: %s", l.ID, change, got.Verdict, want, got.Reasons)
				}
			}
		}
	}
	if len(solutions) > 0 {
		t.Error("these solve no challenge:", solutions)
	}
}

// TestClaims runs the lessons of the plan. Its other links are run here.
func TestTheLecturesLinks(t *testing.T) {
	for _, span := range guide(t, "A lecture of 90 minutes", "`([^`]+)`") {
		if e := parse(t, span[1]); e.View.Lesson == "" && slices.ContainsFunc(resultsOf(t, e), func(r result.Result) bool { return r.TestMAE == nil }) {
			t.Error("a lane fails in", span[1])
		}
	}
}

func TestTheExercisesAnswers(t *testing.T) {
	for _, answer := range guide(t, "Exercises", "`([^`]+goal=[^`]+)`(?: is met by (.*)\\.)?") {
		var lanes []string
		results := resultsOf(t, parse(t, answer[1]))
		for _, r := range results {
			if *r.GoalMet {
				lanes = append(lanes, r.Lane)
			}
		}
		if got := strings.Join(lanes, " and "); got == "" || got != answer[2] {
			t.Errorf("%s is met by %q, not %q", answer[1], got, answer[2])
		}
	}
}
