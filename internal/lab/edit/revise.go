package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
)

// Revise is Change for a person at the controls. Numbers may be typed as people write them, a
// choice that goes back to what it was in an earlier link brings back the settings that went with
// it, and the link keeps track of its lesson and its model file. An error is a link.Fault.
func Revise(r *experiment.Resolver, pairs, typed, earlier link.Pairs) (*experiment.Experiment, error) {
	changes, err := spell(pairs, typed)
	if err != nil {
		return nil, err
	}
	// A search would overwrite the limit that has just been chosen.
	if slices.ContainsFunc(changes, func(change link.Pair) bool { return strings.HasSuffix(change.Key, "."+kinds.LimitKey) }) {
		pairs = pairs.Without("fair")
	}
	domain := cmp.Or(changes.Get("domain"), pairs.Get("domain"))
	fitted := setup.FitDomain(domain, changes.Get("formula"))
	refit := fitted != domain && domain == pairs.Get("domain")
	if refit {
		changes = changes.With("domain", fitted)
	}
	e, err := Change(r, pairs, changes)
	if err != nil {
		return nil, err
	}
	if err := futile(e, changes); err != nil {
		return nil, err
	}
	remarks, revised := e.Remarks, e.Link
	if refit {
		remarks = append(remarks, fmt.Sprintf("The formula has %s, so the domain is now %s.", words.Count(len(e.Problem.Inputs), "input"), fitted))
	}
	if recalled := recall(e, pairs, earlier); len(recalled) > 0 {
		revised = r.Resolve(Overlay(e.Link, recalled)).Link // what no longer makes sense stays out
	}
	if model := e.View.Resume; model.Name != "" && (e.Samples() < model.Seen || !slices.Equal(shaping(e, pairs), shaping(e, revised))) {
		revised = revised.Without("resume")
		remarks = append(remarks, fmt.Sprintf("The experiment has changed, so it is learned afresh rather than from the model %s.", model.Name))
	}
	if revised, err = FollowLesson(pairs, revised, changes.Has("title") || changes.Has("text") || changes.Has("goal")); err != nil {
		return nil, err
	}
	if !slices.Equal(revised, e.Link) {
		e = r.Resolve(revised)
	}
	if e.Remarks = remarks; neverChanges(e) && (changes.Has("samples") || changes.Has("then") || changes.Has("tool")) {
		e.Remarks = append(e.Remarks, fmt.Sprintf("The run now ends before the target changes, which is after %s.", words.Count(e.Facts.Change, "sample")))
	}
	return e, nil
}

// spell writes what a person has typed as a link does.
func spell(pairs, typed link.Pairs) (changes link.Pairs, _ error) {
	rows := experiment.Settings()
	find := func(key string) *setting.Setting { return cmp.Or(laneRow(pairs, key), rows.Find(key)) }
	for _, change := range typed {
		value, err := change.Value, error(nil)
		if key, list, listed := strings.Cut(value, ":"); change.Key == "sweep" && listed {
			swept := find(key)
			for _, lane := range link.Lanes { // a key without its letter is every lane's
				swept = cmp.Or(swept, find(lane+"."+key))
			}
			if swept != nil {
				list, err = swept.TypedList(list)
				value = key + ":" + list
			}
		} else if s := find(change.Key); s != nil {
			value, err = s.Typed(value)
		}
		if err != nil {
			return nil, link.Fault{Key: change.Key, Value: change.Value, Cause: err}
		}
		changes = append(changes, link.Pair{Key: change.Key, Value: value})
	}
	return changes, nil
}

func neverChanges(e *experiment.Experiment) bool {
	return e.Problem.Changes() && e.Facts.Change >= e.Samples()
}

// futile refuses a change that is valid, but could never have its effect.
func futile(e *experiment.Experiment, changes link.Pairs) error {
	if at := changes.Get("change"); at != "" && e.Facts.Change >= e.Samples() {
		return link.Fault{Key: "change", Value: at, Cause: fmt.Errorf("it must come before the end of the run, which has %s", words.Count(e.Samples(), "sample"))}
	}
	if err := e.Teaching.Goal.Attainable(e.Problem); err != nil && changes.Has("goal") {
		return link.Fault{Key: "goal", Value: changes.Get("goal"), Cause: err}
	}
	return nil
}

// shaping keeps the pairs of a link that shape an experiment's runs, but for their length.
func shaping(e *experiment.Experiment, pairs link.Pairs) link.Pairs {
	return pairs.Keep(func(key string) bool {
		s := cmp.Or(laneRow(pairs, key), e.Settings.Find(key))
		return key != "samples" && (s == nil || !s.Cosmetic)
	})
}

// recall gives the lanes' settings of an earlier link that made no sense before an edit, and do again after it.
func recall(e *experiment.Experiment, before, earlier link.Pairs) link.Pairs {
	sameTarget := slices.Equal(e.ProblemLink(), earlier.Keep(func(key string) bool { return e.Setup.Rows.Find(key) != nil }))
	was := sync.OnceValue(func() *experiment.Experiment { return e.Resolver.Resolve(before) })
	return earlier.Keep(func(key string) bool {
		id, own, isSetting := strings.Cut(key, ".")
		lane := e.Lane(id)
		if !isSetting || lane == nil || lane.Kind.Name != earlier.Get(id) || e.Link.Has(key) {
			return false
		}
		s := lane.Settings.Find(own)
		if s == nil || !sameTarget && (s.InTargetUnits || slices.Contains(link.Names(earlier.Get("tuned")), key)) {
			return false
		}
		old := was().Lane(id)
		return old == nil || old.Kind != lane.Kind || !old.Settings.Find(own).Needs.Met()
	})
}

// remark says what has become of a value that an edit left without sense. It
// says nothing of a setting that has gone from the page along with its value.
func remark(e *experiment.Experiment, dropped link.Fault) string {
	id, own, _ := strings.Cut(dropped.Key, ".")
	lane, s, whose := e.Lane(id), e.Settings.Find(dropped.Key), ""
	switch {
	case lane != nil && own == "":
		ousted := cmp.Or(kinds.Named(dropped.Value), lane.Kind)
		why := dropped.Cause.Error()
		if needs := ousted.Needs(e.Facts); !needs.Met() {
			why = ousted.Label + " needs " + needs.Text
		}
		return fmt.Sprintf("Lane %s now runs %s in place of %s: %s.", id, lane.Kind.Label, lane.Choice.OptionLabel(dropped.Value), why)
	case lane != nil:
		s, whose = lane.Settings.Find(own), " of lane "+id
	}
	if s == nil || !s.Needs.Met() {
		return ""
	}
	return fmt.Sprintf("%s%s is no longer %s: %v.", s.Label, whose, s.OptionLabel(dropped.Value), dropped.Cause)
}
