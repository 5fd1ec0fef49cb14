package setting

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	count := &Setting{Kind: Int, Min: 1, Max: 1e6, Word: "none"}
	share := &Setting{Kind: Real, Min: -1, Max: 1}
	options := []Option{{Value: "rls"}, {Value: "lms"}, {Value: "exact", Needs: Is("mode", "slow")}}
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
		{&Setting{Kind: Switch}, "true", "", "0 or 1"},
		{&Setting{Kind: Switch, Needs: Is("mode", "slow")}, "1", "", "only makes sense with mode=slow"},
		{&Setting{Kind: Choice, Options: options}, "RLS", "rls", ""},
		{&Setting{Kind: Choice, Options: options}, "pls", "", "rls, lms or exact"},
		{&Setting{Kind: Choice, Options: options}, "exact", "", "mode=slow; here it may be rls or lms"},
		{&Setting{Kind: List, Options: options}, "lms, rls", "lms,rls", ""},
		{&Setting{Kind: List, Options: options}, "lms,", "", "any of"},
		{&Setting{Kind: Text}, " As Typed", " As Typed", ""},
	} {
		value, err := c.s.Parse(c.text, Values{"mode": "fast"})
		if c.refusal == "" && (err != nil || value != c.value) || c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s %q gives %q, %v", c.s.Kind, c.text, value, err)
		}
	}
}

func TestDerivedDefaultsStayInRange(t *testing.T) {
	s := Setting{Kind: Real, Default: "5", Min: 1, Max: 10, Derive: func(v Values) string { return v["derived"] }}
	for derived, want := range map[string]string{"": "5", "7": "7", "0": "1", "+Inf": "10"} {
		if got := s.DefaultFor(Values{"derived": derived}); got != want {
			t.Errorf("%q gives %s, not %s", derived, got, want)
		}
	}
}

func TestFormatReadsBackExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10000 {
		number := random.NormFloat64() * math.Pow(10, float64(random.IntN(600)-300))
		if back, err := Number(Format(number)); err != nil || back != number || strings.Contains(Format(number), "+") {
			t.Fatalf("%v is written %s", number, Format(number))
		}
	}
	if got := Round(1666.7, 2) + " " + Round(0.012345, 3); got != "1700 0.0123" {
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
