package experiment

import (
	"cmp"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/source"
)

// Edit changes a link as a control does. An empty value takes a key back to
// its default, or removes a lane. Settings that no longer make sense are
// dropped, with Remarks; but if a change is itself bad, nothing changes.
func (r *Resolver) Edit(pairs, changes link.Pairs) (*Experiment, error) {
	pairs = pairs.Without("at")
	for _, change := range changes {
		if isLaneID(change.Key) {
			pairs = pairs.Keep(func(key string) bool { return !strings.HasPrefix(key, change.Key+".") })
		}
		if slices.Contains(source.TargetKeys, change.Key) {
			pairs = pairs.Keep(func(key string) bool { s := laneRow(pairs, key); return s == nil || !s.InTargetUnits })
		}
	}
	e := r.Resolve(slices.DeleteFunc(Overlay(pairs, changes), func(p link.Pair) bool { return p.Value == "" }))
	for _, fault := range e.Faults {
		// A domain is bad if the formula is undefined on it.
		if changes.Get(fault.Key) != "" || fault.Key == "formula" {
			return nil, fault
		}
	}
	// A learner that stands in for another starts from its own defaults.
	if i := slices.IndexFunc(e.Faults, func(f link.Fault) bool { return isLaneID(f.Key) }); i >= 0 {
		ousted := e.Faults[i]
		standIn := link.Pair{Key: ousted.Key, Value: e.Lane(ousted.Key).Kind.Name}
		e, err := r.Edit(pairs, append(slices.Clone(changes), standIn))
		if err == nil {
			e.Remarks = slices.Insert(e.Remarks, 0, e.remark(ousted))
		}
		return e, err
	}
	for _, fault := range e.Faults {
		if remark := e.remark(fault); remark != "" {
			e.Remarks = append(e.Remarks, remark)
		}
	}
	e.Faults = nil
	return e, nil
}

// With is Edit for the experiment's own link.
func (e *Experiment) With(changes ...link.Pair) (*Experiment, error) {
	return e.resolver.Edit(e.Link, changes)
}

// Overlay lays changes over a link, taking out what they stand in for.
func Overlay(pairs, changes link.Pairs) link.Pairs {
	kept := pairs
	for _, change := range changes {
		kept = kept.Keep(func(key string) bool { return key != change.Key && !source.Displaces(change.Key, key) })
		if s := laneRow(pairs, change.Key); s != nil && s.Replaces != "" {
			kept = kept.Without(strings.TrimSuffix(change.Key, s.Key) + s.Replaces)
		}
	}
	return slices.Concat(kept, changes)
}

// laneRow finds the row that a key such as a.pop means in a link, or gives nil.
func laneRow(pairs link.Pairs, key string) *setting.Setting {
	id, own, isSetting := strings.Cut(key, ".")
	if kind := kinds.Named(cmp.Or(pairs.Get(id), firstLanes.Get(id))); isSetting && kind != nil {
		return LaneSettings(kind).Find(own)
	}
	return nil
}

// Agrees reports whether a pair about a lane says only what the link already does.
func Agrees(pairs link.Pairs, pair link.Pair) bool {
	s, had := laneRow(pairs, pair.Key), pairs.Get(pair.Key)
	if isLaneID(pair.Key) {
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
