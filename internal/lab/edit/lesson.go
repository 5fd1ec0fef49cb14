package edit

import (
	"cmp"
	"slices"
	"strings"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/teaching"
)

// personal are the keys that say how the reader likes the page, and are no part of a lesson.
var personal = []string{"theme", "type", "embed"}

// FollowLesson makes an edited link go on knowing its lesson as the author set it up. A student's
// edit is noted under the key reset. An edit that has rewritten the lesson is the new original, in its chain too.
func FollowLesson(before, after link.Pairs, rewritten bool) (link.Pairs, error) {
	chain, place := teaching.ChainOf(before)
	after = after.Without("reset")
	switch {
	case !teaching.Own(before) || !teaching.Own(after):
		return after, nil
	case rewritten && place >= 0:
		var links []string
		for _, lesson := range chain {
			links = append(links, lesson.Link)
		}
		links[place] = after.Without("chain").Without(personal...).String()
		packed, err := teaching.PackChain(links)
		if err != nil {
			return nil, link.Fault{Key: "title", Value: after.Get("title"), Cause: err}
		}
		return after.With("chain", packed), nil
	case rewritten || place >= 0:
		return after, nil
	}
	original, undo := teaching.Original(before), link.Pairs{}
	for _, pair := range slices.Concat(original, after).Without(personal...).Without("at", "chain") {
		if was := original.Get(pair.Key); was != after.Get(pair.Key) {
			undo = undo.With(pair.Key, was)
		}
	}
	if len(undo) == 0 {
		return after, nil
	}
	return after.With("reset", undo.String()), nil
}

// Begin gives the link that opens a lesson from its start, in a page that looks like the present one
// and with its chain. With no lesson it is the present one. An embed keeps what its host has chosen.
func Begin(r *experiment.Resolver, present, lesson link.Pairs) link.Pairs {
	kept, again := append([]string{"chain"}, personal...), len(lesson) == 0
	if again {
		lesson = teaching.Original(present)
	}
	if present.Get("embed") == "1" {
		kept = append(kept, "play")
		if again {
			kept = append(kept, "panels", "controls", "speed")
		} else {
			lesson = lesson.With("controls", embedControls(r, present, lesson))
		}
	}
	return Overlay(lesson, present.Keep(func(key string) bool { return slices.Contains(kept, key) }))
}

// embedControls are those that the host has chosen, if any, with those that a challenge needs.
func embedControls(r *experiment.Resolver, present, lesson link.Pairs) string {
	next, chosen := r.Resolve(lesson.With("embed", "1")), present.Get("controls")
	if chosen == r.Resolve(teaching.Original(present)).Link.Get("controls") || chosen == "" { // the host has chosen none
		chosen = next.Settings.Find("controls").Value()
	}
	controls := slices.DeleteFunc(strings.Split(chosen, ","), func(control string) bool { return control == "none" })
	for _, needed := range r.Resolve(lesson).SolvingControls() {
		if !slices.Contains(controls, needed) {
			controls = append(controls, needed)
		}
	}
	return cmp.Or(strings.Join(controls, ","), "none")
}

// Personal keeps only what is its visitor's of a link.
func Personal(pairs link.Pairs) link.Pairs {
	return pairs.Keep(func(key string) bool { return slices.Contains(personal, key) })
}
