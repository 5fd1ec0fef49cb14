package contract

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/vector"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/edit"
	"fieldlab/internal/lab/experiment"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/run"
	"fieldlab/internal/lab/summary"
	"fieldlab/internal/picture/snapshot"
	"fieldlab/internal/problem"
	"fieldlab/internal/report/export"
	"fieldlab/internal/report/observe"
	"fieldlab/sim/learner"
)

var (
	links     = flag.Int("links", 600, "how many random links to run; a tenth of that with -short")
	firstLink = flag.Int("first-link", 0, "the number of the first random link")
	long      = flag.Bool("long", false, "run ten million samples, and the worlds on ten seeds")
)

func TestEverySettingAtItsEnds(t *testing.T) {
	try := func(s *setting.Setting, prefix string, kinds []*kinds.Kind) {
		for _, value := range extremes(s) {
			covered := false
			for _, kind := range kinds {
				for _, target := range slices.Concat(targets, rarerTargets) {
					if covered && (testing.Short() || !slices.Contains(targets[:3], target)) {
						break
					}
					e := enable(target+"&samples=300&a="+kind.Name+rival(s), kind, link.Pair{Key: prefix + s.Key, Value: value})
					if e == nil || e.Wanted != "" {
						continue
					}
					covered = true
					t.Run(name(e), func(t *testing.T) { t.Parallel(); survive(t, e, 300) })
					if prefix == "" {
						break
					}
				}
				if covered && s.Cosmetic {
					break
				}
			}
			// Those that need a file of their own have tests beside the data reader.
			if !covered && !slices.Contains([]string{"file", "testfingerprint"}, s.Key) && !strings.HasPrefix(value, "utf-16") {
				t.Errorf("no link was found with %s%s=%s", prefix, s.Key, value)
			}
		}
	}
	for _, s := range experiment.Settings() {
		try(s, "", kinds.All())
	}
	for _, kind := range kinds.All() {
		for _, s := range experiment.LaneSettings(kind) {
			try(s, "a.", []*kinds.Kind{kind})
		}
	}
}

// rival is the second lane that a fair comparison needs.
func rival(s *setting.Setting) string { return map[string]string{"fair": "&b=lwpr"}[s.Key] }

func TestRandomLinks(t *testing.T) {
	count := *links
	if testing.Short() {
		count /= 10
	}
	for i := *firstLink; i < *firstLink+count; i++ {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			e := randomLink(t, rand.New(rand.NewPCG(uint64(i), 0)))
			survive(t, e, e.Samples())
		})
	}
}

// randomLink gives about half the settings a value, and keeps those that are accepted.
func randomLink(t *testing.T, random *rand.Rand) *experiment.Experiment {
	pick := func(values []string) string { return values[random.IntN(len(values))] }
	kind := kinds.All()[random.IntN(len(kinds.All()))]
	pairs := link.Parse(fmt.Sprintf("a=%s&samples=%.0f", kind.Name, math.Pow(400, random.Float64())))
	source := pick([]string{"fn", "fn", "formula", "data"})
	add := func(prefix string, table []*setting.Setting) {
		for _, s := range table {
			key := prefix + s.Key
			isSource := key == "fn" || key == "formula" || key == "data" || key == "file"
			if key != source && (isSource || key == "samples" || key == "lesson" || random.IntN(2) == 0) {
				continue
			}
			value := pick(extremes(s))
			if (s.Kind == setting.KindInt || s.Kind == setting.KindReal) && random.IntN(3) > 0 {
				value = words.Exact(within(s, random))
			}
			if (key == "change" || key == "over") && random.IntN(3) > 0 {
				value = strconv.Itoa(random.IntN(100)) // within the run
			}
			pairs = pairs.With(key, value)
		}
	}
	add("", experiment.Settings())
	if source == "fn" && random.IntN(10) == 0 { // the arm has the most settings of its own
		pairs = pairs.With("fn", "reach")
	}
	add("a.", experiment.LaneSettings(kind))
	var r experiment.Resolver
	e := r.Resolve(pairs)
	if e.Lanes[0].Kind != kind { // it needs one input
		e = r.Resolve(edit.Overlay(pairs, link.Parse("fn="+pick([]string{"bump", "step", "sinusoid", "constant"}))))
	}
	// A few links would take most of the time: the more that one learns side by side, the shorter it is.
	trees, _ := strconv.Atoi(e.Link.Get("a.trees"))
	if most := 2000 / (max(e.Facts.Inputs, 5) * e.Facts.Outputs * (1 + trees/8)); e.Samples() > most {
		e = r.Resolve(e.Link.With("samples", strconv.Itoa(max(most, 3))))
	}
	valid, err := r.Parse(e.Link.String())
	if err != nil || valid.Link.String() != e.Link.String() {
		t.Fatalf("%s reads back as %s, %v", e.Link, valid.Link, err)
	}
	return valid
}

// within draws a number from a setting's slider, or from its range on a logarithmic scale.
func within(s *setting.Setting, random *rand.Rand) float64 {
	low, high, log := s.Min, s.Max, s.Min > 0
	if s.Slider != nil && random.IntN(2) == 0 {
		low, high, log = s.Slider.Min, s.Slider.Max, s.Slider.Log
	}
	value := low + random.Float64()*(high-low)
	if log {
		value = low * math.Pow(high/low, random.Float64())
	}
	if s.Kind == setting.KindInt {
		return math.Round(value)
	}
	return value
}

// survive runs a link and looks at it in every way that the page does.
func survive(t *testing.T, e *experiment.Experiment, samples int) {
	defer func() {
		if cause := recover(); cause != nil || t.Failed() {
			t.Log(e.Link)
			if cause != nil {
				panic(cause)
			}
		}
	}()
	const side = 9
	r, o, goal := start(t, e), observe.New(e), min(samples, e.Samples())
	r.Brief = len(e.Link.String())%4 > 0 // a curve's tests take longer than all the learning
	look(t, o, advance(r, goal-1), side)
	outcome := advance(r, goal).Outcome()
	encode(t, outcome) // JSON has no NaN and no infinity
	encode(t, summary.Report(e, []run.Outcome{outcome, outcome}))
	if r.Failure == "" && (r.Seen() != goal || outcome.Result.MAE == nil) {
		t.Errorf("the run ends without a result: %+v", outcome.Result)
	}
	if r.Failure != "" {
		fatal := r.Seen() + 1
		if d := e.Problem.Data; d != nil && d.Holding == problem.Online { // a row counts once it has been predicted
			fatal--
		}
		if _, cause, _ := strings.Cut(r.Failure, fmt.Sprintf("diverged at sample %d: ", fatal)); len(strings.Fields(cause)) < 8 {
			t.Errorf("the run stops without saying what diverged: %s", r.Failure)
		}
		checkWords(t, r.Failure)
		look(t, o, r, side)
	}
	// The errors above come from Model.At, which hides an answer that is not finite.
	for _, x := range r.Source.Tests(r.Seen()).Head(50).X {
		if p, err := r.Shown().Predict(x); err != nil || !vector.Finite(p.Value) || !(p.Confidence >= 0) {
			t.Fatalf("at %v the model answers %+v, %v", x, p, err)
		}
		if slopes, err := r.Model.Gradient(x); err != nil && !errors.Is(err, learner.ErrSample) && r.Model.Classes() == nil || floats.HasNaN(slices.Concat(slopes...)) {
			t.Fatalf("at %v the gradient is %v, %v", x, slopes, err)
		}
	}
	if err := export.Population(io.Discard, r.Shown()); err != nil {
		t.Error(err)
	}
	const mostPerField = 2 << 20
	perSample := 3
	if tilings := r.Lane.Settings.Find("tilings"); tilings != nil {
		perSample, _ = strconv.Atoi(tilings.Value())
	}
	learners := 1
	if a := r.Model.Agent(); a != nil {
		learners = a.Task().Actions * len(a.Learners(0))
	}
	if size := len(encode(t, r.Shown().Learner)); size > mostPerField*(learners+outcome.Result.Fields) || outcome.Result.Fields > len(r.Model.Predictors)*(32+perSample*goal) {
		t.Errorf("%d samples leave %d fields in %d bytes", goal, outcome.Result.Fields, size)
	}
}

// look takes a snapshot, inspects a place and a field, and narrates the next sample.
func look(t *testing.T, o *observe.Observer, r *run.Run, side int) {
	t.Helper()
	checkSnapshot(t, o.Run(r, side))
	chosen := 0
	for f := range r.Shown().Learner.Fields() {
		chosen = f.ID
		encode(t, f)
	}
	found, s, err := o.Inspect(r.Shown(), 0.3, 0.6, chosen)
	if err != nil || chosen != 0 && found.Chosen == nil {
		t.Errorf("inspecting field %d: %v", chosen, err)
	}
	encode(t, found)
	checkSnapshot(t, s)
	told, scenes, err := o.Narrate(r)
	if err != nil && r.Failure == "" && !strings.Contains(err.Error(), "diverged") {
		t.Errorf("narrating: %v", err)
	}
	checkWords(t, found.Place+told)
	for _, scene := range scenes {
		checkWords(t, scene.Caption)
	}
}

func checkWords(t *testing.T, text string) {
	t.Helper()
	if text == "" || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || strings.Contains(text, "%!") {
		t.Errorf("not words for a student: %q", text)
	}
}

func checkSnapshot(t *testing.T, s *snapshot.Snapshot) {
	t.Helper()
	finite := func(what string, values ...float32) {
		t.Helper()
		for _, v := range values {
			if v-v != 0 {
				t.Fatalf("at sample %d a snapshot has %v among its %s", s.Sample, v, what)
			}
		}
	}
	finite("heights", s.Heights...)
	finite("arm", slices.Concat(s.Arm.Joints, s.Arm.Trail, s.Arm.Predicted[:], s.Arm.Goal[:], []float32{s.Arm.Miss})...)
	for _, a := range s.Arrows {
		finite("arrows", a.AlongU, a.AlongV)
	}
	for _, e := range s.Ellipses {
		finite("ellipses", e.U, e.V, e.A, e.B, e.Angle, e.Weight)
	}
	for _, p := range s.Paths {
		finite("paths", append(p.Pairs, p.Weight)...)
	}
	for _, p := range append(s.Points, s.Patch...) {
		finite("points", p.U, p.V, p.Height, p.Predicted)
	}
	for _, series := range s.Series {
		finite(series.Name, append(series.Y, series.Optimum...)...)
	}
}

func TestFlatMemory(t *testing.T) {
	if !*long {
		t.Skip("ten million samples take minutes: give -long")
	}
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc) / (1 << 20)
	}
	for _, kind := range kinds.All() {
		e, err := new(experiment.Resolver).Parse("samples=1e7&a=" + kind.Name + map[bool]string{true: "&fn=bump"}[kind.OneInput])
		if err != nil {
			t.Fatal(err)
		}
		r := start(t, e)
		r.Remember()
		advance(r, 1e6)
		early, most := heap(), 0.0
		for goal := int(2e6); goal <= 1e7; goal += 5e5 {
			advance(r, goal)
			most = max(most, heap())
		}
		t.Logf("%s, with its history: %.1f MB after a million samples, and %.1f MB at most after that", kind.Name, early, most)
		if r.Seen() != 1e7 || most > 64 {
			t.Errorf("%s took %.1f MB, and stopped at sample %d %s", kind.Name, most, r.Seen(), r.Failure)
		}
	}
}
