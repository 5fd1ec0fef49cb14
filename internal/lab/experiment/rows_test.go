package experiment

import (
	"cmp"
	"strings"
	"testing"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/view"
)

// eachSetting visits the settings of a link's experiment, and of every learner that can run it.
func eachSetting(t *testing.T, text string, visit func(name, key string, s *setting.Setting, e *Experiment)) {
	e := parse(t, text)
	for _, s := range e.Settings {
		visit(s.Key, s.Key, s, e)
	}
	for _, kind := range kinds.All() {
		// A link with a lane's settings suits only the learners that have them.
		if e, err := new(Resolver).Parse(text + "&a=" + kind.Name); err == nil {
			for _, s := range e.Lanes[0].Settings {
				visit(kind.Name+"."+s.Key, "a."+s.Key, s, e)
			}
		}
	}
}

// problems has a link for each way in which defaults are derived.
var problems = [][2]string{
	{"one input", "fn=constant"},
	{"two inputs", "fn=ridge"},
	{"three inputs", "formula=100*x1*x2*x3"},
	{"twenty inputs", "fn=ridge20"},
	{"a small table", birds},
	{"an unscaled table", birds + "&scale=none"},
	{"Kalman", "fn=ridge&a.update=kalman"},
	{"the arm", "fn=reach"},
	{"seven links", "fn=reach&links=7"},
}

func TestEverySettingIsDescribedAndTakesItsDefault(t *testing.T) {
	for _, p := range problems {
		eachSetting(t, p[1], func(name, _ string, s *setting.Setting, _ *Experiment) {
			if s.Label == "" || !strings.HasSuffix(s.Help, ".") || s.Allowed() == "" || s.Derive != nil && s.Derived == "" {
				t.Errorf("%s lacks a label, help, a form or words for its derived default", name)
			}
			if s.Slider != nil && (s.Slider.Min < s.Min || s.Slider.Max > s.Max || s.Slider.Log && s.Slider.Min <= 0) {
				t.Errorf("%s has a slider beyond its range", name)
			}
			if value := s.Value(); value != "" && s.Needs.Met() {
				if got, err := s.Try(value); err != nil || got != value {
					t.Errorf("%s: the default %s=%s reads as %q, %v", p[0], name, value, got, err)
				}
			}
		})
	}
}

func TestEverySweepThatIsOfferedIsAccepted(t *testing.T) {
	for _, p := range problems {
		eachSetting(t, p[1], func(name, key string, s *setting.Setting, e *Experiment) {
			if s.Sweepable() && s.Needs.Met() {
				if sweep, err := e.readSweep(key); err != nil || len(sweep.Values) < 2 {
					t.Errorf("%s: a sweep of %s gives %v, %v", p[0], name, sweep, err)
				}
			}
		})
	}
}

func TestTheStatedDefaultsStandWhereNothingIsMeasured(t *testing.T) {
	for _, text := range []string{"fn=sine&noise=0.5", "formula=1000*x*y&domain=0:50", birds + "&scale=none"} {
		eachSetting(t, text, func(name, key string, s *setting.Setting, e *Experiment) {
			if view.IsHold(key) {
				return // the manual has one row for all inputs
			}
			stated := cmp.Or(Settings().Find(key), LaneSettings(e.Lanes[0].Kind).Find(strings.TrimPrefix(key, "a."))).Stated()
			if stated != "" && !s.Cosmetic && !s.Given() && s.Value() != stated {
				t.Errorf("%s: %s is %s, not %s", text, name, s.Value(), stated)
			}
		})
	}
}
