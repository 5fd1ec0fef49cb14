package datafile

import (
	"encoding/csv"
	"errors"
	"flag"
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

func TestOnlyBytesThatAreNotValidAreRefused(t *testing.T) {
	for _, c := range []struct {
		text, encoding string
		refused        bool
	}{
		{"l\xe5n,y\n1,2\n", "", true}, {"l\xe5n,y\n1,2\n", "windows-1252", false}, {"f\x81r,y\n1,2\n", "windows-1252", true}, {"l\ufffdn,y\n1,2\n", "", false},
	} {
		_, err := Read([]byte(c.text), Options{Encoding: c.encoding})
		if refusal, _ := errors.AsType[*Error](err); errors.Is(err, ErrEncoding) != c.refused || err != nil && refusal.Key != "encoding" {
			t.Errorf("%+v: got %v", c, err)
		}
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
