package datafile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func mustRead(t testing.TB, text string) *Table {
	t.Helper()
	table, err := Read([]byte(text), Options{})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return table
}

// summary shows a table's usable columns, as in "x[1 2] y[3 4]".
func summary(table *Table) string {
	var parts []string
	for _, c := range table.Columns {
		if c.Kind != Text {
			parts = append(parts, fmt.Sprint(c.Name, c.Values))
		}
	}
	return strings.Join(parts, " ")
}

func inUTF16(text string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		b = append(b, byte(unit), byte(unit>>8))
	}
	return string(b)
}

const (
	clean   = "x[1.5 -2 3] y[10 2000 0.25]"
	body    = "1.5,10\n-2,2000\n3,0.25\n"
	unnamed = "column 1[1.5 -2 3] column 2[10 2000 0.25]"
)

// forms are files, what they hold, and a part of the note they must give; "" is for no note at all.
var forms = map[string]struct{ text, want, note string }{
	"commas":                 {"x,y\n" + body, clean, ""},
	"commas and spaces":      {"x, y\n1.5, 10\n-2 ,\t2000\n3, 0.25", clean, ""},
	"semicolons":             {"x;y\n1,5;10\n-2;2.000\n3;0,25\n", clean, ""},
	"tabs":                   {"x\ty\n1,5\t10\n−2\t2\u00a0000\n3\t,25\n", clean, ""},
	"bars":                   {"| x | y |\n|---|---|\n| 1.5 | 10 |\n| -2 | 2000 |\n| 3 | 0.25 |\n", clean, "between the header"},
	"aligned":                {"   x     y\n 1.5    10\n  -2  2000\n   3 2.5D-1 \n", clean, ""},
	"aligned with commas":    {"x y\n1,5 10\n-2 2000\n3 0,25\n", clean, ""},
	"aligned, long names":    {"Body mass  Top speed\n1 2\n3 4\n", "Body mass[1 3] Top speed[2 4]", ""},
	"aligned, long text":     {"who      x    y\nAnn Lee  1.5  10\nBo       -2   2000\nA B C    3    0.25\n", clean, ""},
	"aligned, a gap":         {"x y z\n1 2 3\n4   6\n7 8 9\n", "x[1 NaN 7] y[2 NaN 8] z[3 NaN 9]", "line 3"},
	"aligned, a title":       {"Results of the 2 runs we made\nx y\n1.5 10\n-2 2000\n3 0.25\n", clean, "above the header"},
	"byte-order mark":        {"\ufeffx,y\n" + body, clean, ""},
	"UTF-16":                 {inUTF16("x,y\n" + body), clean, ""},
	"typeset signs":          {"x;y;z\n–1\u00a0500\u00a0€;£2’000;—\n3\u00a0€\u00a0;£4;5\n", "x[-1500 3] y[2000 4] z[NaN 5]", "without its €"},
	"CRLF":                   {strings.ReplaceAll("x,y\n"+body, "\n", "\r\n"), clean, ""},
	"CR":                     {strings.ReplaceAll("x,y\n"+body, "\n", "\r"), clean, ""},
	"quotes":                 {"\"x\",t,\"y\"\n\"1.5\",\"a, \"\"b\"\"\",10\n-2,5\" nail,\"2,000\"\n3,\"Big\" Jim,0.25\n", clean, ""},
	"a cell of two lines":    {"x,t,y\n1.5,\"a\nb\",10\n-2,c,2000\n3,d,0.25\n", clean, "line 2"},
	"comments":               {"# it's \"odd\n#\nx,y\n" + body, clean, ""},
	"a comment among rows":   {"x,y\n1.5,10\n#7,7\n-2,2000\n3,0.25\n", clean, "line 3"},
	"a commented header":     {"# made today\n# x,y\n" + body, clean, "comment on line 2"},
	"a title":                {"My data\n\nx,y\n" + body, clean, `"My data"`},
	"a padded title":         {"My data,\n,\nx,y\n" + body, clean, "above the header"},
	"keys above":             {"Author,Ann\nRuns,3\nx,y\n" + body, clean, "2 lines above"},
	"units":                  {"x,y\nms,(g)\n" + body, clean, "between the header"},
	"units in words":         {"x,y,z\nmiles,hours,stone\n1,2,3\n", "x[1] y[2] z[3]", "between the header"},
	"sep":                    {"sep=:\nx:y\n1.5:10\n-2:2000\n3:0.25\n", clean, ""},
	"no header":              {body, unnamed, "no header"},
	"no header, commas":      {"1,5;10\n-2;2000\n3;0,25\n", unnamed, "no header"},
	"no header, text":        {"a,1\nb,2\n", "column 2[1 2]", "no header"},
	"no header, spaces":      {"1,5 10\n-2,0 2000\n3,0 0,25\n", unnamed, "no header"},
	"empty rows":             {"\n\nx,y,,\n\n1.5,10,,\n,,,\n-2,2000,,\n3,0.25,,\n\n", clean, ""},
	"trailing commas":        {"x,y\n1.5,10,\n-2,2000,\n3,0.25,\n", clean, ""},
	"R's write.table":        {"\"x\" \"y\"\n\"a\" 1.5 10\n\"b\" -2 2000\n\"c\" 3 0.25\n", clean, "row name"},
	"pandas":                 {",0,1\n0,5,6\n1,7,8\n", "column 1[0 1] 0[5 7] 1[6 8]", "holds numbers"},
	"a short row":            {"x,y\n1,2\n3\n5,6\n", "x[1 3 5] y[2 NaN 6]", "line 3"},
	"missing values":         {"x,y\nNA,?\n#N/A,1\n2,\n3,inf\n", "x[NaN NaN 2 3] y[NaN 1 NaN NaN]", ""},
	"a repeated header":      {"x,y\n1.5,10\nx,y\n-2,2000\n3,0.25\n", clean, "repeating"},
	"totals":                 {"t,x,y\na,1.5,10\nb,-2,2000\nc,3,0.25\nTotal,2.5,2010.25\n", clean, "totals"},
	"a row named mean":       {"t,x,y\nmean,1.5,10\nb,-2,2000\nc,3,0.25\n", clean, ""},
	"semicolons in text":     {"x,y,t\n1.5,10,a;1\n-2,2000,b;2\n3,0.25,c;3\n", clean, ""},
	"groups above":           {"A,A,B\nx,y,z\n1,2,3\n", "x[1] y[2] z[3]", "above the header"},
	"dashes for units":       {"x,y\n-,-\n" + body, clean, "between the header"},
	"years for names":        {"country,2023,2024\nA,5,3\n", "2023[5] 2024[3]", "holds numbers"},
	"a footer":               {"x,y\n" + body + "\nSource: our lab\n", clean, "Source"},
	"the same name twice":    {"x,x\n1,2\n", "x[1] x (2)[2]", "also named"},
	"one column":             {"Body mass\n1.234\n2.345\n", "Body mass[1.234 2.345]", ""},
	"one column, commas":     {"x\n1,5\n2,25\n", "x[1.5 2.25]", ""},
	"two bare columns":       {"1,5\n2,25\n", "column 1[1 2] column 2[5 25]", "no header"},
	"three decimals":         {"x,y\n1.234,5\n", "x[1.234] y[5]", ""},
	"settled by a cell":      {"x;y\n1.234;1,234\n1.234.567;0,5\n", "x[1234 1.234567e+06] y[1.234 0.5]", ""},
	"settled by a column":    {"x;y\n1.234;0,5\n", "x[1234] y[0.5]", `read as 1234, going by "0,5"`},
	"accounts":               {"x,y\n\" $(1,300.50)\",(5)%\n $-   ,6%\n$ (2),(7%)\n", "x[-1300.5 0 -2] y[-5 6 -7]", "in brackets"},
	"whole dollars":          {"x,y\n\"$1,200\",5\n$300,6\n", "x[1200 300] y[5 6]", "going by its currency"},
	"units in cells":         {"x,y\n1.5 m/s²,10cc\n-2 m/s²,2000cc\n3 m/s²,0.25cc\n", clean, `without its unit, "cc"`},
	"units and commas":       {"x;y\n1,5 °C;USD 10\n-2 °C;USD 2.000\n3 °C;USD 0,25\n", clean, `"USD"`},
	"aligned units":          {"x       y\n1.5 kg  10 m\n-2 kg   2000 m\n3 kg    0.25 m\n", clean, `"kg"`},
	"units, no header":       {"1.5 kg,10 days\n-2 kg,2000 days\n3 kg,0.25 day\n", unnamed, "no header"},
	"units for names":        {"400 nm,500 nm\n1,2\n", "400 nm[1] 500 nm[2]", ""},
	"mixed units":            {"t,x,y\n1 m,1.5,10\n2 ms,-2,2000\n3 m,3,0.25\n", clean, ""},
	"labels with numbers":    {"1st,1.5,10\n2nd,-2,2000\n3rd,3,0.25\n", "column 2[1.5 -2 3] column 3[10 2000 0.25]", "no header"},
	"times of day":           {"t,u\n09:30:00,12:15 AM\n125:00:36,1:45 PM\n", "t[9.5 125.01] u[0.25 13.75]", `"09:30:00" is 9.5`},
	"times, no header":       {"9:30,1:30.0\n10:00,0:45.0\n", "column 1[9.5 10] column 2[1.5 0.75]", "holds times"},
	"times of two forms":     {"t,y\n59:30,1\n1:02:10,2\n", "y[1 2]", ""},
	"periods":                {"q,m,d\n2023Q1,2024M01,1-Jan-99\nQ1 2024,2025M01,02-Jul-24\n", "q[2023 2024] m[2024 2025] d[1999 2024.5]", `"1-Jan-99" is the year 1999`},
	"rarer dates":            {"a;b;c;d\n02-Jul-2023 12:00:00;Tue, 02 Jul 2024 00:00:00 GMT;20230702T120000;2024-W01\n01/2024;Monday, January 1, 2024;20240101T0000Z;2018W01\n", "a[2023.5 2024] b[2024.5 2024] c[2023.5 2024] d[2024 2018]", "read as dates"},
	"times with p.m.":        {"t,y\n1:30 p.m.,1\n1:30 a.m.,2\n", "t[13.5 1.5] y[1 2]", "holds times"},
	"times without a colon":  {"t,y\n0940,1\n1000,2\n", "t[940 1000] y[1 2]", `times of day, such as "0940"`},
	"an aligned grid":        {"   1 2 4\n10 1 2 3\n20 4 5 6\n30 7 8 9\n", "row[10 10 10 20 20 20 30 30 30] column[1 2 4 1 2 4 1 2 4] value[1 2 3 4 5 6 7 8 9]", "as a grid"},
	"marks for missing":      {"x,y\n1,---\n2,****\n3,…\n4,-nan(ind)\n5,6\n", "x[1 2 3 4 5] y[NaN NaN NaN NaN 6]", ""},
	"footnotes":              {"x,y\n1.5*,10\n-2,2000 #\n3†,0.25\n", clean, `"1.5*" on line 2`},
	"pandas, no index":       {"0,1\n15,10\n17,20\n16,30\n", "0[15 17 16] 1[10 20 30]", "header=none"},
	"pandas, fractions":      {"0,1\n0.5,0.1\n-0.7,1.2\n0.2,0.7\n", "0[0.5 -0.7 0.2] 1[0.1 1.2 0.7]", "header=none"},
	"data from 0, 1":         {"0,1\n0.1,1.1\n0.2,1.2\n0.3,1.3\n", "column 1[0 0.1 0.2 0.3] column 2[1 1.1 1.2 1.3]", "header=1"},
	"percent comments":       {"% Model,a,b,c\n%\n% x,y\n1.5,10\n% 7,7\n-2,2000\n3,0.25\n", clean, "comment on line 3"},
	"a percent title":        {"% made, today\nx,y\n" + body, clean, ""},
	"percent, aligned":       {"% x y\n1.5 10\n-2 2000\n3 0.25\n", clean, "comment on line 1"},
	"a percent row":          {"x,y\n1.5,10\n%7,7\n-2,2000\n3,0.25\n", clean, "of comment"},
	"percent in a name":      {"% salt,y\n1,2\n", "% salt[1] y[2]", ""},
	"percent, with units":    {"%time,y\ns,-\n1,2\n", "%time[1] y[2]", "between the header"},
	"a wide title":           {"Made,by,our,lab\nx,y,z\n1,2,3\n", "x[1] y[2] z[3]", "above the header"},
	"ARFF":                   {"% a, b\n@RELATION r\n\n@attribute t{'a, b',c}\n@attribute x numeric\n@ATTRIBUTE\t'y'\treal\n@data\n'a, b',1.5,10\n% no\nc,-2,2000\n?,3,0.25\n", clean, "of comment"},
	"ARFF with tabs":         {"@relation r\n@attribute 'a b' real\n@attribute c real\n@data\n1.234\t?\n5\t6\n", "a b[1.234 5] c[NaN 6]", ""},
	"a grid":                 {",1,2,4\n10,1,2,3\n20,4,,6\n30,7,8,9\n", "row[10 10 10 20 20 20 30 30 30] column[1 2 4 1 2 4 1 2 4] value[1 2 3 4 NaN 6 7 8 9]", "header=1"},
	"a grid with names":      {"Map\nT\\p;3;2;1,5\n1;1;2;3\n2;4;5;6\n3;7;8;9\n", "T[1 1 1 2 2 2 3 3 3] p[3 2 1.5 3 2 1.5 3 2 1.5] value[1 2 3 4 5 6 7 8 9]", "as a grid"},
	"a grid in a fence":      {"```\n,1,2,4\n1,1,2,3\n2,4,5,6\n3,7,8,9\n```\n", "row[1 1 1 2 2 2 3 3 3] column[1 2 4 1 2 4 1 2 4] value[1 2 3 4 5 6 7 8 9]", "as a grid"},
	"aligned, units":         {"time (s) speed [m/s]\n1 2\n3 4\n", "time (s)[1 3] speed [m/s][2 4]", ""},
	"aligned, date and time": {"when y\n2023-07-02 12:00:00 -05\n2024-01-01 12:00 AM 7\n", "when[2023.5 2024] y[-5 7]", ""},
	"aligned, a named month": {"y when\n5 2 Jul 2024\n7 1 Jan 2025\n", "y[5 7] when[2024.5 2025]", ""},
	"aligned, date apart":    {"day at y\n2024-01-01 12:00 5\n2025-01-01 13:30 7\n", "day[2024 2025] at[12 13.5] y[5 7]", "holds times"},
	"a serial monitor":       {"14:00:00.000 -> 186,576\r\n14:30:00.000 -> 27,84\r\n", "column 1[14 14.5] column 2[186 27] column 3[576 84]", "no header"},
	"a monitor's header":     {"13:59:59.000 -> Ready\n13:59:59.500 -> a,b\n14:00:00.000 -> 186,576\n14:30:00.000 -> 27,84\n", "time[14 14.5] a[186 27] b[576 84]", "above the header"},
	"a decomposed accent":    {"anne\u0301e,y\n1,2\n", "année[1] y[2]", ""},
	"a code":                 {"x,y\n1.5,10\n-999,-9999.0\n3,9.96921e36\n4,12\n2,11\n", "x[1.5 NaN 3 4 2] y[10 NaN NaN 12 11]", ""},
	"compact dates":          {"d,date,n\n20240702,31122023,202401\n20230101,01012024,202501\n", "d[2024.5 2023] date[2023.9972602739726 2024] n[202401 202501]", "20230101 is 2023-01-01"},
	"ARFF's escapes":         {"@relation r\n@attribute 'a\\'s {%}' real % b\n@attribute s string\n@attribute d date \"dd/MM/yyyy\"\n@data\n1,7,02/07/2024 % c, d\n2,\"8\\\"\",01/01/2025\n", "a's {%}[1 2] d[2024.5 2025]", ""},
	"money":                  {"x;y\n$1,234.50;5 %\n($2.00);6%\n-$3;7%\n", "x[1234.5 -2 -3] y[5 6 7]", "without its $"},
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, f := range forms {
		t.Run(name, func(t *testing.T) {
			table := mustRead(t, f.text)
			notes := strings.Join(table.Notes, "\n")
			if got := summary(table); got != f.want || !strings.Contains(notes, f.note) || f.note == "" && notes != "" {
				t.Errorf("got %s, noting %q; want %s, noting %q", got, notes, f.want, f.note)
			}
		})
	}
}

func TestValues(t *testing.T) {
	nan, midyear := math.NaN(), 2024.5
	for cell, want := range map[string][2]float64{
		"+1e−3": {0.001, 0.001}, "1,5E2": {nan, 150}, "1'234": {1234, 1234}, "1,23,456": {123456, nan}, "2.5-": {-2.5, nan},
		"0,123": {nan, 0.123}, "1234.567": {1234.567, nan}, `="7"`: {7, 7}, "0.30000000000000004": {0.30000000000000004, nan},
		"1 2": {nan, nan}, "1,2,3": {nan, nan}, "0x10": {nan, nan}, "1_000": {nan, nan}, "1e999": {nan, nan}, "3D1": {nan, nan}, "--1": {nan, nan},
		"2024-07-02": {midyear, midyear}, "2024/7/2 00:00": {midyear, midyear}, "2024-07-02T02:00:00.0+02:00": {midyear, midyear},
		"2023-07-02 12:00:00": {2023.5, 2023.5}, "2 Jul 2024": {midyear, midyear}, "02.07.2024": {nan, midyear},
		"July 2, 2024": {midyear, midyear}, "Jan 2024": {2024, 2024}, "Run 2024": {nan, nan}, "2023-07-02 12:00 PM": {2023.5, 2023.5},
		"2023-07-02 06:30-0530": {2023.5, 2023.5}, "2023-07-02 25:00": {nan, nan}, "2023-07-02 12:00 CET": {nan, nan},
		"7/2/2024": {midyear, 2024 + 37.0/366}, "2023-02-29": {nan, nan}, "2024-13": {nan, nan}, "1/2/24": {nan, nan},
	} {
		if got := readValue(cell).readings; fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s is read as %v, want %v", cell, got, want)
		}
	}
}

var refusals = map[string]string{
	"": "no rows", "x,y\n": "no rows", "# nothing\n": "no rows", "PK\x03\x04": "workbook", "x\x00,\x00": "UTF-16", `[{"x":1}]`: "JSON",
	"x,y\n1,2\n3,4,5\n6,7\n":                                                "line 3 has 3 fields",
	"x,y\n1,2\n\"3,4\n6,7\n":                                                "line 3: a quotation mark",
	"x,y\n\"1,2\n\"3,4\n6,7\n":                                              "line 2: a quotation mark",
	"x,y,z\n1,5,2\n4,6,oops\n":                                              `line 3, column "z": "oops" is not a number`,
	"x,y,z\n1,oops,2\n4,6,3\n":                                              `line 2, column "y": "oops" is not a number`,
	"x,y\n1,2\noops,4\n5,6\n":                                               `line 3, column "x": "oops"`,
	"x,y,z\n1,5,2\n4,6,<1\n7,3,<1\n":                                        `line 3, column "z": "<1"`,
	"x,y\n1,\"1,234\"\n2,7\n":                                               `line 2, column "y": "1,234" is ambiguous`,
	"x;y\n1;7\n2;1.234\n":                                                   `line 3, column "y": "1.234" is ambiguous`,
	"x;y\n1;1,5\n2;2.5\n":                                                   `line 3, column "y": "2.5" is written in another convention than "1,5" on line 2`,
	"x,y\n1,5%\n2,0.06\n":                                                   `line 3, column "y": "0.06" has another unit`,
	"d,y\n1/2/2024,5\n1/3/2024,6\n":                                         `line 2, column "d": "1/2/2024" is ambiguous`,
	"d,y\n2024-01-01,5\n2024-02-30,6\n":                                     `"2024-02-30" is not a date`,
	"d,y\n1/2/24,5\n1/3/24,6\n":                                             `"1/2/24" is a date or time in a form`,
	"x;y\n1.5 kW;3.000\n2 kW;4.500\n":                                       `"3.000" is ambiguous`,
	"3,2\nx,y\n1,5\n2,7\n4,6\n":                                             "give header=2",
	"5 1:16 2:30\n6 1:7 3:0.5\n":                                            "LIBSVM",
	"x,y\n1 kg,5\n2 g,6\n":                                                  `"2 g" has another unit than "1 kg"`,
	"x,y\n1,5\n2,n. d.\n3,6\n":                                              `missing="n. d."`,
	"@relation r\n@attribute x real\n@data\n{0 1}\n":                        "sparse",
	"@relation r\n@attribute x real\n":                                      "no rows",
	"\xb0C;y\n1;2\n":                                                        "line 1 has bytes that are not valid in UTF-8; name the file's code page, as in encoding=",
	"\ufeffx,y\n1,2\n3,\xb04\n":                                             "line 3 has bytes",
	"d,x\n2024-01,5,6\n2025-01,7,8\n":                                       "2 names, but the rows have 3 fields",
	"n,x,y\n1,5\n2,7\n":                                                     "3 names, but the rows have 2 fields",
	"Body mass Top speed\n1 2\n3 4\n":                                       "4 names, but the rows have 2 fields",
	"T,5,6,8\n1,1,2,3\n2,4,5,6\n3,7,8,9\n":                                  "looks like a grid",
	"x,y\n1,2\n3,4,checked by Ann\n6,7\n":                                   `line 3 has a remark after its last value, "checked by Ann"`,
	"x y\n1 2\n3 4 # odd\n6 7\n":                                            `line 3 has a remark after its last value, "# odd"`,
	"x y\n1 2 # a\n3 4 # b\n":                                               "line 2 has a remark",
	"x,y\n1,2\n3,4 # odd\n6,7\n":                                            `"4 # odd" has a remark`,
	"x,t\n1,a\n3,Lee, Ann\n6,b\n":                                           "put quotes",
	"gain,2\nrate,50\noffset,0\nx,y,z\n1,2,3\n4,5,7\n":                      "a preamble, or another table; give header=4",
	"5,1,2,3,4,5,7,8,9,0\n7,3,1,4,1,5,9,2,6,5\n":                            "on its side",
	"x,y\n1,2\n3,4,,odd\n6,7\n":                                             "line 3 has a remark",
	"9:30:01 186,0\n9:30:02 27,84\n":                                        "may be one number",
	"x,1,2,3,4,5\ny,3,1,4,1,5\n":                                            "on its side",
	"x,1,2,3,4,5,6\ny,3,1,4,1,5\n":                                          "on its side",
	"9:30:01 186,576\n9:30:02 27,84\n":                                      `"186,576" may be one number, or several`,
	"date,y\n01022024,1\n01032024,5\n":                                      "give dates=dmy or dates=mdy",
	"@relation r\n@attribute c {a,b}\n@attribute y real\n@data\na,1\nz,2\n": `"z" is none of the attribute's values`,
	"x\n1\n2\n":                     "to serve as an input",
	"a,b\nc,d\n":                    "to serve as the output",
	"x,y\n1,NA\n5,NA\nNA,2\nNA,7\n": "every row lacks",
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, want := range refusals {
		table, err := Read([]byte(text), Options{})
		if err == nil {
			_, err = table.Select(nil, nil)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, data := range map[string][]byte{
		"128 MB":       make([]byte, MaxBytes+1),
		"2000000 rows": bytes.Repeat([]byte("1\n"), MaxRows+1),
		"1000 columns": bytes.Repeat([]byte("1;"), MaxColumns+1),
		"cells":        []byte(strings.Repeat("x,", MaxColumns-1) + "y\n" + strings.Repeat("1,"+strings.Repeat("2", 130)+"\n", MaxCells/MaxColumns+1)),
		"far fewer":    []byte(strings.Repeat("x,", MaxColumns-1) + "y\n" + strings.Repeat("1,2\n", 5000)),
	} {
		if _, err := Read(data, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if n := len(mustRead(t, strings.Repeat("1,", MaxColumns-1)+"1").Columns); n != MaxColumns {
		t.Errorf("read %d columns of %d", n, MaxColumns)
	}
}

func manyRows(n int) []byte {
	return []byte("x,t,d,y\n" + strings.Repeat("-12.345678,\"some text\",2024-01-02,9876\n", n))
}

func TestAllocationsDoNotGrowWithTheRows(t *testing.T) {
	allocations := func(data []byte) float64 { return testing.AllocsPerRun(1, func() { _, _ = Read(data, Options{}) }) }
	if few, many := allocations(manyRows(1000)), allocations(manyRows(50_000)); many > few+100 {
		t.Errorf("%v allocations for 1000 rows, %v for 50,000", few, many)
	}
}

func TestPreviewIsAsTyped(t *testing.T) {
	table := mustRead(t, "x;y;\n"+strings.Repeat("1,50;NA;\n", 30))
	if len(table.Preview) != previewRows || !slices.Equal(table.Preview[0], []string{"1,50", "NA"}) {
		t.Errorf("got %q", table.Preview)
	}
}

func TestExportedNamesStayTextAndReadBack(t *testing.T) {
	for _, name := range []string{"=1+1", "+x", "-1", "@x", "\tx", "\rx", "'=x", "'x", "#x", "<img src=x onerror=alert(1)>", `a "b", c`, "a;b"} {
		if cell := Cell(name); strings.ContainsAny(cell[:1], "=+-@\t\r") {
			t.Errorf("%q is exported as %q", name, cell)
		}
		var file strings.Builder
		if err := csv.NewWriter(&file).WriteAll([][]string{{Cell(name), "y"}, {"1", "2"}}); err != nil {
			t.Fatal(err)
		}
		if got := mustRead(t, file.String()).Columns[0].Name; got != name {
			t.Errorf("%q is read back as %q", name, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	orders := []string{"", "dmy", "mdy", "ymd"}
	for _, form := range forms {
		f.Add([]byte(form.text), int8(FindHeader), "", uint8(0), false)
	}
	for text := range refusals {
		f.Add([]byte(text), int8(FindHeader), "", uint8(0), false)
	}
	for _, c := range settled {
		f.Add([]byte(c.text), int8(c.Header), strings.Join(c.Missing, ","), uint8(slices.Index(orders, c.Dates)), c.EveryRow)
	}
	f.Fuzz(func(t *testing.T, data []byte, header int8, missing string, order uint8, everyRow bool) {
		table, err := Read(data, Options{
			Header: max(int(header), NoHeader), Missing: strings.FieldsFunc(missing, func(r rune) bool { return r == ',' }), Dates: orders[order%4], EveryRow: everyRow,
		})
		if err != nil {
			return
		}
		for i, c := range table.Columns {
			if found, _ := table.find(c.Name, false); c.Name == "" || found != &table.Columns[i] {
				t.Fatalf("the name %q is not unique", c.Name)
			}
			if c.Kind == Text && c.Problem == "" || c.Kind != Text && len(c.Values) != table.Rows {
				t.Fatalf("column %+v in a table of %d rows", c, table.Rows)
			}
		}
		s, err := table.Select(nil, nil)
		if at := slices.IndexFunc(table.Columns, func(c Column) bool { return c.Few }); at >= 0 && err != nil {
			s, err = table.Select([]string{table.Columns[at].Name}, nil)
		}
		if err != nil {
			return
		}
		s.SortByTime()
		_ = s.Extremes()
		if _, err := table.Points(s.Columns); err != nil && s.Categories == nil {
			t.Fatalf("the inputs %q cannot be asked about: %v", s.Columns, err)
		}
		if extract, _ := table.Extract(s); bytes.Count(extract, []byte("\n")) <= table.Rows {
			t.Fatalf("%d rows are extracted as %q", table.Rows, extract)
		}
		notFinite := func(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }
		if s.Rows+s.Skipped != table.Rows || len(s.X) != s.Rows*len(s.Inputs) || slices.ContainsFunc(slices.Concat(s.X, s.Y), notFinite) {
			t.Fatalf("selection %+v from %d rows", s, table.Rows)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	data := manyRows(100_000)
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := Read(data, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
