package experiment

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/kit/words"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/lesson"
	"fieldlab/internal/lab/link"
	"fieldlab/internal/lab/setup"
	"fieldlab/internal/lab/upgrade"
	"fieldlab/internal/lab/view"
)

// Resolver reads links, with the data file at hand, if any.
type Resolver struct {
	setup.Loader
	// Endless makes the lanes' defaults suit samples with no planned end.
	Endless bool
}

// NewResolver has a file at hand, unless that is nil.
func NewResolver(file *setup.File) *Resolver { return &Resolver{Loader: setup.Loader{File: file}} }

// Parse reads a link, and refuses it if anything in it is bad.
func (r *Resolver) Parse(text string) (*Experiment, error) {
	e := r.Resolve(link.Parse(text))
	return e, e.Err()
}

// Resolve reads a link's pairs. It always gives an experiment that can be run:
// bad pairs are listed in its Faults, and left out.
func (r *Resolver) Resolve(pairs link.Pairs) *Experiment {
	pairs = upgrade.Link(pairs)
	if l, found := lesson.Named(strings.ToLower(strings.TrimSpace(pairs.Get("lesson")))); found && !slices.ContainsFunc(pairs, ShapesResults) {
		own := pairs.Map()
		pairs = append(link.Parse(l.Link).Keep(func(key string) bool { _, given := own[key]; return !given }), pairs...)
	}
	// A spread needs dims, and a sweep of dims gives it that.
	if key, _, _ := strings.Cut(pairs.Get("sweep"), ":"); key == "dims" && pairs.Has("spread") && !pairs.Has(key) {
		pairs = pairs.With(key, "2")
	}
	var fatal []link.Fault
	var wanted link.Fault
	for {
		p := &pass{Experiment: &Experiment{Resolver: r}, unread: pairs.Map()}
		fault := p.resolve(r, pairs)
		if fault == nil {
			p.Faults, p.Wanted, p.WantedKey = append(fatal, p.Faults...), wanted.Value, wanted.Key
			return p.Experiment
		}
		// Without its target a link is another link, so begin again.
		if errors.Is(fault.Cause, setup.ErrNoFile) {
			wanted = *fault
		} else if len(fatal) == 0 || fault.Key != "file" && fault.Key != "data" { // or it only follows from leaving the first out
			fatal = append(fatal, *fault)
		}
		pairs = pairs.Without(fault.Key).Without(setup.Dependants(fault.Key)...)
	}
}

// ShapesResults reports whether a pair is more than a matter of how the page looks.
func ShapesResults(pair link.Pair) bool {
	return pair.Key != "v" && !view.IsHold(pair.Key) && new(Experiment).pageRows().Find(pair.Key) == nil
}

// pass is one reading of a link, from its first row to its last.
type pass struct {
	*Experiment
	unread map[string]string
}

func (p *pass) resolve(r *Resolver, pairs link.Pairs) *link.Fault {
	p.findRepeats(pairs)
	p.readOwn(versionRows())
	p.name("v", "1")
	p.Setup = setup.New(pairs)
	for _, s := range p.Setup.Rows {
		if p.readOwn(setting.Rows{s}); s.Key == "fn" && s.Needs.Met() {
			p.name("fn", s.Value())
		}
	}
	var fault *link.Fault
	if p.Problem, p.Facts, fault = r.Load(p.Setup, p.Link); fault != nil {
		return fault
	}
	if p.Facts.Endless = p.Facts.Endless || r.Endless; p.Problem.Data != nil {
		p.Notes = p.Problem.Data.Notes
	}
	p.readOwn(p.runRows())
	p.schedule()
	p.readLanes()
	p.readOwn(p.studyRows())
	p.readOwn(p.pageRows())
	p.refuseUnread(pairs)
	return nil
}

// ReadLane reads a link of one lane, with its seed and length but no problem, for a model that is fed from outside.
func ReadLane(pairs link.Pairs, f setting.Facts) (*Experiment, error) {
	p := &pass{Experiment: &Experiment{Facts: f}, unread: pairs.Map()}
	p.findRepeats(pairs)
	p.readOwn(versionRows())
	p.name("v", "1")
	p.readOwn(p.runRows())
	p.readLanes()
	p.refuseUnread(pairs)
	return p.Experiment, p.Err()
}

func (p *pass) refuseUnread(pairs link.Pairs) {
	for _, pair := range pairs {
		if _, left := p.unread[pair.Key]; left {
			delete(p.unread, pair.Key)
			p.fault(pair.Key, pair.Value, p.unknown(pair.Key))
		}
	}
}

func (p *pass) findRepeats(pairs link.Pairs) {
	for _, pair := range pairs {
		if last := p.unread[pair.Key]; pair.Value != last {
			p.fault(pair.Key, pair.Value, fmt.Errorf("the key is given again as %s; give it once", words.Quote(last)))
		}
	}
}

// name puts a key in the link even if it was left out, so that the link says
// what it runs.
func (p *pass) name(key, value string) { p.Link = p.Link.With(key, value) }

// readOwn reads rows that belong to no lane.
func (p *pass) readOwn(rows setting.Rows) {
	p.Settings = append(p.Settings, rows...)
	p.read("", rows...)
}

// read gives each setting its value from the link, or else its default.
func (p *pass) read(prefix string, rows ...*setting.Setting) {
	for _, s := range rows {
		key := prefix + s.Key
		if text, given := p.unread[key]; given && s.Key != "" {
			delete(p.unread, key)
			err := s.Give(text)
			if err == nil {
				p.Link = append(p.Link, link.Pair{Key: key, Value: s.Value()})
				continue
			}
			p.fault(key, text, err)
		}
		s.Default()
	}
}

func (p *pass) fault(key, value string, cause error) {
	p.Faults = append(p.Faults, link.Fault{Key: key, Value: value, Cause: cause})
}

// refuse takes back a value that has turned out not to go with the rest.
func (p *pass) refuse(prefix string, s *setting.Setting, cause error) {
	p.fault(prefix+s.Key, s.Value(), cause)
	p.Link = p.Link.Without(prefix + s.Key)
	s.Default()
}

func (p *pass) readLanes() {
	if p.DefaultLanes = !slices.ContainsFunc(link.Lanes, func(id string) bool { _, named := p.unread[id]; return named }); p.DefaultLanes {
		maps.Copy(p.unread, defaultLanes(p.Problem != nil && p.Problem.Data != nil).Map())
	}
	for _, id := range link.Lanes {
		if _, named := p.unread[id]; !named {
			continue
		}
		choice := LearnerSetting(id, p.Facts)
		p.read("", choice)
		p.name(id, choice.Value())
		lane := newLane(kinds.Named(choice.Value()), p.Facts, p.Problem)
		p.read(id+".", lane.Settings...)
		lane.ID, lane.Choice, lane.Settings = id, choice, lane.Settings.Keyed()
		if err := lane.CheckMemory(p.Facts); err != nil {
			if limit := lane.Settings.Find(kinds.LimitKey); limit.Given() {
				p.refuse(id+".", limit, err)
			}
			lane.FitMemory(p.Facts)
		}
		p.Lanes = append(p.Lanes, lane)
	}
}

// unknown explains a key that no row took.
func (p *pass) unknown(key string) error {
	keys := func(rows setting.Rows) string {
		names := make([]string, len(rows))
		for i, s := range rows {
			names[i] = s.Key
		}
		return strings.Join(names, ", ")
	}
	id, own, _ := strings.Cut(key, ".")
	if lane := p.Lane(id); lane != nil && AgentSettings().Find(own) != nil {
		return errors.New("it only makes sense in a world, such as fn=car, or for a stream with actions=N")
	} else if lane != nil {
		return fmt.Errorf("%s has no such setting; it has %s", lane.Kind.Label, keys(lane.Settings))
	}
	if link.IsLane(id) {
		return fmt.Errorf("there is no lane %s; name its learner first, as in %s=xcsf", id, id)
	}
	for _, lane := range p.Lanes {
		if lane.Settings.Find(key) != nil {
			return fmt.Errorf("a learner's setting needs its lane, as in %s.%s", lane.ID, key)
		}
	}
	return fmt.Errorf("there is no such key; there are %s, the lanes a to d, and their settings such as a.pop", keys(p.Settings))
}
