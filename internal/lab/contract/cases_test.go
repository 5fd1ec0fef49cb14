package contract

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
)

// packedTable is a table as a link carries it. Its columns are in units far apart.
func packedTable(rows, inputs int, offset, unit float64) string {
	var b strings.Builder
	for k := range inputs {
		fmt.Fprintf(&b, "in%d,", k+1)
	}
	b.WriteString("out\n")
	for i := range rows {
		y := 0.0
		for k := range inputs {
			_, u := math.Modf(float64(i+1) * math.Sqrt(float64(k*k+2)))
			u = math.Round(100*u) / 100
			y += math.Sin(5 * u)
			fmt.Fprintf(&b, "%.15g,", offset+u*unit*math.Pow(100, float64(k)))
		}
		fmt.Fprintf(&b, "%.4g\n", 300+40*y)
	}
	packed, _ := link.Pack([]byte(b.String()))
	return "data=" + packed
}

// targets have one to four inputs, for which learners have different code.
var targets = []string{"fn=ridge", packedTable(60, 3, 0, 1), "formula=sin(3*x1)*x2+x3*x4", "fn=bump"}

// rarerTargets are for the settings that make sense with none of those.
var rarerTargets = []string{"fn=ridge10", "fn=reach", "fn=sine&then=ridge", "formula=x;y;x-y", "fn=pole", colours()}

// colours is a table whose third input is a category.
func colours() string {
	table := "u,v,colour,y\n"
	for i := range 24 {
		table += fmt.Sprintf("%d,%d,%s,%d\n", i*7%25, i*i%23, []string{"green", "red", "yellow"}[i%3], i*5%11)
	}
	packed, _ := link.Pack([]byte(table))
	return "data=" + packed
}

// texts are hard values for settings whose rows cannot list any. Others are tried with their default.
var texts = map[string][]string{
	"v":       {"1"},
	"formula": {"0", "sin(x)/x", "1e29*x*y", "1e-200*x3", "x<0.5", "x1*x20", "x1*x64", "x*y;1e20*y;0", "x1;x2*x3"},
	"domain":  {"-1e12:1e12", "0:2e-12", "1e11:1.00000001e11"},
	"file":    {"a.csv"},
	"data": {
		packedTable(2, 1, 0, 1)[5:], packedTable(12, 1, 1.7e12, 1e9)[5:], packedTable(12, 1, 0, 2e-30)[5:],
		packedTable(12, 1, 1, 1e-13)[5:], packedTable(12, 2, 0, 1e27)[5:], packedTable(3, 8, 0, 1)[5:], colours()[5:],
	},
	"inputs":  {"in2"},
	"output":  {"in1"},
	"outputs": {"in1", "in2,in1"},
	"then":    {"1e29*x", "0", "sin(x)/x", "disc", "step", "x;y;x*y"},
	"aim":     {"circle", "eight", "0,0", "-3,3"},
	"enlarge": {"map", "a.map"},
	"zoom":    {"64,0,1", "1,0.5,0.5", "3,0.2,0.7"},
	"hold3":   {"0", "1"},
	"level3":  {"1", "3"},
	"sweep":   {"noise"},
	"slice":   {"3,1"},
	"fields":  {"0:2e-30", "-1e30:1e30", "0:1,0:1", "-2:-1,1:2"},
	"init_d":  {"1e-12", "1e12", "50,500", "50,49.9,49.9,50"},
}

// options are all the values of a choice or a switch.
func options(s *setting.Setting) (values []string) {
	if s.Kind == setting.KindSwitch {
		return []string{"0", "1"}
	}
	for _, o := range s.Options {
		values = append(values, o.Value)
	}
	return values
}

// extremes are a setting's options, or the ends of its range.
func extremes(s *setting.Setting) []string {
	values := options(s)
	switch {
	case s.Kind == setting.KindText:
		if values = texts[s.Key]; values == nil {
			values = []string{s.Stated()}
		}
	case s.Key == "n_in":
		values = []string{"1", "2"} // it can only repeat the target's
	case s.Key == "at":
		values = []string{"0", "300"} // it ends where the run does
	case values == nil:
		values = []string{words.Exact(s.Min), words.Exact(s.Max)}
	}
	if s.Word != "" {
		values = append(slices.Clone(values), s.Word)
	}
	return values
}

// enable resolves a link with one more pair, switching on up to two of the
// lane's options if the pair needs them. It gives nil if nothing helps.
func enable(base string, kind *kinds.Kind, pair link.Pair) *experiment.Experiment {
	helpers := []link.Pairs{nil}
	for _, s := range experiment.LaneSettings(kind) {
		for _, value := range options(s) {
			if strings.HasPrefix(pair.Key, "a.") && "a."+s.Key != pair.Key {
				helpers = append(helpers, link.Pairs{{Key: "a." + s.Key, Value: value}})
			}
		}
	}
	var r experiment.Resolver
	for i, first := range helpers {
		for j, second := range helpers {
			e := r.Resolve(edit.Overlay(link.Parse(base), slices.Concat(first, second, link.Pairs{pair})))
			if e.Err() == nil {
				return e
			}
			// Only a need for another key's value can be helped.
			_, need, _ := strings.Cut(e.Err().Error(), "only makes sense with")
			if i+j == 0 && (!strings.Contains(need, "=") || e.Lanes[0].Kind != kind) {
				return nil
			}
		}
	}
	return nil
}

// name is a link without its packed data.
func name(e *experiment.Experiment) string {
	return e.Link.Without("v", "samples", "data").String()
}

func start(t *testing.T, e *experiment.Experiment) *run.Run {
	t.Helper()
	r, err := run.New(e, e.Lanes[0], e.Seeds()[0])
	if err != nil {
		t.Fatalf("%s is accepted as a link, and refused by its learner: %v", e.Link, err)
	}
	return r
}

func advance(r *run.Run, goal int) *run.Run {
	r.Advance(goal, time.Hour)
	return r
}
