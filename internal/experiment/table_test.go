package experiment

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"fieldlab/internal/setting"
)

var update = flag.Bool("update", false, "add new settings to testdata/defaults-v1.txt")

// eachSetting visits the settings of a link's experiment and of its lanes.
func eachSetting(e *Experiment, visit func(key string, s *setting.Setting, v setting.Values)) {
	for _, s := range Settings() {
		visit(s.Key, s, e.Values)
	}
	for _, lane := range e.Lanes {
		for _, s := range lane.Kind.Settings {
			visit(lane.ID+"."+s.Key, s, lane.Values)
		}
	}
}

const (
	threeLanes = "&a=xcsf&b=lwpr&c=split"
	fourLanes  = threeLanes + "&d=fixed"
)

// problems has a link for each way in which defaults are derived.
var problems = [][2]string{
	{"one input", "fn=constant" + fourLanes},
	{"two inputs", "fn=ridge" + threeLanes},
	{"three inputs", "formula=100*x1*x2*x3" + threeLanes},
	{"twenty inputs", "fn=ridge20" + threeLanes},
	{"a small table", birds + threeLanes},
	{"an unscaled table", birds + "&scale=none" + threeLanes},
	{"Kalman", "fn=ridge&a=xcsf&a.update=kalman"},
}

// TestDefaultsOfVersion1 holds every default that changes a result to the value
// that links of version 1 rely on. Lines may be added to the file, but not changed.
func TestDefaultsOfVersion1(t *testing.T) {
	const path = "testdata/defaults-v1.txt"
	var now []string
	first := map[string]string{}
	for _, p := range problems {
		eachSetting(parse(t, p[1]), func(key string, s *setting.Setting, v setting.Values) {
			if value, seen := first[key]; !s.Cosmetic && key != "data" && (!seen || value != v[s.Key]) {
				if now = append(now, fmt.Sprintf("%s: %s=%s", p[0], key, v[s.Key])); !seen {
					first[key] = v[s.Key]
				}
			}
		})
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	pinned := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range pinned {
		if !slices.Contains(now, line) {
			t.Errorf("this default has changed, which needs a new link version: %s", line)
		}
	}
	switch {
	case t.Failed() || len(now) == len(pinned):
	case *update:
		if err := os.WriteFile(path, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("not pinned: %q; if they are new settings, run with -update", slices.DeleteFunc(now, func(line string) bool { return slices.Contains(pinned, line) }))
	}
}

func TestEverySettingIsDescribedAndTakesItsDefault(t *testing.T) {
	for _, p := range problems {
		eachSetting(parse(t, p[1]), func(key string, s *setting.Setting, v setting.Values) {
			if s.Label == "" || !strings.HasSuffix(s.Help, ".") || s.Allowed() == "" || s.Derive != nil && s.Derived == "" {
				t.Errorf("%s lacks a label, help, a form or words for its derived default", key)
			}
			if s.Slider != nil && (s.Slider.Min < s.Min || s.Slider.Max > s.Max || s.Slider.Log && s.Slider.Min <= 0) {
				t.Errorf("%s has a slider beyond its range", key)
			}
			if value := v[s.Key]; value != "" && s.Needs.Met(v) {
				if got, err := s.Parse(value, v); err != nil || got != value {
					t.Errorf("%s: the default %s=%s reads as %q, %v", p[0], key, value, got, err)
				}
			}
		})
	}
}

func TestEverySweepThatIsOfferedIsAccepted(t *testing.T) {
	for _, p := range problems {
		e := parse(t, p[1])
		eachSetting(e, func(key string, s *setting.Setting, v setting.Values) {
			if Sweepable(s) && s.Needs.Met(v) {
				if sweep, err := e.readSweep(key); err != nil || len(sweep.Values) < 2 {
					t.Errorf("%s: sweep=%s gives %v, %v", p[0], key, sweep, err)
				}
			}
		})
	}
}

func TestThePapersDefaultsStandWhereNothingIsMeasured(t *testing.T) {
	for _, text := range []string{"fn=sine&noise=0.5", "formula=1000*x*y&domain=0:50", birds + "&scale=none"} {
		eachSetting(parse(t, text+threeLanes), func(key string, s *setting.Setting, v setting.Values) {
			if s.Default != "" && !s.Cosmetic && !v.On(givenPrefix+s.Key) && v[s.Key] != s.Default {
				t.Errorf("%s: %s is %s, not %s", text, key, v[s.Key], s.Default)
			}
		})
	}
}
