package setting

import "testing"

func TestTypedNumbers(t *testing.T) {
	count, radius, speed := Int(new(1), 1, 1e8).Or("none", 0), Real(new(1.0), -10, 10), Real(new(1.0), 0.1, 1e7)
	for _, c := range []struct {
		field      Field
		text, want string // nothing is wanted of a text that must be refused
	}{
		{radius, "0,5", "0.5"}, {radius, ",5", "0.5"}, {radius, "−0,500", "-0.5"}, {radius, "1,5e-3", "0.0015"},
		{radius, "2,500", "2.5"}, {radius, "2.500", "2.5"}, {radius, "0,5,1", ""}, {radius, "1 2", ""},
		{count, "2,500", "2500"}, {count, "2,000", "2000"}, {count, "2.000", "2000"}, {count, "1,000,000", "1000000"},
		{count, "10 000", "10000"}, {count, "10\u202f000", "10000"}, {count, "10'000", "10000"}, {count, "none", "none"},
		{count, "2,5", ""}, {count, "25,00,0", ""}, {count, "1 0", ""},
		{speed, "2,500", ""}, {speed, "2,500.5", "2500.5"}, {speed, "2.500,5", "2500.5"}, {speed, "2 500,5", "2500.5"},
		{speed, "1.000.000", "1000000"}, {Real(new(5.0), 5, 1e4), "2,500", "2500"},
		{Text(new(string), ""), "0,5", "0,5"},
	} {
		got, err := c.field.Typed(c.text)
		if err == nil {
			got, err = c.field.spell(got)
		}
		if got != c.want || (err == nil) == (c.want == "") {
			t.Errorf("%q, for %s, gives %q, %v", c.text, c.field.Allowed(), got, err)
		}
	}
}

// What a link takes means the same when it is typed, but for a count's thousands.
func FuzzTyped(f *testing.F) {
	for _, seed := range []string{"0,5", "2.500", "1 000,5", "1e3", "−1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		field := Real(new(0.0), -1e9, 1e9)
		typed, typedErr := field.Typed(text)
		if want, err := field.spell(text); err == nil {
			if got, _ := field.spell(typed); typedErr != nil || got != want {
				t.Errorf("%q is %s in a link, but typed it is %s, %v", text, want, got, typedErr)
			}
		}
	})
}
