package lesson_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
)

func open(t *testing.T, l lesson.Lesson) *experiment.Experiment {
	t.Helper()
	e, err := new(experiment.Resolver).Parse("lesson=" + l.ID)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// claiming leaves out the challenges, which TestChallenges runs.
func claiming() []lesson.Lesson {
	return slices.DeleteFunc(slices.Clone(lesson.All()), func(l lesson.Lesson) bool { return link.Parse(l.Link).Has("goal") && l.Look == "" })
}

func TestEveryLessonHasAClaim(t *testing.T) {
	var ids []string
	for _, l := range claiming() {
		ids = append(ids, l.ID)
	}
	slices.Sort(ids)
	if checked := slices.Sorted(maps.Keys(claims)); !slices.Equal(ids, checked) {
		t.Errorf("the lessons are\n%v, and those with a check are\n%v", ids, checked)
	}
}

func TestLessonsFitTheScreen(t *testing.T) {
	for _, l := range lesson.All() {
		text, look, lanes := utf8.RuneCountInString(l.Text), utf8.RuneCountInString(l.Look), len(open(t, l).Lanes)
		if l.Title == "" || l.Chapter == "" || text == 0 || text >= 380 || look == 0 && !open(t, l).Teaching.Goal.Set() || look >= 200 || lanes > 3 || len(l.Try) < 1 || len(l.Try) > 3 {
			t.Errorf("%s needs a title and a chapter; it has %d characters of text, %d of look, %d lanes and %d buttons", l.ID, text, look, lanes, len(l.Try))
		}
	}
}

func TestButtonsWorkInAnyOrder(t *testing.T) {
	for _, l := range lesson.All() {
		t.Run(l.ID, func(t *testing.T) { pressEach(t, open(t, l), l.Try, "") })
	}
}

// pressEach presses the buttons in every order.
func pressEach(t *testing.T, e *experiment.Experiment, buttons []lesson.Try, before string) {
	for i, button := range buttons {
		path, changes := before+"/"+button.Label, link.Parse(button.Change)
		next, err := edit.With(e, changes...)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if next.Link.String() == e.Link.String() || next.View.Lesson == "" {
			t.Errorf("%s changes nothing, or closes the lesson", path)
		}
		for _, change := range changes {
			if got := next.Link.Get(change.Key); !strings.EqualFold(got, change.Value) {
				t.Errorf("%s leaves %s=%s", path, change.Key, got)
			}
		}
		for _, lane := range next.Lanes {
			if _, err := run.New(next, lane, 1); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		pressEach(t, next, slices.Delete(slices.Clone(buttons), i, i+1), path)
	}
}

// TestClaims holds each lesson's claim against the seed that a student sees, and
// against the next ones.
func TestClaims(t *testing.T) {
	for _, l := range claiming() {
		t.Run(l.ID, func(t *testing.T) {
			t.Parallel()
			claim, found := claims[l.ID]
			if !found {
				t.Fatal("no check")
			}
			e := open(t, l)
			for i := range uint64(claim.seeds) {
				s := &showing{T: t, seed: e.Seeds()[0] + i}
				for _, lane := range e.Lanes {
					r, err := run.New(e, lane, s.seed)
					if err != nil {
						t.Fatal(err)
					}
					r.Advance(e.Samples(), time.Hour)
					s.lanes = append(s.lanes, finished{r})
				}
				claim.check(s)
			}
		})
	}
}
