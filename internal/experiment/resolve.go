package experiment

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fieldlab/internal/lesson"
	"fieldlab/internal/link"
	"fieldlab/internal/setting"
)

// Resolver reads links. It remembers the last problem that it set up, so that
// dragging a lane's slider does not read a table or check a formula again.
type Resolver struct {
	// File is the data file at hand, if any.
	File *File
	last built
}

// Parse reads a link, and refuses it if anything in it is bad.
func (r *Resolver) Parse(text string) (*Experiment, error) {
	e := r.Resolve(link.Parse(text))
	return e, e.Err()
}

// Resolve reads a link's pairs. It always gives an experiment that can be run:
// bad pairs are listed in its Faults, and left out.
func (r *Resolver) Resolve(pairs link.Pairs) *Experiment {
	if l, found := lesson.Named(strings.ToLower(strings.TrimSpace(pairs.Get("lesson")))); found && !slices.ContainsFunc(pairs, shapesResults) {
		own := pairs.Map()
		pairs = append(link.Parse(l.Link).Keep(func(key string) bool { _, given := own[key]; return !given }), pairs...)
	}
	var fatal []Fault
	var wanted string
	for {
		p := &pass{Experiment: &Experiment{Values: setting.Values{}, resolver: r}, unread: pairs.Map()}
		fault := p.resolve(r, pairs)
		if fault == nil {
			p.Faults, p.Wanted = append(fatal, p.Faults...), wanted
			return p.Experiment
		}
		// Without its target a link is another link, so begin again.
		if errors.Is(fault.Cause, errNoFile) {
			wanted = fault.Value
		} else {
			fatal = append(fatal, *fault)
		}
		pairs = pairs.Without(fault.Key)
		switch fault.Key {
		case "data", "file":
			pairs = pairs.Without(dataKeys...)
		case "formula":
			pairs = pairs.Without("domain")
		}
	}
}

func shapesResults(pair link.Pair) bool {
	return pair.Key != "v" && find(viewSettings, pair.Key) == nil
}

// pass is one reading of a link, from the top of the table to the bottom.
type pass struct {
	*Experiment
	unread map[string]string
}

func (p *pass) resolve(r *Resolver, pairs link.Pairs) *Fault {
	p.findRepeats(pairs)
	p.Values[factSource] = source(p.unread)
	p.read(versionSetting, "", p.Values)
	p.name("v", p.Values["v"])
	for _, s := range problemSettings {
		if p.read(s, "", p.Values); s.Key == "fn" && withNamed.Holds(p.Values) {
			p.name("fn", p.Values["fn"])
		}
	}
	if fault := r.setUpProblem(p.Experiment); fault != nil {
		return fault
	}
	p.readAll(runSettings, "", p.Values)
	p.readLanes()
	p.readStudies()
	p.readAll(viewSettings, "", p.Values)
	for _, pair := range pairs {
		if _, left := p.unread[pair.Key]; left {
			delete(p.unread, pair.Key)
			p.Faults = append(p.Faults, Fault{pair.Key, pair.Value, p.unknown(pair.Key)})
		}
	}
	return nil
}

func (p *pass) findRepeats(pairs link.Pairs) {
	for _, pair := range pairs {
		if last := p.unread[pair.Key]; pair.Value != last {
			p.Faults = append(p.Faults, Fault{pair.Key, pair.Value, fmt.Errorf("the key is given again as %s; give it once", setting.Quote(last))})
		}
	}
}

// name puts a key in the link even if it was left out, so that the link says
// what it runs.
func (p *pass) name(key, value string) { p.Link = p.Link.With(key, value) }

func (p *pass) readAll(table []*setting.Setting, prefix string, values setting.Values) {
	for _, s := range table {
		p.read(s, prefix, values)
	}
}

// read gives a setting its value from the link, or else its default.
func (p *pass) read(s *setting.Setting, prefix string, values setting.Values) {
	key := prefix + s.Key
	if text, given := p.unread[key]; given {
		delete(p.unread, key)
		value, err := s.Parse(text, values)
		if err == nil {
			values[s.Key], values[givenPrefix+s.Key] = value, "1"
			p.Link = append(p.Link, link.Pair{Key: key, Value: value})
			return
		}
		p.Faults = append(p.Faults, Fault{key, text, err})
	}
	values[s.Key] = s.DefaultFor(values)
}

func (p *pass) readLanes() {
	if !slices.ContainsFunc(laneIDs, func(id string) bool { _, named := p.unread[id]; return named }) {
		p.unread["a"], p.unread["b"] = "xcsf", "lwpr"
	}
	for _, id := range laneIDs {
		if _, named := p.unread[id]; !named {
			continue
		}
		values := maps.Clone(p.Values)
		p.read(LearnerSetting(id), "", values)
		p.name(id, values[id])
		lane := &Lane{ID: id, Kind: KindNamed(values[id]), Values: values, problem: p.Problem}
		p.Values[factLearner+lane.Kind.Name] = "1"
		p.readAll(lane.Kind.Settings, id+".", values)
		if lane.Kind.settle != nil {
			lane.Kind.settle(lane)
		}
		p.checkMemory(lane)
		p.Lanes = append(p.Lanes, lane)
	}
}

// unknown explains a key that no table took.
func (p *pass) unknown(key string) error {
	keys := func(table []*setting.Setting) string {
		names := make([]string, len(table))
		for i, s := range table {
			names[i] = s.Key
		}
		return strings.Join(names, ", ")
	}
	id, _, _ := strings.Cut(key, ".")
	if lane := p.Lane(id); lane != nil {
		return fmt.Errorf("%s has no such setting; it has %s", lane.Kind.Label, keys(lane.Kind.Settings))
	}
	if isLaneID(id) {
		return fmt.Errorf("there is no lane %s; name its learner first, as in %s=xcsf", id, id)
	}
	return fmt.Errorf("there is no such key; there are %s, the lanes a to d, and their settings such as a.pop", keys(Settings()))
}
