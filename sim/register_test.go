package sim_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"fieldlab/sim"
	"fieldlab/sim/learner"
	"fieldlab/sim/lwpr"
)

// drift follows the outputs at a rate, and runs away if that is above 2.
type drift struct{ Rate, Mean float64 }

func (d *drift) Predict([]float64) (learner.Prediction, error) {
	return learner.Prediction{Value: d.Mean}, nil
}

func (d *drift) Learn(_ []float64, y float64) (float64, error) {
	before := d.Mean
	d.Mean += d.Rate * (y - d.Mean)
	return before, nil
}

func driftKind(name string) sim.Kind[drift] {
	return sim.Kind[drift]{
		Name: name, Defaults: drift{Rate: 0.1},
		Settings: func(d *drift) []sim.Setting { return []sim.Setting{sim.Real("rate", &d.Rate, 0, 10)} },
		New:      func(_ int, d drift, _ uint64) (learner.Regressor, error) { return &d, nil },
	}
}

// registered has a learner with no extras, and one with all of them.
var registered = sync.OnceValue(func() error {
	return errors.Join(sim.Register(driftKind("drift")), sim.Register(sim.Kind[struct{}]{
		Name: "borrowed",
		New: func(inputs int, _ struct{}, _ uint64) (learner.Regressor, error) {
			return lwpr.New(inputs, lwpr.Defaults())
		},
		Load: func(state []byte) (learner.Regressor, error) { return lwpr.Load(state) },
	}))
})

func own(t *testing.T, text string, options ...sim.Option) *sim.Experiment {
	t.Helper()
	if err := registered(); err != nil {
		t.Fatal(err)
	}
	e, err := sim.Parse(text, options...)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAnOwnLearnerGetsTheSameSamples(t *testing.T) {
	report, err := own(t, "samples=2000&runs=2&a=lwpr&b=borrowed&c=drift&sweep=c.rate:0.01,1").Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for i, theirs := range report.Results[:2] {
		if ours := report.Results[2+i]; *ours.TestMAE != *theirs.TestMAE || ours.Fields != theirs.Fields || ours.Learner != "borrowed" {
			t.Errorf("LWPR gives %+v as our own, and %+v as itself", ours, theirs)
		}
	}
	if slow, fast := report.Sweep[0], report.Sweep[1]; slow.MAE.Mean >= fast.MAE.Mean || slow.Runs != 2 {
		t.Errorf("the sweep gives %+v and %+v", slow, fast)
	}
	if curve := report.Curves[5]; curve.Lane != "c" || curve.Seed != 2 || len(curve.MAE) != 200 || curve.Samples[199] != 2000 {
		t.Errorf("the last curve is %+v", curve)
	}
}

func TestAnOwnLearnersFaultsAreNamed(t *testing.T) {
	report, err := own(t, "samples=2000&a=drift&a.rate=10").Run(t.Context())
	if _, jsonErr := json.Marshal(report); errors.Join(err, jsonErr) != nil || !strings.Contains(report.Results[0].Diverged, "drift diverged at sample") {
		t.Errorf("got %+v, %v, %v", report, err, jsonErr)
	}
	if _, err := sim.Parse("a=drift&a.rate=11"); err == nil || !strings.Contains(err.Error(), "from 0 to 10") {
		t.Errorf("a rate of 11 gives %v", err)
	}
	model, err := own(t, "samples=10&a=drift").Train(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := model.Learn([]float64{0, math.NaN()}, 0); !errors.Is(err, learner.ErrSample) {
		t.Errorf("a bad sample gives %v", err)
	}
	if err := model.Save(new(bytes.Buffer)); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("saving gives %v", err)
	}
	if _, err := sim.Parse("samples=20", sim.WithModel(model)); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("copying gives %v", err)
	}
}

func TestAnOwnLearnerIsSavedAndTrainedOn(t *testing.T) {
	var file bytes.Buffer
	half, err := own(t, "samples=1000&at=500&a=borrowed").Train(t.Context())
	if err != nil || half.Save(&file) != nil {
		t.Fatal(err)
	}
	loaded, err := sim.LoadModel(&file)
	if err != nil {
		t.Fatal(err)
	}
	resumed, err := own(t, "", sim.WithModel(loaded)).Run(t.Context())
	whole, wholeErr := own(t, "samples=1000&a=borrowed").Run(t.Context())
	if errors.Join(err, wholeErr) != nil || *resumed.Results[0].TestMAE != *whole.Results[0].TestMAE {
		t.Errorf("trained on, it gives %+v, %v; and at once %+v, %v", resumed, err, whole, wholeErr)
	}
}

func TestRegisterRefuses(t *testing.T) {
	for want, change := range map[string]func(*sim.Kind[drift]){
		"already":       func(k *sim.Kind[drift]) { k.Name = "lwpr" },
		"small letters": func(k *sim.Kind[drift]) { k.Name = "My own" },
		"function New":  func(k *sim.Kind[drift]) { k.New = nil },
		"from 0 to 10":  func(k *sim.Kind[drift]) { k.Defaults.Rate = 12 },
		"is bound twice": func(k *sim.Kind[drift]) {
			k.Settings = func(d *drift) []sim.Setting {
				return []sim.Setting{sim.Real("r", &d.Rate, 0, 1), sim.Real("r", &d.Mean, 0, 1)}
			}
		},
	} {
		k := driftKind("refused")
		change(&k)
		if err := sim.Register(k); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, not %q", err, want)
		}
	}
}

func TestAnOwnLearnersCountsAndChoicesReachIt(t *testing.T) {
	type settings struct {
		count int
		sign  string
	}
	// Registering lasts for the process, and -count runs a test again.
	name := "signed" + strconv.Itoa(int(registrations.Add(1)))
	err := sim.Register(sim.Kind[settings]{
		Name: name, Defaults: settings{1, "plus"},
		Settings: func(s *settings) []sim.Setting {
			return []sim.Setting{sim.Int("count", &s.count, 1, 9), sim.Choice("sign", &s.sign, "plus", "minus")}
		},
		New: func(_ int, s settings, _ uint64) (learner.Regressor, error) {
			return &drift{Mean: float64(s.count) * map[string]float64{"plus": 1, "minus": -1}[s.sign]}, nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	model, err := own(t, "samples=5&a.count=7&a.sign=minus&a="+name).Train(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if p, err := model.Predict([]float64{0, 0}); err != nil || p.Value != -7 {
		t.Errorf("it predicts %+v, %v", p, err)
	}
	for bad, cause := range map[string]string{"a.count=1.5": "whole number", "a.sign=times": "minus"} {
		if _, err := sim.Parse(bad + "&a=" + name); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s gives %v", bad, err)
		}
	}
}

var registrations atomic.Int32
