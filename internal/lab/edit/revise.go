package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
)

// Revise is Change for a person at the controls. Numbers may be typed as people
// write them, and a lane that goes back to the learner which it ran in an
// earlier link gets that learner's settings back. An error is a link.Fault.
func Revise(r *experiment.Resolver, pairs, changes, earlier link.Pairs) (*experiment.Experiment, error) {
	changes, rows := slices.Clone(changes), experiment.Settings()
	for i, change := range changes {
		s := laneRow(pairs, change.Key)
		if s == nil {
			s = rows.Find(change.Key)
		}
		if s == nil {
			continue
		}
		var err error
		if changes[i].Value, err = s.Typed(change.Value); err != nil {
			return nil, link.Fault{Key: change.Key, Value: change.Value, Cause: err}
		}
		// A search would overwrite the limit that has just been chosen.
		if s.Key == kinds.LimitKey {
			pairs = pairs.Without("fair")
		}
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
	if refit {
		e.Remarks = append(e.Remarks, fmt.Sprintf("The formula has %s, so the domain is now %s.", words.Count(len(e.Problem.Inputs), "input"), fitted))
	}
	if recalled := recall(e, pairs, earlier); len(recalled) > 0 {
		e = r.Resolve(Overlay(e.Link, recalled))
		e.Faults = nil // what no longer makes sense stays out
	}
	return e, nil
}

// recall gives the settings of each lane that has changed its learner back to that of the earlier link.
func recall(e *experiment.Experiment, before, earlier link.Pairs) link.Pairs {
	sameTarget := slices.Equal(e.ProblemLink(), earlier.Keep(func(key string) bool { return e.Setup.Rows.Find(key) != nil }))
	return earlier.Keep(func(key string) bool {
		id, own, isSetting := strings.Cut(key, ".")
		lane := e.Lane(id)
		if !isSetting || lane == nil || lane.Kind.Name != earlier.Get(id) || lane.Kind.Name == before.Get(id) || e.Link.Has(key) {
			return false
		}
		s := lane.Settings.Find(own)
		return s != nil && (sameTarget || !s.InTargetUnits)
	})
}

// remark says what has become of a value that an edit left without sense. It
// says nothing of a setting that has gone from the page along with its value.
func remark(e *experiment.Experiment, dropped link.Fault) string {
	id, own, _ := strings.Cut(dropped.Key, ".")
	lane, s, whose := e.Lane(id), e.Settings.Find(dropped.Key), ""
	switch {
	case lane != nil && own == "":
		return fmt.Sprintf("Lane %s now runs %s in place of %s: %v.", id, lane.Kind.Label, labelOf(lane.Choice, dropped.Value), dropped.Cause)
	case lane != nil:
		s, whose = lane.Settings.Find(own), " of lane "+id
	}
	if s == nil || !s.Needs.Met() {
		return ""
	}
	return fmt.Sprintf("%s%s is no longer %s: %v.", s.Label, whose, labelOf(s, dropped.Value), dropped.Cause)
}

func labelOf(s *setting.Setting, value string) string {
	if i := slices.IndexFunc(s.Options, func(o setting.Option) bool { return o.Value == value }); i >= 0 {
		return s.Options[i].Label
	}
	if s.Kind == setting.KindSwitch && value == "1" {
		return "on"
	}
	return value
}
