package form

import (
	"strings"
	"testing"

	"fieldlab/internal/lab/experiment"
)

func FuzzLabelled(f *testing.F) {
	e, err := new(experiment.Resolver).Parse("a=xcsf&b=lwpr")
	if err != nil {
		f.Fatal(err)
	}
	for message, want := range map[string]string{
		"Lower a.pop.":               "Lower Population limit.",
		"Needs update=rls or nlms.":  "Needs Update algorithm = RLS or NLMS.",
		"update=rls or update=nlms":  "Update algorithm = RLS or Update algorithm = NLMS",
		"Give noise= a value":        "Give Noise a value",
		`“a.pop” and "noise=1" stay`: `“a.pop” and "noise=1" stay`,
		"The noise, e.g. 0.5 or x=1": "The noise, e.g. 0.5 or x=1",
	} {
		if got := Labelled(e, message); got != want {
			f.Errorf("%q becomes %q", message, got)
		}
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		if got := Labelled(e, message); got != message && !strings.ContainsAny(message, "._=") {
			t.Errorf("%q names no key, and becomes %q", message, got)
		}
	})
}
