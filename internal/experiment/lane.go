package experiment

import (
	"slices"
	"strings"

	"fieldlab/internal/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/setting"
	"fieldlab/sim/fixed"
	"fieldlab/sim/learner"
)

// Lane is one learner of an experiment, with its settings.
type Lane struct {
	ID   string
	Kind *Kind
	// Values holds the lane's settings, and the experiment's that come before them.
	Values  setting.Values
	problem *problem.Problem
	optima  func() []fixed.Optimum
}

// New makes the lane's learner.
func (l *Lane) New(seed uint64) (learner.Learner, error) { return l.Kind.new(l, seed) }

// Kind is a learner that a lane can run.
type Kind struct {
	Name, Label string
	// Noun is what it calls its fields.
	Noun, About string
	Sees        Range
	Settings    []*setting.Setting
	// Load reads a learner's saved state.
	Load func(state []byte) (learner.Learner, error)

	needs *setting.Condition
	new   func(l *Lane, seed uint64) (learner.Learner, error)
	// settle, if set, finishes a lane once all its values have been read.
	settle func(*Lane)
}

// Range is what a learner wants its inputs scaled to.
type Range int

// The ranges.
const (
	Raw       Range = iota
	FromZero        // [0,1]
	AboutZero       // [−1,1]
)

// Kinds lists the learners.
func Kinds() []*Kind { return []*Kind{xcsfKind, lwprKind, splitKind, fixedKind} }

// KindNamed finds a learner by its name in a link, or gives nil.
func KindNamed(name string) *Kind {
	for _, k := range Kinds() {
		if k.Name == name {
			return k
		}
	}
	return nil
}

// asLearner lets a learner's own constructor fill a Kind's slot.
func asLearner[L learner.Learner](l L, err error) (learner.Learner, error) {
	if err != nil {
		return nil, err
	}
	return l, nil
}

var laneIDs = []string{"a", "b", "c", "d"}

func isLaneID(key string) bool { return slices.Contains(laneIDs, key) }

// LearnerSetting is the setting that names a lane's learner.
func LearnerSetting(id string) *setting.Setting {
	s := &setting.Setting{
		Key: id, Kind: setting.Choice, Default: choose(id == "b", "lwpr", "xcsf"),
		Label: "Learner", Help: "The learning algorithm that this lane runs.",
	}
	for _, k := range Kinds() {
		s.Options = append(s.Options, setting.Option{Value: k.Name, Label: k.Label, Help: k.About, Needs: k.needs})
	}
	return s
}

// FreeLane is the first letter that no lane has, or "".
func (e *Experiment) FreeLane() string {
	if i := slices.IndexFunc(laneIDs, func(id string) bool { return e.Lane(id) == nil }); i >= 0 {
		return laneIDs[i]
	}
	return ""
}

// LanesNamed lists the lanes that a link names.
func LanesNamed(pairs link.Pairs) []string {
	given := pairs.Map()
	return slices.DeleteFunc(slices.Clone(laneIDs), func(id string) bool { _, named := given[id]; return !named })
}

// MoveLane gives a lane, with its settings, another letter.
func MoveLane(pairs link.Pairs, from, to string) link.Pairs {
	moved := slices.Clone(pairs)
	for i, pair := range moved {
		if id, _, _ := strings.Cut(pair.Key, "."); id == from {
			moved[i].Key = to + strings.TrimPrefix(pair.Key, from)
		}
	}
	return moved
}

// LaneName tells a lane apart from the others: by its learner, and among lanes
// of one learner by as few of the link's settings as do, choices before numbers.
func (e *Experiment) LaneName(lane *Lane) string {
	const mostDifferences = 2
	twins := slices.DeleteFunc(slices.Clone(e.Lanes), func(l *Lane) bool { return l == lane || l.Kind != lane.Kind })
	if len(twins) == 0 {
		return lane.Kind.Label
	}
	var differences []string
	for _, kinds := range [][]setting.Kind{{setting.Choice, setting.Switch}, {setting.Int, setting.Real}} {
		for _, s := range lane.Kind.Settings {
			if !slices.Contains(kinds, s.Kind) || s.Cosmetic || !s.Needs.Met(lane.Values) || len(differences) == mostDifferences {
				continue
			}
			chosen := func(l *Lane) bool { return l.Values.On(givenPrefix + s.Key) }
			alike := len(twins)
			twins = slices.DeleteFunc(twins, func(l *Lane) bool { return l.Values[s.Key] != lane.Values[s.Key] && (chosen(l) || chosen(lane)) })
			if len(twins) < alike {
				differences = append(differences, s.Describe(lane.Values[s.Key]))
			}
		}
	}
	if len(differences) == 0 {
		return lane.Kind.Label + " " + lane.ID
	}
	return lane.Kind.Label + " · " + strings.Join(differences, ", ")
}
