package edit

import (
	"slices"
	"strings"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

// OverSaved gives the link that a saved file opens at an address. An address that
// names an experiment replaces the saved one. One that only changes the view, as
// a course page's embed=1 does, is laid over it. A host's own keys in the query are ignored.
func OverSaved(saved link.Pairs, text string) link.Pairs {
	address := link.Parse(text)
	if len(saved) == 0 {
		return address
	}
	known := new(experiment.Resolver).Resolve(nil).Settings
	_, fragment, _ := strings.Cut(text, "#")
	if strings.HasPrefix(text, "?") {
		// Hosts put a v in the query, to get past caches.
		address = address.Keep(func(key string) bool {
			return link.Parse(fragment).Has(key) || link.OfLane(key) || key != "v" && known.Find(key) != nil
		})
	}
	if slices.ContainsFunc(address, func(pair link.Pair) bool {
		return pair.Key == "v" || pair.Key == "lesson" || link.OfLane(pair.Key) || known.Find(pair.Key) != nil && experiment.ShapesResults(pair)
	}) {
		return address
	}
	return Overlay(saved, address)
}
