package experiment

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fieldlab/internal/formula"
	"fieldlab/internal/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/setting"
	"fieldlab/internal/table"
	"fieldlab/internal/target"
)

// File is a data file that has been read.
type File struct {
	Name  string
	Table *table.Table
	// packed is the file as a link carries it, if it is small enough.
	packed string
}

// ReadFile reads a data file. The name is only for links and messages.
func ReadFile(name string, content []byte) (*File, error) {
	t, err := table.Read(content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &File{Name: name, Table: t}
	if packed, fits := link.Pack(content); fits {
		f.packed = packed
	}
	return f, nil
}

// Attach makes a link learn from the file.
func (f *File) Attach(pairs link.Pairs) link.Pairs {
	pairs = pairs.Without("data").With("file", f.Name)
	if f.packed != "" {
		pairs = pairs.With("data", f.packed)
	}
	return pairs
}

var (
	dataKeys  = []string{"file", "data", "inputs", "output", "holdout", "order", "scale"}
	errNoFile = errors.New("the file is not at hand")
)

func source(given map[string]string) string {
	has := func(key string) bool { _, found := given[key]; return found }
	switch {
	case has("data") || has("file"):
		return fromData
	case has("formula"):
		return fromFormula
	default:
		return fromNamed
	}
}

// built is a problem that has been set up, and what it was set up from.
type built struct {
	link    string
	file    *File
	problem *problem.Problem
	facts   setting.Values
}

// setUpProblem gives e its problem and the facts about it, or names the pair
// that stands in the way.
func (r *Resolver) setUpProblem(e *Experiment) *Fault {
	if key := e.Link.String(); r.last.problem == nil || key != r.last.link || r.File != r.last.file {
		p, fault := r.build(e.Values)
		if fault != nil {
			return fault
		}
		r.last = built{key, r.File, p, facts(p, e.Values)}
	}
	e.Problem = r.last.problem
	maps.Copy(e.Values, r.last.facts)
	if e.Problem.Data != nil {
		e.Notes = e.Problem.Data.Notes
	}
	return nil
}

func (r *Resolver) build(v setting.Values) (p *problem.Problem, fault *Fault) {
	switch v[factSource] {
	case fromData:
		return r.buildData(v)
	case fromFormula:
		if p, fault = buildFormula(v); fault != nil {
			return nil, fault
		}
	default:
		p = buildNamed(v)
	}
	p.Noise, p.Sampling = v.Real("noise"), problem.Sampling(v["sampling"])
	return p, nil
}

func named(v setting.Values) target.Function {
	if !withNamed.Holds(v) {
		return target.Function{}
	}
	f, _ := target.Named(v["fn"])
	return f
}

func buildNamed(v setting.Values) *problem.Problem {
	f := named(v)
	if f.Twist > 0 {
		return problem.Twisted(f.Twist, v.Real("spread"), f.Eval)
	}
	inputs := make([]problem.Axis, f.Inputs)
	for i := range inputs {
		inputs[i] = problem.Axis{Name: []string{"x", "y"}[i], Low: f.Low, High: f.High}
	}
	return problem.Function(inputs, f.Eval)
}

func buildFormula(v setting.Values) (*problem.Problem, *Fault) {
	f, err := formula.Parse(v["formula"])
	if err != nil {
		return nil, &Fault{"formula", v["formula"], err}
	}
	ranges, _ := setting.Ranges(v["domain"]) // checked by the table
	n := f.Inputs()
	if len(ranges) != 1 && len(ranges) != n {
		return nil, &Fault{"domain", v["domain"], fmt.Errorf("it has %d ranges, and the formula has %d inputs; give one range, or one for each", len(ranges), n)}
	}
	inputs, low, high := make([]problem.Axis, n), make([]float64, n), make([]float64, n)
	for i, name := range f.Names() {
		low[i], high[i] = ranges[i%len(ranges)][0], ranges[i%len(ranges)][1]
		inputs[i] = problem.Axis{Name: name, Low: low[i], High: high[i]}
	}
	p := problem.Function(inputs, f.Eval)
	err = f.Check(low, high)
	if flaw, found := errors.AsType[*formula.Error](err); err == nil || found && flaw.Isolated {
		err = p.CheckOutputs()
	}
	if err != nil {
		return nil, &Fault{"formula", v["formula"], fmt.Errorf("%w; change the formula or its domain (%s)", err, v["domain"])}
	}
	return p, nil
}

func (r *Resolver) buildData(v setting.Values) (*problem.Problem, *Fault) {
	file, fault := r.FileFor(v)
	if fault != nil {
		return nil, fault
	}
	blame := func(err error, keys ...string) *Fault {
		for _, key := range keys {
			if v.On(givenPrefix + key) {
				return &Fault{key, v[key], err}
			}
		}
		if v["file"] == "" {
			return &Fault{"data", v["data"], err}
		}
		return &Fault{"file", file.Name, err}
	}
	inputs, output := link.Names(v["inputs"]), respace(file.Table, v["output"])
	for i, name := range inputs {
		inputs[i] = respace(file.Table, name)
	}
	selection, err := file.Table.Select(inputs, output)
	if err != nil {
		if _, outputErr := file.Table.Select(nil, output); outputErr != nil && outputErr.Error() == err.Error() {
			return nil, blame(err, "output")
		}
		return nil, blame(err, "inputs", "output")
	}
	selection.Notes = slices.Concat(file.Table.Notes, selection.Notes)
	p, err := problem.FromData(selection, v.Real("holdout"), v["order"] == "shuffle")
	if err != nil {
		return nil, blame(err, "inputs", "output")
	}
	const largestUnscaled = 1e12
	for _, axis := range p.Inputs {
		if size := max(-axis.Low, axis.High); v["scale"] == "none" && size > largestUnscaled {
			return nil, blame(fmt.Errorf("column %s reaches %.2g, and unscaled inputs must stay within ±%g", setting.Quote(axis.Name), size, largestUnscaled), "scale")
		}
	}
	return p, nil
}

// respace finds a column whose name came with plus signs for its spaces, as
// URLSearchParams writes them. A column that really has the name comes first.
func respace(t *table.Table, name string) string {
	var alike []string
	for _, column := range t.Columns {
		if strings.EqualFold(column.Name, strings.TrimSpace(name)) {
			return name
		}
		if strings.EqualFold(plain(column.Name), plain(name)) {
			alike = append(alike, column.Name)
		}
	}
	if len(alike) != 1 || !strings.Contains(name, "+") {
		return name
	}
	return alike[0]
}

// plain makes no difference between a plus sign and a space.
func plain(name string) string { return strings.TrimSpace(strings.ReplaceAll(name, "+", " ")) }

// FileFor finds the data that a link's values mean: what the link carries, or
// else the file at hand, if it has the name that the link asks for.
func (r *Resolver) FileFor(v setting.Values) (*File, *Fault) {
	name, packed := v["file"], v["data"]
	if name == "" {
		name = "data"
	}
	switch {
	case r.File != nil && (packed == "" && plain(r.File.Name) == plain(name) || packed != "" && r.File.packed == packed):
		return r.File, nil
	case packed == "":
		return nil, &Fault{"file", name, errNoFile}
	}
	content, err := link.Unpack(packed)
	if err != nil {
		return nil, &Fault{"data", packed, err}
	}
	file, err := ReadFile(name, content)
	if err != nil {
		return nil, &Fault{"data", packed, err}
	}
	return file, nil
}
