package datafile

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// withColumn is a table of 120 rows in which y follows x, and which starts with one more column.
func withColumn(name string, cell func(i int) any) string {
	random, text := rand.New(rand.NewPCG(1, 2)), name+",x,y\n"
	for i := range 120 {
		x := random.Float64()
		text += fmt.Sprintf("%v,%.4f,%.4f\n", cell(i), x, 3*x+0.1*random.Float64())
	}
	return text
}

func cycle(cells ...any) func(int) any { return func(i int) any { return cells[i%len(cells)] } }

func every(step time.Duration, layout string) func(int) any {
	return func(i int) any {
		return time.Date(2024, 3, 1, 23, 59, 0, 0, time.UTC).Add(time.Duration(i) * step).Format(layout)
	}
}

func TestDefaultInputs(t *testing.T) {
	const used = ""
	for _, c := range []struct {
		name string
		cell func(i int) any
		why  string
	}{
		{"site", cycle("north", "south", "west"), used},
		{"class", cycle("1st", "2nd", "3rd"), used},
		{"zone", cycle("NA", "EU"), used},
		{"who", func(i int) any { return fmt.Sprint("Person ", i) }, "as text"},
		{"First name", cycle("Ann", "Bo", "Cy"), "as names"},
		{"Product name", cycle("nut", "bolt", "pin"), used},
		{"event", func(i int) any { return []string{"ok", "ok", "ok", "ok", fmt.Sprint("fault ", i)}[i%5] }, "as names"},
		{"phone", func(i int) any { return 5550000 + i*7919%1000 }, "as counting"},

		{"header.seq", func(i int) any { return 4100 + i + i/50 }, "as counting"},
		{"frame", func(i int) any { return (200 + i) % 256 }, "as counting"},
		{"a", func(i int) any { return 70000 + i }, "as counting"},
		{"step", func(i int) any { return 300 + 10*i }, "clock"},
		{"line voltage", func(i int) any { return 100 + 5*i }, used},
		{"year", func(i int) any { return 1900 + i }, used},
		{"wavelength", func(i int) any { return 400 + i }, used},
		{"a", func(i int) any { return 1710000000000000000 + 20000000*i }, "clock"},
		{"a", func(i int) any { return fmt.Sprintf("%.2f", 1710000000+0.02*float64(i)) }, "clock"},
		{"a", func(i int) any { return 1710000000 + 86400*i }, used},
		{"population", func(i int) any { return 1000000000 + i*i*7919%1000*1000 }, used},
		{"a", every(time.Second, time.RFC3339), "clock"},
		{"a", every(time.Second, time.TimeOnly), "clock"},
		{"a", every(time.Hour, time.TimeOnly), used},
		{"a", every(24*time.Hour, time.DateOnly), used},
		{"millis", func(i int) any { return 5000 + 20*i }, "clock"},
		{"Time (s)", func(i int) any { return 0.25 * float64(i) }, "clock"},
		{"Curing time", func(i int) any { return 0.25 * float64(i) }, used},
		{"time", cycle(5, 3, 9), used},

		{"gap", cycle(0.3, 0.30000000000000004), "constant"},
		{"gap", cycle(0.3, 0.30000001192092896), "constant"},
		{"gap", cycle(0, 5.5e-17, -1.1e-16), "constant"},
		{"charge", cycle(1.6e-19, 3.2e-19), used},
		{"hertz", func(i int) any { return fmt.Sprintf("%.3f", 1e7+float64(i*7%100)/1000) }, used},

		{"battery", cycle(11.5, "", "", 12), "gaps"},
		{"battery", cycle(11.5, -999, -999, 12), "gaps"},
		{"battery", cycle(11.5, 12, 11, 13, ""), used},
		{"pwm", cycle(0, 65535), used},
		{"flag", cycle("low", "", "", "", "high"), "gaps"},
	} {
		table := mustRead(t, withColumn(c.name, c.cell))
		s, err := table.Select(nil, nil)
		if err != nil {
			t.Fatal(c.name, err)
		}
		isTold := func(note string) bool { return strings.Contains(note, c.why) && strings.Contains(note, quote(c.name)) }
		if slices.Contains(s.Columns, c.name) != (c.why == used) || c.why != used && (s.Skipped > 0 || !slices.ContainsFunc(s.Notes, isTold)) {
			t.Errorf("%s, from %v: the inputs are %q, noting %q", c.name, c.cell(0), s.Columns, s.Notes)
		}
		if s, err := table.Select([]string{c.name}, []string{"y"}); c.why != "as text" && (err != nil || s.Columns[0] != c.name) {
			t.Errorf("%s cannot be asked for: %v", c.name, err)
		}
	}
}

func TestManySmallGapsDoNotCostEveryRow(t *testing.T) {
	text := "a,b,c,d,e,y\n"
	for i := range 100 {
		cells := slices.Repeat([]string{fmt.Sprint(i * i % 17)}, 6)
		cells[i%5] = ""
		text += strings.Join(cells, ",") + "\n"
	}
	if s, err := mustRead(t, text).Select(nil, nil); err != nil || len(s.Columns) != 4 || s.Rows != 20 {
		t.Errorf("got %+v and %v", s, err)
	}
}

func TestAClockIsAnInputIfTheOutputNeedsIt(t *testing.T) {
	alone, trend := "stamp,y\n", "t,x,y\n"
	for i := range 50 {
		alone += fmt.Sprintln(1710000000+i, ",", i*i%7)
		trend += fmt.Sprintln(float64(i)/4, ",", i*i%7, ",", math.Exp(-float64(i)/30)+float64(i*i%7))
	}
	for text, want := range map[string]string{alone: "[stamp]", trend: "[t x]"} {
		if s, err := mustRead(t, text).Select(nil, nil); err != nil || fmt.Sprint(s.Columns) != want {
			t.Errorf("got %+v and %v, want %s", s, err, want)
		}
	}
}

func TestCodesAndExtremes(t *testing.T) {
	usual := func(more ...float64) []float64 {
		for i := range 100 {
			more = append(more, 20+float64(i%50))
		}
		return more
	}
	for _, c := range []struct {
		column []float64
		want   string // the codes, and then the values in doubt
	}{
		{usual(), "[] []"}, {usual(150), "[] []"}, {usual(0, 0, 0), "[] []"}, {usual(99), "[] []"}, {usual(300, 85), "[] []"},
		{[]float64{-1, -1, 0, 1, 2, 3, 4, 5}, "[] []"}, {[]float64{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, "[] []"}, {[]float64{1, 2, 999}, "[] []"},
		{usual(-999, -950, -600), "[] []"}, {usual(-999, -999, -999, -600, 600), "[-999] [-600 600]"}, {usual(999, 300, 200, 100), "[999] []"}, {usual(199, 999, 999), "[] [999]"},
		{usual(-999), "[-999] []"}, {usual(-9.99, -9.99), "[-9.99] []"}, {usual(9999, 9999, 9999), "[9999] []"}, {usual(-99), "[-99] []"},
		{usual(-999, -9999, 99999), "[-9999 -999 99999] []"}, {usual(-32768), "[-32768] []"}, {usual(999.9), "[999.9] []"}, {[]float64{0, 1, 0, -999, 1}, "[-999] []"},
		{usual(-1, -1), "[] [-1]"}, {usual(-200, -200, -200, -200), "[] [-200]"}, {usual(4500), "[] [4500]"}, {usual(-700, 800.5), "[] [-700 800.5]"},
	} {
		column := Column{Values: slices.Clone(c.column)}
		if column.dropCodes(); fmt.Sprint(column.codes, extremeOf(column.Values).Values) != c.want {
			t.Errorf("%v…: got %v and %+v, want %s", c.column[:3], column.codes, extremeOf(column.Values), c.want)
		}
	}
}

func TestSortByTime(t *testing.T) {
	for text, want := range map[string]string{
		"when,x,y\n2024-03-01,5,3\n2024-02-01,7,2\n2024-02-01,6,1\n":                                       "[1 2 3]",
		"x,year,y\n5,2021,2\n7,2023,3\n6,2019,1\n":                                                         "[1 2 3]",
		"born,seen,x,y\n1990-01-01,2024-01-01,5,3\n1970-01-01,2024-02-01,7,2\n1980-01-01,2024-03-01,6,1\n": "[3 2 1]",
		"time,x,y\n3,5,3\n1,7,2\n2,6,1\n":                                                                  "[3 2 1]",
	} {
		table := mustRead(t, text)
		s, err := table.Select([]string{"x"}, []string{"y"})
		if err != nil {
			t.Fatal(err)
		}
		s.SortByTime()
		extract, _ := table.Extract(s)
		if again, err := mustRead(t, string(extract)).Select(s.Columns, []string{"y"}); fmt.Sprint(s.Y) != want || err != nil || !slices.Equal(again.Y, s.Y) {
			t.Errorf("%q is sorted as %v, and extracted as %q", text, s.Y, extract)
		}
	}
}

func TestClasses(t *testing.T) {
	const kinds = "x,n,kind\n1,10,b\n4,2,A\n2,2,B\n8,10,a\n3,2,c\n"
	many := "x,z,kind\n"
	for i := range 99 {
		many += fmt.Sprint(i%7, ",", i%5, ",k", i%33, "\n")
	}
	for _, c := range []struct{ text, categories, outputs, want string }{
		{kinds, "", "", "[x n] &{kind [A b c]} [1 0 1 0 2]"},
		{kinds, "n", "n", "[x kind] &{n [2 10]} [1 0 0 1 0]"},
		{kinds, "", "n", "[x kind] <nil> [10 2 2 10 2]"},
		{"x,n\n1,1\n4,0\n2,1.0\n", "n", "", "[x] &{n [0 1]} [1 0 1]"},
		{"@relation r\n@attribute x real\n@attribute c {2,1}\n@data\n5,1\n3,2\n", "", "", "[x] &{c [2 1]} [1 0]"},
		{"x,y,Notes\n1,5,odd\n4,3,odd\n2,2,ok\n3,7,ok\n", "", "", "[x] <nil> [5 3 2 7]"},
		{"x,y,who\n1,5,Ann\n4,3,Bo\n2,2,Cy\n", "", "", "[x] <nil> [5 3 2]"},
		{kinds, "kind=a,kind=b", "kind", `has never seen: "c". It knows "a", "b". Add rows of it to the data that is learned, or leave them out with missing=kind=c`},
		{kinds, "", "kind,n", "the only output"},
		{"x,kind\n1,a\n2,a\n", "", "kind", `only one class, "a"`},
		{many, "", "kind", "more than 32 different values"},
		{many, "", "", "too many for classes"},
	} {
		split := func(text string) []string { return strings.FieldsFunc(text, func(r rune) bool { return r == ',' }) }
		table, err := Read([]byte(c.text), Options{Categories: split(c.categories)})
		if err != nil {
			t.Fatal(err)
		}
		s, err := table.Select(nil, split(c.outputs))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintln(s.Columns, s.Class, s.Y, s.Notes)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q, %q: got %s, want %s", c.text, c.outputs, got, c.want)
		}
	}
}

func TestARefusalBlamesItsKey(t *testing.T) {
	table := mustRead(t, "x,odd,y\n1,2,3\n4,oops,6\n")
	for _, c := range [][3]string{{"z", "y", "inputs"}, {"odd", "y", "inputs"}, {"x", "z", "output"}, {"x", "odd", "output"}} {
		_, err := table.Select(c[:1], c[1:2])
		if refusal, found := errors.AsType[*Error](err); !found || refusal.Key != c[2] {
			t.Errorf("%q: got %#v", c, err)
		}
	}
}
