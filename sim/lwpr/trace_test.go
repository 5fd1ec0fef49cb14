package lwpr

import (
	"encoding/csv"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"fieldlab/sim/learner"
)

type traceParams struct {
	Inputs       int         `json:"n_in"`
	InitD        [][]float64 `json:"init_D"`
	InitAlpha    float64     `json:"init_alpha"`
	DiagOnly     bool        `json:"diag_only"`
	UpdateD      bool        `json:"update_D"`
	Meta         bool        `json:"meta"`
	MetaRate     float64     `json:"meta_rate"`
	Penalty      float64     `json:"penalty"`
	WGen         float64     `json:"w_gen"`
	WPrune       float64     `json:"w_prune"`
	InitLambda   float64     `json:"init_lambda"`
	FinalLambda  float64     `json:"final_lambda"`
	TauLambda    float64     `json:"tau_lambda"`
	InitS2       float64     `json:"init_S2"`
	AddThreshold float64     `json:"add_threshold"`
	Kernel       Kernel      `json:"kernel"`
	Cutoff       float64     `json:"cutoff"`
}

type traceSummary struct {
	Checkpoints []struct {
		Row    int     `json:"row"`
		Fields int     `json:"num_rfs"`
		Output float64 `json:"update_output"`
	} `json:"checkpoints"`
	Fields      int `json:"num_rfs"`
	Pruned      int `json:"num_pruned"`
	Projections int `json:"total_projections"`
	First       []struct {
		Centre      []float64   `json:"centre"`
		Projections int         `json:"projections"`
		Metric      [][]float64 `json:"D"`
	} `json:"first_rfs"`
}

const traceTolerance = 1e-6

func TestMatchesTheReferenceLibrary(t *testing.T) {
	for _, name := range []string{"a_table1_f1", "b_diag_f3", "c_meta_f3", "d_5in_prune"} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join("testdata", name)
			p, want := readJSON[traceParams](t, dir, "params.json"), readJSON[traceSummary](t, dir, "summary.json")
			l := mustNew(t, p.Inputs, Settings{
				InitD: slices.Concat(p.InitD...), InitAlpha: p.InitAlpha, DiagOnly: p.DiagOnly, UpdateD: p.UpdateD,
				Meta: p.Meta, MetaRate: p.MetaRate, Penalty: p.Penalty, WGen: p.WGen, WPrune: p.WPrune,
				InitLambda: p.InitLambda, FinalLambda: p.FinalLambda, TauLambda: p.TauLambda, InitS2: p.InitS2,
				AddThreshold: p.AddThreshold, Kernel: p.Kernel, Cutoff: p.Cutoff, Update: learner.PLS,
			})
			replay(t, l, readCSV(t, dir, "train.csv"), want)
			comparePopulation(t, l, want)
			compareProbes(t, l, readCSV(t, dir, "probes.csv"))
		})
	}
}

func replay(t *testing.T, l *Learner, rows [][]float64, want traceSummary) {
	n := l.shape.inputs
	for i, row := range rows {
		if _, err := l.Learn(row[:n], row[n]); err != nil {
			t.Fatal(err)
		}
		for _, c := range want.Checkpoints {
			if c.Row != i+1 {
				continue
			}
			// The library reports the mix of the fields' outputs after their update.
			sum, weightSum := 0.0, math.SmallestNonzeroFloat64
			for _, a := range l.active {
				if a.votes(learningThreshold) {
					sum += a.weight * (row[n] - a.fit.fitted)
					weightSum += a.weight
				}
			}
			if len(l.fields) != c.Fields || !(math.Abs(sum/weightSum-c.Output) <= traceTolerance) {
				t.Fatalf("row %d: %d fields and output %v, want %d and %v", c.Row, len(l.fields), sum/weightSum, c.Fields, c.Output)
			}
		}
	}
}

func comparePopulation(t *testing.T, l *Learner, want traceSummary) {
	s := l.Summary()
	got := [3]int{s.Fields, l.lastID - s.Fields, int(math.Round(s.Projections * float64(s.Fields)))}
	if want := [3]int{want.Fields, want.Pruned, want.Projections}; got != want {
		t.Fatalf("fields, pruned and projections are %v, want %v", got, want)
	}
	fields := fieldsOf(l)
	for i, w := range want.First {
		if !slices.Equal(fields[i].Centre, w.Centre) || len(l.fields[i].PLS.Projections) != w.Projections {
			t.Errorf("field %d has the wrong centre or number of projections", i)
		}
		metric := slices.Concat(w.Metric...)
		for j, entry := range metric {
			if !(math.Abs(fields[i].Metric[j]-entry) <= traceTolerance*slices.Max(metric)) {
				t.Errorf("field %d: metric entry %d is %v, want %v", i, j, fields[i].Metric[j], entry)
			}
		}
	}
}

func compareProbes(t *testing.T, l *Learner, rows [][]float64) {
	n := l.shape.inputs
	for _, row := range rows {
		got, value, confidence := mustPredict(t, l, row[:n]), row[n], row[n+1]
		if covered := confidence != 1e20; got.Covered != covered {
			t.Errorf("at %v: covered is %v", row[:n], got.Covered)
		} else if covered && !(math.Abs(got.Value-value) <= traceTolerance &&
			math.Abs(got.Confidence-confidence) <= traceTolerance*max(1, confidence)) {
			t.Errorf("at %v: got %v ± %v, want %v ± %v", row[:n], got.Value, got.Confidence, value, confidence)
		}
	}
}

func readJSON[T any](t *testing.T, dir, name string) (v T) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err == nil {
		err = json.Unmarshal(data, &v)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func readCSV(t *testing.T, dir, name string) (rows [][]float64) {
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%s has %d lines: %v", name, len(records), err)
	}
	for _, record := range records[1:] {
		row := make([]float64, len(record))
		for i, text := range record {
			if row[i], err = strconv.ParseFloat(text, 64); err != nil {
				t.Fatal(err)
			}
		}
		rows = append(rows, row)
	}
	return rows
}
