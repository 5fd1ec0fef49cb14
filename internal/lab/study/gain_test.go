//go:build unix

package study

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"gonum.org/v1/gonum/stat"

	"fieldlab/internal/lab/batch"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/problem"
)

var (
	tables = flag.Bool("tables", false, "measure what tuning gains, for docs/comparing.md")
	folder = flag.String("data", "", "with -tables, a folder of NAME_train.csv and NAME_test.csv to measure too")
	extra  = flag.String("link", "", "with -tables, more pairs for every link")
)

// processorTime is what this process has used so far, in seconds.
func processorTime(t *testing.T) float64 {
	var used syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
		t.Fatal(err)
	}
	return float64(used.Utime.Nano()+used.Stime.Nano()) / 1e9
}

func resolve(t *testing.T, path, text string) *experiment.Experiment {
	t.Helper()
	if path == "" {
		return parse(t, text)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file := setup.NewFile(filepath.Base(path), content)
	e := experiment.NewResolver(file).Resolve(file.Attach(link.Parse(text)))
	if e.Err() != nil {
		t.Fatal(e.Err())
	}
	return e
}

// meanError is a lane's mean absolute error at some points, as a mean over the seeds.
func meanError(t *testing.T, e *experiment.Experiment, test problem.Points) float64 {
	misses := make([]float64, len(e.Seeds()))
	if _, err := (batch.Batch{Ended: func(job int, r *run.Run) {
		for i, x := range test.X {
			misses[job] += math.Abs(r.Shown().At(x).Value-test.Y[0][i]) / float64(len(test.X))
		}
	}}).Do(t.Context(), batch.Jobs(e)); err != nil {
		t.Fatal(err)
	}
	return stat.Mean(misses, nil)
}

// TestWhatTuningGains tunes once, and then runs five seeds with and without what was found.
func TestWhatTuningGains(t *testing.T) {
	if !*tables {
		t.Skip("takes minutes: run with -tables")
	}
	problems := []string{"ridge", "sine", "sinsine"}
	if *folder != "" {
		files, _ := filepath.Glob(filepath.Join(*folder, "*_train.csv")) // the pattern is good
		problems = slices.Concat(problems, files)
	}
	var ratios []float64
	for _, name := range problems {
		text, path := "fn="+name, ""
		if strings.HasSuffix(name, ".csv") {
			text, path, name = "holdout=0", name, strings.TrimSuffix(filepath.Base(name), "_train.csv")
		}
		for _, learner := range []string{"xcsf", "lwpr"} {
			t.Run(name+"/"+learner, func(t *testing.T) {
				e := resolve(t, path, text+"&runs=5&a="+learner+"&"+*extra)
				test := e.Problem.TestPoints(1)
				if path != "" {
					held := resolve(t, strings.TrimSuffix(path, "_train.csv")+"_test.csv", "inputs="+e.Setup.Inputs+"&output="+e.Setup.Output).Problem
					test = held.Typical(held.Data.Rows)
				}
				begun := processorTime(t)
				before := meanError(t, e, test)
				plain := processorTime(t) - begun
				changes, _ := tuned(t, e).Found()
				cost := (processorTime(t) - begun - plain) / (plain / 5)
				found, err := edit.With(e, changes...)
				if err != nil {
					t.Fatal(err)
				}
				after := meanError(t, found, test)
				t.Logf("%.3g to %.3g (%.2f), in the time of %.0f runs: %s", before, after, after/before, cost, changes.Without("tune"))
				if ratios = append(ratios, after/before); after > 1.05*before {
					t.Error("that is more than 5% worse")
				}
			})
		}
	}
	mean := stat.GeometricMean(ratios, nil)
	if t.Logf("the geometric mean of the ratios is %.2f", mean); mean > 0.8 {
		t.Error("that is less than a fifth better")
	}
}
