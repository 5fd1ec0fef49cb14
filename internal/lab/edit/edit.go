// Package edit changes a link as the page's controls and the studies do.
package edit

import (
	"cmp"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/upgrade"
)

// Change changes a link as a control does. An empty value takes a key back to
// its default, or removes a lane. Settings that no longer make sense are
// dropped, with Remarks; but if a change is itself bad, nothing changes.
func Change(r *experiment.Resolver, pairs, changes link.Pairs) (*experiment.Experiment, error) {
	pairs, changes = upgrade.Link(pairs.Without("at")), upgrade.Link(changes)
	retargeted := slices.ContainsFunc(changes, func(change link.Pair) bool { return slices.Contains(setup.TargetKeys, change.Key) })
	pairs = followTuned(pairs, changes, retargeted)
	for _, change := range changes {
		if link.IsLane(change.Key) {
			pairs = pairs.Keep(func(key string) bool { return !strings.HasPrefix(key, change.Key+".") })
		}
		if slices.Contains(setup.TargetKeys, change.Key) {
			pairs = pairs.Keep(func(key string) bool { s := laneRow(pairs, key); return s == nil || !s.InTargetUnits })
		}
	}
	changed := slices.DeleteFunc(Overlay(pairs, changes), func(p link.Pair) bool { return p.Value == "" })
	// Lanes that nobody has chosen follow the target: a table has others than a function.
	if lanes := changed.Keep(link.OfLane); slices.Equal(lanes, experiment.DefaultLanes(pairs)) && len(changes.Keep(link.OfLane)) == 0 && !pairs.Has("sweep") && !pairs.Has("fair") {
		changed = changed.Without(link.Lanes...)
	}
	e := r.Resolve(changed)
	// The panels that were chosen for an arm would leave a function without its pictures.
	if retargeted && len(e.View.Panels) > 0 && pairs.Has("panels") && !changes.Has("panels") && e.View.MainPanel() != r.Resolve(pairs).View.MainPanel() {
		e = r.Resolve(changed.Without("panels"))
	}
	for _, fault := range e.Faults {
		// A domain is bad if the formula is undefined on it.
		if changes.Get(fault.Key) != "" || fault.Key == "formula" {
			return nil, fault
		}
	}
	// A learner that stands in for another starts from its own defaults.
	if i := slices.IndexFunc(e.Faults, func(f link.Fault) bool { return link.IsLane(f.Key) }); i >= 0 {
		ousted := e.Faults[i]
		standIn := link.Pair{Key: ousted.Key, Value: e.Lane(ousted.Key).Kind.Name}
		e, err := Change(r, pairs, append(slices.Clone(changes), standIn))
		if err == nil {
			e.Remarks = slices.Insert(e.Remarks, 0, remark(e, ousted))
		}
		return e, err
	}
	for _, fault := range e.Faults {
		if said := remark(e, fault); said != "" {
			e.Remarks = append(e.Remarks, said)
		}
	}
	e.Faults = nil
	return e, nil
}

// followTuned drops the values that tuning found, when the target changes or is to be tuned again.
// Otherwise it keeps their list true: a value that is set by hand is the user's own.
func followTuned(pairs, changes link.Pairs, retargeted bool) link.Pairs {
	tuned := link.Names(pairs.Get("tuned"))
	switch {
	case len(tuned) == 0:
		return pairs
	case retargeted || changes.Get("tune") == "1":
		return pairs.Without(append(tuned, "tuned")...)
	}
	return pairs.With("tuned", link.JoinNames(slices.DeleteFunc(tuned, func(key string) bool {
		lane, _, _ := strings.Cut(key, ".")
		return changes.Has(key) || changes.Has(lane)
	})))
}

// With is Change for an experiment's own link.
func With(e *experiment.Experiment, changes ...link.Pair) (*experiment.Experiment, error) {
	return Change(e.Resolver, e.Link, changes)
}

// Overlay lays changes over a link, taking out what they stand in for.
func Overlay(pairs, changes link.Pairs) link.Pairs {
	kept := pairs
	for _, change := range changes {
		kept = kept.Keep(func(key string) bool { return key != change.Key && !setup.Displaces(change.Key, key) })
		if s := laneRow(pairs, change.Key); s != nil && s.Replaces != "" {
			kept = kept.Without(strings.TrimSuffix(change.Key, s.Key) + s.Replaces)
		}
	}
	return slices.Concat(kept, changes)
}

// laneRow finds the row that a key such as a.pop means in a link, or gives nil.
func laneRow(pairs link.Pairs, key string) *setting.Setting {
	id, own, isSetting := strings.Cut(key, ".")
	if kind := kinds.Named(cmp.Or(pairs.Get(id), experiment.DefaultLanes(pairs).Get(id))); isSetting && kind != nil {
		return experiment.LaneSettings(kind).Find(own)
	}
	return nil
}

// Agrees reports whether a pair about a lane says only what the link already does.
func Agrees(pairs link.Pairs, pair link.Pair) bool {
	s, had := laneRow(pairs, pair.Key), pairs.Get(pair.Key)
	if link.IsLane(pair.Key) {
		return strings.EqualFold(pair.Value, had)
	}
	if s == nil || s.Cosmetic {
		return true // Resolve has the last word on these
	}
	if had == "" && s.Derived == "" {
		had = s.Stated()
	}
	if number, err := setting.Number(pair.Value); err == nil {
		return words.Exact(number) == had || pair.Value == had
	}
	return strings.EqualFold(pair.Value, had)
}

// MoveLane gives a lane, with its settings, another letter.
func MoveLane(pairs link.Pairs, from, to string) link.Pairs {
	moved := slices.Clone(pairs)
	for i, pair := range moved {
		if id, _, _ := strings.Cut(pair.Key, "."); id == from {
			moved[i].Key = to + strings.TrimPrefix(pair.Key, from)
		}
	}
	return moved
}
