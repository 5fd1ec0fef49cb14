// Package view is how the page shows an experiment: its keys in a link, and their
// values. None of it changes a result.
package view

import (
	"fmt"
	"math"
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/arm"
)

// View holds those values.
type View struct {
	// At is the sample to open at.
	At               int
	Play             string
	Speed            float64
	Map              string
	Turn, Tilt       float64
	Embed            bool
	Panels, Controls []string
	Type, Theme      string
	Lesson           string
	Resume           Resume
	// Output is the one that pictures show, counted from 0.
	Output int
	Arrows bool
	// Route and Eyes say what a watched arm does.
	Route arm.Route
	Eyes  bool
	// Action is the one whose fields a world's map shows.
	Action int
	Closeup
	// Rows are bound to the fields above.
	Rows setting.Rows

	Subject
	// slice has the numbers of the two inputs that pictures show, if the link gives them.
	slice        []float64
	derivesSlice bool
	// held has the row of each input that the slice may hold.
	held setting.Rows
	// levels and codes are as levelRows gives them.
	levels setting.Rows
	codes  map[int]func() float64
}

// Subject is what is viewed. The manual has none, and gives the zero Subject.
type Subject struct {
	Problem *problem.Problem
	Facts   setting.Facts
	// Curves names the panels of curves that tell something of any lane's learner.
	Curves []string
	// BestSlice, if set, gives the two inputs that matter most, counted from 0. It may be slow.
	BestSlice func() (across, up int)
}

// New makes a view with its defaults. Its rows are still to be read.
func New(s Subject) *View {
	v := &View{
		Subject: s, Play: "1", Map: "prediction", Turn: 30, Tilt: 40, Type: "normal", Theme: "auto",
		Panels:   []string{"target", "surface", "map", "error", "fields", "volume"},
		Controls: []string{"play", "timeline", "speed", "seed", "fn", "learner", "pop", "radius", "update", "map", "more"},
		Route:    arm.Route{Name: arm.Tour}, Eyes: true, Closeup: Closeup{Tint: TintLane},
	}
	if v.Problem != nil && v.Problem.Data == nil && v.Problem.Classes != nil && !v.Problem.Hides() { // the multiplexer's first address and data inputs
		v.BestSlice = func() (across, up int) { return 0, max(1, slices.Index(problem.Names(v.Problem.Inputs), "d0")) }
	}
	if w := v.World(); w != nil {
		v.BestSlice = func() (across, up int) { return w.Slice[0], w.Slice[1] }
	}
	v.Rows = slices.Concat(v.pageRows(), v.snapshotRows(), v.closeupRows()).Cosmetic()
	return v
}

// HasArm reports whether there is a robot arm to show.
func (v *View) HasArm() bool {
	if v.Problem == nil {
		return false
	}
	_, has := v.Problem.Arm()
	return has
}

// Stops reports whether the link gives a sample to open at.
func (v *View) Stops() bool { return v.Rows.Find("at").Given() }

// ChoosesPanels reports whether the link names the panels.
func (v *View) ChoosesPanels() bool { return v.Rows.Find("panels").Given() }

var panelOptions = []setting.Option{
	{Value: "target", Label: "Target"}, {Value: "arm", Label: "Robot arm"}, {Value: "world", Label: "World"},
	{Value: "surface", Label: "Learned surface"}, {Value: "map", Label: "Fields"},
	{Value: "return", Label: "Return"}, {Value: "error", Label: "Error"}, {Value: "fields", Label: "Number of fields"}, {Value: "volume", Label: "Mean volume"},
	{Value: "projections", Label: "Mean projections"}, {Value: "fit", Label: "Predicted against actual, or the confusions of classes"},
	{Value: "weights", Label: "Weights"}, {Value: "estimates", Label: "Error estimates"}, {Value: "sweep", Label: "Sweep"},
}

// WithSeveral holds where there is a map to draw on.
func WithSeveral(f setting.Facts) *setting.Condition {
	return setting.When("two or more inputs", f.Inputs != 1)
}

func (v *View) pageRows() setting.Rows {
	return setting.Rows{
		{
			Key: "at", Field: setting.Int(&v.At, 0, 1e8), Check: v.checkAt,
			Label: "Open at", Help: "The sample at which the page opens, and at which the command line stops.",
		},
		{
			Key:     "play",
			Field:   setting.Choice(&v.Play, []setting.Option{{Value: "0", Label: "Paused"}, {Value: "1", Label: "At once"}, {Value: "slide", Label: "With its slide"}}...),
			Derived: "0 with at, or under reduced motion", Derive: func() {
				if v.Stops() {
					v.Play = "0"
				}
			},
			Label: "Play", Help: "Whether the page starts by itself. With slide, it waits until a reveal.js deck shows its slide.",
		},
		{
			Key: "speed", Field: setting.Real(&v.Speed, 0.1, 1e7).Or("max", math.Inf(1)), Slider: setting.Log(1, 50000), Unit: "samples/s", Group: setting.OnTransport,
			Derived: "a run in 20 seconds, and 500 for fn=reach", Derive: func() {
				if v.Speed = words.Round(max(float64(v.Facts.Samples)/20, 1), 2); v.HasArm() {
					v.Speed = 500 // or it would be over its flailing before one could look
				}
			},
			Label: "Speed", Help: "Samples a second. It never changes a result.",
		},
		{
			Key: "map", Needs: WithSeveral(v.Facts), Group: setting.OnMap,
			Field: setting.Choice(&v.Map, v.mapOptions()...), Derived: "action in a world", Derive: func() { setting.Prefer(v.World() != nil, &v.Map, "action")() },
			Label: "Map", Help: "What the map beneath the fields shows. Disagreement is the standard deviation of the votes behind a prediction. A world has only the chosen action, and the predicted value.",
		},
		{
			Key: "slice", Field: setting.Parsed("two inputs' numbers, such as 1,3", v.writeSlice, v.readSlice), Group: setting.OnTarget,
			Needs:  setting.When("a formula, a data file or a world of three or more inputs", v.Facts.Inputs > 2 && !v.Problem.Hides()),
			Derive: func() { v.derivesSlice = v.BestSlice != nil && v.Facts.Inputs > 2 }, Derived: "for data or a world, the two that matter most",
			Label: "Slice", Help: "The two inputs that the pictures show. The others are held, at first at their middle or for data at their mean. In a world they follow the present state.",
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
			Derive:  func() { v.Panels = v.usualPanels() },
			Derived: "arm,error,fields for fn=reach, and world,surface,map,return,fields in a world; with embed=1 surface,map,error, or arm, or world,map,return; otherwise with fit for data, and with the curves that suit the lanes' learners",
			Label:   "Panels", Help: "The pictures to draw, in the page and by --plot. The page also shows a sweep that is not named.",
		},
		{
			Key: "controls",
			Field: setting.List(&v.Controls, []setting.Option{
				{Value: "play", Label: "Play, step, restart"}, {Value: "timeline", Label: "Timeline"}, {Value: "speed", Label: "Speed"},
				{Value: "seed", Label: "Seed"}, {Value: "fn", Label: "Target"}, {Value: "learner", Label: "Learner"},
				{Value: "pop", Label: "Population limit"}, {Value: "radius", Label: "Covering radius"}, {Value: "update", Label: "Update algorithm"},
				{Value: "map", Label: "Map options"}, {Value: "arm", Label: "The arm's goal, eyes and tool"},
				{Value: "world", Label: "Watching and racing in a world"}, {Value: "more", Label: "More"},
			}...),
			Derived: "play,timeline with embed=1; and arm for fn=reach, or world in one", Derive: func() {
				if v.Embed {
					v.Controls = []string{"play", "timeline"}
				}
				if v.HasArm() {
					v.Controls = append(v.Controls, "arm")
				} else if v.World() != nil {
					v.Controls = append(v.Controls, "world")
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
			Key: "resume", Field: setting.Parsed(resumeForm, func() string { return v.Resume.String() }, v.Resume.read),
			Label: "Model file", Help: "The saved model that the page goes on from, and asks for. The page writes it.",
		},
		{
			Key: "lesson", Field: setting.Choice(&v.Lesson, lessonOptions()...),
			Label: "Lesson", Help: "A lesson whose text is shown. Given alone, it also brings the lesson's experiment.",
		},
	}
}

func lessonOptions() (options []setting.Option) {
	for _, l := range lesson.All() {
		options = append(options, setting.Option{Value: l.ID, Label: l.Title})
	}
	return options
}

func (v *View) checkAt() error {
	if v.At > v.Facts.Samples {
		return fmt.Errorf("it must be a whole number from 0 to samples (%d)", v.Facts.Samples)
	}
	return nil
}

// Tells reports whether a panel of curves tells something of any lane's learner.
func (v *View) Tells(panel string) bool { return slices.Contains(v.Curves, panel) }

// MainPanel is the first of the panels that suit the subject.
func (v *View) MainPanel() string { return v.usualPanels()[0] }

func (v *View) usualPanels() (panels []string) {
	switch {
	case v.HasArm() && v.Embed:
		return []string{"arm"}
	case v.HasArm():
		return []string{"arm", "error", "fields"}
	case v.World() != nil && v.Embed:
		return []string{"world", "map", "return"}
	case v.World() != nil:
		return []string{"world", "surface", "map", "return", "fields"}
	case v.Embed:
		return []string{"surface", "map", "error"}
	}
	// Weights take the room of the population's curves, and for data or classes the fit takes the volume's.
	data, weights := v.Problem.Data != nil || v.Problem.Classes != nil, v.Tells("weights")
	chosen := map[string]bool{
		"target": true, "surface": true, "map": true, "error": true, "fit": data,
		"fields": v.Tells("fields") && !weights, "volume": v.Tells("volume") && !weights && !data,
	}
	for _, o := range panelOptions {
		if shown, decided := chosen[o.Value]; shown || !decided && v.Tells(o.Value) {
			panels = append(panels, o.Value)
		}
	}
	return panels
}
