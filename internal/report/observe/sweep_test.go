package observe

import (
	"slices"
	"testing"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/task"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/sim/result"
)

func sweepOf(t *testing.T, text string) ([]snapshot.Series, *result.Report) {
	t.Helper()
	job, err := task.New(link.Parse("fn=sinusoid&samples=300&runs=2&"+text), task.Inputs{})
	if err != nil {
		t.Fatal(err)
	}
	done, err := job.Do(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	// The view gets them encoded.
	s, err := snapshot.Decode((&snapshot.Snapshot{Series: Sweep(done.Experiment, done.Report)}).Encode())
	if err != nil {
		t.Fatal(err)
	}
	return s.Series, done.Report
}

func TestASweepAgainstItsValues(t *testing.T) {
	series, report := sweepOf(t, "a=fixed&a.update=lms&b=lwpr&sweep=a.step:0.1,9,0.01")
	swept, other := series[0], series[1]
	if !slices.Equal(swept.X, []float32{0.01, 0.1}) || swept.Y[0] != float32(report.Sweep[2].TestMAE.Mean) || swept.Spread[1] != float32(report.Sweep[0].TestMAE.SD) {
		t.Errorf("the swept lane, which diverges at 9, is %+v", swept)
	}
	if !swept.Along.Log || !slices.Equal(swept.Along.Labels, []string{"0.01", "0.1", "9"}) {
		t.Errorf("the axis is %+v", swept.Along)
	}
	if swept.Level || !other.Level || !slices.Equal(other.Y, []float32{float32(report.Summary[1].TestMAE.Mean)}) {
		t.Errorf("the other lane is %+v", other)
	}
}

func TestASweepAgainstFields(t *testing.T) {
	series, _ := sweepOf(t, "a=lwpr&sweep=pop:2,5")
	if s := series[0]; !slices.Equal(s.X, []float32{2, 5}) || !slices.Equal(s.Notes, []string{"2", "5"}) || s.Along.At != nil {
		t.Errorf("got %+v", s)
	}
}

func TestWordsStandEvenly(t *testing.T) {
	series, _ := sweepOf(t, "a=lwpr&sweep=pop:50,2,none&against=value")
	if s := series[0]; !slices.Equal(s.X, []float32{0, 1, 2}) || !slices.Equal(s.Along.Labels, []string{"50", "2", "none"}) || s.Along.Log {
		t.Errorf("got %+v", s)
	}
}
