package lesson_test

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
)

// articleClaims checks what the article says beyond its lessons' own claims, by the keys of a figure or its button that shape results.
// A nil check marks a run that the lesson's claim already makes.
var articleClaims = map[string]func(s *showing){
	"lesson=local&a=linear": func(s *showing) {
		s.above("the line's error", s.lanes[0].testError(), 0.3)
		s.between("its error with a hundred times the samples, over that", again(s, s.lanes[0], "samples=60000").testError()/s.lanes[0].testError(), 0.95, 1.05)
	},
	"lesson=local&a.radius=0.06": func(s *showing) {
		l := s.lanes[0]
		s.between("the number of fields", l.fields(), 8, 12)
		s.below("the error over one line's", l.testError()/again(s, l, "a=linear").testError(), 0.2)
		s.below("the height of the bump, which is 1,", l.Shown().At([]float64{0}).Value, 0.8)
	},
	"lesson=local&a.radius=0.03":      nil,
	"lesson=radius&b=&a.radius=0.015": nil,
	"lesson=radius&b=&a.radius=0.1":   nil,
	"lesson=rules&b=&sweep=":          nil,
	"lesson=rules&b=&sweep=&a.pop=32": nil,
	"lesson=network&dims=2":           nil,
	"lesson=sine&at=5000": func(s *showing) {
		s.below("LWPR's early error over XCSF's", s.lanes[1].errorOver(1000, 5000)/s.lanes[0].errorOver(1000, 5000), 0.25)
	},
}

func TestTheArticleClaimsNothingUnchecked(t *testing.T) {
	text, err := os.ReadFile("../../../web/guide.md")
	if err != nil {
		t.Fatal(err)
	}
	found := regexp.MustCompile(`\((figure|try):([^) ]*)`).FindAllStringSubmatch(string(text), -1)
	var figure link.Pairs
	for _, match := range found {
		pairs := edit.Overlay(figure, link.Parse(match[2]))
		if match[1] == "figure" {
			figure, pairs = link.Parse(match[2]), link.Parse(match[2])
		}
		shaping := slices.DeleteFunc(slices.Clone(pairs), func(p link.Pair) bool { return p.Key != "lesson" && !experiment.ShapesResults(p) })
		if _, checked := articleClaims[shaping.String()]; len(shaping) > 1 && !checked {
			t.Error("nothing checks", shaping)
		}
		if _, checked := claims[pairs.Get("lesson")]; !checked {
			t.Error(pairs, "is of no lesson with a claim")
		}
	}
	if len(found) == 0 {
		t.Error("the article has no figures")
	}
}

func TestTheArticlesClaims(t *testing.T) {
	for _, figure := range slices.Sorted(maps.Keys(articleClaims)) {
		id, changes, _ := strings.Cut(strings.TrimPrefix(figure, "lesson="), "&")
		l, _ := lesson.Named(id)
		e, err := edit.With(open(t, l), link.Parse(changes)...)
		if err != nil {
			t.Fatal(err)
		}
		for i := uint64(0); i < 3 && articleClaims[figure] != nil; i++ {
			s := &showing{T: t, seed: e.Seeds()[0] + i}
			for _, lane := range e.Lanes {
				r, err := run.New(e, lane, s.seed)
				if err != nil {
					t.Fatal(err)
				}
				r.Advance(e.Stop(), time.Hour)
				s.lanes = append(s.lanes, finished{r})
			}
			articleClaims[figure](s)
		}
	}
}
