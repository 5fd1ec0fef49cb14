package experiment

import (
	"cmp"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/view"
	"fieldlab/internal/problem"
	"fieldlab/sim/agent"
	"fieldlab/sim/fixed"
)

// Lane is one learner of an experiment, with its settings.
type Lane struct {
	ID   string
	Kind *kinds.Kind
	// Choice is the row that names the learner.
	Choice *setting.Setting
	kinds.Config
	// Agent is nil unless the lane acts in a world.
	Agent *agent.Settings
	// Draw is the share of their true size at which its fields are drawn.
	Draw float64
}

// newLane binds a learner's settings, which are still to be read.
func newLane(kind *kinds.Kind, f setting.Facts, p *problem.Problem) *Lane {
	l := &Lane{Kind: kind, Draw: kind.Draw}
	if f.Acts() {
		l.Config, l.Agent = kind.ConfigureAgent(f)
	} else {
		l.Config = kind.Configure(f, p)
	}
	if kind.Draw > 0 {
		l.Settings = append(l.Settings, &setting.Setting{
			Key: "draw", Field: setting.Real(&l.Draw, 0.01, 3), Cosmetic: true, Group: setting.OnMap, Needs: view.WithSeveral(f),
			Label: "Ellipse size", Help: "The share of their true size at which fields are drawn.",
		})
	}
	if kind.Listable() {
		l.Settings = append(l.Settings, &setting.Setting{
			Key: "list", Field: setting.Switch(new(kind.Readable)), Cosmetic: true, Group: "Pictures",
			Label: "List in words", Help: "Shows each field as a sentence, in place of the learned surface.",
		})
	}
	for _, s := range l.Settings {
		if f.Steered && s.Group == setting.OnCard && s.Key != setting.MemoryKey { // the arm needs the card's room
			s.Group = "Main"
		}
	}
	if l.Optima == nil {
		l.Optima = func() ([]fixed.Optimum, float64) { return nil, 0 }
	}
	return l
}

// LaneSettings lists the settings of a lane that runs a learner, with their stated defaults.
func LaneSettings(kind *kinds.Kind) setting.Rows {
	return newLane(kind, setting.Facts{}, nil).Settings.Keyed()
}

// AgentSettings lists the settings that a lane has in a world beside its learner's, with their stated defaults.
func AgentSettings() setting.Rows { return new(agent.Defaults(2)).Rows(setting.Facts{Inputs: 2}) }

// Dials are the lane's settings that tuning searches.
func (l *Lane) Dials(f setting.Facts) (dials []kinds.Dial) {
	if l.Kind.Dials != nil {
		dials = l.Kind.Dials(f)
	}
	if l.Agent != nil {
		dials = append(dials, kinds.AgentDials()...)
	}
	return dials
}

// DefaultLanes are those of a link that names none.
func DefaultLanes(pairs link.Pairs) link.Pairs { return defaultLanes(setup.HasData(pairs)) }

func defaultLanes(table bool) link.Pairs {
	if table {
		return link.Pairs{{Key: "a", Value: "forest"}, {Key: "b", Value: "linear"}}
	}
	return link.Pairs{{Key: "a", Value: "xcsf"}, {Key: "b", Value: "lwpr"}}
}

// LearnerSetting is the setting that names a lane's learner.
func LearnerSetting(id string, f setting.Facts) *setting.Setting {
	var options []setting.Option
	for _, k := range kinds.All() {
		options = append(options, setting.Option{Value: k.Name, Label: k.Label, Help: k.About, Needs: k.Needs(f)})
	}
	usual := defaultLanes(f.Rows > 0 || f.Measured)
	name := cmp.Or(usual.Get(id), usual[0].Value)
	return &setting.Setting{Key: id, Field: setting.Choice(&name, options...), Label: "Learner", Help: "The learning algorithm that this lane runs."}
}

// FreeLane is the first letter that no lane has, or "".
func (e *Experiment) FreeLane() string {
	if i := slices.IndexFunc(link.Lanes, func(id string) bool { return e.Lane(id) == nil }); i >= 0 {
		return link.Lanes[i]
	}
	return ""
}

// FreeLearner is the first learner that suits the problem and that no lane runs,
// or else the first of all.
func (e *Experiment) FreeLearner() string {
	all := kinds.All()
	free := slices.IndexFunc(all, func(k *kinds.Kind) bool {
		return k.Needs(e.Facts).Met() && !slices.ContainsFunc(e.Lanes, func(l *Lane) bool { return l.Kind == k })
	})
	return all[max(free, 0)].Name
}

// LanesNamed lists the lanes that a link names.
func LanesNamed(pairs link.Pairs) []string {
	return slices.DeleteFunc(slices.Clone(link.Lanes), func(id string) bool { return !pairs.Has(id) })
}

// NameOf is LaneName, of the lane with a letter.
func (e *Experiment) NameOf(id string) string { return e.LaneName(e.Lane(id)) }

// LaneName tells a lane apart from the others: by its learner, among lanes of one
// learner by as few of the link's settings as do, and failing that by its letter.
func (e *Experiment) LaneName(lane *Lane) string {
	const longestValue = 12
	// Lanes that are alike so far take the same step, so those that part ways name the same setting.
	alike := slices.DeleteFunc(slices.Clone(e.Lanes), func(l *Lane) bool { return l.Kind != lane.Kind })
	var differences []string
	for _, sorts := range [][]setting.Kind{{setting.KindChoice, setting.KindSwitch}, {setting.KindInt, setting.KindReal}, {setting.KindText}} {
		for _, s := range lane.Settings {
			some := func(holds func(*setting.Setting) bool) bool {
				return slices.ContainsFunc(alike, func(l *Lane) bool { return holds(l.Settings.Find(s.Key)) })
			}
			unfit := func(o *setting.Setting) bool {
				return !o.Needs.Met() || e.sweeps(o) || o.Kind == setting.KindText && len(o.Value()) > longestValue
			}
			differs := func(o *setting.Setting) bool { return o.Value() != s.Value() }
			if slices.Contains(sorts, s.Kind) && !s.Cosmetic && some((*setting.Setting).Given) && some(differs) && !some(unfit) {
				alike = slices.DeleteFunc(alike, func(l *Lane) bool { return differs(l.Settings.Find(s.Key)) })
				differences = append(differences, s.Describe())
			}
		}
	}
	name := lane.Kind.Label
	if len(alike) > 1 {
		name += " " + lane.ID
	}
	if len(differences) > 0 {
		name += " · " + strings.Join(differences, ", ")
	}
	return name
}
