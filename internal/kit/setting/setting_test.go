package setting

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"fieldlab/internal/kit/words"
)

func TestGive(t *testing.T) {
	count, share := &Setting{Field: Int(new(1), 1, 1e6).Or("none", 0)}, &Setting{Field: Real(new(0.0), -1, 1)}
	slow := Is("mode", new("fast"), "slow")
	options := []Option{{Value: "rls"}, {Value: "lms"}, {Value: "exact", Needs: slow}}
	for _, c := range []struct {
		s                    *Setting
		text, value, refusal string
	}{
		{count, " 1e+3 ", "1000", ""},
		{count, "None", "none", ""},
		{count, "1.5", "", "a whole number from 1 to 1000000, or none"},
		{count, "0", "", "from 1"},
		{count, "0x10", "", "whole number"},
		{count, "1_0", "", "whole number"},
		{count, "", "", "whole number"},
		{share, "−.50", "-0.5", ""},
		{share, "-0", "0", ""},
		{share, "0.0000001", "1e-7", ""},
		{share, "NaN", "", "a number from -1 to 1"},
		{share, "inf", "", "a number from -1 to 1"},
		{&Setting{Field: Switch(new(bool))}, "true", "", "0 or 1"},
		{&Setting{Field: Switch(new(bool)), Needs: slow}, "1", "", "only makes sense with mode=slow"},
		{&Setting{Field: Choice(new(string), options...)}, "RLS", "rls", ""},
		{&Setting{Field: Choice(new(string), options...)}, "pls", "", "rls, lms or exact"},
		{&Setting{Field: Choice(new(string), options...)}, "exact", "", "mode=slow; here it may be rls or lms"},
		{&Setting{Field: List(new([]string), options...)}, "lms, rls", "lms,rls", ""},
		{&Setting{Field: List(new([]string), options...)}, "lms,", "", "any of"},
		{&Setting{Field: Text(new(string), "")}, " As Typed", " As Typed", ""},
	} {
		before := c.s.get()
		err := c.s.Give(c.text)
		value := c.s.get()
		if err != nil && value != before {
			t.Errorf("%q is refused, and still changes %s to %s", c.text, before, value)
		}
		if c.refusal == "" && (err != nil || value != c.value) || c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s %q gives %q, %v", c.s.Kind, c.text, value, err)
		}
	}
}

func TestDerivedDefaultsStayInRange(t *testing.T) {
	for derived, want := range map[float64]float64{7: 7, 0: 1, math.Inf(1): 10} {
		field := 5.0
		s := Setting{Field: Real(&field, 1, 10), Derive: Prefer(true, &field, derived)}
		if s.Default(); field != want {
			t.Errorf("%v gives %v, not %v", derived, field, want)
		}
	}
}

func TestOneRowChecksTheLinkAndTheLibrary(t *testing.T) {
	limit := 5
	rows := Rows{{Key: "pop", Label: "Limit", Field: Int(&limit, 1, 10).Library(1, 100)}}
	if err := rows[0].Give("50"); err == nil || limit != 5 {
		t.Errorf("a link's 50 gives %d, %v", limit, err)
	}
	if limit = 50; rows.Validate() != nil {
		t.Error("the library refuses 50")
	}
	if limit = 101; rows.Validate() == nil || rows.Validate().Error() != "the limit (pop) is 101, and must be from 1 to 100" {
		t.Errorf("the library's 101 gives %v", rows.Validate())
	}
}

func TestFormatReadsBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		number := random.NormFloat64() * math.Pow(10, float64(random.IntN(600)-300))
		if back, err := Number(words.Exact(number)); err != nil || back != number || strings.Contains(words.Exact(number), "+") {
			t.Fatalf("%v is written %s", number, words.Exact(number))
		}
	}
	if got := words.Rounded(1666.7, 2) + " " + words.Rounded(0.012345, 3); got != "1700 0.0123" {
		t.Errorf("rounding gives %s", got)
	}
}

func TestRanges(t *testing.T) {
	if got, err := Ranges("-1:1, 0:2e3"); err != nil || len(got) != 2 || got[1] != [2]float64{0, 2000} {
		t.Errorf("got %v, %v", got, err)
	}
	for _, bad := range []string{"", "1", "1:1", "2:1", "0:1,", "0:1:2", "0:inf", "0:1e31", "0:1e-31"} {
		if _, err := Ranges(bad); err == nil {
			t.Errorf("%q is accepted", bad)
		}
	}
}
