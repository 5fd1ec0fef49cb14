// Package reproduce computes the results of the two papers from links, and sets
// them beside the published ones.
package reproduce

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"fieldlab/internal/kit/vector"
	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/summary"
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

// Row is one figure of a paper beside ours.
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
	Basis     Basis    `json:"basis"`
	// Also is ours again, measured in another way that the paper may have meant.
	Also *Reading `json:"also,omitempty"`
}

// Reading is a figure of ours that is shown and not judged.
type Reading struct {
	Quantity string  `json:"quantity"`
	Ours     float64 `json:"ours"`
}

// claim is a number that a paper gives, and how to measure it.
type claim struct {
	source, quantity string
	// link has one lane, and no seed.
	link    string
	measure func(*run.Run) float64
	target
	excuse *excuse
	also   *variant
}

// excuse is why a paper's number cannot be met, and what is to be met instead.
type excuse struct {
	reason string
	target
}

// variant is another way to measure a claim.
type variant struct {
	quantity string
	measure  func(*run.Run) float64
}

func newClaim(source, quantity, link string, measure func(*run.Run) float64, t target) claim {
	return claim{source: source, quantity: quantity, link: link, measure: measure, target: t}
}

func (c claim) or(reason string, instead target) claim {
	c.excuse = &excuse{reason, instead}
	return c
}

// judge compares the claim with its link's runs.
func (c claim) judge(link string, runs []*run.Run) Row {
	row := Row{Source: c.source, Quantity: c.quantity, Link: link, Paper: c.value, Basis: c.basis, Verdict: Missed}
	ours, sound := meanOf(c.measure, runs)
	row.Tolerance = c.tolerance(ours)
	if !sound {
		return row
	}
	row.Ours = &ours.value
	switch {
	case c.holds(ours):
		row.Verdict = Met
	case c.excuse != nil && c.excuse.holds(ours):
		row.Verdict, row.Reason = Explained, c.excuse.reason
	}
	if c.also != nil {
		other, _ := meanOf(c.also.measure, runs)
		row.Also = &Reading{c.also.quantity, other.value}
	}
	return row
}

// meanOf reports false if a run diverged.
func meanOf(measure func(*run.Run) float64, runs []*run.Run) (mean, bool) {
	values := make([]float64, len(runs))
	for i, r := range runs {
		if r.Failure != "" {
			return mean{runs: len(runs)}, false
		}
		values[i] = measure(r)
	}
	spread := summary.Spread(values)
	return mean{spread.Mean, spread.SD, len(runs)}, vector.Finite(spread.Mean)
}

// Tally counts the verdicts of the rows that have one basis.
type Tally struct {
	Rows      int `json:"rows"`
	Met       int `json:"met"`
	Explained int `json:"explained"`
	Missed    int `json:"missed"`
}

// Count tallies printed figures and those from theory apart.
func Count(rows []Row) map[Basis]Tally {
	tallies := map[Basis]Tally{}
	for _, row := range rows {
		t := tallies[row.Basis]
		t.Rows++
		switch row.Verdict {
		case Met:
			t.Met++
		case Explained:
			t.Explained++
		case Missed:
			t.Missed++
		}
		tallies[row.Basis] = t
	}
	return tallies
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
		jobs := batch.Jobs(e)
		runs := make([]*run.Run, len(jobs))
		if _, err := (batch.Batch{Ended: func(job int, r *run.Run) { runs[job] = r }}).Do(ctx, jobs); err != nil {
			return nil, err
		}
		for _, i := range sharing[text] {
			rows[i] = claims[i].judge(e.Link.String(), runs)
		}
	}
	return rows, nil
}
