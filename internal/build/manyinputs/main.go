// Command manyinputs runs the study of docs/many-inputs.md, and rewrites that
// page's tables and its figure. Run it in the project's top folder.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
)

const (
	pagePath   = "docs/many-inputs.md"
	figurePath = "docs/many-inputs.svg"
	// marker parts the page's prose from what this command writes.
	marker = "<!-- The rest is written by: go run ./internal/build/manyinputs -->\n"
)

func main() {
	s := study{samples: samples, seeds: seeds}
	flag.StringVar(&s.keep, "keep", "", "a folder that keeps finished runs, so that an interrupted study goes on where it was")
	only := flag.Int("check", 0, "repeats only the rows with this many inputs, and compares them with the page")
	flag.Parse()
	if err := s.publish(context.Background(), *only); err != nil {
		log.Fatal(err)
	}
}

func (s study) publish(ctx context.Context, only int) error {
	page, err := os.ReadFile(pagePath)
	if err != nil {
		return err
	}
	if only > 0 {
		return s.check(ctx, string(page), only)
	}
	rows, err := s.measure(ctx, inputCounts)
	if err != nil {
		return err
	}
	printLinks(rows)
	picture, err := draw(rows)
	if err != nil {
		return err
	}
	prose, _, _ := strings.Cut(string(page), marker)
	return errors.Join(os.WriteFile(pagePath, []byte(prose+marker+tables(rows)), 0o644), os.WriteFile(figurePath, picture, 0o644))
}

func (s study) check(ctx context.Context, page string, inputs int) error {
	rows, err := s.measure(ctx, []int{inputs})
	if err != nil {
		return err
	}
	printLinks(rows)
	var missing []error
	for line := range strings.Lines(tables(rows)) {
		if !strings.Contains(page, line) {
			missing = append(missing, fmt.Errorf("the page lacks: %s", line))
		}
	}
	if missing == nil {
		log.Printf("the page has the errors of all rows with %d inputs", inputs)
	}
	return errors.Join(missing...)
}
