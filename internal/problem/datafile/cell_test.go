package datafile

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTypedNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"0,3": "0.3", "1 234,5": "1234.5", "−2": "-2", "1.234": "1.234", "$1,234": "1234", "5%": "5", "9:30": "9.5", "1e3": "1000",
		"1,234": "write 1234 or 1.234", "2.5k": "leave out its unit", "red": "not a number", "2024-07-01": "not a number", "": "missing", "NA": "missing",
	} {
		number, err := ReadNumber(text)
		if err == nil && fmt.Sprint(number) != want || err != nil && !strings.Contains(err.Error(), want) || errors.Is(err, ErrMissing) != (want == "missing") {
			t.Errorf("%q gives %v and %v, want %s", text, number, err, want)
		}
	}
}

func TestTypedDates(t *testing.T) {
	for _, c := range [][3]string{
		{"2024-07-01", "", "2024-07-01"}, {"2024-07-01", "dmy", "2024-07-01"}, {"20240301", "", "2024-03-01"}, {"20240301", "mdy", "2024-03-01"},
		{"1/2/24", "dmy", "2024-02-01"}, {"01022024", "mdy", "2024-01-02"}, {"31122024", "", "2024-12-31"}, {"2024.5", "", "2024-07-02"},
		{"2024Q2", "", "2024-04-01"}, {"2024-07-01 9:30:00.25+01:00", "", "2024-07-01T08:30:00.25"}, {"2024.12", "ymd", "2024-12-01"},
		{"01/02/2024", "", `"01/02/2024" is ambiguous: write 2024-01-02 or 2024-02-01`}, {"12", "", `"12" is not a date such as 2024-12-31`},
		{"2024-02-30", "", `"2024-02-30" is not a date such as 2024-12-31`}, {"", "", ErrMissing.Error()},
	} {
		year, err := ReadDate(c[0], c[1])
		if err == nil && WriteDate(year) != c[2] || err != nil && err.Error() != c[2] {
			t.Errorf("%q gives %s and %v", c, WriteDate(year), err)
		}
	}
}

func TestWrittenDatesReadBack(t *testing.T) {
	const millisecond = 1 / (365 * 86400e3)
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		year := 1000 + 2000*random.Float64()
		text := WriteDate(year)
		if back, err := ReadDate(text, "dmy"); err != nil || math.Abs(back-year) > millisecond || WriteDate(back) != text {
			t.Fatalf("%v is written %s, and read as %v, %v", year, text, back, err)
		}
	}
}

func TestSelectionKnowsItsDates(t *testing.T) {
	table, err := Read([]byte("a,b,c,y\n13/02/2024,2024-01-01,1,2\n01/03/2024,2024-01-05,7,3\n"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := table.Select([]string{"a", "b", "c"}, []string{"y"})
	if err != nil || fmt.Sprint(s.Dates) != "map[a:dmy b:]" {
		t.Errorf("got %+v and %v", s, err)
	}
}
