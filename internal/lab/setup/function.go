package setup

import (
	"errors"
	"fmt"

	"fieldlab/internal/lab/link"
	"fieldlab/internal/problem"
	"fieldlab/internal/problem/formula"
	"fieldlab/internal/problem/target"
)

// function sets up a built-in function or a formula.
func (s *Setup) function() (p *problem.Problem, fault *link.Fault) {
	if s.Origin == Named {
		p = s.named()
	} else if p, fault = s.formula(); fault != nil {
		return nil, fault
	}
	p.Noise, p.Sampling = s.Noise, s.Sampling
	if s.Then == "" {
		return p, nil
	}
	then, err := s.then(p)
	if err != nil {
		return nil, s.fault("then", err)
	}
	return p.Becoming(then...), nil
}

func (s *Setup) named() *problem.Problem {
	f := s.Named()
	if f.Classes != nil {
		return s.sampled(f).Classifying(f.Classes)
	}
	return s.sampled(f)
}

func (s *Setup) sampled(f target.Function) *problem.Problem {
	if f.Arm {
		return problem.Reaching(s.Arm)
	}
	if f.World != nil {
		return problem.Acting(f.World)
	}
	if f.Twist > 0 {
		return problem.Twisted(f.Twist, s.Spread, f.Eval)
	}
	inputs := make([]problem.Axis, f.Inputs)
	for i := range inputs {
		inputs[i] = problem.Axis{Name: append(f.Names, "x", "y", "z")[i], Low: f.Low, High: f.High}
	}
	return problem.Function(inputs, f.Eval)
}

func (s *Setup) formula() (*problem.Problem, *link.Fault) {
	all, err := formula.ParseAll(s.Formula)
	if err != nil {
		return nil, s.fault("formula", err)
	}
	ranges, _ := Ranges(s.Domain) // checked by its row
	n := all[0].Inputs()
	if len(ranges) != 1 && len(ranges) != n {
		return nil, s.fault("domain", fmt.Errorf("it has %d ranges, and the formula has %d inputs; give one range, or one for each", len(ranges), n))
	}
	inputs := make([]problem.Axis, n)
	for i, name := range all[0].Names() {
		inputs[i] = problem.Axis{Name: name, Low: ranges[i%len(ranges)][0], High: ranges[i%len(ranges)][1]}
	}
	targets, err := defined(all, inputs)
	if err != nil {
		return nil, s.fault("formula", fmt.Errorf("%w; change the formula or its domain (%s)", err, s.Domain))
	}
	return problem.Function(inputs, targets...), nil
}

// defined makes targets of formulas, if they have values over some inputs.
func defined(all []*formula.Formula, inputs []problem.Axis) (targets []problem.Target, err error) {
	var low, high []float64
	for _, axis := range inputs[:all[0].Inputs()] {
		low, high = append(low, axis.Low), append(high, axis.High)
	}
	for _, f := range all {
		err := f.Check(low, high)
		if flaw, found := errors.AsType[*formula.Error](err); err != nil && (!found || !flaw.Isolated) {
			return nil, err
		}
		targets = append(targets, f.Eval)
	}
	return targets, problem.Function(inputs, targets...).CheckOutputs()
}
