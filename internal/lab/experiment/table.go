package experiment

import (
	"slices"
	"strings"

	"fieldlab/internal/lab/link"
)

// TableLanes are the changes of lane for a link that is given its first table:
// the forest beside the plane, or none if its lanes have been chosen or changed.
func TableLanes(pairs link.Pairs) link.Pairs {
	lanes := pairs.Keep(func(key string) bool {
		id, _, _ := strings.Cut(key, ".")
		return isLaneID(id) || slices.Contains([]string{"file", "data", "sweep", "fair"}, key)
	})
	if len(lanes) > 0 && !slices.Equal(lanes, firstLanes) {
		return nil
	}
	return link.Pairs{{Key: "a", Value: "forest"}, {Key: "b", Value: "linear"}}
}
