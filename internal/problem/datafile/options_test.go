package datafile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// settled are files that an option settles, and what they then hold.
var settled = []struct {
	text string
	Options
	want string
}{
	{"x,y\n1,-999\n-999.0,2\n3,M\n4,-9990\n", Options{Missing: []string{"-999", "m"}}, "x[1 NaN 3 4] y[NaN 2 NaN -9990]"},
	{"x;y\n0,5;-99,90\n1;9,999\n", Options{Missing: []string{"-99.9", "9999"}}, "x[0.5 1] y[NaN 9.999]"},
	{"1,M\n2,3\n", Options{Missing: []string{"M"}}, "column 1[1 2] column 2[NaN 3]"},
	{"x,y\n0,0\n1,2\n", Options{Missing: []string{"Y=0"}}, "x[0 1] y[NaN 2]"},
	{"d,y\n2/7/24,1\n1.1.99 00:00,2\n", Options{Dates: "dmy"}, "d[2024.5 1999] y[1 2]"},
	{"d,y\n07/02/2024,1\n2023-01-01,2\n", Options{Dates: "mdy"}, "d[2024.5 2023] y[1 2]"},
	{"d,m,h,n\n20240702,202401,2023070212,20240702\n20230101,202501,2023010100,5\n", Options{Dates: "ymd"}, "d[2024.5 2023] m[2024 2025] h[2023.5 2023] n[2.0240702e+07 5]"},
	{"m,y\n2023.01,1\n2024.01,2\n", Options{Dates: "ymd"}, "m[2023 2024] y[1 2]"},
	{"d,y\n02072024,1\n01012023,2\n", Options{Dates: "dmy"}, "d[2024.5 2023] y[1 2]"},
	{"d,y\n07022024,1\n01012023,2\n", Options{Dates: "mdy"}, "d[2024.5 2023] y[1 2]"},
	{"400,500\n1,2\n", Options{Header: 1}, "400[1] 500[2]"},
	{"7;7;7\r\n\r\n# x,y\r\nm,s\r\n" + body, Options{Header: 3}, clean},
	{"a,b\nx,y\n" + body, Options{Header: 1}, "a[1.5 -2 3] b[10 2000 0.25]"},
	{",1,2,4\n10,1,2,3\n20,4,5,6\n30,7,8,9\n", Options{Header: 1}, "column 1[10 20 30] 1[1 4 7] 2[2 5 8] 4[3 6 9]"},
	{"0,1\n15,10\n17,20\n16,30\n", Options{Header: NoHeader}, "column 1[0 15 17 16] column 2[1 10 20 30]"},
	{"x,y\n1,-999\n2,5\n", Options{Missing: []string{None}}, "x[1 2] y[-999 5]"},
	{"x,y\nM,1\n2,3\n", Options{Missing: []string{"x=M"}}, "x[NaN 2] y[1 3]"},
	{"d,y\n20240702,1\n", Options{Dates: None}, "d[2.0240702e+07] y[1]"},
	{"a,b,c\n20240702,202401,02/07/2024\n", Options{DateColumns: map[string]string{"b": "ymd", "c": "dmy"}}, "a[2.0240702e+07] b[2024] c[2024.5]"},
	{"x,y\n1,2,3\n4,5,6\n", Options{Header: NoHeader}, "column 1[1 4] column 2[2 5] column 3[3 6]"},
	{"x,1,2,3,4,5\ny,3,1,4,1,5\n", Options{Header: NoHeader}, "column 2[1 3] column 3[2 1] column 4[3 4] column 5[4 1] column 6[5 5]"},
	{"9:30:00 1,5\n9:45:00 2,25\n", Options{Header: NoHeader}, "column 1[9.5 9.75] column 2[1.5 2.25]"},
	{"x,y\n1,2\n", Options{Header: 3}, "line 3 cannot be the header"},
	{"x,y\n1,2\n", Options{Header: 2}, "no rows"},

	{"x\n7\n\"\"\n9\n", Options{EveryRow: true}, "x[7 NaN 9]"},
	{"x\n\n7\n\n9\n\"\"\n\n\n", Options{EveryRow: true}, "x[NaN 7 NaN 9 NaN]"},
	{"\"\"\n7\n", Options{EveryRow: true}, "column 1[NaN 7]"},
	{"x\r\r\n7\r\r\n9\r\r\n", Options{EveryRow: true}, "x[7 9]"},
	{"x,y\n,\n1,2\n\n,\n3,4\n,\n", Options{EveryRow: true}, "x[NaN 1 NaN 3 NaN] y[NaN 2 NaN 4 NaN]"},
	{"t,x\na,1\n#2,2\n# a remark\nt,x\nb,3\nTotal,6\n", Options{EveryRow: true}, "x[1 NaN NaN 3]"},
}

func TestOptionsSettleAFile(t *testing.T) {
	for _, c := range settled {
		table, err := Read([]byte(c.text), c.Options)
		if err == nil && summary(table) != c.want {
			t.Errorf("%q with %+v: got %s, want %s", c.text, c.Options, summary(table), c.want)
		} else if err != nil && !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q with %+v: got %v, want %s", c.text, c.Options, err, c.want)
		}
	}
}

func TestGivenLevelsFixTheCoding(t *testing.T) {
	table, err := Read([]byte("clay,n,y\nRed,4,1\nblue,6,2\naverage,4,3\n"), Options{Categories: []string{"clay=red", "clay=grey", "clay=average", "n"}})
	if err != nil {
		t.Fatal(err)
	}
	s, err := table.Select([]string{"clay", "n"}, []string{"y"})
	if got := fmt.Sprint(s.Inputs, s.X, s.Y, err); got != "[clay=red clay=grey clay=average n] [1 0 0 0 0 0 1 0] [1 3] <nil>" {
		t.Error("got", got)
	}
	if notes := strings.Join(s.Notes, " "); !strings.Contains(notes, `never seen, and so counts as missing: "blue"`) {
		t.Error("the notes are", notes)
	}
}

// TestFilesReadAsTheirCleanForms holds each file of testdata to the one beside it that is plainly written.
func TestFilesReadAsTheirCleanForms(t *testing.T) {
	for name, c := range map[string]struct {
		Options
		inputs []string
	}{
		"missing-code.csv": {Options: Options{Missing: []string{"-999"}}}, "category.csv": {inputs: []string{"load", "heated"}},
		"date-forms.csv":    {Options: Options{Dates: "ymd"}},
		"number-header.csv": {}, "weka.arff": {inputs: []string{"2", "3"}}, "preamble.csv": {}, "units-in-cells.csv": {}, "marks-in-cells.csv": {},
		"default-inputs.csv": {}, "grid.csv": {}, "accounting.csv": {},
	} {
		samples := func(name string, o Options) string {
			content, err := os.ReadFile(filepath.Join("testdata", name))
			if err != nil {
				t.Fatal(err)
			}
			table, err := Read(content, o)
			if err != nil {
				t.Fatal(name, err)
			}
			s, err := table.Select(c.inputs, nil)
			if err != nil {
				t.Fatal(name, err)
			}
			return fmt.Sprint(s.X, s.Y, s.Skipped)
		}
		stem, _, _ := strings.Cut(name, ".")
		if got, want := samples(name, c.Options), samples(stem+".clean.csv", Options{}); got != want {
			t.Errorf("%s gives\n%s, want\n%s", name, got, want)
		}
	}
}
