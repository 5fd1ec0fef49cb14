package experiment

import (
	"slices"
	"strings"

	"fieldlab/internal/link"
	"fieldlab/internal/setting"
)

// Edit changes a link as a control does. An empty value takes a key back to
// its default, or removes a lane. Settings that no longer make sense are
// dropped; but if a change is itself bad, nothing changes.
func (r *Resolver) Edit(pairs, changes link.Pairs) (*Experiment, error) {
	pairs = pairs.Without("at")
	for _, change := range changes {
		if isLaneID(change.Key) {
			pairs = pairs.Keep(func(key string) bool { return !strings.HasPrefix(key, change.Key+".") })
		}
		if slices.Contains(targetKeys, change.Key) {
			// Intervals are in the old target's units.
			pairs = pairs.Keep(func(key string) bool { return !strings.HasSuffix(key, ".fields") })
		}
	}
	e := r.Resolve(slices.DeleteFunc(Overlay(pairs, changes), func(p link.Pair) bool { return p.Value == "" }))
	for _, fault := range e.Faults {
		// A domain is bad if the formula is undefined on it.
		if changes.Get(fault.Key) != "" || fault.Key == "formula" {
			return nil, fault
		}
	}
	e.Faults = nil
	return e, nil
}

// With is Edit for the experiment's own link.
func (e *Experiment) With(changes ...link.Pair) (*Experiment, error) {
	return e.resolver.Edit(e.Link, changes)
}

// targetKeys each name a target.
var targetKeys = []string{"fn", "formula", "file", "data"}

// Overlay lays changes over a link, taking out what they stand in for.
func Overlay(pairs, changes link.Pairs) link.Pairs {
	return append(pairs.Keep(func(key string) bool {
		return !slices.ContainsFunc(changes, func(change link.Pair) bool { return displaces(change.Key, key) })
	}), changes...)
}

func displaces(changed, key string) bool {
	lane, own, _ := strings.Cut(changed, ".")
	switch {
	case key == changed:
		return true
	case changed == "fn":
		return key == "formula" || key == "domain" || slices.Contains(dataKeys, key)
	case changed == "formula":
		return key == "fn" || key == "spread" || slices.Contains(dataKeys, key)
	case changed == "file" || changed == "data":
		return slices.Contains(targetKeys, key) || slices.Contains([]string{"domain", "noise", "sampling", "spread", "inputs", "output"}, key)
	case own == "radius":
		return key == lane+".init_d"
	case own == "init_d":
		return key == lane+".radius"
	}
	return false
}

// Agrees reports whether a pair about a lane says only what the link already does.
func Agrees(pairs link.Pairs, pair link.Pair) bool {
	id, own, isSetting := strings.Cut(pair.Key, ".")
	kind := KindNamed(pairs.Get(id))
	if !isSetting || kind == nil {
		return strings.EqualFold(pair.Value, pairs.Get(id))
	}
	s, had := find(kind.Settings, own), pairs.Get(pair.Key)
	if s == nil || s.Cosmetic {
		return true // Resolve has the last word on these
	}
	if had == "" && s.Derive == nil {
		had = s.Default
	}
	if number, err := setting.Number(pair.Value); err == nil {
		return setting.Format(number) == had || pair.Value == had
	}
	return strings.EqualFold(pair.Value, had)
}
