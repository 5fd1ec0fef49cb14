package main

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"fieldlab/internal/lab/link"
)

// withTables is a directory that holds the files of testdata/tables.
func withTables(t *testing.T) workdir {
	d := newWorkdir(t)
	d.must(os.CopyFS(d.dir, os.DirFS("testdata/tables")))
	return d
}

func TestTablesAreReadRightlyByDefault(t *testing.T) {
	d := withTables(t)
	for _, c := range []struct {
		args, want string
		rmse       float64
	}{
		{"near-constant.csv", "60 [load] stretch", 0.06},
		{"ros-clock.csv --test ros-clock.test.csv", "120 [field.position0 field.velocity0] field.effort0", 0.025},
		{"arduino.txt", "30 [column 2] column 3", 1},
		{"sparse-column.csv a=forest", "200 [throttle] speed", 0.03},
		{"cp1252.csv encoding=windows-1252", "30 [post månad] belopp", 0.15},
		{"date-and-time.txt", "24 [when load] heat", 1e-6},
		{"words-matter.csv", "240 [age site member] fee", 1.1},
		{"declared-types.arff", "40 [maker's code zone flow] head", 1e-6},
		{"accents.csv", "30 [town size] rent", 1e-6},
	} {
		args := append([]string{"--data"}, strings.Fields(c.args)...)
		if !strings.Contains(c.args, " a=") {
			args = append(args, "a=linear&samples=500")
		}
		report := d.report(args...)
		rmse := *report.Results[0].TestRMSE
		if got := fmt.Sprintf("%d %v %s", report.Data.Rows, report.Data.Inputs, report.Data.Output); got != c.want || rmse > c.rmse {
			t.Errorf("%s gives %s, with an RMSE of %v", c.args, got, rmse)
		}
		if report.Data.Tested < report.Data.Rows && !near(*d.report(report.Link).Results[0].TestRMSE, rmse) {
			t.Errorf("the link for %s gives another error", c.args)
		}
	}
}

func TestRoundingInAConstantColumnDoesNotSwayAPrediction(t *testing.T) {
	d := withTables(t)
	for _, settings := range []string{"a=split", "a=split&inputs=load,gap"} {
		d.do("run", "--data", "near-constant.csv", "--save", "m.json", settings+"&samples=1000")
		for _, row := range d.rows(d.do("predict", "m.json", "near-constant.new.csv").stdout)[1:] {
			if got := d.number(row[len(row)-2]); math.Abs(got-1) > 0.1 {
				t.Errorf("%s predicts %v", settings, got)
			}
		}
	}
}

func TestAnEncodingBelongsToItsFile(t *testing.T) {
	d := withTables(t)
	const settings = "a=linear&samples=100"
	d.fails(d.try("run", "--data", "cp1252.csv", settings), exitFailed, "line 1", "encoding=windows-1252")
	d.do("run", "--data", "cp1252.csv", settings+"&encoding=windows-1252", "--save", "m.json")
	d.do("run", "--data", "cp1252.clean.csv", settings, "--save", "clean.json")
	d.fails(d.try("predict", "clean.json", "cp1252.csv"), exitFailed, "encoding=windows-1252")
	d.fails(d.try("predict", "clean.json", "cp1252.csv", "seed=2"), exitUsage, "only encoding")
	want := d.do("predict", "clean.json", "cp1252.clean.csv").stdout
	for _, args := range []string{"m.json cp1252.csv", "m.json cp1252.clean.csv", "clean.json cp1252.csv encoding=windows-1252"} {
		if got := d.do(strings.Fields("predict " + args)...).stdout; got != want || strings.Contains(got, ",,") {
			t.Errorf("%s gives %s", args, got)
		}
	}
	if rows := d.report("--load", "m.json", "--data", "cp1252.clean.csv", "samples=110").Data.Rows; rows != 30 {
		t.Errorf("it trains on from %d rows", rows)
	}
}

func TestEachDecisionIsToldAndAKeyUndoesIt(t *testing.T) {
	d := newWorkdir(t)
	for _, c := range []struct{ table, settings, told, key string }{
		{slope(30, 0) + "3,-999\n", "", "codes for a missing value", "missing=none"},
		{slope(60, 0) + "3000,6\n", "", "are compressed", "scale=range"},
		{slope(30, 0) + "3,6000\n", "", "may be a mistake", "missing=y=6000"},
		{lined("x,y", 60, func(i int, x float64) string { return fmt.Sprint(i%6, ",", x) }), "", "6 different inputs", "test=random"},
		{"d,y\n20231230,1\n20231231,3\n20240101,4\n20240102,7\n", "", "read as dates", "dates=none"},
		{lined("year,y", 20, func(i int, x float64) string { return fmt.Sprint(2020-i, ",", x) }), "test=last", "sorted by", "test=end"},
	} {
		d.write("t.csv", c.table)
		pairs := link.Parse("samples=100&a=linear&" + c.settings)
		d.says(d.do("run", "--data", "t.csv", pairs.String()).stderr, c.told, c.key)
		key, value, _ := strings.Cut(c.key, "=")
		if told := d.do("run", "--data", "t.csv", pairs.With(key, value).String()).stderr; strings.Contains(told, c.told) {
			t.Errorf("with %s it still says %s", c.key, told)
		}
	}
}

func TestTheNewestRowsAreHeldOutThoughTheirDatesAreNotUsed(t *testing.T) {
	d := newWorkdir(t)
	// The newest fifth comes first, and lies 5 above the line.
	d.write("t.csv", lined("day,x,y", 20, func(i int, x float64) string {
		return fmt.Sprintf("2024-03-%02d,%v,%v", 20-i, x, x+float64(5*(1-min(i/4, 1))))
	}))
	report := d.report("--data", "t.csv", "inputs=x&test=last&a=linear&samples=100&scale=range")
	if mae := *report.Results[0].TestMAE; math.Abs(mae-5) > 1e-6 || !near(*d.report(report.Link).Results[0].TestMAE, mae) {
		t.Errorf("the error is %v, or that of %s is another", mae, report.Link)
	}
}

func TestAModelReadsLaterFilesAsItReadItsOwn(t *testing.T) {
	d := newWorkdir(t)
	d.write("t.csv", lined("p,x,y", 24, func(i int, x float64) string {
		return fmt.Sprintf("%d%02d,%v,%v", 2020+i/12, 1+i%12, x, float64(i/12)+x)
	})+"202201,99,1\n202202,99,2\n")
	d.do("run", "--data", "t.csv", "a=linear&samples=100", "--save", "m.json")
	d.write("new.csv", "p,x,y\n202106,99,3\n202107,2,3\n202108,4,5\n")
	if rows := d.rows(d.do("predict", "m.json", "new.csv").stdout); rows[1][2] != "" || rows[2][0] != "2021-07-01" {
		t.Errorf("got %v", rows)
	}
	d.says(d.do("run", "--load", "m.json", "--data", "new.csv").stderr, "202106 is 2021-06-01", "Left out 1 row")
}

func TestStoredLinksOpenThoughTheirFilesAreNowRefused(t *testing.T) {
	d := newWorkdir(t)
	for _, c := range []struct{ file, settings, want string }{
		{"day,x\n1,5,6\n2,7,9\n4,8,3\n", "inputs=day&output=x", "3 [column 1] column 2"},
		{"when y\n2024-03-01 06:30:00 6\n2024-03-02 07:30:00 7\n", "inputs=when&output=column 3", "2 [when] column 3"},
		{"T,5,6,8\n1,1,2,3\n2,4,5,6\n3,7,8,9\n", "inputs=T&output=8", "3 [T] 8"},
		{"% a\n% x,y\n1,5\n4,3\n", "inputs=%25 x", "2 [x] y"},
		{"k,m\xe5nad,y\nl\xe5n,1,5\nb,4,3\n", "inputs=k,m\ufffdnad&categories=k=b,k=l\ufffdn", "2 [k månad] y"},
		{"f\x81r,y\n1,5\n4,3\n", "output=y", "2 [f\u0081r] y"},
	} {
		packed, _ := link.Pack([]byte(c.file))
		data := d.report("a=linear&samples=10&data=" + packed + "&" + c.settings).Data
		if got := fmt.Sprintf("%d %v %s", data.Rows, data.Inputs, data.Output); got != c.want {
			t.Errorf("%q gives %q", c.file, got)
		}
	}
	d.write("t.csv", "day,x\n1,5,6\n2,7,9\n4,8,3\n")
	d.fails(d.try("run", "--data", "t.csv"), exitFailed, "2 names, but the rows have 3 fields")
}

func TestTheSingleQuotesThatCmdKeepsAreRecognised(t *testing.T) {
	d := newWorkdir(t)
	d.fails(d.try("run", "'fn=sine"), exitUsage, "use double quotes")
}

// The model was written by version 2, which did not know the file's encoding, and so lost a letter of a name.
func TestAStoredModelStillPredictsForItsCodePage(t *testing.T) {
	d := withTables(t)
	for _, file := range []string{"cp1252.csv", "cp1252.clean.csv"} {
		if got := d.rows(d.do("predict", "cp1252.model.json", file).stdout)[1][1]; !near(d.number(got), 16.15634910820307) {
			t.Errorf("%s gives %s", file, got)
		}
	}
}

func TestACodeThatIsTypedIsMissingAsInAFile(t *testing.T) {
	d := newWorkdir(t)
	d.write("t.csv", slope(30, 0)+"-999,3\n")
	d.do("run", "--data", "t.csv", "--save", "m.json", "a=linear")
	stream := d.command("stream", "--load", "m.json")
	stream.Stdin = strings.NewReader(`{"x":["-999"]}` + "\n")
	d.says(d.start(stream)().stdout, `"error"`, "missing")
}
