package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/report/reproduce"
)

func reproduceCommand(args []string) error {
	flags := newFlags("reproduce")
	asJSON, seed := flags.Bool("json", false, ""), flags.Uint64("seed", 1, "")
	others, err := parseFlags(flags, args)
	switch {
	case err != nil:
		return err
	case len(others) > 0:
		return usagef("reproduce takes only --json and --seed N")
	case *seed > math.MaxUint32:
		return usagef("--seed must be a whole number from 0 to %d", uint32(math.MaxUint32))
	}
	rows, err := reproduce.All(context.Background(), uint32(*seed), func(share float64) { status.show("Reproducing", share) })
	status.close()
	if err != nil {
		return err
	}
	if *asJSON {
		return errors.Join(emitJSON(map[string]any{"rows": rows, "counts": reproduce.Count(rows)}), misses(rows))
	}
	return errors.Join(emitText(verdicts(rows)), misses(rows))
}

func verdicts(rows []reproduce.Row) string {
	table, reasons := [][]string{{"source", "quantity", "paper", "ours", "tolerance", "verdict", "basis"}}, ""
	for _, row := range rows {
		for _, cells := range cellsOf(row) {
			table = append(table, append([]string{row.Source}, cells...))
		}
		if row.Reason != "" {
			reasons += fmt.Sprintf("\n%s (%s): %s\n", row.Source, row.Quantity, row.Reason)
		}
	}
	return columns(table) + "\n" + strings.Join(tallies(rows), "\n") + "\n" + reasons
}

// cellsOf gives a row's line of the table, and one for its other reading.
func cellsOf(row reproduce.Row) [][]string {
	ours := "diverged"
	if row.Ours != nil {
		ours = words.Tabular(*row.Ours, 4)
	}
	lines := [][]string{{row.Quantity, words.Tabular(row.Paper, 4), ours, "± " + words.Tabular(row.Tolerance, 2), string(row.Verdict), string(row.Basis)}}
	if row.Also != nil {
		lines = append(lines, []string{row.Also.Quantity, nothing, words.Tabular(row.Also.Ours, 4), nothing, "not judged", nothing})
	}
	return lines
}

// tallies has a sentence for the printed figures, and one for those from theory.
func tallies(rows []reproduce.Row) []string {
	counts := reproduce.Count(rows)
	tell := func(basis reproduce.Basis, what string) string {
		t := counts[basis]
		return fmt.Sprintf("Ours agree with %d of the %d %s. Differences with a known cause: %d. Without one: %d.", t.Met, t.Rows, what, t.Explained, t.Missed)
	}
	return []string{tell(reproduce.Printed, "figures that the papers print"), tell(reproduce.Theory, "that follow from their theory")}
}

func misses(rows []reproduce.Row) error {
	missed := slices.DeleteFunc(slices.Clone(rows), func(row reproduce.Row) bool { return row.Verdict != reproduce.Missed })
	if len(missed) == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d results miss the paper's, with no explanation", len(missed), len(rows))
}
