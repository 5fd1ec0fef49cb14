package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"fieldlab/sim/result"
)

// cases is a directory with the tables and streams of testdata/cases, on which a plain command once went wrong.
func cases(t *testing.T) workdir {
	t.Parallel()
	return released(t, "cases")
}

type answer struct {
	Prediction []float64
	Confidence []*float64
}

// streamed gives the replies to some lines.
func (d workdir) streamed(lines string, args ...string) (replies []answer) {
	d.Helper()
	cmd := d.command(append([]string{"stream"}, args...)...)
	cmd.Stdin = strings.NewReader(lines)
	end := d.start(cmd)()
	d.fails(end, 0)
	for line := range strings.Lines(end.stdout) {
		replies = append(replies, answer{})
		d.must(json.Unmarshal([]byte(line), &replies[len(replies)-1]))
	}
	return replies
}

// streamAndTest learns some rows of a CSV file, and gives the RMSE on others and the share of them in band.
func (d workdir) streamAndTest(settings string, train, test [][]string) (rmse, inBand float64) {
	var lines strings.Builder
	for _, row := range train {
		fmt.Fprintf(&lines, `{"x": [%s], "y": [%s]}`+"\n", strings.Join(row[:len(row)-1], ","), row[len(row)-1])
	}
	for _, row := range test {
		fmt.Fprintf(&lines, `{"x": [%s]}`+"\n", strings.Join(row[:len(row)-1], ","))
	}
	for i, reply := range d.streamed(lines.String(), settings)[len(train):] {
		miss := math.Abs(reply.Prediction[0] - d.number(test[i][len(test[i])-1]))
		if rmse += miss * miss / float64(len(test)); reply.Confidence[0] == nil || miss <= 2**reply.Confidence[0] {
			inBand += 1 / float64(len(test))
		}
	}
	return math.Sqrt(rmse), inBand
}

func TestTwentyPassesAreNoFreshEvidence(t *testing.T) {
	d, random := cases(t), rand.New(rand.NewPCG(1, 1))
	rows, test := d.rows(d.read("01-repeats.csv"))[1:], d.rows(d.read("01-repeats.test.csv"))[1:]
	var passes [][]string
	for range 20 {
		random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		passes = append(passes, rows...)
	}
	for _, name := range []string{"forest", "lwpr", "split", "xcsf"} {
		if rmse, inBand := d.streamAndTest("a="+name+"&domain=0:1,0:1&range=0:5", passes, test); rmse > 0.25 || inBand < 0.9 {
			t.Errorf("%s has an RMSE of %.3f, with %.0f%% in band", name, rmse, 100*inBand)
		}
	}
}

func TestRangesAreLearnedFromTheFirstRows(t *testing.T) {
	d := cases(t)
	rows := d.rows(d.read("06-row-by-row.csv"))[1:]
	for name, most := range map[string]float64{"lwpr": 0.055, "xcsf": 0.04} {
		if rmse, _ := d.streamAndTest("a="+name, rows[:800], rows[800:]); rmse > most {
			t.Errorf("%s has an RMSE of %.4f", name, rmse)
		}
	}
}

func TestUnixTimesAndFewSamples(t *testing.T) {
	d := cases(t)
	for _, c := range []struct {
		file, settings string
		want, within   float64
	}{
		{"07-epoch.jsonl", "a=linear&domain=1760000000000:1760003600000&range=0:30", 22.5, 1e-6},
		{"07-epoch.jsonl", "a=linear", 22.5, 1e-6},
		{"13-few-samples.jsonl", "a=lwpr&domain=0:10&range=0:30", 15, 1},
		{"13-few-samples.jsonl", "a=xcsf&domain=0:10&range=0:30", 15, 1},
		{"13-few-samples.jsonl", "a=forest", 15, 1},
	} {
		replies := d.streamed(d.read(c.file), c.settings)
		certain := slices.ContainsFunc(replies, func(a answer) bool { return a.Confidence[0] != nil && *a.Confidence[0] == 0 })
		if got := replies[len(replies)-1].Prediction[0]; math.Abs(got-c.want) > c.within || certain {
			t.Errorf("%s predicts %v for %s; a confidence of 0: %v", c.settings, got, c.file, certain)
		}
	}
}

func TestForecastsAndSkewedInputsStayNearThePlane(t *testing.T) {
	d := cases(t)
	for file, c := range map[string]struct {
		settings string
		share    float64
	}{"02-forecast.csv": {"test=last", 1.2}, "03-skewed.csv": {"v=1", 1}} {
		report := d.report("--data", file, c.settings, "a=xcsf&b=lwpr")
		for _, r := range report.Results {
			if *r.TestRMSE > c.share*report.Data.Plane.TestRMSE || *r.Coverage < 0.9 {
				t.Errorf("%s: %s has %v, with %v in band, and the plane %v", file, r.Learner, *r.TestRMSE, *r.Coverage, report.Data.Plane.TestRMSE)
			}
		}
	}
}

func TestALoadedModelLearnsNewData(t *testing.T) {
	d := cases(t)
	d.do("run", "--data", "12-more-data.csv", "--save", "m.json", "a=split")
	if got := *d.report("--load", "m.json", "--data", "12-more-data.next.csv").Results[0].TestRMSE; got > 0.022 {
		t.Errorf("the RMSE is %v", got)
	}
}

func TestATableGetsTheForestAndThePlaneAndSavesTheFirst(t *testing.T) {
	d := cases(t)
	report := d.report("--data", "12-more-data.csv", "--save", "m.json")
	d.says(report.Link, "&inputs=angle&output=torque", "&a=forest&b=linear")
	d.says(d.read("m.json"), `"learner":"forest"`)
	one, other := d.report("--data", "12-more-data.csv", "a=lwpr&output=torque"), d.report("--data", "12-more-data.csv", "a=lwpr&outputs=torque")
	if one.Link != other.Link || *one.Results[0].TestMAE != *other.Results[0].TestMAE {
		t.Errorf("the two spellings give %s and %s", one.Link, other.Link)
	}
}

func TestEveryRowOfALargeTableIsLearned(t *testing.T) {
	d := cases(t)
	d.write("t.csv", slope(130_000, 0))
	if report := d.report("--data", "t.csv", "a=linear&inputs=x&output=y"); report.Results[0].Samples < report.Data.Rows-report.Data.Tested {
		t.Errorf("%d samples are learned", report.Results[0].Samples)
	}
}

func TestOnlineEachRowIsPredictedFromThoseBeforeIt(t *testing.T) {
	d := cases(t)
	rows := d.rows(d.read("06-row-by-row.csv"))[1:301]
	table := func(rows [][]string) (text string) {
		for _, row := range rows {
			text += strings.Join(row, ",") + "\n"
		}
		return "a,b,y\n" + text
	}
	d.write("t.csv", table(rows))
	d.write("longer.csv", table(append(slices.Clone(rows[:299]), []string{"7", "-7", "1000"})))
	online := func(file, more string) result.Report {
		return d.report("--data", file, "test=online&a=lwpr&b=linear"+more)
	}
	whole := online("t.csv", "")
	var previous float64
	for i := 1; i < len(rows); i++ {
		previous += math.Abs(d.number(rows[i][2])-d.number(rows[i-1][2])) / 299
	}
	if r := whole.Results[0]; r.Samples != 300 || whole.Data.Tested != 300 || !near(whole.Data.Previous.TestMAE, previous) || *r.TestMAE > previous/2 {
		t.Errorf("it gives %+v, beside %+v", r, whole.Data.Previous)
	}
	if plane := *whole.Results[1].TestMAE; math.Abs(plane/whole.Data.Plane.TestMAE-1) > 0.02 {
		t.Errorf("the plane has %v as a lane, and %v beside them", plane, whole.Data.Plane.TestMAE)
	}
	if a, b := online("t.csv", "&at=299").Results[0], online("longer.csv", "&at=299").Results[0]; *a.TestMAE != *b.TestMAE {
		t.Errorf("a later row changes the error from %v to %v", *a.TestMAE, *b.TestMAE)
	}
}

func TestTuningSeesNoSeedsTestRows(t *testing.T) {
	d := cases(t)
	report := d.report("--data", "03-skewed.csv", "a=knn&runs=3&tune=1&samples=300")
	if d.says(report.Link, "testseed=1"); report.Summary[0].TestMAE.SD > 1e-9 {
		t.Errorf("kNN's seeds differ by %v, so their test rows do", report.Summary[0].TestMAE.SD)
	}
}

func TestAStreamReplacesNeitherItsSamplesNorATrainedModel(t *testing.T) {
	d := cases(t)
	samples := d.read("07-epoch.jsonl")
	cmd := d.command("stream", "--save", "07-epoch.jsonl", "a=linear")
	in, err := os.Open(d.path("07-epoch.jsonl"))
	d.must(err)
	defer in.Close()
	cmd.Stdin = in
	d.fails(d.start(cmd)(), exitUsage, "holds the samples")
	d.fails(d.try("stream", "--save", "07-epoch.jsonl", "a=linear"), exitUsage, "no model")
	d.streamed(samples, "--save", "m.json", "a=linear")
	model := d.read("m.json")
	d.fails(d.try("stream", "--save", "m.json", "a=linear"), exitUsage, "--load m.json")
	if d.read("07-epoch.jsonl") != samples || d.read("m.json") != model {
		t.Error("a file has changed")
	}
	d.do("run", "--load", "m.json", "--save", "frozen.json", "--predict-only")
	d.says(d.read("frozen.json"), `"predictOnly":true`)
}
