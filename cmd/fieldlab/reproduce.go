package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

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
		return errors.Join(emitJSON(map[string]any{"rows": rows}), misses(rows))
	}
	return errors.Join(emitText(verdicts(rows)), misses(rows))
}

func verdicts(rows []reproduce.Row) string {
	table, reasons := [][]string{{"source", "quantity", "paper", "ours", "tolerance", "verdict"}}, ""
	for _, row := range rows {
		ours := "diverged"
		if row.Ours != nil {
			ours = words.Tabular(*row.Ours, 4)
		}
		table = append(table, []string{row.Source, row.Quantity, words.Tabular(row.Paper, 4), ours, "± " + words.Tabular(row.Tolerance, 2), string(row.Verdict)})
		if row.Reason != "" {
			reasons += fmt.Sprintf("\n%s (%s): %s\n", row.Source, row.Quantity, row.Reason)
		}
	}
	return columns(table) + "\nWhere the framework prints no number, \"paper\" is what its equations give.\n" + reasons
}

func misses(rows []reproduce.Row) error {
	missed := slices.DeleteFunc(slices.Clone(rows), func(row reproduce.Row) bool { return row.Verdict != reproduce.Missed })
	if len(missed) == 0 {
		return nil
	}
	return fmt.Errorf("%d of %d results miss the paper's, with no explanation", len(missed), len(rows))
}
