package datafile

import (
	"encoding/csv"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryEncodingReadsWhatItWrote(t *testing.T) {
	for _, e := range Encodings {
		for _, name := range []string{"°C", "Größe", "długość", "длина", "μήκος"} {
			data, err := e.code.NewEncoder().Bytes([]byte(name + ",y\n1,2\n"))
			if err != nil && name != "°C" {
				continue // the code page lacks these letters
			}
			table, err := Read(data, Options{Encoding: e.Name})
			if err != nil || summary(table) != name+"[1] y[2]" || table.Notes != nil {
				t.Errorf("%s in %s: got %v, %v", name, e.Name, table, err)
			}
		}
	}
	if table, err := Read([]byte("\ufeff°C,y\n1,2\n"), Options{Encoding: "windows-1251"}); err != nil || table.Columns[0].Name != "°C" {
		t.Errorf("the byte-order mark does not override the option: %v, %v", table, err)
	}
}

func TestAWindows1252ColumnIsFoundByItsName(t *testing.T) {
	table := mustRead(t, "x\xb2,x\xb3,Wuchs \xb5m\n1,2,3\n")
	s, err := table.Select([]string{"X³"}, "Wuchs+µm")
	if err != nil || fmt.Sprint(s.Inputs, s.Outputs[0], s.X, s.Y) != "[x³]Wuchs µm[2] [3]" {
		t.Errorf("got %v, %v", s, err)
	}
	if got := pointsOf(table, "x³", "x²"); got != "[2 1] <nil>" {
		t.Errorf("got %s", got)
	}
	if _, err := table.Select([]string{"x°"}, ""); err == nil {
		t.Error("another letter found a column")
	}
}

func TestStrictCSVIsCutAsEncodingCSVCutsIt(t *testing.T) {
	cell := rapid.StringOfN(rapid.RuneFrom([]rune("a1 ,;\"\né")), 0, 6, -1)
	_ = flag.Set("rapid.seed", "1")
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		w := csv.NewWriter(&text)
		w.UseCRLF = rapid.Bool().Draw(t, "crlf")
		if err := w.WriteAll(rapid.SliceOfN(rapid.SliceOfN(cell, 3, 3), 1, 4).Draw(t, "rows")); err != nil {
			t.Fatal(err)
		}
		records, err := csv.NewReader(strings.NewReader(text.String())).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		s := scanner{text: text.String(), delimiter: ','}
		for _, want := range records {
			var r row
			alike := func(got, want string) bool { return strings.ReplaceAll(got, "\r", "") == strings.TrimSpace(want) }
			if err := s.next(&r); err != nil || !slices.EqualFunc(r.cells, want, alike) {
				t.Fatalf("got %q, %v; want %q", r.cells, err, want)
			}
		}
		if s.more() {
			t.Fatal("rows are left over")
		}
	})
}
