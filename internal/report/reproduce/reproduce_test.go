package reproduce

import "testing"

// The whole table is tested through the command line, in cmd/fieldlab.
func TestVerdicts(t *testing.T) {
	const sound, diverging = "fn=sinusoid&samples=200&runs=2&a=fixed", "fn=sinusoid&samples=200&a=fixed&a.update=lms&a.step=9"
	right, wrong := near(Theory, 3, 0.1), near(Printed, 4, 0.9)
	claims := []claim{
		{link: sound, measure: fieldCount, target: right},
		{link: sound, measure: fieldCount, target: wrong},
		{link: sound, measure: fieldCount, target: wrong, excuse: &excuse{"a misprint", right}},
		{link: sound, measure: fieldCount, target: wrong, excuse: &excuse{"a misprint", wrong}},
		{link: diverging, measure: fieldCount, target: right},
	}
	rows, err := check(t.Context(), claims, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []Verdict{Met, Missed, Explained, Missed, Missed} {
		if row := rows[i]; row.Verdict != want || (row.Reason != "") != (want == Explained) || (row.Ours == nil) != (claims[i].link == diverging) {
			t.Errorf("claim %d gives %+v, want %s", i, row, want)
		}
	}
	if got := Count(rows); got[Theory] != (Tally{Rows: 2, Met: 1, Missed: 1}) || got[Printed] != (Tally{Rows: 3, Explained: 1, Missed: 2}) {
		t.Errorf("the tallies are %+v", got)
	}
}

func TestToleranceSuitsAMean(t *testing.T) {
	paper := measured(mean{10, 1, 100}, 0)
	if paper.holds(mean{11, 1, 100}) || !paper.holds(mean{10.4, 1, 100}) {
		t.Error("means of 100 runs may differ by 0.42 of one run's deviation")
	}
	if expected(10, 0).within(0.05).holds(mean{11, 50, 100}) {
		t.Error("a wide scatter excuses a miss")
	}
}

func TestTheFrameworkIsReproducedFromAnotherSeed(t *testing.T) {
	rows, err := check(t.Context(), framework(), 1000, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		if row.Verdict == Missed {
			t.Errorf("%s, %s: misses %v ± %v", row.Source, row.Quantity, row.Paper, row.Tolerance)
		}
	}
}
