package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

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
	"fieldlab/internal/lab/teaching"
)

// checked is one line of check's answer.
type checked struct {
	entry
	challenge.Verdict
}

func checkCommand(args []string) error {
	var asJSON bool
	var data string
	var limit time.Duration
	flags := newFlags("check")
	flags.BoolVar(&asJSON, "json", false, "")
	flags.DurationVar(&limit, "limit", time.Minute, "")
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
	originals, err := challenges(resolver, link.Parse(rest[0]))
	if err != nil {
		return err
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
	judge := func(line entry) checked { return checked{line, attempt(resolver, originals, line.Link, limit)} }
	if !asJSON {
		return printVerdicts(originals, entries, judge)
	}
	all := make([]checked, len(entries))
	for i, line := range entries {
		status.show("Checking", float64(i)/float64(len(entries)))
		all[i] = judge(line)
	}
	status.close()
	return emitJSON(all)
}

// challenges gives the one that a link sets, or all those of its chain.
func challenges(resolver *experiment.Resolver, pairs link.Pairs) (all []*experiment.Experiment, err error) {
	links := []link.Pairs{pairs}
	if teaching.Own(pairs) {
		links[0] = teaching.Original(pairs)
	}
	if chain, _ := teaching.ChainOf(pairs); len(chain) > 0 {
		links = nil
		for _, lesson := range chain {
			links = append(links, link.Parse(lesson.Link))
		}
	}
	for _, pairs := range links {
		e := resolver.Resolve(pairs)
		switch err := e.Err(); {
		case len(links) > 1 && !e.Teaching.Goal.Set():
		case e.Wanted != "":
			return nil, usagef("%w; give it with --data", err)
		case err != nil:
			return nil, usageError{err}
		case e.Teaching.Goal.Set():
			if err := e.Teaching.Goal.Attainable(e.Problem); err != nil {
				return nil, usagef("goal=%s: %w", e.Teaching.Goal, err)
			}
			all = append(all, e)
		}
	}
	if len(all) == 0 {
		return nil, usagef("the challenge's link has no goal, such as goal=testMAE<0.01")
	}
	return all, nil
}

// attempt runs a link's lanes to their end, unless it has left its challenge. Of several, that is the one with its title.
func attempt(resolver *experiment.Resolver, originals []*experiment.Experiment, text string, limit time.Duration) challenge.Verdict {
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
	place := slices.IndexFunc(originals, func(o *experiment.Experiment) bool { return teaching.Heading(o.Link) == teaching.Heading(e.Link) })
	if place < 0 && len(originals) > 1 {
		return invalid("the chain has no challenge with the title " + words.Quote(teaching.Heading(e.Link)))
	}
	original := originals[max(place, 0)]
	var outcomes []run.Outcome
	if len(challenge.Changes(original, e)) == 0 {
		ctx, stop := context.WithTimeoutCause(context.Background(), limit, fmt.Errorf("it was stopped after %v; --limit gives it longer", limit))
		defer stop()
		var err error
		if outcomes, err = (batch.Batch{Brief: true}).Do(ctx, batch.Jobs(e)); err != nil {
			return invalid(err.Error())
		}
	}
	verdict := challenge.Judge(original, e, summary.Results(outcomes))
	if len(originals) > 1 {
		verdict.Reasons[0] = teaching.Heading(e.Link) + ": " + verdict.Reasons[0]
	}
	return verdict
}

// printVerdicts prints each line of the table as soon as it is known.
func printVerdicts(originals []*experiment.Experiment, entries []entry, judge func(entry) checked) error {
	nameWidth, goals := len("name"), ""
	for _, line := range entries {
		nameWidth = max(nameWidth, utf8.RuneCountInString(words.Shorten(line.Name)))
	}
	row := func(line, name, verdict, why string) string {
		return fmt.Sprintf("%-4s  %-*s  %-7s  %s\n", line, nameWidth, name, verdict, why)
	}
	for _, o := range originals {
		if goals += "Goal"; len(originals) > 1 {
			goals += " of " + words.Quote(teaching.Heading(o.Link))
		}
		goals += ": " + o.Teaching.Goal.Words() + ".\n"
	}
	if err := emitText(goals + "\n" + row("line", "name", "verdict", "why")); err != nil {
		return err
	}
	met := 0
	for _, line := range entries {
		c := judge(line)
		if c.Verdict.Verdict == challenge.Met {
			met++
		}
		why := strings.Join(strings.Fields(strings.Join(c.Reasons, "; ")), " ")
		if err := emitText(row(strconv.Itoa(c.Line), words.Shorten(c.Name), c.Verdict.Verdict, why)); err != nil {
			return err
		}
	}
	return emitText(fmt.Sprintf("\n%d of %d met it.\n", met, len(entries)))
}
