package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/task"
	"fieldlab/sim/result"
)

const samples, seeds = 20000, 10

var inputCounts = []int{2, 5, 10, 20}

// lanes hold each learner to one budget, whatever the number of inputs. The first
// four share a link and the figure.
var lanes = []string{
	"a=xcsf&a.pop=1500&a.model=linear", "b=lwpr&b.pop=300", "c=split&c.pop=300", "d=net", "a=knn", "b=linear",
}

// family is a case of the study: a problem for each number of inputs.
type family struct {
	title   string
	problem func(inputs int) string
}

var families = []family{
	{"Irrelevant inputs barely vary", func(n int) string { return hiddenRidge(n, "0.05") }},
	{"Irrelevant inputs vary fully", func(n int) string { return hiddenRidge(n, "1") }},
	{"All inputs matter", chain},
}

func hiddenRidge(inputs int, spread string) string {
	if inputs == 2 {
		return "fn=ridge"
	}
	return fmt.Sprintf("fn=ridge&dims=%d&spread=%s", inputs, spread)
}

// chain bends along every input, and has the same variance for any number of them but two.
func chain(inputs int) string {
	var terms []string
	for i := range inputs {
		terms = append(terms, fmt.Sprintf("sin(3*x%d)*x%d", i+1, (i+1)%inputs+1))
	}
	return fmt.Sprintf("formula=(%s)/sqrt(%d)", strings.Join(terms, "+"), inputs)
}

type study struct {
	samples, seeds int
	keep           string
}

// row is every learner on one problem.
type row struct {
	family, inputs int
	// problem and lanes are parts of a link; the lanes are as they were tuned.
	problem string
	lanes   []string
	// results are of all lanes, lettered in their order.
	results []result.Result
}

func letter(lane int) string { return string(rune('a' + lane)) }

func (s study) measure(ctx context.Context, counts []int) (rows []row, err error) {
	made := map[string]*result.Report{}
	for i, f := range families {
		for _, inputs := range counts {
			r := row{family: i, inputs: inputs, problem: fmt.Sprintf("%s&samples=%d&runs=%d", f.problem(inputs), s.samples, s.seeds)}
			for k, lane := range lanes {
				text := r.problem + "&" + lane + "&tune=1"
				if made[text] == nil {
					log.Printf("%s, %d inputs: %s", f.title, inputs, lane)
					if made[text], err = s.kept(ctx, text); err != nil {
						return nil, err
					}
				}
				own := link.Parse(made[text].Link).Keep(func(key string) bool { return strings.HasPrefix(key+".", lane[:1]+".") })
				r.lanes = append(r.lanes, own.String())
				for _, outcome := range made[text].Results {
					outcome.Lane = letter(k)
					r.results = append(r.results, outcome)
				}
			}
			rows = append(rows, r)
		}
	}
	return rows, nil
}

// kept is carryOut, by way of the folder of finished runs if there is one.
func (s study) kept(ctx context.Context, text string) (report *result.Report, err error) {
	if s.keep == "" {
		return carryOut(ctx, text)
	}
	path := filepath.Join(s.keep, fmt.Sprintf("%x.json", sha256.Sum256([]byte(text))))
	if file, err := os.ReadFile(path); err == nil && json.Unmarshal(file, &report) == nil {
		return report, nil
	}
	if err = os.MkdirAll(s.keep, 0o755); err != nil {
		return nil, err
	}
	if report, err = carryOut(ctx, text); err != nil {
		return nil, err
	}
	file, err := json.Marshal(report)
	if err != nil {
		return nil, err
	}
	return report, os.WriteFile(path, file, 0o644)
}

func carryOut(ctx context.Context, text string) (*result.Report, error) {
	t, err := task.New(link.Parse(text), task.Inputs{})
	if err != nil {
		return nil, err
	}
	done, err := t.Do(ctx, nil)
	if err != nil {
		return nil, err
	}
	return done.Report, nil
}
