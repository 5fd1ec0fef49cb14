package main

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/challenge"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/summary"
	"fieldlab/internal/lab/task"
)

// checked is one line of check's answer.
type checked struct {
	entry
	challenge.Verdict
}

func checkCommand(args []string) error {
	var asJSON bool
	var data string
	flags := newFlags("check")
	flags.BoolVar(&asJSON, "json", false, "")
	pathFlag(flags, &data, "data")
	rest, err := parseFlags(flags, args)
	if err != nil {
		return err
	}
	if len(rest) != 2 {
		return usagef("check needs the challenge's link, and a file of the links that were handed in")
	}
	var file *setup.File
	if data != "" {
		if file, err = readData(data); err != nil {
			return err
		}
	}
	resolver := experiment.NewResolver(file)
	original, err := resolver.Parse(rest[0])
	switch {
	case original.Wanted != "":
		return usagef("%w; give it with --data", err)
	case err != nil:
		return usageError{err}
	case !original.Teaching.Goal.Set():
		return usagef("the challenge's link has no goal, such as goal=testMAE<0.01")
	}
	text, err := readFile(rest[1], func(r io.Reader) ([]byte, error) {
		return task.ReadData(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	})
	if err != nil {
		return err
	}
	entries := readEntries(string(text))
	if len(entries) == 0 {
		return fmt.Errorf("%s has no links", shownName(rest[1]))
	}
	all := make([]checked, len(entries))
	for i, line := range entries {
		status.show("Checking", float64(i)/float64(len(entries)))
		all[i] = checked{line, attempt(resolver, original, line.Link)}
	}
	status.close()
	if asJSON {
		return emitJSON(all)
	}
	return emitText(marks(original, all))
}

// attempt runs a link's lanes to their end, unless it has left the challenge.
func attempt(resolver *experiment.Resolver, original *experiment.Experiment, text string) challenge.Verdict {
	invalid := func(reason string) challenge.Verdict {
		return challenge.Verdict{Verdict: challenge.Invalid, Reasons: strings.Split(reason, "\n")}
	}
	if text == "" {
		return invalid("the line has no link")
	}
	e := resolver.Resolve(link.Parse(text).Without("at"))
	if err := e.Err(); err != nil {
		return invalid(err.Error())
	}
	var outcomes []run.Outcome
	if len(challenge.Changes(original, e)) == 0 {
		var err error
		if outcomes, err = (batch.Batch{Brief: true}).Do(context.Background(), batch.Jobs(e)); err != nil {
			return invalid(err.Error())
		}
	}
	return challenge.Judge(original, e, summary.Results(outcomes))
}

func marks(original *experiment.Experiment, all []checked) string {
	rows, met := [][]string{{"line", "name", "verdict", "why"}}, 0
	for _, c := range all {
		if c.Verdict.Verdict == challenge.Met {
			met++
		}
		why := strings.Join(strings.Fields(strings.Join(c.Reasons, "; ")), " ")
		rows = append(rows, []string{strconv.Itoa(c.Line), words.Shorten(c.Name), c.Verdict.Verdict, why})
	}
	return fmt.Sprintf("Goal: %s.\n\n%s\n%d of %d met it.\n", original.Teaching.Goal.Words(), columns(rows), met, len(all))
}
