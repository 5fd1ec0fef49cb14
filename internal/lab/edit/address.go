package edit

import (
	"slices"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
)

// OverSaved gives the link that a saved file opens at an address. An address that
// names an experiment replaces the saved one. One that only changes the view, as
// a course page's embed=1 does, or only holds a host's own keys, is laid over it.
func OverSaved(saved, address link.Pairs) link.Pairs {
	if len(saved) == 0 {
		return address
	}
	known := new(experiment.Resolver).Resolve(nil).Settings
	if slices.ContainsFunc(address, func(pair link.Pair) bool {
		return pair.Key == "v" || pair.Key == "lesson" || link.OfLane(pair.Key) || known.Find(pair.Key) != nil && experiment.ShapesResults(pair)
	}) {
		return address
	}
	return Overlay(saved, address)
}
