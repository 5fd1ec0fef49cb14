package reproduce

import "testing"

// The whole table is tested through the command line, in cmd/fieldlab.
func TestVerdicts(t *testing.T) {
	const sound, diverging = "fn=sinusoid&samples=200&runs=2&a=fixed", "fn=sinusoid&samples=200&a=fixed&a.update=lms&a.step=9"
	right, wrong := target{3, 0.1}, target{4, 0.9}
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
