package experiment

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/lesson"
)

// View is how the page shows an experiment. None of it changes a result.
type View struct {
	At               int
	Play             string
	Speed            float64
	Map, Slice       string
	Turn, Tilt       float64
	Embed            bool
	Panels, Controls []string
	Type, Theme      string
	Sight
	Closer
	Lesson string
}

var panelOptions = []setting.Option{
	{Value: "target", Label: "Target"}, {Value: "arm", Label: "Robot arm"}, {Value: "surface", Label: "Learned surface"}, {Value: "map", Label: "Fields"},
	{Value: "error", Label: "Error"}, {Value: "fields", Label: "Number of fields"}, {Value: "volume", Label: "Mean volume"},
	{Value: "projections", Label: "Mean projections"}, {Value: "fit", Label: "Predicted against actual"},
	{Value: "weights", Label: "Weights"}, {Value: "estimates", Label: "Error estimates"}, {Value: "sweep", Label: "Sweep"},
}

func withSeveral(f setting.Facts) *setting.Condition {
	return setting.When("two or more inputs", f.Inputs != 1)
}

func (e *Experiment) viewRows() setting.Rows {
	v := &e.View
	*v = View{
		Play: "1", Map: "prediction", Slice: "1,2", Turn: 30, Tilt: 40, Type: "normal", Theme: "auto",
		Panels:   []string{"target", "surface", "map", "error", "fields", "volume"},
		Controls: []string{"play", "timeline", "speed", "seed", "fn", "learner", "pop", "radius", "update", "map", "more"},
	}
	return append(setting.Rows{
		{
			Key: "at", Field: setting.Int(&v.At, 0, 1e8), Check: e.checkAt,
			Label: "Open at", Help: "The sample at which the page opens, and at which the command line stops.",
		},
		{
			Key:     "play",
			Field:   setting.Choice(&v.Play, []setting.Option{{Value: "0", Label: "Paused"}, {Value: "1", Label: "At once"}, {Value: "slide", Label: "With its slide"}}...),
			Derived: "0 with at, or under reduced motion", Derive: func() {
				if e.Link.Has("at") {
					v.Play = "0"
				}
			},
			Label: "Play", Help: "Whether the page starts by itself. With slide, it waits until a reveal.js deck shows its slide.",
		},
		{
			Key: "speed", Field: setting.Real(&v.Speed, 0.1, 1e7).Or("max", math.Inf(1)), Slider: setting.Log(1, 50000), Unit: "samples/s", Group: setting.OnTransport,
			Derived: "a run in 20 seconds, and 500 for fn=reach", Derive: func() {
				if v.Speed = words.Round(max(float64(e.Samples())/20, 1), 2); e.Facts.Arm {
					v.Speed = 500 // or it would be over its flailing before one could look
				}
			},
			Label: "Speed", Help: "Samples a second. It never changes a result.",
		},
		{
			Key: "map", Needs: withSeveral(e.Facts), Group: setting.OnMap,
			Field: setting.Choice(&v.Map, []setting.Option{{Value: "prediction", Label: "prediction"}, {Value: "target", Label: "target"}, {Value: "error", Label: "error"}, {Value: "disagreement", Label: "disagreement"}}...),
			Label: "Map", Help: "What the map beneath the fields shows. Disagreement is the standard deviation of the votes behind a prediction.",
		},
		{
			Key: "slice", Field: setting.Text(&v.Slice, "two inputs' numbers, such as 1,3"), Check: e.checkSlice, Group: setting.OnTarget,
			Needs: &setting.Condition{
				Text:  "a formula or a data file of three or more inputs",
				Holds: func() bool { return e.Facts.Inputs > 2 && e.Source.Named().Twist == 0 },
			},
			Label: "Slice", Help: "The two inputs that the pictures show. The others are held, at first at their middle or for data at their mean.",
		},
		{
			Key: "turn", Field: setting.Real(&v.Turn, -180, 180), Unit: "degrees",
			Label: "Turn", Help: "How far the surfaces are turned about their upright axis.",
		},
		{
			Key: "tilt", Field: setting.Real(&v.Tilt, 5, 90), Unit: "degrees",
			Label: "Tilt", Help: "How steeply the surfaces are looked down on.",
		},
		{
			Key: "embed", Field: setting.Switch(&v.Embed),
			Label: "Embed", Help: "Fills a frame with just the chosen panels and controls.",
		},
		{
			Key: "panels", Field: setting.List(&v.Panels, panelOptions...),
			Derive:  func() { v.Panels = e.usualPanels() },
			Derived: "arm,error,fields for fn=reach; surface,map,error with embed=1, or just arm; otherwise with fit for data, and with the curves that suit the lanes' learners",
			Label:   "Panels", Help: "The pictures to draw, in the page and by --plot. The page also shows a sweep that is not named.",
		},
		{
			Key: "controls",
			Field: setting.List(&v.Controls, []setting.Option{
				{Value: "play", Label: "Play, step, restart"}, {Value: "timeline", Label: "Timeline"}, {Value: "speed", Label: "Speed"},
				{Value: "seed", Label: "Seed"}, {Value: "fn", Label: "Function"}, {Value: "learner", Label: "Learner"},
				{Value: "pop", Label: "Population limit"}, {Value: "radius", Label: "Covering radius"}, {Value: "update", Label: "Update algorithm"},
				{Value: "map", Label: "Map options"}, {Value: "arm", Label: "The arm's goal, eyes and tool"}, {Value: "more", Label: "More"},
			}...),
			Derived: "play,timeline with embed=1; and arm for fn=reach", Derive: func() {
				if v.Embed {
					v.Controls = []string{"play", "timeline"}
				}
				if e.Facts.Arm {
					v.Controls = append(v.Controls, "arm")
				}
			},
			Label: "Controls", Help: "The controls to show.",
		},
		{
			Key: "type", Group: "Page",
			Field: setting.Choice(&v.Type, []setting.Option{{Value: "normal", Label: "Normal"}, {Value: "large", Label: "Large"}}...),
			Label: "Type size", Help: "Large type is for projectors.",
		},
		{
			Key: "theme", Group: "Page",
			Field: setting.Choice(&v.Theme, []setting.Option{{Value: "auto", Label: "As the system"}, {Value: "light", Label: "Light"}, {Value: "dark", Label: "Dark"}}...),
			Label: "Theme", Help: "Light or dark.",
		},
		{
			Key: "lesson", Field: setting.Choice(&v.Lesson, lessonOptions()...),
			Label: "Lesson", Help: "A lesson whose text is shown. Given alone, it also brings the lesson's experiment.",
		},
	}, slices.Concat(e.sightRows(), e.closerRows())...).Cosmetic()
}

func lessonOptions() (options []setting.Option) {
	for _, l := range lesson.All() {
		options = append(options, setting.Option{Value: l.ID, Label: l.Title})
	}
	return options
}

func (e *Experiment) checkAt() error {
	if e.View.At > e.Samples() {
		return fmt.Errorf("it must be a whole number from 0 to samples (%d)", e.Samples())
	}
	return nil
}

func (e *Experiment) checkSlice() error {
	pair, err := setting.Numbers(e.View.Slice)
	bad := func(i float64) bool { return i != math.Trunc(i) || i < 1 || i > float64(e.Facts.Inputs) }
	if err != nil || len(pair) != 2 || pair[0] == pair[1] || slices.ContainsFunc(pair, bad) {
		return fmt.Errorf("it must be two different inputs from 1 to %d, such as 1,2", e.Facts.Inputs)
	}
	return nil
}

// Tells reports whether a panel of curves tells something of any lane's learner.
func (e *Experiment) Tells(panel string) bool {
	return slices.ContainsFunc(e.Lanes, func(l *Lane) bool { return slices.Contains(l.Kind.Panels(e.Facts), panel) })
}

func (e *Experiment) usualPanels() (panels []string) {
	switch {
	case e.Facts.Arm && e.View.Embed:
		return []string{"arm"}
	case e.Facts.Arm:
		return []string{"arm", "error", "fields"}
	case e.View.Embed:
		return []string{"surface", "map", "error"}
	}
	// Weights take the room of the population's curves, and for data the fit takes the volume's.
	data, weights := e.Problem.Data != nil, e.Tells("weights")
	chosen := map[string]bool{
		"target": true, "surface": true, "map": true, "error": true, "fit": data,
		"fields": e.Tells("fields") && !weights, "volume": e.Tells("volume") && !weights && !data,
	}
	for _, o := range panelOptions {
		if shown, decided := chosen[o.Value]; shown || !decided && e.Tells(o.Value) {
			panels = append(panels, o.Value)
		}
	}
	return panels
}
