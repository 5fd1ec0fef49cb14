package datafile

import (
	"fmt"
	"strings"
	"testing"
)

func TestSelect(t *testing.T) {
	const people = "Index,name,Age,site,mass,Mass,odd\n1,a,30,7,60,5,1\n2,b,20,7,NA,4,oops\n3,c,40,7,80,6,3\n"
	for _, c := range []struct{ text, inputs, output, want string }{
		{"Index,t,k,y,who\n1,5,7,2,a\n2,3,7,9,b\n", "", "", `[t] y`},
		{"Index,t,y\n1,5,2\n2,3,9\n", "", "", `counting the rows: "Index"`},
		{"t,y,k\n5,2,7\n3,9,7\n", "", "", `constant: "k"`},
		{"t,y,n\n5,2,1\n3,9,2\n", "", "", `[t] y`},
		{"t,y,z\n5,2,\n3,9,\n", "", "", `cannot be the output: column "z" has no values`},
		{"x,y\n1,5\n2,3\n3,8\n", "", "", "[x] y"},
		{"x,y\n5,1\n3,2\n8,3\n", "", "", "[x] y"},
		{"x,y\n0,1\n1,2\n2,3\n", "", "", "[x] y"},
		{"id,x,y\n1,1,5\n2,2,3\n3,3,8\n", "", "", "[x] y"},
		{"id,y\n1,5\n2,3\n3,8\n", "", "", "[id] y"},
		{"n,x,y\n1,7,5\nNA,2,3\n3,4,8\n", "", "", "[x] y"},
		{"year,x,y\n1990,7,5\n1991,2,3\n", "", "", "[year x] y"},
		{"\"\",x,y\n\"7\",1,5\n\"3\",9,3\n", "", "", "[x] y"},
		{"x y\n1 4 5\n2 9 3\n", "", "", "[x] y"},
		{"y,when\n5,2024-01-01\n3,2025-01-01\n", "", "", "[when] y [2024 2025] [5 3]"},
		{strings.Repeat(strings.Repeat("5,", 66)+"5\n"+strings.Repeat("7,", 66)+"7\n", 6), "", "", `limit of 64: "column 65", "column 66"`},
		{people, " age ", "mass", "[Age] mass [30 40] [60 80] 1"},
		{people, "3,Index", "Mass", "[Age Index] Mass [30 1 20 2 40 3] [5 4 6] 0"},
		{people, "odd", "Mass", `line 3, column "odd"`},
		{people, "name", "Mass", "[name=a name=b name=c] Mass [1 0 0 0 1 0 0 0 1]"},
		{"on,y\nYes,1\nno,5\nNA,3\nyes,2\n", "on", "", `[on] y [1 0 1] [1 5 2] 1`},
		{"dose,y\nnone,1\nlow,5\n", "dose", "", `"low" is 0, and "none" is 1`},
		{"on,y\nyes,1\nno,5\n", "", "", "a category if inputs= names"},
		{"on,y\nyes,1\nyes,5\n", "on", "", "too few for a category"},
		{"m,y\n1 kg,1\n2 g,5\n", "m", "", "another unit"},
		{"m,x,y\n1 kg,4,1\n2 g,3,5\n", "", "", `looks like values cannot be used: line 3, column "m"`},
		{"id,SampleID,site_id,x,y\n70,9,1,1.5,5\n20,4,2,2,3\n50,6,1,3,8\n", "", "", "[site_id x] y"},
		{"Sample No,Reynolds number,y\n70,900,5\n20,400,3\n", "", "", "[Reynolds number] y"},
		{"ACID,x,y\n70,1.5,5\n20,2,3\n", "", "", "[ACID x] y"},
		{"x,y,Month,Day\n1.5,5,3,30\n2,3,4,1\n", "", "", "[x Month Day] y"},
		{"x,y,when\n1.5,5,20240131\n2,3,20240201\n", "", "", "[x when] y"},
		{"x,day\n1.5,5.5\n2,3.25\n", "", "", "[x] day"},
		{people, "Age", "", `line 3, column "odd"`},
		{"k,°C,y\nl\ufffdn,1,5\nlån,4,3\nlön,2,2\n", "k,\ufffdC", "", "[k=lån k=lön k=l\ufffdn °C]"},
		{people, "Age", "MASS", "spell it exactly"},
		{people, "Age", "8", `the columns are "Index", "name", "Age"`},
		{people, "Age,3", "Mass", "twice"},
		{people, "Age", "age", "both"},
		{people, strings.Repeat("Age,", MaxInputs) + "Age", "", "the limit is 64"},
	} {
		inputs := strings.FieldsFunc(c.inputs, func(r rune) bool { return r == ',' })
		s, err := mustRead(t, c.text).Select(inputs, strings.Fields(c.output))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintln(s.Inputs, s.Outputs[0], s.X, s.Y, s.Skipped, s.Notes)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q, %q → %q: got %s, want %s", c.text, c.inputs, c.output, got, c.want)
		}
	}
}

func pointsOf(table *Table, columns ...string) string {
	var all []float64
	points, err := table.Points(columns)
	for row := 0; err == nil && row < points.Rows; row++ {
		x, _ := points.Row(row)
		all = append(all, x...)
	}
	return fmt.Sprint(all, err)
}

func TestPoints(t *testing.T) {
	for text, want := range map[string]string{
		"2,t,A\n1,x,NA\n3,y,4\n": "[NaN 1 4 3] <nil>",
		"1.5,2\n3,4\n":           "[1.5 2 3 4] <nil>",
		"a,2,t\nNA,1,5\n":        "[NaN 1] <nil>",
		"a,2,t\nx,1,5\ny,2,6\n":  `"x" is text`,
		"1,2,3\n":                `there is no column "a"`,
		"a,b\n1,2\n":             `there is no column "2"`,
		"a,2\n1,2\noops,3\n":     `line 3, column "a"`,
	} {
		if got := pointsOf(mustRead(t, text), "a", "2"); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func Example() {
	t, _ := Read([]byte("Spring test\nNo.;Load;Stretch\n1;0,5;1,2\n2;1,5;NA\n3;2,5;6,1\n"), Options{})
	s, _ := t.Select(nil, nil)
	fmt.Println(s.Inputs, s.X, s.Outputs[0], s.Y)
	fmt.Println(strings.Join(append(t.Notes, s.Notes...), "\n"))
	// Output:
	// [Load] [0.5 2.5] Stretch [1.2 6.1]
	// Left out 1 line above the header, from line 1: "Spring test".
	// The output is "Stretch", the last column of numbers that suits. Choose another with output=.
	// Left out of the inputs, as counting the rows: "No.". Choose others with inputs=.
	// Left out 1 row of 3 for a missing value in "Stretch".
}
