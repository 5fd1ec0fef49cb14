package observe

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/measure"
	"fieldlab/internal/lab/study"
	"fieldlab/internal/lab/summary"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/sim/result"
)

// Sweep gives a report's sweep as a curve of errors for each of the experiment's
// lanes. They are test errors, where there are any.
func Sweep(e *experiment.Experiment, report *result.Report) []snapshot.Series {
	type step struct {
		value   string
		at      float32
		results []result.Result
	}
	byFields := e.Studies.Against == "fields"
	places, log := spaced(e.Sweep.Values)
	var steps []step
	var all []result.Result
	for value, results := range study.ByValue(e, report) {
		steps, all = append(steps, step{value, places[len(steps)], results}), append(all, results...)
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.at, b.at) })

	along := snapshot.Along{Name: "fields", Log: true}
	if !byFields {
		along = snapshot.Along{Name: e.Sweep.Key, Log: log}
		for _, s := range steps {
			along.At, along.Labels = append(along.At, s.at), append(along.Labels, s.value)
		}
	}
	series, judging := make([]snapshot.Series, len(e.Lanes)), measure.Judging(all...)
	for i, lane := range e.Lanes {
		s := snapshot.Series{Name: snapshot.Sweep, Along: along, Level: !slices.Contains(e.Sweep.Lanes, lane), Linear: !judging.ByRatio}
		for _, step := range steps {
			miss, fields := overSeeds(step.results, lane.ID, judging)
			switch {
			case miss == nil, s.Level && len(s.Y) > 0, !s.Level && byFields && fields.Mean == 0:
				continue
			case s.Level:
			case byFields:
				s.X, s.Notes = append(s.X, narrow(fields.Mean)), append(s.Notes, step.value)
			default:
				s.X = append(s.X, step.at)
			}
			if s.Y = append(s.Y, narrow(miss.Mean)); len(e.Seeds()) > 1 {
				s.Spread = append(s.Spread, narrow(miss.SD))
			}
		}
		series[i] = s
	}
	return series
}

// overSeeds gives one lane's error and number of fields, or nil if it always diverged.
func overSeeds(results []result.Result, lane string, m *measure.Measure) (miss, fields *result.Spread) {
	own := slices.DeleteFunc(slices.Clone(results), func(r result.Result) bool { return r.Lane != lane })
	return summary.Spread(m.Values(own)), summary.Spread(measure.Fields.Values(own))
}

// spaced places swept values along an axis: numbers by their size, on a logarithmic
// scale if they span much, and words evenly in the order given.
func spaced(values []string) (places []float32, log bool) {
	var ranks []float32
	for i, value := range values {
		ranks = append(ranks, float32(i))
		if number, err := strconv.ParseFloat(value, 32); err == nil && !math.IsInf(number, 0) {
			places = append(places, float32(number))
		}
	}
	if len(places) < len(ranks) {
		return ranks, false
	}
	return places, slices.Min(places) > 0 && slices.Max(places) >= 8*slices.Min(places)
}
