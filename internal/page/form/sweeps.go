package form

import (
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/experiment"
)

// sweeps lists what can be swept: in several lanes at once, in each lane, and in the problem.
func sweeps(e *experiment.Experiment) (options []setting.Option) {
	offer := func(rows setting.Rows, prefix, owner string) {
		for _, s := range rows {
			if s.Sweepable() && s.Needs.Met() {
				options = append(options, setting.Option{Value: prefix + s.Key, Label: owner + s.Label})
			}
		}
	}
	offer(e.SharedSweeps(), "", "Every lane: ")
	for _, lane := range e.Lanes {
		offer(lane.Settings, lane.ID+".", e.LaneName(lane)+": ")
	}
	offer(e.Settings, "", "")
	if e.Sweep != nil && !slices.ContainsFunc(options, func(o setting.Option) bool { return o.Value == e.Sweep.Key }) {
		options = append(options, setting.Option{Value: e.Sweep.Key, Label: e.Sweep.Row.Label})
	}
	return options
}
