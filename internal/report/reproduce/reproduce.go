// Package reproduce computes the results of the two papers from links, and sets
// them beside the published ones.
package reproduce

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
)

// Verdict is how a result compares with the paper's.
type Verdict string

// The verdicts.
const (
	Met Verdict = "met"
	// Explained is a miss that has a known reason, and is what that reason predicts.
	Explained Verdict = "explained"
	Missed    Verdict = "MISSED"
)

// Row is one published number beside ours.
type Row struct {
	Source   string  `json:"source"`
	Quantity string  `json:"quantity"`
	Link     string  `json:"link"`
	Paper    float64 `json:"paper"`
	// Ours is the mean over the link's runs, and nil if any of them diverged.
	Ours      *float64 `json:"ours"`
	Tolerance float64  `json:"tolerance"`
	Verdict   Verdict  `json:"verdict"`
	Reason    string   `json:"reason,omitempty"`
}

// claim is a number that a paper gives, and how to measure it.
type claim struct {
	source, quantity string
	// link has one lane, and no seed.
	link    string
	measure func(*run.Run) float64
	target
	excuse *excuse
}

// target is a value, and how far from it a result may lie.
type target struct{ value, tolerance float64 }

func within(value, share float64) target { return target{value, share * math.Abs(value)} }

func (t target) holds(ours float64) bool { return math.Abs(ours-t.value) <= t.tolerance }

// excuse is why a paper's number cannot be met, and what is to be met instead.
type excuse struct {
	reason string
	target
}

func (c claim) judge(link string, ours float64) Row {
	row := Row{Source: c.source, Quantity: c.quantity, Link: link, Paper: c.value, Tolerance: c.tolerance, Verdict: Missed}
	if !math.IsNaN(ours) && !math.IsInf(ours, 0) {
		row.Ours = &ours
	}
	switch {
	case c.holds(ours):
		row.Verdict = Met
	case c.excuse != nil && c.excuse.holds(ours):
		row.Verdict, row.Reason = Explained, c.excuse.reason
	}
	return row
}

// All computes every row, with seeds from the given one. It tells progress, if
// that is not nil, what share of the links has been run.
func All(ctx context.Context, seed uint32, progress func(share float64)) ([]Row, error) {
	return check(ctx, slices.Concat(stalph(), framework()), seed, progress)
}

// check runs each link once, however many claims it serves.
func check(ctx context.Context, claims []claim, seed uint32, progress func(float64)) ([]Row, error) {
	rows := make([]Row, len(claims))
	sharing := map[string][]int{}
	var links []string
	for i, c := range claims {
		if sharing[c.link] == nil {
			links = append(links, c.link)
		}
		sharing[c.link] = append(sharing[c.link], i)
	}
	for done, text := range links {
		if progress != nil {
			progress(float64(done) / float64(len(links)))
		}
		e, err := new(experiment.Resolver).Parse(text + "&seed=" + strconv.FormatUint(uint64(seed), 10))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", text, err)
		}
		jobs := run.Jobs(e)
		values := make([][]float64, len(claims))
		for _, i := range sharing[text] {
			values[i] = slices.Repeat([]float64{math.NaN()}, len(jobs))
		}
		if _, err := (run.Batch{Ended: func(job int, r *run.Run) {
			for _, i := range sharing[text] {
				if r.Failure == "" {
					values[i][job] = claims[i].measure(r)
				}
			}
		}}).Do(ctx, jobs); err != nil {
			return nil, err
		}
		for _, i := range sharing[text] {
			rows[i] = claims[i].judge(e.Link.String(), run.Spread(values[i]).Mean)
		}
	}
	return rows, nil
}
