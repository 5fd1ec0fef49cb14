// Package challenge judges an attempt at a link that has a goal. The page and
// `fieldlab check` give the same verdict through it.
package challenge

import (
	"cmp"
	"fmt"
	"slices"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/sim/result"
)

// The verdicts.
const (
	Met     = "met"
	Missed  = "missed"
	Changed = "changed" // the attempt is at another problem, or another goal
	Invalid = "invalid" // there is no link that can be run
)

// Verdict is how an attempt has fared.
type Verdict struct {
	Verdict string `json:"verdict"`
	// Reasons name the lanes that meet the goal, or else how each lane stands, or what was changed.
	Reasons []string `json:"reasons"`
}

// Changes lists how an attempt's problem or goal differs from the original's.
// The problem is every setting outside the lanes that can change a result.
func Changes(original, attempt *experiment.Experiment) (changes []string) {
	differ := func(key, now, before string) {
		if now != before {
			changes = append(changes, fmt.Sprintf("%s is %s, not %s", key, words.Shorten(cmp.Or(now, "unset")), words.Shorten(cmp.Or(before, "unset"))))
		}
	}
	for _, s := range original.Settings {
		// Defaults that follow from another change are left out.
		if other := attempt.Settings.Find(s.Key); !s.Cosmetic && (s.Given() || other.Given() || s.Key == "fn") && !slices.Contains([]string{"data", "fingerprint", "header"}, s.Key) {
			differ(s.Key, inUse(other.Needs.Met(), other.Value()), inUse(s.Needs.Met(), s.Value()))
		}
	}
	// A link that is handed in carries only the columns in use, so the samples are compared, and not their file.
	if was, now := original.Problem.Data, attempt.Problem.Data; len(changes) == 0 && was != nil && (now == nil || !slices.Equal(was.X, now.X) || !slices.Equal(was.Y, now.Y)) {
		changes = append(changes, "the data is other data")
	}
	differ("goal", attempt.Teaching.Goal.String(), original.Teaching.Goal.String())
	return changes
}

func inUse(used bool, value string) string {
	if used {
		return value
	}
	return ""
}

// Judge gives the verdict on an attempt, from the results of all its lanes and seeds at their end.
func Judge(original, attempt *experiment.Experiment, results []result.Result) Verdict {
	if changes := Changes(original, attempt); len(changes) > 0 {
		return Verdict{Changed, changes}
	}
	standings := map[bool][]string{}
	for _, lane := range attempt.Lanes {
		met, standing := original.Teaching.Goal.Judge(slices.DeleteFunc(slices.Clone(results), func(r result.Result) bool { return r.Lane != lane.ID }))
		standings[met] = append(standings[met], attempt.LaneName(lane)+": "+standing)
	}
	if len(standings[true]) > 0 {
		return Verdict{Met, standings[true]}
	}
	return Verdict{Missed, standings[false]}
}

// HandIn is the part of an attempt's link that the teacher needs: what is run, the goal, and the title.
func HandIn(attempt *experiment.Experiment) link.Pairs {
	return attempt.Shared().Keep(func(key string) bool {
		s := attempt.Settings.Find(key)
		return s == nil || !s.Cosmetic || slices.Contains([]string{"goal", "title", "lesson", "reset"}, key)
	})
}
