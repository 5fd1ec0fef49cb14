package main

import (
	"flag"
	"os"
	"strings"
	"testing"
)

func TestASmallStudyGivesLinksThatGiveItsRows(t *testing.T) {
	s := study{samples: 24, seeds: 2, keep: t.TempDir()}
	rows, err := s.measure(t.Context(), []int{2})
	if err != nil {
		t.Fatal(err)
	}
	page := tables(rows)
	report, err := carryOut(t.Context(), rows[0].links()[0])
	if err != nil {
		t.Fatal(err)
	}
	for i, r := range report.Results {
		if want := rows[0].results[i]; *r.TestMAE != *want.TestMAE {
			t.Errorf("the link gives %+v, and the row has %+v", r, want)
		}
	}
	if err := s.check(t.Context(), page, 2); err != nil {
		t.Error(err)
	}
	if s.check(t.Context(), strings.ReplaceAll(page, "**0.", "**1."), 2) == nil {
		t.Error("a wrong figure passes the check")
	}
	if picture, err := draw(rows); err != nil || !strings.Contains(string(picture), families[2].title) {
		t.Errorf("the figure lacks a case: %v", err)
	}
}

var long = flag.Bool("long", false, "tune and run the rows of two inputs again")

func TestThePage(t *testing.T) {
	if !*long {
		t.Skip("it needs -long")
	}
	page, err := os.ReadFile("../../../" + pagePath)
	if err != nil {
		t.Fatal(err)
	}
	if err := (study{samples: samples, seeds: seeds}).check(t.Context(), string(page), 2); err != nil {
		t.Error(err)
	}
}
