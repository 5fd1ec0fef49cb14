package edit

import (
	"fmt"
	"strings"

	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/teaching"
)

// Chain checks the links of several lessons, one to a line, and gives the link
// that opens the first and leads on to the others.
func Chain(r *experiment.Resolver, lines string) (link.Pairs, error) {
	var links []string
	for line := range strings.Lines(lines) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		// A lesson may wait for its data file, as it would alone.
		pairs := link.Parse(line).Without("chain", "reset")
		if e := r.Resolve(pairs); e.Wanted == "" && e.Err() != nil {
			return nil, fmt.Errorf("lesson %d: %w", len(links)+1, e.Err())
		} else if e.Problem.Data != nil && e.Wanted == "" {
			pairs = e.Shared()
		}
		links = append(links, pairs.String())
	}
	packed, err := teaching.PackChain(links)
	if err != nil {
		return nil, err
	}
	return link.Parse(links[0]).With("chain", packed), nil
}
