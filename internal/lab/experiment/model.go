package experiment

import (
	"slices"

	"fieldlab/internal/kit/setting"
	"fieldlab/internal/lab/kinds"
	"fieldlab/internal/lab/model"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/datafile"
	"fieldlab/sim/learner"
)

// NewModel makes a lane's model, scaled to the problem, that has learned nothing.
func (e *Experiment) NewModel(lane *Lane, seed uint64) (*model.Model, error) {
	if lane.Agent != nil {
		d := lane.AgentDesign(seed)
		d.World = e.Problem.World
		return model.NewAgent(d)
	}
	p, d := e.Problem, lane.Design(seed)
	d.Inputs, d.Outputs = columnsOf(p)
	scaled, robust := e.Setup.Scaled(), e.Setup.Robust() && p.Data != nil && !lane.Kind.Exact
	d.Bounded = robust && lane.Kind.Sees != kinds.Raw
	if scaled && e.online() && lane.Kind.Sees != kinds.Raw { // No later row has a say.
		d.Scalings = make([]model.Scaling, len(p.Inputs)+len(p.Outputs))
		if p.Classes != nil {
			classes, expected := d.ClassScalings()
			d.Scalings, d.Expected = append(d.Scalings[:len(p.Inputs)], classes...), append(slices.Repeat([]model.Range{{Low: 1}}, len(p.Inputs)), expected...)
		}
		return model.New(d)
	}
	scale := func(whole, bulk problem.Axis, onto kinds.Range) {
		if !scaled {
			onto = kinds.Raw
		}
		r := model.Range{Low: bulk.Low, High: bulk.High}
		s := model.Scale(whole.Name, r, onto)
		if d.Bounded && bulk != whole {
			s = s.Compressing(r)
		}
		d.Scalings, d.Expected = append(d.Scalings, s), append(d.Expected, r)
	}
	for i, axis := range p.Inputs {
		scale(axis, p.Bulk()[i], lane.Kind.Sees)
	}
	if p.Classes != nil {
		scalings, expected := d.ClassScalings()
		d.Scalings, d.Expected = append(d.Scalings, scalings...), append(d.Expected, expected...)
		return model.New(d)
	}
	for k, axis := range p.Outputs {
		if p.Data != nil {
			scale(axis, p.OutputBulk()[k], kinds.AboutZero)
			continue
		}
		// A function's output is learned as it is, but the settings were derived for the height of the first.
		if scale(axis, p.Span(k), kinds.Raw); k > 0 && e.Facts.Adapted() && !p.OneUnit {
			d.Scalings[len(p.Inputs)+k].Scale = p.Height(k) / e.Facts.Height
		}
	}
	return model.New(d)
}

// Design is the lane's part of a model: its learners.
func (l *Lane) Design(seed uint64) model.Design {
	memory := l.Settings.Find(setting.MemoryKey)
	return model.Design{
		Kind: l.Kind, Forgets: memory != nil && memory.Value() != memory.Word, Planned: l.Planned != nil && l.Planned(),
		NewLearner: func(output int) (learner.Learner, error) { return l.New(seed + uint64(output)<<40) }, // clear of every run's seed
	}
}

// AgentDesign is the lane's part of a model that acts.
func (l *Lane) AgentDesign(seed uint64) model.AgentDesign {
	return model.AgentDesign{Kind: l.Kind, NewLearner: l.New, Settings: *l.Agent, Seed: seed}
}

func columnsOf(p *problem.Problem) (inputs, outputs model.Columns) {
	if outputs = model.Numbers(problem.Names(p.Outputs)...); p.Classes != nil {
		outputs[0].Type, outputs[0].Levels = model.Category, p.Classes
	}
	d := p.Data
	if d == nil {
		return model.Numbers(problem.Names(p.Inputs)...), outputs
	}
	inputs = model.Numbers(d.Columns...)
	for i, c := range inputs {
		if order, isDate := d.Dates[c.Name]; isDate {
			inputs[i].Type, inputs[i].Order = model.Date, order
		} else if levels := datafile.CategoryOf(c.Name, d.Levels()).Levels; levels != nil {
			inputs[i].Type, inputs[i].Levels = model.Category, levels
		}
		for _, entry := range datafile.CategoryOf(c.Name, d.Codes).Levels {
			code, _ := datafile.ReadNumber(entry) // the reader spelt it
			inputs[i].Missing = append(inputs[i].Missing, code)
		}
	}
	return inputs, outputs
}
