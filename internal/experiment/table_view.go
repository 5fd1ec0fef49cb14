package experiment

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/lesson"
	"fieldlab/internal/setting"
)

var viewSettings = cosmetic(
	&setting.Setting{
		Key: "at", Kind: setting.Int, Default: "0", Max: 1e8, Check: withinRun,
		Label: "Open at", Help: "The sample at which the page opens, and at which the command line stops.",
	},
	&setting.Setting{
		Key: "play", Kind: setting.Switch, Default: "1", Word: "slide", Derived: "0 with at, or under reduced motion",
		Derive: func(v setting.Values) string { return choose(v.On(givenPrefix+"at"), "0", "") },
		Label:  "Play", Help: "Whether the page starts by itself. With slide, it waits until a reveal.js deck shows its slide.",
	},
	&setting.Setting{
		Key: "speed", Kind: setting.Real, Min: 0.1, Max: 1e7, Word: "max", Slider: logSlider(1, 50000), Unit: "samples/s", Group: groupTransport,
		Derive: func(v setting.Values) string { return setting.Round(max(v.Real("samples")/20, 1), 2) }, Derived: "a run in 20 seconds",
		Label: "Speed", Help: "Samples a second. It never changes a result.",
	},
	&setting.Setting{
		Key: "map", Kind: setting.Choice, Default: "prediction", Needs: withSeveral, Group: groupMap,
		Options: []setting.Option{{Value: "prediction", Label: "prediction"}, {Value: "target", Label: "target"}, {Value: "error", Label: "error"}},
		Label:   "Map", Help: "What the map beneath the fields shows.",
	},
	&setting.Setting{
		Key: "slice", Kind: setting.Text, Default: "1,2", Form: "two inputs' numbers, such as 1,3", Check: twoInputs, Group: groupTarget,
		Needs: &setting.Condition{
			Text:  "a formula or a data file of three or more inputs",
			Holds: func(v setting.Values) bool { return v.Int(factInputs) > 2 && !v.On(factTwisted) },
		},
		Label: "Slice", Help: "The two inputs that the pictures show. The others are held at their middle, or for data at their mean.",
	},
	&setting.Setting{
		Key: "turn", Kind: setting.Real, Default: "30", Min: -180, Max: 180, Unit: "degrees",
		Label: "Turn", Help: "How far the surfaces are turned about their upright axis.",
	},
	&setting.Setting{
		Key: "tilt", Kind: setting.Real, Default: "40", Min: 5, Max: 90, Unit: "degrees",
		Label: "Tilt", Help: "How steeply the surfaces are looked down on.",
	},
	&setting.Setting{
		Key: "embed", Kind: setting.Switch, Default: "0",
		Label: "Embed", Help: "Fills a frame with just the chosen panels and controls.",
	},
	&setting.Setting{
		Key: "panels", Kind: setting.List, Default: "target,surface,map,error,fields,volume", Word: "none",
		Derived: "surface,map,error with embed=1; otherwise with projections for more than two inputs, fit for data, and weights and estimates for fixed", Derive: defaultPanels,
		Options: []setting.Option{
			{Value: "target", Label: "Target"}, {Value: "surface", Label: "Learned surface"}, {Value: "map", Label: "Fields"},
			{Value: "error", Label: "Error"}, {Value: "fields", Label: "Number of fields"}, {Value: "volume", Label: "Mean volume"},
			{Value: "projections", Label: "Mean projections"}, {Value: "fit", Label: "Predicted against actual"},
			{Value: "weights", Label: "Weights"}, {Value: "estimates", Label: "Error estimates"},
		},
		Label: "Panels", Help: "The pictures to draw.",
	},
	&setting.Setting{
		Key: "controls", Kind: setting.List, Default: "play,timeline,speed,seed,fn,learner,pop,radius,update,map,more", Word: "none",
		Derived: "play,timeline with embed=1", Derive: func(v setting.Values) string { return choose(v.On("embed"), "play,timeline", "") },
		Options: []setting.Option{
			{Value: "play", Label: "Play, step, restart"}, {Value: "timeline", Label: "Timeline"}, {Value: "speed", Label: "Speed"},
			{Value: "seed", Label: "Seed"}, {Value: "fn", Label: "Function"}, {Value: "learner", Label: "Learner"},
			{Value: "pop", Label: "Population limit"}, {Value: "radius", Label: "Covering radius"}, {Value: "update", Label: "Update algorithm"},
			{Value: "map", Label: "Map options"}, {Value: "more", Label: "More"},
		},
		Label: "Controls", Help: "The controls to show.",
	},
	&setting.Setting{
		Key: "type", Kind: setting.Choice, Default: "normal", Group: "Page",
		Options: []setting.Option{{Value: "normal", Label: "Normal"}, {Value: "large", Label: "Large"}},
		Label:   "Type size", Help: "Large type is for projectors.",
	},
	&setting.Setting{
		Key: "theme", Kind: setting.Choice, Default: "auto", Group: "Page",
		Options: []setting.Option{{Value: "auto", Label: "As the system"}, {Value: "light", Label: "Light"}, {Value: "dark", Label: "Dark"}},
		Label:   "Theme", Help: "Light or dark.",
	},
	&setting.Setting{
		Key: "lesson", Kind: setting.Choice, Options: lessonOptions(),
		Label: "Lesson", Help: "A lesson whose text is shown. Given alone, it also brings the lesson's experiment.",
	},
)

func cosmetic(table ...*setting.Setting) []*setting.Setting {
	for _, s := range table {
		s.Cosmetic = true
	}
	return table
}

func lessonOptions() (options []setting.Option) {
	for _, l := range lesson.All() {
		options = append(options, setting.Option{Value: l.ID, Label: l.Title})
	}
	return options
}

func withinRun(text string, v setting.Values) error {
	if at, _ := setting.Number(text); at > v.Real("samples") {
		return fmt.Errorf("it must be a whole number from 0 to samples (%s)", v["samples"])
	}
	return nil
}

func twoInputs(text string, v setting.Values) error {
	pair, err := setting.Numbers(text)
	bad := func(i float64) bool { return i != math.Trunc(i) || i < 1 || i > v.Real(factInputs) }
	if err != nil || len(pair) != 2 || pair[0] == pair[1] || slices.ContainsFunc(pair, bad) {
		return fmt.Errorf("it must be two different inputs from 1 to %s, such as 1,2", v[factInputs])
	}
	return nil
}

func defaultPanels(v setting.Values) string {
	has := func(learner string) bool { return v.On(factLearner + learner) }
	if v.On("embed") {
		return "surface,map,error"
	}
	panels := "target,surface,map,error"
	if !has("fixed") {
		panels += ",fields" + choose(withData.Holds(v), "", ",volume")
	}
	return panels +
		choose(has("lwpr") && v.Int(factInputs) > 2, ",projections", "") +
		choose(withData.Holds(v), ",fit", "") +
		choose(has("fixed"), ",weights,estimates", "")
}
